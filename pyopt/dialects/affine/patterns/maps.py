"""The patterns that simplify an op's affine map."""

from __future__ import annotations

from pyopt.dialects.affine.composition import Applied, Operands, canonicalize_map, compose
from pyopt.dialects.affine.ops.indices import AffineApplyOp, MapOp, MinMaxOp
from pyopt.dialects.affine.ops.memory import AccessOp
from pyopt.dialects.affine.simplification import simplify_divisions
from pyopt.ir import AffineMapAttr, dim_exprs, symbol_exprs
from pyopt.ir.affine_simplify import ONE, flatten, simplify_map
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(MinMaxOp, label="CanonicalizeSingleResultAffineMinMaxOp")
def apply_lone_result(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
    if len(op.map.results) != 1:
        return NoMatch("the map has several results")
    return rewriter.replace(op, AffineApplyOp(op.map, op.operands))


@canonicalization(MinMaxOp, label="DeduplicateAffineMinMaxExpressions")
def drop_repeated_results(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
    distinct = op.map.with_results(dict.fromkeys(op.map.results))
    if distinct is op.map:
        return NoMatch("no result is repeated")
    return rewriter.replace(op, type(op)(distinct, op.operands))


@canonicalization(MinMaxOp, label="MergeAffineMinMaxOp")
def merge_nested(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
    operands = Operands.of(op.map, op.operands)
    inner = {name: value.defined_by(type(op)) for name, value in operands.variables().items()}
    results = [result for result in op.map.results if inner.get(result) in (None, op)]
    if len(results) == len(op.map.results):
        return NoMatch("no result comes from an op of the same kind")
    for producer in map(inner.get, op.map.results):
        if producer is not None and producer is not op:
            results += operands.absorb(producer.map, producer.operands)
    return rewriter.replace(op, type(op)(*operands.applied(results)))


@canonicalization(MapOp, AccessOp, label="SimplifyAffineOp")
def compose_map(op: MapOp | AccessOp, rewriter: Rewriter) -> Outcome:
    old: Applied = (op.map, op.operands) if isinstance(op, MapOp) else (op.access[2], op.access[1])
    map_, operands = canonicalize_map(*compose(*old))
    map_ = simplify_divisions(map_, operands)
    if (map_, operands) == old:
        return NoMatch("the map is as simple as it gets")
    new = op.rebuilt(op.operands[: len(op.operands) - len(old[1])] + operands)
    for key in op.discardable_attributes:
        del new.attributes[key]
    new.attributes["map"] = AffineMapAttr(map_)
    return rewriter.replace(op, new)


@canonicalization(MinMaxOp, label="CanonicalizeAffineMinMaxOpExprAndTermOrder")
def sort_results(op: MinMaxOp, rewriter: Rewriter) -> Outcome:
    columns = [*dim_exprs(op.map.num_dims), *symbol_exprs(op.map.num_symbols), ONE]
    rows = {}
    for result in op.map.results:
        terms = flatten(result)
        if terms is None or any(part.kind.endswith(("div", "mod")) for part in result.walk()):
            return NoMatch("a result divides")
        if not result.is_pure:
            return NoMatch("a result multiplies variables")
        rows[result] = [terms.get(column, 0) for column in columns]
    ordered = op.map.with_results(sorted(op.map.results, key=rows.__getitem__))
    if ordered is op.map:
        return NoMatch("the results are in order")
    return rewriter.replace(op, type(op)(simplify_map(ordered), op.operands))
