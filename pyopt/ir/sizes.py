"""Arithmetic on sizes, strides and offsets that may be DYNAMIC."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.ir import DYNAMIC, Mixed
from pyopt.ir.mixed import as_constant
from pyopt.ir.types import ComplexType, FloatType, IntegralType, Type, VectorType
from pyopt.support.integers import fits_int64


def _unless_too_large(number: int) -> int:
    return number if fits_int64(number) else DYNAMIC


def size_sum(terms: Iterable[int]) -> int:
    numbers = list(terms)
    return DYNAMIC if DYNAMIC in numbers else _unless_too_large(sum(numbers))


def size_product(factors: Iterable[int]) -> int:
    product = 1
    for factor in factors:
        if DYNAMIC in (factor, product):
            return DYNAMIC
        product = _unless_too_large(product * factor)
    return product


def scaled(first: int, second: int) -> int:
    """A product in which zero wins over DYNAMIC."""
    return 0 if 0 in (first, second) else size_product((first, second))


def agree(first: int, second: int) -> bool:
    """Whether two sizes can be equal at run time."""
    return first == second or DYNAMIC in (first, second)


def joined_shape(first: Sequence[int], second: Sequence[int]) -> list[int] | None:
    """Each size that either shape knows. None if they contradict each other."""
    if len(first) != len(second) or not all(map(agree, first, second)):
        return None
    return [b if a == DYNAMIC else a for a, b in zip(first, second, strict=True)]


def knows_as_much(shape: Sequence[int], other: Sequence[int]) -> bool:
    """Whether `shape` is static wherever `other` is."""
    return all(a != DYNAMIC or b == DYNAMIC for a, b in zip(shape, other, strict=True))


def with_constants(items: Iterable[Mixed]) -> list[Mixed]:
    """Constant values as numbers, but for negative ones, which no type could hold."""
    return [
        item if (number := as_constant(item)) is None or number < 0 else number for item in items
    ]


def row_major_position(indices: Iterable[Mixed], shape: Sequence[int]) -> int | None:
    """Where an element lies in a static shape. None unless the indices are constants in bounds."""
    position = 0
    for item, size in zip(indices, shape, strict=True):
        index = as_constant(item)
        if index is None or not 0 <= index < size:
            return None
        position = position * size + index
    return position


def byte_size(type_: Type) -> int | None:
    """The bytes that an element of a buffer takes in MLIR's default data layout, if that says."""
    if isinstance(type_, IntegralType | FloatType):
        return -(-type_.width // 8)
    part = byte_size(type_.element_type) if isinstance(type_, ComplexType | VectorType) else None
    if part is None or (isinstance(type_, VectorType) and any(type_.scalable)):
        return None
    if isinstance(type_, VectorType):
        *rows, lanes = type_.shape or (1,)
        return size_product([*rows, 1 << (lanes - 1).bit_length(), part])
    return (1 << (part - 1).bit_length()) + part
