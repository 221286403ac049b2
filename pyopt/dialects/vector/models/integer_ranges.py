"""The ranges of the ops that move elements about."""

from __future__ import annotations

from pyopt.dialects.vector.ops.shapes import BroadcastOp, ShapeCastOp, StepOp, TransposeOp
from pyopt.dialects.vector.ops.slices import ExtractOp, InsertOp
from pyopt.interfaces.integer_ranges import IntegerRanges, IntRange
from pyopt.opdef.models import implements

implements(IntegerRanges, BroadcastOp, ExtractOp, ShapeCastOp, TransposeOp)(
    lambda _, source, *positions: source
)
IntegerRanges.add(InsertOp, lambda _, part, whole, *positions: part | whole)


@implements(IntegerRanges, StepOp)
def lane_numbers(op: StepOp) -> IntRange | None:
    type_ = op.results[0].type
    return None if any(type_.scalable) else IntRange.between(64, 0, type_.shape[0] - 1)
