"""Unroll-and-jam: unrolls an `affine.for`, and merges the copies of the loops inside it."""

from __future__ import annotations

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.vector.builders import combiner
from pyopt.ir import AffineMap, ShapedType, Value, dim_expr
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.integers import fits_int64
from pyopt.support.limits import UNROLLED_OPS
from pyopt.transforms.affine import loops
from pyopt.transforms.affine.reductions import Reduction, reductions_of
from pyopt.transforms.loops.dependences import broken_within
from pyopt.transforms.loops.jamming import jam, overtaking


def _obstacle(loop: AffineForOp, factor: int) -> str | None:
    count = loops.constant_trip_count(loop)
    if count is not None and count < factor:
        return "the loop has fewer iterations than the factor"
    if factor < 1 or loop.step < 1 or not fits_int64(loop.step * factor):
        return "the unrolled step is not a positive index"
    if factor * len(loop.region.walk()) > UNROLLED_OPS:
        return f"the body would have more than {UNROLLED_OPS} ops"
    if any(isinstance(t, ShapedType) and not t.has_static_shape for t in loop.result_types):
        return "a reduction of a dynamic shape has no constant to start from"
    bounds = [v for inner in loops.loops_in(loop) for v in (*inner.lower[1], *inner.upper[1])]
    if any(map(loop.defines, bounds)):
        return "the bounds of an inner loop are computed inside this one"
    if not loops.is_multiple_of(loop, factor) and len(loops.trip_counts(loop)) != 1:
        return "a bound is a minimum or a maximum, which the factor may not divide"
    reordering = overtaking(loop, factor, loop.step)
    return broken_within(loop, reordering) if reordering else None


def _join_results(rewriter: Rewriter, loop: AffineForOp, reductions: list[Reduction]) -> None:
    with rewriter.after(loop):
        for at, reduction in enumerate(reductions):
            total, *parts = loop.results[at :: len(reductions)]
            users, init = set(total.users), loop.inits[at]
            if reduction.kind in ("add", "mul", "xor") and not reduction.is_neutral(init):
                with rewriter.before(loop):  # The initial value must count only once.
                    neutral = rewriter.constant(reduction.neutral(init.type))
                for part in parts:
                    rewriter.set_operand(loop, loop.init_positions[part.index], neutral)
            for part in reversed(parts):
                total = rewriter.value(combiner(reduction.kind, total, part))
            rewriter.replace_uses(loop.results[at], total, users.__contains__)


@explained
def unroll_and_jam(rewriter: Rewriter, loop: AffineForOp, factor: int) -> Outcome:
    """Iterations that are left over go to a second loop."""
    if factor == 1:
        loops.inline_if_single(rewriter, loop)
    if factor == 1 or loop.body.first is loop.body.last:
        return REWRITTEN
    reductions = reductions_of(loop)
    if isinstance(reductions, NoMatch):
        return reductions
    if (obstacle := _obstacle(loop, factor)) is not None:
        return NoMatch(obstacle)
    if not loops.is_multiple_of(loop, factor):
        loops.add_remainder_loop(rewriter, loop, factor)
    step, counter = loop.step, loop.induction_var

    def counter_at(copy: int) -> Value:
        return rewriter.value(
            AffineApplyOp(AffineMap(1, 0, [dim_expr(0) + copy * step]), [counter])
        )

    loop = jam(rewriter, loop, factor, counter_at)
    with rewriter.modifying(loop):
        loop.step = step * factor
    _join_results(rewriter, loop, reductions)
    loops.inline_if_single(rewriter, loop)
    return REWRITTEN
