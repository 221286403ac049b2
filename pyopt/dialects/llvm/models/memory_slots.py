"""An `llvm.alloca` as values."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.layout import Layout, layout_at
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
_MARKERS = """
    lifetime.start lifetime.end invariant.start invariant.end
    launder.invariant.group strip.invariant.group
""".split()

implements(
    Accessing,
    arithmetic.BitcastOp,
    arithmetic.AddrSpaceCastOp,
    *map(intrinsic, _MARKERS),
)(Access)


def _member(layout: Layout, aggregate: Type, index: int) -> tuple[int, Type]:
    found = layout.member_at(aggregate, index)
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
        if self.op.count.constant_int != 1 or not layout_at(self.op).size_of(content):
            return "it is not one value of a known size"
        is_small = isinstance(content, types.ArrayType) and content.size <= _MOST_ELEMENTS
        if is_small or isinstance(content, types.StructType):
            return None
        return f"it is neither a struct nor an array of up to {_MOST_ELEMENTS} elements"

    def part(self, key: Any) -> Operation:
        _, member = _member(layout_at(self.op), self.content, key)
        return AllocaOp(self.op.count, member, self.pointer.type)


def _number(rewriter: Rewriter, number: int, type_: Any) -> Value:
    return rewriter.value(ConstantOp(IntegerAttr(number, type_), type_))


def _moved_type(op: PlainAccessOp) -> Type:
    return (op.results or op.operands)[0].type  # type: ignore[no-any-return]


def _length(op: Any) -> int | None:
    length = op.attributes.get("len") or op.operands[2].constant
    return length.unsigned if isinstance(length, IntegerAttr) else None


def _offset(layout: Layout, op: GEPOp) -> int | None:
    """In bytes, if it is constant and not negative."""
    indices, type_ = op.constant_indices, op.elem_type
    if not indices or min(indices) < 0 or not layout.size_of(type_):
        return None
    offset = _member(layout, types.ArrayType(1, type_), indices[0])[0]
    for index in indices[1:]:
        if (member := layout.member_at(type_, index)) is None:
            return None
        offset, type_ = offset + member[0], member[1]
    return offset


def _strays(layout: Layout, pointer: Value, room: int) -> Iterator[Operation]:
    """The ops that get the pointer, or a later address, and may touch more than so many bytes."""
    pending = [(pointer, room)]
    while pending:
        pointer, room = pending.pop()
        for user in pointer.users:
            size = None
            if isinstance(user, GEPOp) and (offset := _offset(layout, user)) is not None:
                size = offset + 1
                pending += [(user.result, room - offset)] * (size <= room)
            elif isinstance(user, PlainAccessOp) and pointer not in user.operands[:-1]:
                size = layout.size_of(_moved_type(user)) or None
            elif isinstance(user, _FILLS + _COPIES) and user.operands[0] is pointer:
                size = _length(user)
            if size is None or size > room:
                yield user


class _SizedAccess(Access):
    def __init__(self, op: Operation, slot: Slot) -> None:
        super().__init__(op, slot)
        self._layout = layout_at(op)
        self._size, self._bits = self._layout.size_of, self._layout.bits_of

    def _part(self, index: int) -> tuple[int, int]:
        """The offset and the size of a part of the slot."""
        start, type_ = _member(self._layout, self.slot.content, index)
        return start, self._size(type_)

    def _recast(self, rewriter: Rewriter, value: Value, type_: Type) -> Value:
        """To a type of as many bits."""
        if value.type is type_:
            return value
        pointers = [isinstance(each, types.PointerType) for each in (value.type, type_)]
        kind: type[Operation] = arithmetic.BitcastOp
        if all(pointers):
            kind = arithmetic.AddrSpaceCastOp
        elif not any(isinstance(each, IntegerType) for each in (value.type, type_)):
            return self._recast(rewriter, self._as_integer(rewriter, value), type_)
        elif any(pointers):
            kind = arithmetic.PtrToIntOp if pointers[0] else arithmetic.IntToPtrOp
        return rewriter.fold(kind.create([value], [type_], {}))

    def _as_integer(self, rewriter: Rewriter, value: Value) -> Value:
        return self._recast(rewriter, value, IntegerType(self._bits(value.type)))


class _PlainAccess(_SizedAccess):
    @property
    def _spare_bits(self) -> int:
        """Those of the slot that the op does not touch."""
        return self._bits(self.slot.content) - self._bits(_moved_type(self.op))

    def _is_plain(self) -> bool:
        operands = self.op.operands
        return not self.op.volatile and operands.index(operands[-1]) == len(operands) - 1

    def can_promote(self) -> bool:
        moved, content = _moved_type(self.op), self.slot.content
        if self.op.addr is not self.slot.pointer or not self._is_plain():
            return False
        if all(isinstance(each, types.PointerType) for each in (moved, content)):
            fits = self._spare_bits == 0
        else:
            some, all_ = self._bits(moved), self._bits(content)
            # Counting from the high end finds the first byte only if both fill their bytes.
            is_ragged = self._layout.is_big_endian and some != all_ and (some % 8 or all_ % 8)
            fits = 0 < some <= all_ and not is_ragged
        return moved is content or (fits and self._layout.is_known)

    def parts(self) -> Sequence[Hashable] | None:
        if self.op.addr is not self.slot.pointer or not self._is_plain():
            return None
        return [0] if 0 < self._size(_moved_type(self.op)) <= self._part(0)[1] else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        rewriter.set_operand(self.op, len(self.op.operands) - 1, parts[0])


@implements(Accessing, LoadOp)
class Load(_PlainAccess):
    reads = True

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        value, type_ = held, _moved_type(self.op)
        if spare := self._spare_bits:
            value = self._as_integer(rewriter, held)
            if self._layout.is_big_endian:
                amount = _number(rewriter, spare, value.type)
                value = rewriter.fold(arithmetic.LShrOp(value, amount))
            narrow = IntegerType(self._bits(type_))
            value = rewriter.value(arithmetic.TruncOp.create([value], [narrow], {}))
        rewriter.redirect(self.op, [self._recast(rewriter, value, type_)])
        return held


@implements(Accessing, StoreOp)
class Store(_PlainAccess):
    writes = True

    def __init__(self, op: StoreOp, slot: Slot) -> None:
        super().__init__(op, slot)
        self.reads = self._spare_bits > 0

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        value: Value = self.op.value
        if spare := self._spare_bits:
            old, new = self._as_integer(rewriter, held), self._as_integer(rewriter, value)
            kept = -1 << new.type.width
            new = rewriter.fold(arithmetic.ZExtOp.create([new], [old.type], {}))
            if self._layout.is_big_endian:
                new = rewriter.fold(arithmetic.ShlOp(new, _number(rewriter, spare, old.type)))
                kept = (1 << spare) - 1
            old = rewriter.fold(arithmetic.AndOp(old, _number(rewriter, kept, old.type)))
            value = rewriter.fold(arithmetic.OrOp(old, new))
        return self._recast(rewriter, value, held.type)


@implements(Accessing, GEPOp)
class Address(_SizedAccess):
    def can_promote(self) -> bool:
        return not any(self.op.constant_indices)

    def _place(self) -> tuple[int, int, int] | None:
        """The part, the offset in it, and the bytes that are left of it."""
        layout, content = self._layout, self.slot.content
        offset = _offset(layout, self.op)
        if offset is None or offset >= self._size(content):
            return None
        index = layout.member_around(content, offset)
        start, size = self._part(index)
        if not layout.is_known and (self.op.elem_type is not content or offset > start):
            return None
        return (index, offset - start, start + size - offset) if offset < start + size else None

    def parts(self) -> Sequence[Hashable] | None:
        place = self._place()
        return place and place[:1]

    def strays(self) -> list[Operation]:
        place = self._place()
        assert place is not None
        return list(_strays(self._layout, self.op.result, place[2]))

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        op, place = self.op, self._place()
        assert place is not None
        address = GEPOp(parts[place[0]], [], [place[1]], I8, op.result.type, op.no_wrap)
        rewriter.replace(op, rewriter.fold(address))


class _Bulk(_SizedAccess):
    def _is_plain(self) -> bool:
        is_volatile = self.op.attributes["isVolatile"].value
        is_apart = self.op.operands[0] is not self.op.operands[1]
        return is_apart and not is_volatile and self._layout.is_known

    def can_promote(self) -> bool:
        is_whole = _length(self.op) == (self._size(self.slot.content) or -1)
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
        return self._recast(rewriter, value, held.type)

    def parts(self) -> Sequence[Hashable] | None:
        length = _length(self.op)
        is_inside = length is not None and length <= self._size(self.slot.content)
        return [] if is_inside and self._is_plain() else None

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        for index in sorted(parts):
            start, size = self._part(index)
            if (length := min((_length(self.op) or 0) - start, size)) > 0:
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
            self._repeat(rewriter, ends, self._part(index)[1])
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
