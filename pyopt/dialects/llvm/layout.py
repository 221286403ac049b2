"""Sizes and offsets as LLVM has them, in the default data layout or in a module's own."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pyopt.dialects.dlti.ops import LAYOUT_KEY, declared_layout
from pyopt.dialects.llvm.types import PPC_FP128, ArrayType, PointerType, StructType
from pyopt.ir import (
    I64,
    INDEX,
    Attribute,
    DenseElementsAttr,
    FloatType,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    VectorType,
)
from pyopt.ir.sizes import byte_size
from pyopt.support.integers import ceil_div, power_of_two

_LLVM_STRING = "llvm.data_layout"


def has_own_layout(op: Operation) -> bool:
    keys = (LAYOUT_KEY, _LLVM_STRING)
    return any(key in around.attributes for around in op.ancestors() for key in keys)


def _round_up(offset: int, alignment: int) -> int:
    return ceil_div(offset, alignment) * alignment


class Layout(NamedTuple):
    """Sizes and alignments are in bytes. Unless `is_known`, they are a guess."""

    integers: tuple[tuple[int, int], ...] = ()
    """Rising widths, each with the alignment of the integers up to it."""
    floats: tuple[tuple[Type, int], ...] = ()
    pointers: tuple[tuple[int, tuple[int, int]], ...] = ()
    """Address spaces, each with a size and an alignment."""
    is_big_endian: bool = False
    is_known: bool = True

    def size_of(self, type_: Type) -> int:
        """Zero if it is not known."""
        measured = _measure(type_, self)
        return measured[0] if measured else 0

    def bits_of(self, type_: Type) -> int:
        """Of a type that can be cast to an integer; otherwise zero."""
        if isinstance(type_, PointerType) or type_ is PPC_FP128:
            return 8 * self.size_of(type_)
        lanes = type_.element_count if isinstance(type_, VectorType) else 1
        bits: int = lanes * getattr(type_.scalar, "width", 0)
        return bits if self.size_of(type_) else 0

    def member_at(self, aggregate: Type, index: int) -> tuple[int, Type] | None:
        """The offset and the type of a member or an element, of an aggregate of known size."""
        measured = _measure(aggregate, self)
        if measured and isinstance(aggregate, StructType):
            return measured[2][index], aggregate.members[index]
        if isinstance(aggregate, ArrayType) and (item := _measure(aggregate.element_type, self)):
            return index * _round_up(*item[:2]), aggregate.element_type
        return None

    def member_around(self, aggregate: Type, offset: int) -> int:
        """The index of the last member or element that starts at or before an offset."""
        measured = _measure(aggregate, self)
        assert measured is not None
        if isinstance(aggregate, ArrayType):
            return offset // (measured[0] // aggregate.size)
        return sum(start <= offset for start in measured[2]) - 1


_DEFAULT, _UNKNOWN = Layout(), Layout(is_known=False)
_WIDE_INTEGERS_ALIGNED = Layout(tuple((8 * size, size) for size in (1, 2, 4, 8, 16)))


def layout_at(op: Operation) -> Layout:
    strings = (around.attributes.get(_LLVM_STRING) for around in op.ancestors())
    table = declared_layout(op)
    if table is None or any(string not in (None, StringAttr("")) for string in strings):
        return _UNKNOWN
    return _declared(tuple(table.items()))


@lru_cache(16)
def _declared(entries: tuple[tuple[Type | str, Attribute], ...]) -> Layout:
    integers, floats, pointers = {}, {}, {}
    for type_, value in entries:
        if isinstance(type_, str) or type_ is INDEX:
            continue
        is_list = isinstance(value, DenseElementsAttr) and value.type.element_type is I64
        numbers = [bits // 8 for bits in value.stored_numbers()[:2]] if is_list else []  # type: ignore[attr-defined]
        if min(numbers, default=0) < 1:
            return _UNKNOWN
        if isinstance(type_, IntegerType):
            integers[type_.width] = numbers[0]
        elif isinstance(type_, FloatType):
            floats[type_] = numbers[0]
        elif isinstance(type_, PointerType):
            pointers[type_.address_space] = numbers[0], numbers[-1]
        else:
            return _UNKNOWN
    if integers:  # LLVM's own entries stay, where MLIR would take that of a wider integer.
        integers = {8: 1, 16: 2, 32: 4, 64: 4} | integers
    tables = (tuple(sorted(integers.items())), tuple(floats.items()), tuple(pointers.items()))
    return Layout(*tables, ("dlti.endianness", StringAttr("big")) in entries)


def _measure_plain(type_: Type, layout: Layout) -> tuple[int, int] | None:
    if isinstance(type_, PointerType):
        pointers = dict(layout.pointers)
        return pointers.get(type_.address_space) or pointers.get(0, (8, 8))
    size = 16 if type_ is PPC_FP128 else byte_size(type_)
    if isinstance(type_, VectorType) and not any(type_.scalable):  # LLVM packs the lanes' bits.
        bits = type_.element_count * layout.bits_of(type_.element_type)
        size = bits and power_of_two(ceil_div(bits, 8))
    if not size:
        return None
    if not isinstance(type_, IntegerType):
        return size, dict(layout.floats).get(type_, power_of_two(size))
    if not layout.integers:
        return size, 4 if type_.width >= 64 else power_of_two(size)
    wide_enough = (alignment for width, alignment in layout.integers if width >= type_.width)
    return size, next(wide_enough, layout.integers[-1][1])


@lru_cache(256)
def _measure(type_: Type, layout: Layout) -> tuple[int, int, tuple[int, ...]] | None:
    """The size, the alignment and the offsets of a struct's members."""
    if isinstance(type_, ArrayType):
        item = _measure(type_.element_type, layout)
        return item and (_round_up(*item[:2]) * type_.size, item[1], ())
    if isinstance(type_, StructType) and type_.body is not None:
        end, most, offsets = 0, 1, []
        for member in [_measure(each, layout) for each in type_.members]:
            if member is None:
                return None
            alignment = 1 if type_.is_packed else member[1]
            offsets.append(_round_up(end, alignment))
            end, most = offsets[-1] + _round_up(*member[:2]), max(most, alignment)
        return _round_up(end, most), most, tuple(offsets)
    plain = _measure_plain(type_, layout)
    return plain and (*plain, ())


def portable_size_and_alignment(type_: Type) -> tuple[int, int] | None:
    """Unless the size is unknown, or differs on a machine that aligns wide integers fully."""
    default, aligned = _measure(type_, _DEFAULT), _measure(type_, _WIDE_INTEGERS_ALIGNED)
    return default[:2] if default and aligned and default[0] == aligned[0] else None
