"""Attributes that hold the elements of a vector or tensor."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence
from typing import Final, Self

import pyopt
from pyopt.ir.attributes import (
    ArrayAttr,
    Attribute,
    FloatAttr,
    IntegerAttr,
    TypedAttr,
    spell_number,
)
from pyopt.ir.interned import Speller
from pyopt.ir.types import I1, ComplexType, FloatType, IntegralType, ShapedType, Type
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import to_unsigned
from pyopt.support.strings import keyword_or_string, quote

_STRUCT_CODES: Final = {1: "B", 2: "H", 4: "I", 8: "Q"}
_ELIDED: Final = "dense_resource<__elided__>"

NumberType = IntegralType | FloatType


def number_type(element_type: Type) -> NumberType:
    """The type of the numbers in an element, of which a complex one has two."""
    scalar = element_type.element_type if isinstance(element_type, ComplexType) else element_type
    assert isinstance(scalar, NumberType)
    return scalar


def _number_size(element_type: Type) -> int:
    return (number_type(element_type).width + 7) // 8


def _numbers_per_element(element_type: Type) -> int:
    return 2 if isinstance(element_type, ComplexType) else 1


def element_size(element_type: Type) -> int:
    """Bytes that one element takes."""
    return _number_size(element_type) * _numbers_per_element(element_type)


def _is_packed(element_type: Type) -> bool:
    return isinstance(element_type, IntegralType) and element_type.width == 1


def number_attr(number: int, type_: Type) -> IntegerAttr | FloatAttr:
    """The attribute for an integer, or for a float given as its bits."""
    if isinstance(type_, FloatType):
        return FloatAttr.from_bits(number, type_)
    assert isinstance(type_, IntegralType)
    return IntegerAttr(number, type_)


def _nest(texts: list[str], shape: Sequence[int]) -> str:
    if not texts:
        return ""
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[at : at + size])}]" for at in range(0, len(texts), size)]
    return texts[0]


class ElementsAttr(TypedAttr):
    type: ShapedType

    def __array__(self, dtype: object = None, copy: object = None) -> object:
        """Lets `numpy.asarray` take it. NumPy converts the result to `dtype`."""
        return pyopt.to_numpy(self)

    def _is_elided(self, speller: Speller) -> bool:
        limit = speller.elide_elements_above
        return limit is not None and self.type.element_count > limit


class DenseAttr(ElementsAttr):
    is_splat: bool

    def spell_elements(self, speller: Speller, allow_hex: bool = True) -> str:
        raise NotImplementedError

    def spell(self, speller: Speller) -> str:
        if not self.is_splat and self._is_elided(speller):
            return _ELIDED
        return f"dense<{self.spell_elements(speller)}>"


class DenseElementsAttr(DenseAttr):
    """Numbers as little-endian bytes, each in whole bytes. A splat holds one element."""

    parameters = ("type", "data", "is_splat")
    data: bytes

    def __new__(cls, type: ShapedType, data: bytes) -> Self:
        size = element_size(type.element_type)
        first = data[:size]
        is_splat = size == 0 or (
            bool(data) and data.endswith(first) and data.count(first) * size == len(data)
        )
        return cls._intern(type, first if is_splat else data, is_splat)

    @classmethod
    def from_numbers(cls, type: ShapedType, numbers: Iterable[int]) -> Self:
        """From integers or the bits of floats: one element for a splat, or all of them."""
        width, size = number_type(type.element_type).width, _number_size(type.element_type)
        unsigned = [to_unsigned(number, width) for number in numbers]
        if size in _STRUCT_CODES:
            return cls(type, struct.pack(f"<{len(unsigned)}{_STRUCT_CODES[size]}", *unsigned))
        return cls(type, b"".join([number.to_bytes(size, "little") for number in unsigned]))

    @classmethod
    def from_attributes(cls, type: ShapedType, elements: Iterable[Attribute]) -> Self:
        """From integer or float attributes: one for a splat, or all of them."""
        numbers = []
        for element in elements:
            assert isinstance(element, IntegerAttr | FloatAttr)
            numbers.append(element.bits if isinstance(element, FloatAttr) else element.value)
        return cls.from_numbers(type, numbers)

    def _decode(self, data: bytes) -> list[int]:
        scalar, size = number_type(self.type.element_type), _number_size(self.type.element_type)
        if size == 0:  # Numbers of no bits are always a splat, and take no bytes.
            return [0] * _numbers_per_element(self.type.element_type)
        if size in _STRUCT_CODES:
            numbers = list(struct.unpack(f"<{len(data) // size}{_STRUCT_CODES[size]}", data))
        else:
            starts = range(0, len(data), size)
            numbers = [int.from_bytes(data[at : at + size], "little") for at in starts]
        return list(map(scalar.wrap, numbers)) if isinstance(scalar, IntegralType) else numbers

    def stored_numbers(self) -> list[int]:
        """What `from_numbers` takes, so only one element of a splat."""
        return self._decode(self.data)

    def numbers(self) -> list[int]:
        """The numbers of every element. This expands a splat."""
        return self.stored_numbers() * (self.type.element_count if self.is_splat else 1)

    def _numbers_at(self, position: int) -> list[int]:
        size = element_size(self.type.element_type)
        start = 0 if self.is_splat else position * size
        return self._decode(self.data[start : start + size])

    def element(self, position: int) -> IntegerAttr | FloatAttr:
        """The integer or float at a row-major position."""
        return number_attr(self._numbers_at(position)[0], self.type.element_type)

    def member(self, position: int) -> Attribute:
        """The same for any element type. A complex number is the array of its two parts."""
        element_type = self.type.element_type
        if not isinstance(element_type, ComplexType):
            return self.element(position)
        parts = self._numbers_at(position)
        return ArrayAttr([number_attr(part, element_type.element_type) for part in parts])

    @property
    def splat_value(self) -> IntegerAttr | FloatAttr | None:
        """The one integer or float that every element equals, if there is one."""
        is_number = isinstance(self.type.element_type, NumberType)
        return self.element(0) if self.is_splat and is_number else None

    def with_type(self, type: ShapedType) -> DenseElementsAttr:
        """The same bytes as another shape, or as other elements of the same size."""
        return DenseElementsAttr(type, self.data)

    @classmethod
    def from_file_bytes(cls, type: ShapedType, data: bytes) -> Self:
        """The reverse of `file_bytes`."""
        count, size = type.element_count, element_size(type.element_type)
        is_packed = _is_packed(type.element_type)
        if not is_packed and len(data) in (size, count * size):
            return cls(type, data)
        if is_packed and data in (b"\x00", b"\xff"):
            return cls(type, bytes([data[0] & 1]))
        if is_packed and len(data) == (count + 7) // 8:
            digits = f"{int.from_bytes(data, 'little'):0{8 * len(data)}b}"[::-1][:count]
            return cls(type, digits.encode().translate(bytes.maketrans(b"01", b"\0\1")))
        raise InvalidValueError(f"elements hex data size is invalid for provided type: '{type}'")

    def file_bytes(self) -> bytes:
        """As hexadecimal text and bytecode have them: eight bits to a byte, which a splat fills."""
        if not _is_packed(self.type.element_type) or not self.data:
            return self.data
        if self.is_splat:
            return b"\xff" if self.data[0] else b"\x00"
        digits = self.data[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
        return int(digits, 2).to_bytes((len(self.data) + 7) // 8, "little")

    def spell_elements(self, speller: Speller, allow_hex: bool = True) -> str:
        limit = speller.hex_elements_above if allow_hex and not self.is_splat else None
        if limit is not None and self.type.element_count > limit:
            return f'"0x{speller.hex_digits(self.file_bytes())}"'
        scalar = number_type(self.type.element_type)
        scalar = I1 if _is_packed(scalar) else scalar
        texts = [spell_number(number, scalar) for number in self.stored_numbers()]
        if isinstance(self.type.element_type, ComplexType):
            texts = [f"({real},{imag})" for real, imag in zip(texts[::2], texts[1::2], strict=True)]
        return texts[0] if self.is_splat else _nest(texts, self.type.shape)


class DenseStringsAttr(DenseAttr):
    parameters = ("type", "strings", "is_splat")
    strings: tuple[str, ...]

    def __new__(cls, type: ShapedType, strings: Sequence[str]) -> Self:
        is_splat = len(set(strings)) == 1
        return cls._intern(type, tuple(strings[:1] if is_splat else strings), is_splat)

    def spell_elements(self, speller: Speller, allow_hex: bool = True) -> str:
        texts = [quote(string) for string in self.strings]
        return texts[0] if self.is_splat else _nest(texts, self.type.shape)


class SparseElementsAttr(ElementsAttr):
    parameters = ("type", "indices", "values")
    indices: DenseElementsAttr
    values: DenseAttr

    def __new__(cls, type: ShapedType, indices: DenseElementsAttr, values: DenseAttr) -> Self:
        return cls._intern(type, indices, values)

    def spell(self, speller: Speller) -> str:
        if any(
            not part.is_splat and part._is_elided(speller) for part in (self.indices, self.values)
        ):
            return _ELIDED
        if self.indices.type.element_count == 0:
            return "sparse<>"
        indices = self.indices.spell_elements(speller, allow_hex=False)
        return f"sparse<{indices}, {self.values.spell_elements(speller)}>"


class Resource:
    """A blob of the `{-# #-}` section. Each parsed file has its own, with or without data."""

    is_large = True

    def __init__(
        self, name: str, data: bytes | memoryview | None = None, alignment: int = 1
    ) -> None:
        self.name = name
        self.data = data
        self.alignment = alignment


class DenseResourceAttr(ElementsAttr):
    parameters = ("type", "resource")
    resource: Resource

    def __new__(cls, type: ShapedType, resource: Resource) -> Self:
        return cls._intern(type, resource)

    def spell(self, speller: Speller) -> str:
        speller.resources[self.resource] = None
        return f"dense_resource<{keyword_or_string(self.resource.name)}>"
