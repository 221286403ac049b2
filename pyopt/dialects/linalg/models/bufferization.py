"""A structured op keeps its form on buffers, and writes to its outputs."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.interfaces.bufferization import Bufferizable, Bufferizer
from pyopt.opdef.models import implements


@implements(Bufferizable, LinalgOp)
class StructuredBufferizer(Bufferizer[LinalgOp]):
    @property
    def destinations(self) -> Sequence[int]:
        return self.op.dps_init_positions

    def reads(self, position: int) -> bool:
        op = self.op
        if op.reads_operand(position) or position < op.num_inputs:
            return op.reads_operand(position)
        # The elements that no iteration reaches keep their values.
        return not (op.indexing_maps[position].is_permutation or op.overwrites(position))

    def is_elementwise(self, read: int, written: int) -> bool:
        maps = self.op.indexing_maps
        return self.op.is_all_parallel and maps[read].is_identity and maps[written].is_identity


@implements(Bufferizable, SoftmaxOp)
class SoftmaxBufferizer(Bufferizer[SoftmaxOp]):
    def reads(self, position: int) -> bool:
        return position == 0
