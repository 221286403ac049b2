"""The subscripts, formulas and conditions of affine ops."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyopt.dialects.affine.ops import indices, memory
from pyopt.dialects.affine.ops.control import AffineIfOp
from pyopt.interfaces.subscripts import Computing, Formula, Guarding, Hinting, Subscripting
from pyopt.ir import AffineMap, IntegerSet, Value, constant_expr, dim_expr
from pyopt.opdef.models import implements


@implements(Subscripting, memory.AffineLoadOp, memory.AffineStoreOp)
def element(op: memory.AccessOp) -> tuple[Formula, Sequence[int]]:
    return (op.access[2], op.access[1]), ()


@implements(Subscripting, memory.AffineVectorLoadOp, memory.AffineVectorStoreOp)
def elements(op: memory.AccessOp) -> tuple[Formula, Sequence[int]]:
    return element(op)[0], (op.results or op.operands)[0].type.shape


@implements(Computing, indices.AffineApplyOp)
def applied(op: indices.AffineApplyOp, _: Value) -> Formula:
    return op.map, op.operands


@implements(Computing, indices.AffineDelinearizeIndexOp)
def digit(op: indices.AffineDelinearizeIndexOp, result: Value) -> Formula | None:
    if op.dynamic_basis:
        return None
    extents, at = op.static_basis[op.has_outer_bound :], result.index
    quotient = dim_expr(0) // math.prod(extents[at:])
    return AffineMap(1, 0, [quotient % extents[at - 1] if at else quotient]), op.operands


@implements(Computing, indices.AffineLinearizeIndexOp)
def linearized(op: indices.AffineLinearizeIndexOp, _: Value) -> Formula | None:
    if op.dynamic_basis:
        return None
    extents, count = op.static_basis[op.has_outer_bound :], len(op.operands)
    parts = [dim_expr(at) * math.prod(extents[at:]) for at in range(count)]
    return AffineMap(count, 0, [sum(parts, constant_expr(0))]), op.operands


@implements(Guarding, AffineIfOp)
def condition(op: AffineIfOp) -> IntegerSet:
    return op.condition


@implements(Hinting, memory.AffinePrefetchOp)
def is_hint(_: memory.AffinePrefetchOp) -> bool:
    return True
