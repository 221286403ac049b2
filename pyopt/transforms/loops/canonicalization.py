"""Simplifies the ops in and after scf loops by what the loops guarantee."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.composition import Operands, canonicalize_map
from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMinOp, MinMaxOp
from pyopt.dialects.scf.editing import keeps_shape
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.interfaces.loops import counter_range
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import Mixed, Value, as_constant, constant_expr
from pyopt.ir.affine_simplify import simplify_map
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern


def simplify_min_max(
    rewriter: Rewriter,
    op: MinMaxOp,
    facts: BoundSolver,
    dims: Sequence[Value],
    symbols: Sequence[Mixed] = (),
) -> Outcome:
    """Replace the op by the one of its results that `facts` prove it to be.

    The new map takes `dims` and `symbols` first, in those roles, and other operands as symbols.
    """
    sign = 1 if isinstance(op, AffineMinOp) else -1
    results = facts.results(op.map, op.operands)
    winners = [
        at
        for at, result in enumerate(results)
        if all(facts.proves_non_negative((other - result) * sign) for other in results)
    ]
    if not winners:
        return NoMatch("no result is provably the extreme one")
    winner = max(winners, key=lambda at: (results[at].kind == "constant", at))
    operands = Operands()
    names = {
        value: operands.add(value, is_symbol=value not in dims)
        for value in dict.fromkeys((*dims, *symbols, *op.operands))
        if isinstance(value, Value)
    }
    for value in op.operands:
        if (only := facts.bound(facts.of(value), "exact")) is not None:
            names[value] = constant_expr(only)
    chosen = op.map.with_results([op.map.results[winner]])
    map_, values = operands.renumber(chosen, [names[value] for value in op.operands])
    with rewriter.before(op):
        return rewriter.replace(op, AffineApplyOp(*canonicalize_map(simplify_map(map_), values)))


@pattern(MinMaxOp, label="AffineOpSCFCanonicalizationPattern")
def simplify_min_max_in_loop(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
    facts, counters = BoundSolver(depth=0), []
    bounds: list[Mixed] = []
    for value in dict.fromkeys(op.operands):
        if (found := counter_range(value)) is None:
            continue
        lower, upper, step = facts.of(found[0]), facts.of(found[1]), as_constant(found[2])
        if step is None or step <= 0:
            return NoMatch("the step of a loop is not a positive constant")
        if facts.proves_non_negative(lower - upper):
            return NoMatch("the op is in a loop that never runs")
        last = lower + (upper - lower - 1) // step * step
        facts.assume_non_negative(facts.of(value) - lower, last - facts.of(value))
        counters.append(value)
        bounds += found[:2]
    return simplify_min_max(rewriter, op, facts, counters, bounds)


def _measure_init(op: DimLike, rewriter: Rewriter, loop: ForOp, position: int) -> Outcome:
    if not keeps_shape(loop, position):
        return NoMatch("the loop may change the shape")
    rewriter.set_operand(op, 0, loop.init_args[position])
    return REWRITTEN


@pattern(DimLike, label="DimOfIterArgFolder")
def dim_of_iter_arg(op: DimLike, rewriter: Rewriter) -> Outcome:
    source = op.operands[0]
    loop = source.parent_block.parent_op if source.parent_block else None
    if source.op is not None or not isinstance(loop, ForOp):
        return NoMatch("the source is not carried by scf.for")
    return _measure_init(op, rewriter, loop, source.index - 1)


@pattern(DimLike, label="DimOfLoopResultFolder")
def dim_of_loop_result(op: DimLike, rewriter: Rewriter) -> Outcome:
    loop = op.operands[0].defined_by(ForOp)
    if loop is None:
        return NoMatch("the source does not come from scf.for")
    return _measure_init(op, rewriter, loop, op.operands[0].index)


LOOP_CANONICALIZATION_PATTERNS: Final = (
    simplify_min_max_in_loop,
    dim_of_iter_arg,
    dim_of_loop_result,
)
