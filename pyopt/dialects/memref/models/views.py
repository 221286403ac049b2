"""The memref ops that give a view of their operand."""

from __future__ import annotations

from pyopt.dialects.memref.ops import metadata, views
from pyopt.interfaces.views import Addressing, Separating, Viewing
from pyopt.ir import Operation, Value
from pyopt.opdef.models import implements

Addressing.add(metadata.ExtractAlignedPointerAsIndexOp, True)


@implements(
    Viewing,
    views.SubViewOp,
    views.ReinterpretCastOp,
    views.ViewOp,
    views.TransposeOp,
    views.ReshapeOp,
    views.ExpandShapeOp,
    views.CollapseShapeOp,
    metadata.CastOp,
    metadata.MemorySpaceCastOp,
    metadata.AssumeAlignmentOp,
    metadata.ExtractStridedMetadataOp,
)
def first_operand(op: Operation, result: Value) -> Value | None:
    return None if result.index else op.operands[0]


Separating.add(metadata.DistinctObjectsOp, True)


@implements(Viewing, metadata.DistinctObjectsOp)
def matching_operand(op: Operation, result: Value) -> Value:
    return op.operands[result.index]
