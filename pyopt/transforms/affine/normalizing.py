"""Makes affine loops count from 0 in steps of 1."""

from __future__ import annotations

from pyopt.dialects.affine.composition import Applied, Operands, canonicalize_map, compose
from pyopt.dialects.affine.ops.control import AffineForOp, AffineParallelOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.integers import fits_int64
from pyopt.transforms.affine.loops import constant_bound, inline_if_single


def _spans(lower: Applied, upper: Applied) -> Applied:
    """Each upper bound less its lower bound, or less the only one."""
    operands = Operands()
    stops, starts = operands.absorb(*upper), operands.absorb(*lower)
    spans = [stop - starts[at % len(starts)] for at, stop in enumerate(stops)]
    return canonicalize_map(*compose(*operands.applied(spans)))


def _old_counter(lower: Applied, counter: Value, step: int) -> Applied:
    operands = Operands()
    (start,) = operands.absorb(*lower)
    return operands.applied([start + operands.add(counter, is_symbol=False) * step])


def _substitute(rewriter: Rewriter, counter: Value, formula: Applied) -> None:
    apply = rewriter.insert(AffineApplyOp(*formula))
    rewriter.replace_uses(counter, apply.result, lambda user: user is not apply)


@explained
def normalize_for(rewriter: Rewriter, loop: AffineForOp, inline_single: bool) -> Outcome:
    if inline_single and inline_if_single(rewriter, loop):
        return REWRITTEN
    lower, step = loop.lower, loop.step
    if lower[0].single_constant == 0 and step == 1:
        return NoMatch("the loop is normal already")
    if len(lower[0].results) != 1 or step < 1:
        return NoMatch("the lower bound is a maximum, or the step is not positive")
    if not fits_int64(
        (loop.upper_bound_map.single_constant or 0) - (lower[0].single_constant or 0)
    ):
        return NoMatch("the distance between the bounds overflows")
    spans, operands = _spans(lower, loop.upper)
    with rewriter.modifying(loop):
        loop.upper = spans.with_results([span.ceildiv(step) for span in spans.results]), operands
        loop.lower, loop.step = constant_bound(0), 1
    with rewriter.before(loop), rewriter.at_start(loop.body):
        formula = canonicalize_map(*compose(*_old_counter(lower, loop.induction_var, step)))
        _substitute(rewriter, loop.induction_var, formula)
    return REWRITTEN


@explained
def normalize_parallel(rewriter: Rewriter, loop: AffineParallelOp) -> Outcome:
    lowers, steps = loop.lower_bounds, list(loop.steps)
    if any(size != 1 for size in (*loop.lower_bounds_groups, *loop.upper_bounds_groups)):
        return NoMatch("a bound is a minimum or a maximum")
    if all(step == 1 for step in steps) and all(map_.single_constant == 0 for map_, _ in lowers):
        return NoMatch("the loop is normal already")
    if min(steps) < 1:
        return NoMatch("a step is not positive")
    spans, operands = _spans(loop.lower, loop.upper)
    with rewriter.before(loop), rewriter.at_start(loop.body):
        for counter, lower, step in zip(loop.body.arguments, lowers, steps, strict=True):
            _substitute(rewriter, counter, _old_counter(lower, counter, step))
    counts = [span.ceildiv(step) for span, step in zip(spans.results, steps, strict=True)]
    with rewriter.modifying(loop):
        loop.lower_bounds_map = AffineMap(0, 0, [0] * len(steps))
        loop.upper_bounds_map, loop.steps = spans.with_results(counts), [1] * len(steps)
        loop.set_operands(operands)
    return REWRITTEN
