"""Moves invariant ops out of `affine.for`, affine loads and stores among them."""

from __future__ import annotations

from functools import cached_property

from pyopt.analysis.accesses import Access, Overlaps, accesses_in, own_accesses
from pyopt.analysis.aliasing import is_allocation
from pyopt.analysis.dependence import Run, describe
from pyopt.analysis.integer_points import implies
from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineParallelOp
from pyopt.interfaces.subscripts import Subscripting
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import DYNAMIC, Operation, Trait, Value
from pyopt.ir.effects import all_effects, is_effect_free
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.generic.licm import may_lack_elements, surely_runs

_STRUCTURE = (AffineForOp, AffineIfOp, AffineParallelOp)
_LOOK_BACK = 16


def _is_in_bounds(access: Access, loop: AffineForOp) -> bool:
    """Whatever the loop's own bounds are."""
    assert access.memref is not None
    assert access.subscripts is not None
    run, shape = Run(), access.memref.type.shape
    window = run.window(access)
    if window is None:
        return False
    if DYNAMIC in shape:
        facts = BoundSolver()
        starts = facts.results(*access.subscripts)
        return all(
            facts.proves_non_negative(row)
            for dim, (start, (_, size)) in enumerate(zip(starts, window, strict=True))
            for row in (start, facts.size(access.memref, dim) - size - start)
        )
    own = run.range_of(loop.counters[0])
    inside = [
        row
        for (start, size), extent in zip(window, shape, strict=True)
        for row in (start, extent - size - start)
    ]
    return implies([row for row in run.domain(access.op) if row not in own], inside)


def _was_just_touched(access: Access, loop: AffineForOp) -> bool:
    """Whether an op shortly before the loop has accessed the same elements, so that they exist."""
    op = loop.prev
    for _ in range(_LOOK_BACK):
        effects = all_effects(op) if op else None
        if op is None or effects is None or any(effect.kind == "free" for effect in effects):
            break
        if any(a.memref is access.memref and a.place == access.place for a in own_accesses(op)):
            return True
        op = op.prev
    return False


def _is_blank(buffer: Value, loop: AffineForOp) -> bool:
    """Whether its contents are still undefined when the loop starts, so that any will do."""
    if buffer.op is None or buffer.op.parent is not loop.parent or not is_allocation(buffer):
        return False
    places = (loop.block.ancestor_of(user) for user in buffer.users)
    return not accesses_in(buffer.op) and not any(op and op.is_before(loop) for op in places)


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
        return None if self.runs or self._is_harmless(access) else "the access may not run"

    def _is_harmless(self, access: Access) -> bool:
        """Whether it may happen though the loop does not run."""
        memref, loop = access.memref, self.loop
        if memref is None or (access.writes and not _is_blank(memref, loop)):
            return False
        exists = not (may_lack_elements(memref) or self.overlaps.may_be_freed_before(memref, loop))
        return (exists and _is_in_bounds(access, loop)) or _was_just_touched(access, loop)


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
