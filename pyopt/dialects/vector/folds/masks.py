"""Folds of masks."""

from __future__ import annotations

from pyopt.dialects.vector.known import uniform_mask
from pyopt.dialects.vector.ops.masks import ConstantMaskOp, MaskOp
from pyopt.rewrite import FoldResult, fold


@fold(ConstantMaskOp)
def uniform_constant(op: ConstantMaskOp) -> FoldResult:
    return uniform_mask(op.result)


@fold(MaskOp)
def needless_mask(op: MaskOp) -> FoldResult:
    yielded = list(op.mask_region.entry.terminator.operands)
    if op.masked_op is None:
        return yielded if op.passthru is None else None
    if not uniform_mask(op.mask):
        return None
    op.block.insert(op.masked_op, op)
    return yielded
