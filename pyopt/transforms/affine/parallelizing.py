"""Turns an `affine.for` whose iterations are independent into an `affine.parallel`."""

from __future__ import annotations

from itertools import takewhile
from typing import Final

from pyopt.analysis.accesses import Overlaps
from pyopt.analysis.dependence import carried_dependence, describe
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineParallelOp
from pyopt.interfaces.subscripts import Subscripting
from pyopt.ir import FloatType, IntegerType, Operation, Region, Trait
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.affine.reductions import Reduction, reductions_of

_ATOMIC_KINDS: Final = {
    FloatType: {"add": "addf", "mul": "mulf", "minimumf": "minimumf", "maximumf": "maximumf"},
    IntegerType: {"add": "addi", "mul": "muli", "and": "andi", "or": "ori"},
}


def _is_understood(op: Operation) -> bool:
    if isinstance(op, AffineForOp | AffineIfOp) or Subscripting.model_of(op):
        return True
    return [effect.kind for effect in op.own_effects() or ()] == ["allocate"] or is_effect_free(op)


def independence(
    loop: AffineForOp, may_reduce: bool, overlaps: Overlaps | None = None
) -> list[Reduction] | NoMatch:
    """The loop's reductions, if nothing else ties its iterations together."""
    if loop.results and not may_reduce:
        return NoMatch("the loop carries values")
    if opaque := next((op for op in loop.walk() if not _is_understood(op)), None):
        return NoMatch(f"{describe(opaque)} has effects other than an affine access")
    dependence = carried_dependence(loop, overlaps)
    return NoMatch(dependence) if dependence else reductions_of(loop)


def _atomic_kind(reduction: Reduction) -> str | None:
    type_ = reduction.value.type
    tables = [table for kind, table in _ATOMIC_KINDS.items() if isinstance(type_, kind)]
    return tables[0].get(reduction.kind) if tables else None


@explained
def parallelize(
    rewriter: Rewriter, loop: AffineForOp, may_reduce: bool, most_nested: int, overlaps: Overlaps
) -> Outcome:
    around = takewhile(lambda op: not op.traits & Trait.AFFINE_SCOPE, loop.ancestors())
    if sum(isinstance(op, AffineParallelOp) for op in around) >= most_nested:
        return NoMatch("there are as many parallel loops around it as were asked for")
    reductions = independence(loop, may_reduce, overlaps)
    if isinstance(reductions, NoMatch):
        return reductions
    kinds = list(map(_atomic_kind, reductions))
    if None in kinds:
        return NoMatch("affine.parallel has no such reduction")
    bounds = [part for map_, _ in (loop.lower, loop.upper) for part in (map_, [len(map_.results)])]
    operands = loop.lower[1] + loop.upper[1]
    with rewriter.before(loop):
        new = AffineParallelOp(kinds, *bounds, [loop.step], operands, loop.result_types, Region())
        rewriter.move_blocks(loop.region, rewriter.insert(new).region)
    rewriter.set_operands(new.body.terminator, [each.value for each in reductions])
    for reduction, init, result in zip(reductions, loop.inits, new.results, strict=True):
        rewriter.move_before(reduction.combiner, loop)
        rewriter.set_operands(reduction.combiner, [init, result])
    rewriter.set_arguments(new.body, new.body.arguments[:1])
    return rewriter.replace(loop, [each.combiner.results[0] for each in reductions])
