"""Sizes and offsets in MLIR's default data layout."""

from __future__ import annotations

from functools import lru_cache

from pyopt.dialects.llvm.types import ArrayType, PointerType, StructType
from pyopt.ir import IntegerType, Operation, Type, VectorType
from pyopt.ir.sizes import byte_size


def has_own_layout(op: Operation) -> bool:
    keys = ("dlti.dl_spec", "llvm.data_layout")
    return any(key in around.attributes for around in op.ancestors() for key in keys)


def _round_up(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


@lru_cache(256)
def _measure(type_: Type, wide: int = 4) -> tuple[int, int, tuple[int, ...]] | None:
    """The size, the alignment and the offsets of a struct's members.

    `wide` is the most that an integer of 64 bits or more is aligned to.
    """
    if isinstance(type_, ArrayType):
        item = _measure(type_.element_type, wide)
        return item and (_round_up(*item[:2]) * type_.size, item[1], ())
    if isinstance(type_, StructType) and type_.body is not None:
        end, most, offsets = 0, 1, []
        for member in [_measure(each, wide) for each in type_.members]:
            if member is None:
                return None
            alignment = 1 if type_.is_packed else member[1]
            offsets.append(_round_up(end, alignment))
            end, most = offsets[-1] + member[0], max(most, alignment)
        return _round_up(end, most), most, tuple(offsets)
    size = 8 if isinstance(type_, PointerType) else byte_size(type_)
    if not size:
        return None
    is_wide = isinstance(type_, IntegerType) and type_.width >= 64
    natural = 1 << (size - 1).bit_length()
    return size, min(natural, wide) if is_wide else natural, ()


def size_of(type_: Type) -> int:
    """In bytes; zero if it is not known."""
    measured = _measure(type_)
    return measured[0] if measured else 0


def portable_size_and_alignment(type_: Type) -> tuple[int, int] | None:
    """Unless the size is unknown, or differs on a machine that aligns wide integers fully."""
    default, aligned = _measure(type_), _measure(type_, 16)
    return default[:2] if default and aligned and default[0] == aligned[0] else None


def bits_of(type_: Type) -> int:
    """Of a type that can be cast to an integer; otherwise zero."""
    if isinstance(type_, PointerType):
        return 64
    lanes = type_.element_count if isinstance(type_, VectorType) else 1
    bits: int = lanes * getattr(type_.scalar, "width", 0)
    return bits if size_of(type_) else 0


def member_at(aggregate: Type, index: int) -> tuple[int, Type] | None:
    """The offset and the type of a member or an element, of an aggregate whose size is known."""
    measured = _measure(aggregate)
    if measured and isinstance(aggregate, StructType):
        return measured[2][index], aggregate.members[index]
    if isinstance(aggregate, ArrayType) and (item := _measure(aggregate.element_type)):
        return index * _round_up(*item[:2]), aggregate.element_type
    return None


def member_around(aggregate: Type, offset: int) -> int:
    """The index of the last member or element that starts at or before an offset."""
    measured = _measure(aggregate)
    assert measured is not None
    if isinstance(aggregate, ArrayType):
        return offset // (measured[0] // aggregate.size)
    return sum(start <= offset for start in measured[2]) - 1
