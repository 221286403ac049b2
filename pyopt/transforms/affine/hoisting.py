"""Moves invariant ops out of `affine.for`, affine loads and stores among them."""

from __future__ import annotations

from functools import cached_property

from pyopt.analysis.accesses import Access, Overlaps, accesses_in, own_accesses
from pyopt.analysis.dependence import Run, describe
from pyopt.analysis.integer_points import implies
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineParallelOp
from pyopt.interfaces.subscripts import Subscripting
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import DYNAMIC, Operation, Trait, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.generic.licm import surely_runs

_STRUCTURE = (AffineForOp, AffineIfOp, AffineParallelOp)


def _is_in_bounds(access: Access, loop: AffineForOp) -> bool:
    """Whatever the loop's own bounds are."""
    assert access.memref is not None
    run, shape = Run(), access.memref.type.shape
    window = run.window(access)
    if window is None or DYNAMIC in shape:
        return False
    own = run.range_of(loop.counters[0])
    inside = [
        row
        for (start, size), extent in zip(window, shape, strict=True)
        for row in (start, extent - size - start)
    ]
    return implies([row for row in run.domain(access.op) if row not in own], inside)


def _surely_runs(loop: AffineForOp) -> bool:
    run = Run()
    room = [high - low - 1 for low in run.bounds(loop.lower) for high in run.bounds(loop.upper)]
    return implies(run.domain(loop), room) or surely_runs(loop)


class _Hoisting:
    def __init__(self, loop: AffineForOp, overlaps: Overlaps) -> None:
        self.loop, self.overlaps = loop, overlaps
        self.runs = _surely_runs(loop)
        alike: dict[tuple[Value | None, bool], list[Access]] = {}
        for access in accesses_in(loop):
            alike.setdefault((access.memref, access.writes), []).append(access)
        # Two accesses of each kind are enough to find one other than any given access.
        self._samples = [each for group in alike.values() for each in group[:2]]

    @cached_property
    def rivals(self) -> dict[tuple[Value | None, bool], Operation]:
        """For each kind of access, another op that it conflicts with."""
        pairs = self.overlaps.pairs(self._samples, self._samples)
        return {(a.memref, a.writes): b.op for a, b in pairs if a.op is not b.op}

    def obstacle(self, op: Operation) -> str | None:
        if not Subscripting.model_of(op):
            if not isinstance(op, _STRUCTURE) and not is_effect_free(op):
                return f"{op.name} has effects"
            is_safe = self.runs or isinstance(op, _STRUCTURE) or not may_trap(op)
            return None if is_safe else f"{op.name} may trap, and may not run"
        (access,) = own_accesses(op)
        if (rival := self.rivals.get((access.memref, access.writes))) is not None:
            return f"{describe(rival)} may touch the same buffer"
        if self.runs or (not access.writes and _is_in_bounds(access, self.loop)):
            return None
        return "the access may not run"


@explained
def hoist_affine_invariant(rewriter: Rewriter, root: Operation, how: _Hoisting) -> Outcome:
    for op in root.walk():
        if obstacle := how.obstacle(op):
            return NoMatch(obstacle)
    rewriter.move_before(root, how.loop)
    return REWRITTEN


def hoist_from(rewriter: Rewriter, loop: AffineForOp, overlaps: Overlaps) -> None:
    how = _Hoisting(loop, overlaps)
    for op in loop.body.ops:
        used = (value for inner in op.walk() for value in inner.operands)
        if not op.traits & Trait.TERMINATOR and all(v.parent_block is not loop.body for v in used):
            hoist_affine_invariant(rewriter, op, how)
        # A call or an assertion may end the program before the later ops run.
        how.runs = how.runs and all(each.memref or each.is_guess for each in accesses_in(op))
