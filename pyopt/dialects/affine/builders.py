"""Builds affine index ops that are already composed and, where they can be, folded."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.composition import (
    Operands,
    canonicalize_map,
    compose,
    fully_compose,
    inline_numbers,
)
from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMaxOp, AffineMinOp, MapOp
from pyopt.ir import AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine_simplify import map_for
from pyopt.rewrite import Rewriter

__all__ = [
    "canonicalize_map",
    "composed_apply",
    "folded_apply",
    "folded_max",
    "folded_min",
    "folded_multi_apply",
    "fully_compose",
]


def _composed(
    map_: AffineMap | AffineExpr, operands: Sequence[Mixed]
) -> tuple[AffineMap, list[Value]]:
    if isinstance(map_, AffineExpr):
        map_ = map_for(map_, len(operands))
    return compose(*inline_numbers(map_, operands))


def _folded(rewriter: Rewriter, kind: type[MapOp], map_: AffineMap, values: list[Value]) -> Mixed:
    numbers = [result.value for result in map_.results if result.kind == "constant"]
    if len(numbers) == len(map_.results):
        return max(numbers) if kind is AffineMaxOp else min(numbers)
    (first, *others) = map_.results
    if first.is_leaf and not others and (kind is AffineApplyOp or first.kind == "symbol"):
        return Operands.of(map_, values).variables()[first]
    return rewriter.value(kind(map_, values))


def composed_apply(
    rewriter: Rewriter, map_: AffineMap | AffineExpr, operands: Sequence[Mixed]
) -> Value:
    """A new `affine.apply`, even of a constant. The operands are dimensions, then symbols."""
    return rewriter.value(AffineApplyOp(*_composed(map_, operands)))


def folded_apply(
    rewriter: Rewriter, map_: AffineMap | AffineExpr, operands: Sequence[Mixed]
) -> Mixed:
    """A number, one of the operands, or a new `affine.apply`."""
    return _folded(rewriter, AffineApplyOp, *_composed(map_, operands))


def folded_multi_apply(
    rewriter: Rewriter, map_: AffineMap, operands: Sequence[Mixed]
) -> list[Mixed]:
    return [folded_apply(rewriter, map_.with_results([r]), operands) for r in map_.results]


def _composed_each(map_: AffineMap, operands: Sequence[Mixed]) -> tuple[AffineMap, list[Value]]:
    map_, values = inline_numbers(map_, operands)
    gathered = Operands()
    results = [
        gathered.absorb(*canonicalize_map(*fully_compose(map_.with_results([result]), values)))[0]
        for result in map_.results
    ]
    return canonicalize_map(*gathered.applied(results))


def folded_min(rewriter: Rewriter, map_: AffineMap, operands: Sequence[Mixed]) -> Mixed:
    return _folded(rewriter, AffineMinOp, *_composed_each(map_, operands))


def folded_max(rewriter: Rewriter, map_: AffineMap, operands: Sequence[Mixed]) -> Mixed:
    return _folded(rewriter, AffineMaxOp, *_composed_each(map_, operands))
