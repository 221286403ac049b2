"""An `llvm.alloca` as values."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.layout import bits_of, has_own_layout, member_around, member_at, size_of
from pyopt.dialects.llvm.ops import arithmetic
from pyopt.dialects.llvm.ops.constants import ConstantOp, UndefOp
from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.dialects.llvm.ops.memory import AllocaOp, GEPOp, LoadOp, PlainAccessOp, StoreOp
from pyopt.interfaces.memory_slots import Access, Accessing, Allocating, Slot
from pyopt.ir import I8, FloatType, IntegerAttr, IntegerType, Operation, Type, Value
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter

_MOST_ELEMENTS = 16
_FILLS = (*map(intrinsic, ("memset", "memset.inline")),)
_COPIES = (*map(intrinsic, ("memcpy", "memcpy.inline", "memmove")),)
_MARKERS = "invariant.start invariant.end launder.invariant.group"

implements(
    Accessing,
    arithmetic.BitcastOp,
    arithmetic.AddrSpaceCastOp,
    *map(intrinsic, [*_MARKERS.split(), "strip.invariant.group"]),
)(Access)


def _member(aggregate: Type, index: int) -> tuple[int, Type]:
    found = member_at(aggregate, index)
    assert found is not None
    return found


def _member_count(aggregate: Any) -> int:
    return aggregate.size if isinstance(aggregate, types.ArrayType) else len(aggregate.members)


@implements(Allocating, AllocaOp)
class StackMemory(Slot):
    @property
    def content(self) -> Type:
        return self.op.elem_type  # type: ignore[no-any-return]

    def why_not_promote(self) -> str | None:
        return None if self.op.block.is_entry else "it is not in an entry block"

    def undefined(self) -> Operation:
        return UndefOp(self.content)

    def why_not_split(self) -> str | None:
        content = self.content
        if self.op.count.constant_int != 1 or not size_of(content):
            return "it is not one value of a known size"
        is_small = isinstance(content, types.ArrayType) and content.size <= _MOST_ELEMENTS
        if is_small or isinstance(content, types.StructType):
            return None
        return f"it is neither a struct nor an array of up to {_MOST_ELEMENTS} elements"

    def part(self, key: Any) -> Operation:
        return AllocaOp(self.op.count, _member(self.content, key)[1], self.pointer.type)


def _number(rewriter: Rewriter, number: int, type_: Any) -> Value:
    return rewriter.value(ConstantOp(IntegerAttr(number, type_), type_))


def _recast(rewriter: Rewriter, value: Value, type_: Type) -> Value:
    """To a type of as many bits."""
    if value.type is type_:
        return value
    pointers = [isinstance(each, types.PointerType) for each in (value.type, type_)]
    kind: type[Operation] = arithmetic.BitcastOp
    if all(pointers):
        kind = arithmetic.AddrSpaceCastOp
    elif not any(isinstance(each, IntegerType) for each in (value.type, type_)):
        return _recast(rewriter, _as_integer(rewriter, value), type_)
    elif any(pointers):
        kind = arithmetic.PtrToIntOp if pointers[0] else arithmetic.IntToPtrOp
    return rewriter.fold(kind.create([value], [type_], {}))


def _as_integer(rewriter: Rewriter, value: Value) -> Value:
    return _recast(rewriter, value, IntegerType(bits_of(value.type)))


def _moved_type(op: PlainAccessOp) -> Type:
    return (op.results or op.operands)[0].type  # type: ignore[no-any-return]


def _length(op: Any) -> int | None:
    length = op.attributes.get("len") or op.operands[2].constant
    return length.unsigned if isinstance(length, IntegerAttr) else None


def _offset(op: GEPOp) -> int | None:
    """In bytes, if it is constant and not negative."""
    indices, type_ = op.constant_indices, op.elem_type
    if not indices or min(indices) < 0 or not size_of(type_):
        return None
    offset = _member(types.ArrayType(1, type_), indices[0])[0]
    for index in indices[1:]:
        if (member := member_at(type_, index)) is None:
            return None
        offset, type_ = offset + member[0], member[1]
    return offset


def _stays_within(pointer: Value, room: int) -> bool:
    """Whether all that is done through the pointer touches only so many bytes."""
    pending = [(pointer, room)]
    while pending:
        pointer, room = pending.pop()
        for user in pointer.users:
            if isinstance(user, GEPOp) and (offset := _offset(user)) is not None:
                pending.append((user.result, room - offset))
                size = offset + 1
            elif isinstance(user, PlainAccessOp) and pointer not in user.operands[:-1]:
                size = size_of(_moved_type(user))
            else:
                size = (_length(user) or 0) if isinstance(user, _FILLS + _COPIES) else 0
            if not 0 < size <= room:
                return False
    return True


class _PlainAccess(Access):
    def _is_plain(self) -> bool:
        operands = self.op.operands
        return not self.op.volatile and operands.index(operands[-1]) == len(operands) - 1

    def can_promote(self) -> bool:
        moved, content = _moved_type(self.op), self.slot.content
        if self.op.addr is not self.slot.pointer or not self._is_plain():
            return False
        fits = 0 < bits_of(moved) <= bits_of(content) and not has_own_layout(self.op)
        return moved is content or fits

    def parts(self) -> Sequence[Hashable] | None:
        if self.op.addr is not self.slot.pointer or not self._is_plain():
            return None
        room = size_of(_member(self.slot.content, 0)[1])
        return [0] if 0 < size_of(_moved_type(self.op)) <= room else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        rewriter.set_operand(self.op, len(self.op.operands) - 1, parts[0])


@implements(Accessing, LoadOp)
class Load(_PlainAccess):
    reads = True

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        value, type_ = held, _moved_type(self.op)
        if bits_of(type_) < bits_of(held.type):
            whole = _as_integer(rewriter, held)
            value = rewriter.value(
                arithmetic.TruncOp.create([whole], [IntegerType(bits_of(type_))], {})
            )
        rewriter.redirect(self.op, [_recast(rewriter, value, type_)])
        return held


@implements(Accessing, StoreOp)
class Store(_PlainAccess):
    writes = True

    def __init__(self, op: StoreOp, slot: Slot) -> None:
        super().__init__(op, slot)
        self.reads = bits_of(op.value.type) < bits_of(slot.content)

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        value: Value = self.op.value
        if self.reads:
            old, low = _as_integer(rewriter, held), _as_integer(rewriter, value)
            wide = rewriter.fold(arithmetic.ZExtOp.create([low], [old.type], {}))
            mask = _number(rewriter, -1 << low.type.width, old.type)
            value = rewriter.fold(arithmetic.OrOp(rewriter.fold(arithmetic.AndOp(old, mask)), wide))
        return _recast(rewriter, value, held.type)


@implements(Accessing, GEPOp)
class Address(Access):
    def can_promote(self) -> bool:
        return not any(self.op.constant_indices)

    def _place(self) -> tuple[int, int, int] | None:
        """The part, the offset in it, and the bytes that are left of it."""
        offset, content = _offset(self.op), self.slot.content
        if offset is None or offset >= size_of(content):
            return None
        index = member_around(content, offset)
        start, type_ = _member(content, index)
        if has_own_layout(self.op) and (self.op.elem_type is not content or offset > start):
            return None
        return index, offset - start, size_of(type_) - (offset - start)

    def parts(self) -> Sequence[Hashable] | None:
        place = self._place()
        is_safe = place and place[2] > 0 and _stays_within(self.op.result, place[2])
        return place[:1] if place and is_safe else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        op, place = self.op, self._place()
        assert place is not None
        address = GEPOp(parts[place[0]], [], [place[1]], I8, op.result.type, op.no_wrap)
        rewriter.replace(op, rewriter.fold(address))


class _Bulk(Access):
    def _is_plain(self) -> bool:
        is_volatile = self.op.attributes["isVolatile"].value
        return not (
            is_volatile or self.op.operands[0] is self.op.operands[1] or has_own_layout(self.op)
        )

    def can_promote(self) -> bool:
        is_whole = _length(self.op) == (size_of(self.slot.content) or -1)
        return is_whole and self._is_plain() and self.slot.pointer in self.op.operands[:2]

    def _repeat(self, rewriter: Rewriter, operands: list[Value], length: int) -> None:
        op = self.op
        attributes = {"isVolatile": op.attributes["isVolatile"]}
        if "len" in op.attributes:
            attributes["len"] = IntegerAttr(length, op.attributes["len"].type)
        else:
            operands.append(_number(rewriter, length, op.operands[2].type))
        rewriter.insert(op.create(operands, [], attributes))


@implements(Accessing, *_FILLS)
class Fill(_Bulk):
    writes = True

    def can_promote(self) -> bool:
        content = self.slot.content
        is_number = isinstance(content, IntegerType | FloatType) and content.width % 8 == 0
        return is_number and super().can_promote()

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        value, type_ = self.op.operands[1], IntegerType(held.type.width)
        if (byte := value.constant_int) is not None:
            value = _number(rewriter, (1 << type_.width) // 255 * (byte % 256), type_)
        elif type_ is not I8:
            value = rewriter.value(arithmetic.ZExtOp.create([value], [type_], {}))
            for step in range(3, (type_.width - 1).bit_length()):
                shifted = arithmetic.ShlOp(value, _number(rewriter, 1 << step, type_))
                value = rewriter.value(arithmetic.OrOp(value, rewriter.value(shifted)))
        return _recast(rewriter, value, held.type)

    def parts(self) -> Sequence[Hashable] | None:
        length = _length(self.op)
        is_inside = length is not None and length <= size_of(self.slot.content)
        return [] if is_inside and self._is_plain() else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        for index in sorted(parts):
            start, type_ = _member(self.slot.content, index)
            if (length := min((_length(self.op) or 0) - start, size_of(type_))) > 0:
                self._repeat(rewriter, [parts[index], self.op.operands[1]], length)
        rewriter.erase(self.op)


@implements(Accessing, *_COPIES)
class Copy(_Bulk):
    def __init__(self, op: Operation, slot: Slot) -> None:
        super().__init__(op, slot)
        self.writes = op.operands[0] is slot.pointer
        self.reads = not self.writes

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        target, source = self.op.operands[:2]
        if self.writes:
            return rewriter.value(LoadOp(addr=source, result=held.type))
        rewriter.insert(StoreOp(value=held, addr=target))
        return held

    def parts(self) -> Sequence[Hashable] | None:
        return range(_member_count(self.slot.content) * self.reads) if self.can_promote() else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        other, content = self.op.operands[self.writes], self.slot.content
        for index in sorted(parts):
            member = rewriter.value(GEPOp(other, [], [0, index], content, other.type))
            ends = [parts[index], member] if self.writes else [member, parts[index]]
            self._repeat(rewriter, ends, size_of(_member(content, index)[1]))
        rewriter.erase(self.op)


@implements(Accessing, intrinsic("lifetime.start"), intrinsic("lifetime.end"))
class Lifetime(Access):
    def parts(self) -> Sequence[Hashable] | None:
        return []

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        rewriter.erase(self.op)


@implements(Accessing, intrinsic("dbg.declare"))
class Declaration(Access):
    def observe(self, rewriter: Rewriter, held: Value) -> None:
        rewriter.insert(intrinsic("dbg.value").create([held], [], dict(self.op.attributes)))


@implements(Accessing, intrinsic("dbg.value"))
class DebugValue(Access):
    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        rewriter.insert(self.op.rebuilt([rewriter.value(UndefOp(self.op.operands[0].type))]))
        return held
