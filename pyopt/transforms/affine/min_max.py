"""Drops the results of `affine.min` and `affine.max` that value bounds show cannot win."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Final

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.composition import Operands, canonicalize_map, fully_compose
from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMinOp, MinMaxOp
from pyopt.interfaces.loops import Counter
from pyopt.ir import AffineExpr, AffineMap, Operation, Value, symbol_exprs
from pyopt.ir.affine_simplify import ONE, simplify_map
from pyopt.rewrite import REWRITTEN, CanonicalPatterns, NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.transforms.loops.canonicalization import simplify_min_max


class MinMaxPatterns(CanonicalPatterns):
    """These patterns, after the canonicalization patterns of `affine.min` and `affine.max`."""

    def __init__(self, own: Iterable[Pattern] = ()) -> None:
        super().__init__()
        self._own = list(own)

    def _candidates(self, kind: type[Operation]) -> list[Pattern]:
        usual = super()._candidates(kind) if issubclass(kind, MinMaxOp) else []
        return usual + [each for each in self._own if issubclass(kind, each.roots)]


class _Bounds(BoundSolver):
    """Knows as little as MLIR does of the counters of affine loops."""

    def _count(self, counter: Counter) -> AffineExpr:
        return self._variable() if counter.plain_range is None else super()._count(counter)


@pattern(MinMaxOp, label="SimplifyAffineMinMaxOp")
def drop_losers(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
    facts, sign = _Bounds(), 1 if isinstance(op, AffineMinOp) else -1
    results = [result * sign for result in facts.results(op.map, op.operands)]
    winners: list[int] = []
    for at, result in enumerate(results):
        if not any(facts.proves_non_negative(result - results[other] - 1) for other in winners):
            beaten = [w for w in winners if facts.proves_non_negative(results[w] - result)]
            winners.insert(winners.index(beaten[0]) if beaten else len(winners), at)
            winners = [winner for winner in winners if winner not in beaten]
    if len(winners) == len(results):
        return NoMatch("no result is provably beaten by another")
    symbols, split = symbol_exprs(len(op.operands)), op.map.num_dims
    kept = [op.map.results[at].substitute(symbols[:split], symbols[split:]) for at in winners]
    map_, operands = canonicalize_map(AffineMap(0, len(symbols), kept), op.operands)
    with rewriter.modifying(op):
        op.map = map_
    rewriter.set_operands(op, operands)
    return REWRITTEN


def _whole_tiles(
    name: AffineExpr, least: AffineMinOp, names: Mapping[Value, AffineExpr]
) -> list[AffineExpr]:
    """The quotients that are 1, since a positive minimum fits once into each of its results."""
    facts = BoundSolver()
    if not all(facts.proves_non_negative(r - 1) for r in facts.results(least.map, least.operands)):
        return []
    own = Operands.of(least.map, least.operands).variables()
    renamed = {variable: names[value] for variable, value in own.items() if value in names}
    sizes = [
        result.rewrite(renamed.get)
        for result in least.map.results
        if all(part in renamed for part in result.walk() if part in own)
    ]
    return [each for size in sizes for each in (name.ceildiv(size), (name + size - 1) // size)]


@pattern(AffineApplyOp, label="SimplifyAffineApplyOp")
def compose_with_minimum(op: AffineApplyOp, rewriter: Rewriter) -> Outcome:
    map_, operands = fully_compose(op.map, op.operands)
    names = {value: name for name, value in Operands.of(map_, operands).variables().items()}
    ones = {
        quotient: ONE
        for value, name in names.items()
        if isinstance(value.op, AffineMinOp)
        for quotient in _whole_tiles(name, value.op, names)
    }
    if (shorter := map_.results[0].rewrite(ones.get)) is not map_.results[0]:
        map_, operands = canonicalize_map(simplify_map(map_.with_results([shorter])), operands)
    if map_ is op.map:
        return NoMatch("the map is as simple as it gets")
    with rewriter.modifying(op):
        op.map = map_
    rewriter.set_operands(op, operands)
    return REWRITTEN


def bounded_pattern(ranges: Mapping[Value, range]) -> Pattern:
    """Picks the result of a minimum or maximum that wins while the values are in these ranges."""

    @pattern(MinMaxOp, label="SimplifyAffineMinMaxOp")
    def pick_winner(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
        facts = BoundSolver(depth=0)
        bounded = [value for value in dict.fromkeys(op.operands) if value in ranges]
        for value in bounded:
            at, known = facts.of(value), ranges[value]
            facts.assume_non_negative(at - known.start, known.stop - 1 - at)
        return simplify_min_max(rewriter, op, facts, (), bounded)

    return pick_winner


MIN_MAX_PATTERNS: Final = (drop_losers, compose_with_minimum)
