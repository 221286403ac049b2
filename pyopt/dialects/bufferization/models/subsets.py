"""Materializing replaces the whole of the destination."""

from __future__ import annotations

from pyopt.dialects.bufferization.ops import MaterializeInDestinationOp, ToTensorOp
from pyopt.interfaces.subsets import Insertion, Subsetting
from pyopt.ir import RankedTensorType, UnrankedTensorType, Value
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter


@implements(Subsetting, MaterializeInDestinationOp)
class Materialization(Insertion[MaterializeInDestinationOp]):
    def build_extraction(self, rewriter: Rewriter) -> Value | None:
        op, buffer = self.op, self.op.dest.type
        if op.results:
            return op.dest
        if not op.restrict:
            return None
        with rewriter.modifying(op):
            op.restrict = False  # Only one op may promise that no other tensor has the buffer.
        element = buffer.element_type
        type_ = (
            RankedTensorType(buffer.shape, element)
            if buffer.has_rank
            else UnrankedTensorType(element)
        )
        return rewriter.value(ToTensorOp(op.dest, True, op.writable, type_))
