"""Chooses the affine loops to unroll, and by how much."""

from __future__ import annotations

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import Operation
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import UNROLLED_OPS
from pyopt.transforms.affine.loops import constant_trip_count, is_multiple_of, loops_in
from pyopt.transforms.loops.unrolling import unroll


@explained
def unroll_loop(
    rewriter: Rewriter, loop: AffineForOp, factor: int | None, *, up_to: bool, cleanup: bool
) -> Outcome:
    """A factor of None unrolls fully, as `cleanup` does where iterations would be left over."""
    count = constant_trip_count(loop)
    if factor is not None and up_to and count:
        factor = min(factor, count)
    if factor is None or (cleanup and not is_multiple_of(loop, factor)):
        if not count:
            return NoMatch("the trip count is zero or not a constant")
        factor = count
    if factor * len(loop.region.walk()) > UNROLLED_OPS:
        return NoMatch(f"the body would have more than {UNROLLED_OPS} ops")
    return unroll(rewriter, loop, factor)


def unroll_short_loops(rewriter: Rewriter, root: Operation, longest: int) -> None:
    for loop in loops_in(root):
        if (constant_trip_count(loop) or longest + 1) <= longest:
            unroll_loop(rewriter, loop, None, up_to=False, cleanup=False)


def unroll_innermost(
    rewriter: Rewriter, root: Operation, factor: int | None, *, up_to: bool, cleanup: bool
) -> bool:
    """Whether any loop was unrolled."""
    loops = loops_in(root)
    outer = {loop.enclosing(AffineForOp) for loop in loops}
    return REWRITTEN in [
        unroll_loop(rewriter, loop, factor, up_to=up_to, cleanup=cleanup)
        for loop in loops
        if loop not in outer
    ]
