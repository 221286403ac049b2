"""A view traps if what it claims of its buffer is untrue."""

from __future__ import annotations

from pyopt.dialects.memref.builders import can_fold_into_consumer
from pyopt.dialects.memref.ops.metadata import AssumeAlignmentOp, CastOp, DistinctObjectsOp
from pyopt.dialects.memref.ops.views import (
    CollapseShapeOp,
    ExpandShapeOp,
    ReinterpretCastOp,
    ViewOp,
)
from pyopt.interfaces.trapping import Trapping
from pyopt.ir import Operation
from pyopt.ir.strides import has_identity_layout
from pyopt.opdef.models import implements


@implements(Trapping, AssumeAlignmentOp, DistinctObjectsOp, ReinterpretCastOp, ViewOp)
def claims_what_no_type_shows(op: Operation) -> bool:
    return True


@implements(Trapping, CastOp)
def claims_a_size_or_stride(op: CastOp) -> bool:
    return op.dest.type.has_rank and not can_fold_into_consumer(op)


@implements(Trapping, ExpandShapeOp)
def product_may_differ(op: ExpandShapeOp) -> bool:
    return bool(op.output_shape)


@implements(Trapping, CollapseShapeOp)
def may_have_gaps(op: CollapseShapeOp) -> bool:
    return not has_identity_layout(op.src.type)
