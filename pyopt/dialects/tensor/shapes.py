"""The result sizes that take affine arithmetic to compute."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.tensor.builders import dim_value, mixed_size
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp
from pyopt.ir import DYNAMIC, AffineMap, Mixed
from pyopt.ir.affine_expr import constant_expr, dim_exprs, symbol_exprs
from pyopt.rewrite import Rewriter


def mixed_sum(rewriter: Rewriter, terms: Sequence[Mixed]) -> Mixed:
    total = sum(dim_exprs(len(terms)), constant_expr(0))
    return folded_apply(rewriter, AffineMap(len(terms), 0, [total]), terms)


def padded_sizes(rewriter: Rewriter, op: PadOp) -> list[Mixed]:
    rows = zip(op.result.type.shape, op.mixed_low, op.mixed_high, strict=True)
    return [
        mixed_sum(rewriter, [dim_value(rewriter, op.source, dim), low, high])
        if size == DYNAMIC
        else size
        for dim, (size, low, high) in enumerate(rows)
    ]


def collapsed_sizes(rewriter: Rewriter, op: CollapseShapeOp) -> list[Mixed]:
    sizes: list[Mixed] = list(op.result.type.shape)
    for at, group in enumerate(op.reassociation):
        if sizes[at] == DYNAMIC:
            factors = [dim_value(rewriter, op.src, dim) for dim in group]
            product = math.prod(symbol_exprs(len(group)), start=constant_expr(1))
            sizes[at] = folded_apply(rewriter, AffineMap(0, len(group), [product]), factors)
    return sizes


def concatenated_sizes(rewriter: Rewriter, op: ConcatOp) -> list[Mixed]:
    sizes: list[Mixed] = list(op.result.type.shape)
    for dim, inferred in enumerate(op.inferred_type.shape):
        if dim != op.dim and sizes[dim] == DYNAMIC:
            is_known = inferred != DYNAMIC
            sizes[dim] = inferred if is_known else mixed_size(rewriter, op.inputs[0], dim)
    if sizes[op.dim] == DYNAMIC:
        sizes[op.dim] = mixed_sum(
            rewriter, [dim_value(rewriter, part, op.dim) for part in op.inputs]
        )
    return sizes
