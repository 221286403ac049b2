"""Splits the last, partial iteration or the first one off an `scf.for`."""

from __future__ import annotations

from pyopt.analysis.value_bounds import BoundSolver, provably_at_most
from pyopt.dialects.affine.composition import fully_compose
from pyopt.dialects.affine.ops.indices import (
    AffineApplyOp,
    AffineMaxOp,
    AffineMinOp,
    MapOp,
    MinMaxOp,
)
from pyopt.dialects.scf.editing import split_loop
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.ir import INDEX, UNIT, AffineExpr, AffineMap, Operation, Value, symbol_exprs
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, apply_greedily, pattern
from pyopt.transforms.loops.canonicalization import simplify_min_max

_PEELED = "__peeled_loop__"
_PARTIAL = "__partial_iteration__"


def _refusal(loop: ForOp) -> NoMatch | None:
    (counter,) = loop.counters
    if not counter.is_signed:
        return NoMatch("the loop is unsigned")
    if counter.variable.type is not INDEX and None in map(loop.number, loop.operands[:3]):
        return NoMatch("the bounds are neither indices nor constants")
    return NoMatch("the loop never runs") if loop.trip_count == 0 else None


def _boundary(
    rewriter: Rewriter, loop: ForOp, kind: type[MapOp], results: list[AffineExpr], *values: Value
) -> Value:
    map_ = AffineMap(0, len(values), results)
    if loop.step.type is INDEX:
        return rewriter.fold(kind(map_, values))
    number = map_.evaluate([loop.number(value) or 0 for value in values])[0]
    return rewriter.constant(number or 0, loop.step.type)


def _simplify_tile_sizes(rewriter: Rewriter, loop: ForOp, upper: Value, is_full: bool) -> None:
    """Use that a whole step, or less than one, is left before `upper`."""
    for op in loop.walk_post_order():
        if isinstance(op, MinMaxOp):
            facts = BoundSolver(depth=0)
            spare = facts.of(upper) - facts.of(loop.induction_var) - facts.of(loop.step)
            facts.assume_non_negative(spare if is_full else -spare - 1)
            simplify_min_max(rewriter, op, facts, (loop.induction_var, upper, loop.step))


def peel_last(rewriter: Rewriter, loop: ForOp) -> ForOp | NoMatch:
    """Leave `loop` its whole steps. Returns the new loop after it, which runs at most once."""
    if (refusal := _refusal(loop)) is not None:
        return refusal
    bounds, step_size = loop.operands[:3], loop.number(loop.step)
    if step_size is not None and step_size <= 1:
        return NoMatch("the step is not above one")
    lower, upper, step = symbol_exprs(3)
    leftover = AffineMap(0, 3, [(upper - lower) % step])
    numbers = [number for number in map(loop.number, bounds) if number is not None]
    if len(numbers) == len(bounds):
        remainder = leftover.evaluate(numbers)[0]
    else:
        remainder = fully_compose(leftover, bounds)[0].single_constant
    if remainder == 0:
        return NoMatch("the step divides the range")
    whole = upper - leftover.results[0]
    with rewriter.before(loop):
        # In a range that runs backwards, rounding down would give the second loop an iteration.
        if provably_at_most(loop.lower_bound, loop.upper_bound):
            split = _boundary(rewriter, loop, AffineApplyOp, [whole], *bounds)
        else:
            split = _boundary(rewriter, loop, AffineMaxOp, [whole, lower], *bounds)
    partial = split_loop(rewriter, loop, split)
    _simplify_tile_sizes(rewriter, loop, bounds[1], is_full=True)
    _simplify_tile_sizes(rewriter, partial, bounds[1], is_full=False)
    return partial


def peel_first(rewriter: Rewriter, loop: ForOp) -> ForOp | NoMatch:
    """Start `loop` a step later. Returns the new loop before it, which runs at most once."""
    if (refusal := _refusal(loop)) is not None:
        return refusal
    if loop.trip_count == 1:
        return NoMatch("the loop runs only once")
    lower, step, upper = symbol_exprs(3)
    values = loop.lower_bound, loop.step, loop.upper_bound
    with rewriter.before(loop):
        if provably_at_most(loop.lower_bound, loop.upper_bound, margin=1):
            split = _boundary(rewriter, loop, AffineApplyOp, [lower + step], *values[:2])
        else:
            split = _boundary(rewriter, loop, AffineMinOp, [lower + step, upper], *values)
        first = loop.clone()
        first.upper_bound = split
        rewriter.insert(first)
    with rewriter.modifying(loop):
        loop.lower_bound, loop.init_args = split, first.results
    return first


def peel_loops(root: Operation, *, front: bool = False, skip_partial: bool = True) -> None:
    """Peel each loop once, but with `skip_partial` none inside another's partial iteration."""

    # The marks are attributes so that the copies of a marked loop have them too.
    @pattern(ForOp, label="ForLoopPeelingPattern")
    def peel(loop: ForOp, rewriter: Rewriter) -> Outcome:
        if _PEELED in loop.attributes:
            return NoMatch("the loop is already peeled")
        if skip_partial and not front and any(_PARTIAL in op.attributes for op in loop.ancestors()):
            return NoMatch("the loop is in a partial iteration")
        peeled = (peel_first if front else peel_last)(rewriter, loop)
        if isinstance(peeled, NoMatch):
            return peeled
        for op, marks in ((peeled, (_PEELED, _PARTIAL)), (loop, (_PEELED,))):
            with rewriter.modifying(op):
                op.attributes.update(dict.fromkeys(marks, UNIT))
        return REWRITTEN

    apply_greedily(root, [peel])
    for op in root.walk():
        op.attributes.pop(_PEELED, None)
        op.attributes.pop(_PARTIAL, None)
