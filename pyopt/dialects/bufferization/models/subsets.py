"""Materializing replaces the whole of the destination."""

from __future__ import annotations

from pyopt.dialects.bufferization.ops import MaterializeInDestinationOp, ToTensorOp
from pyopt.interfaces.buffer_options import tensor_like
from pyopt.interfaces.subsets import Insertion, Subsetting
from pyopt.ir import Value
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter


@implements(Subsetting, MaterializeInDestinationOp)
class Materialization(Insertion[MaterializeInDestinationOp]):
    def build_extraction(self, rewriter: Rewriter) -> Value | None:
        op = self.op
        if op.results:
            return op.dest
        if not op.restrict:
            return None
        with rewriter.modifying(op):
            op.restrict = False  # Only one op may promise that no other tensor has the buffer.
        return rewriter.value(ToTensorOp(op.dest, True, op.writable, tensor_like(op.dest.type)))
