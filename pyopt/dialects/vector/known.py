"""What the op that defines a vector shows about it."""

from __future__ import annotations

from typing import Final

from pyopt.dialects.ub.ops import POISON
from pyopt.dialects.vector.common import dims_of, last
from pyopt.dialects.vector.ops.masks import ConstantMaskOp, CreateMaskOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp, ShapeCastOp
from pyopt.ir import DenseElementsAttr, Mixed, Value, VectorType, as_constant

LARGEST_COPIED_CONSTANT: Final = 256
"""Elements of the largest constant of which a changed copy is made while it is still in use."""


def is_poison(value: Value) -> bool:
    return value.constant is POISON


def mask_sizes(mask: Value) -> list[Mixed] | None:
    """The sizes of the block that a `create_mask` or a `constant_mask` sets."""
    if isinstance(mask.op, CreateMaskOp):
        return list(mask.op.values)
    return list(mask.op.mask_dim_sizes) if isinstance(mask.op, ConstantMaskOp) else None


def uniform_mask(mask: Value) -> bool | None:
    """Whether all lanes are set, or none. None if they differ, or it is not known."""
    constant = mask.constant
    if isinstance(constant, DenseElementsAttr):
        return bool(constant.stored_numbers()[0]) if constant.is_splat else None
    sizes = mask_sizes(mask) or ()
    if any(size is not None and size <= 0 for size in map(as_constant, sizes)):
        return False
    return True if sizes == list(mask.type.shape or [1]) else None


def splat_source(value: Value) -> Value | None:
    """The scalar of which a vector is a broadcast."""
    op = value.defined_by(BroadcastOp)
    return None if op is None or isinstance(op.source.type, VectorType) else op.source


def broadcast_source(value: Value) -> Value | None:
    """The operand of a broadcast, or of a `shape_cast` that only adds leading dimensions."""
    op = value.op
    if isinstance(op, ShapeCastOp):
        dims = dims_of(op.source.type)
        return op.source if last(dims_of(value.type), len(dims)) == dims else None
    return op.source if isinstance(op, BroadcastOp) else None
