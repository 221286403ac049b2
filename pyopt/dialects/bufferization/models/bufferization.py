"""The bufferization of the ops that stand between tensors and buffers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.bufferization.builders import allocate_like
from pyopt.dialects.bufferization.ops import (
    AllocTensorOp,
    DeallocTensorOp,
    MaterializeInDestinationOp,
    ToBufferOp,
    ToTensorOp,
)
from pyopt.dialects.memref.ops.allocation import AllocOp, DeallocOp
from pyopt.interfaces.buffer_options import buffer_like
from pyopt.interfaces.bufferization import Bufferizable, Bufferizer, Buffers
from pyopt.ir import BaseMemRefType, Value
from pyopt.opdef.models import implements


@implements(Bufferizable, AllocTensorOp)
class AllocTensorBufferizer(Bufferizer[AllocTensorOp]):
    allocates = True

    def has_contents(self, result: Value) -> bool:
        return self.op.copy is not None

    def type_sources(self, value: Value) -> Sequence[Value]:
        return [self.op.copy] if self.op.copy and self.op.memory_space is None else []

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        op, space = self.op, sources[0].memory_space if sources else self.op.memory_space
        if space is None and not sources:
            space = self.facts.options.default_space(op, value.type)
        return buffer_like(value.type, space)

    def bufferize(self, buffers: Buffers) -> None:
        op, rewriter = self.op, buffers.rewriter
        if not op.is_used:
            rewriter.erase(op)
            return
        if not op.result.type.has_rank:
            raise op.error("cannot allocate a tensor of unknown rank")
        type_, alignment = buffers.type_of(op.result), self.facts.options.buffer_alignment
        if op.copy is None:
            buffers.replace(op, AllocOp(op.dynamic_sizes, (), alignment or None, type_))
            return
        source = buffers.of(op.copy)
        buffer = allocate_like(rewriter, source, type_, alignment)
        buffers.copy(source, buffer)
        buffers.replace(op, [buffer])


@implements(Bufferizable, DeallocTensorOp)
class DeallocTensorBufferizer(Bufferizer[DeallocTensorOp]):
    def reads(self, position: int) -> bool:
        return False

    def bufferize(self, buffers: Buffers) -> None:
        buffers.replace(self.op, DeallocOp(buffers.of(self.op.tensor)))


@implements(Bufferizable, MaterializeInDestinationOp)
class MaterializationBufferizer(Bufferizer[MaterializeInDestinationOp]):
    def reads(self, position: int) -> bool:
        return position == 0

    def must_be_in_place(self, position: int) -> bool:
        return True

    def is_elementwise(self, read: int, written: int) -> bool:
        return True

    def bufferize(self, buffers: Buffers) -> None:
        dest = buffers.of(self.op.dest)
        buffers.copy(buffers.of(self.op.source), dest)
        buffers.replace(self.op, [dest] * len(self.op.results))


@implements(Bufferizable, ToTensorOp)
class ToTensorBufferizer(Bufferizer[ToTensorOp]):
    def is_writable(self, value: Value) -> bool:
        return self.op.writable

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        return self.op.buffer.type

    def check_before_analysis(self) -> None:
        if not self.op.restrict and self.op.is_used:
            raise self.op.error(
                "to_tensor ops without `restrict` are not supported by One-Shot Analysis"
            )

    def bufferize(self, buffers: Buffers) -> None:
        pass


@implements(Bufferizable, ToBufferOp)
class ToBufferBufferizer(Bufferizer[ToBufferOp]):
    def writes(self, position: int) -> bool:
        return not self.op.read_only

    def bufferize(self, buffers: Buffers) -> None:
        op, load = self.op, self.op.tensor.defined_by(ToTensorOp)
        if load and (buffer := buffers.cast_or_copy(op, load.buffer, op.buffer.type)):
            buffers.replace(op, [buffer])
