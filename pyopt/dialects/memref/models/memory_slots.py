"""A small `memref.alloca` as values."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.memref.ops.allocation import AllocaOp
from pyopt.dialects.ub.ops import PoisonOp
from pyopt.interfaces.memory_slots import Access, Accessing, Allocating, Slot
from pyopt.ir import MemRefType, Operation, Type, Value
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter

_MOST_PARTS = 16


@implements(Allocating, AllocaOp)
class StackBuffer(Slot):
    @property
    def content(self) -> Type:
        return self.pointer.type.element_type  # type: ignore[no-any-return]

    @property
    def _count(self) -> int:
        type_ = self.pointer.type
        return type_.element_count if type_.has_static_shape else 0

    def why_not_promote(self) -> str | None:
        return None if self._count == 1 else "it does not have just one element"

    def undefined(self) -> Operation:
        return PoisonOp(self.content)

    def why_not_split(self) -> str | None:
        if self.pointer.type.layout is not None:
            return "its layout may put two elements in one place"
        is_small = 1 < self._count <= _MOST_PARTS
        return None if is_small else f"it does not have 2 to {_MOST_PARTS} elements"

    def part(self, key: Any) -> Operation:
        return AllocaOp(memref=MemRefType((), self.content))


class _ElementAccess(Access):
    def can_promote(self) -> bool:
        return self.op.memref is self.slot.pointer

    def parts(self) -> Sequence[Hashable] | None:
        position = tuple(index.constant_int for index in self.op.indices)
        pairs = zip(position, self.op.memref.type.shape, strict=True)
        is_inside = all(index is not None and 0 <= index < size for index, size in pairs)
        return [position] if is_inside and self.can_promote() else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        with rewriter.modifying(self.op):
            self.op.memref = parts[tuple(index.constant_int for index in self.op.indices)]
            self.op.indices = []


@implements(Accessing, LoadOp)
class Load(_ElementAccess):
    reads = True

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        rewriter.redirect(self.op, [held])
        return held


@implements(Accessing, StoreOp)
class Store(_ElementAccess):
    writes = True

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        return self.op.operands[0]  # type: ignore[no-any-return]
