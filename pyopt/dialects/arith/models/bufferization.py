"""The bufferization of the arith ops that make or pass on a whole tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.arith.ops import ConstantOp, IndexCastOp, SelectOp
from pyopt.interfaces.bufferization import Alias, Bufferizable, Bufferizer, Buffers, ViewBufferizer
from pyopt.ir import I1, BaseMemRefType, ElementsAttr, Value
from pyopt.opdef.models import implements


@implements(Bufferizable, ConstantOp)
class ConstantBufferizer(Bufferizer[ConstantOp]):
    def is_writable(self, value: Value) -> bool:
        return False

    def bufferize(self, buffers: Buffers) -> None:
        assert isinstance(self.op.value, ElementsAttr)
        buffers.replace(self.op, [buffers.constant(self.op.value, self.op)])


@implements(Bufferizable, IndexCastOp)
class IndexCastBufferizer(ViewBufferizer[IndexCastOp]):
    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        source: BaseMemRefType = sources[0]
        return source.with_scalar(value.type.element_type)

    def bufferize(self, buffers: Buffers) -> None:
        source = buffers.of(self.op.operands[0])
        type_ = self.buffer_type(self.op.results[0], [source.type])
        buffers.replace(self.op, IndexCastOp(source, type_))


@implements(Bufferizable, SelectOp)
class SelectBufferizer(Bufferizer[SelectOp]):
    def reads(self, position: int) -> bool:
        return False

    def aliases(self, position: int) -> Sequence[Alias]:
        return [Alias(self.op, position, self.op.result, is_definite=False)]

    def type_sources(self, value: Value) -> Sequence[Value]:
        return self.op.operands[1:]

    def space_error(self) -> Exception:
        return self.op.plain_error("inconsistent memory space on true/false operands")

    def bufferize(self, buffers: Buffers) -> None:
        op = self.op
        if op.condition.type is not I1:
            raise op.error("only i1 condition values are supported")
        choices = buffers.all_of(op.operands[1:])
        type_ = self.buffer_type(op.result, [choice.type for choice in choices])
        buffers.replace(op, SelectOp(op.condition, *[buffers.cast(c, type_) for c in choices]))
