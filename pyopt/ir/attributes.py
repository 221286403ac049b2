"""The builtin attributes, but for elements (dense.py) and locations (locations.py)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, Self

from pyopt.ir.affine_map import AffineMap, IntegerSet
from pyopt.ir.interned import Interned, Speller
from pyopt.ir.types import (
    F64,
    I1,
    I64,
    INDEX,
    NONE,
    FloatType,
    IntegralType,
    Type,
    spell_size,
)
from pyopt.support.float_text import float_literal
from pyopt.support.integers import decimal, to_signed, to_unsigned
from pyopt.support.strings import keyword_or_string, quote


class Attribute(Interned):
    def trailing_type(self) -> Type | None:
        """The type that is printed after a colon, if any."""
        return None

    def has_default_type(self) -> bool:
        """Whether the parser would assume the type if it were left out."""
        return False

    def is_memref_default(self) -> bool:
        """Whether this, as a memref's layout or memory space, means the same as none."""
        return False

    def encoding_error(self, shape: Sequence[int], element_type: Type) -> str | None:
        """Why this cannot be the encoding of such a tensor. An opaque encoding fits any."""
        return None

    def __str__(self) -> str:
        return Speller().attribute(self)


class TypedAttr(Attribute):
    type: Type

    def trailing_type(self) -> Type | None:
        return None if self.type is NONE else self.type


class UnitAttr(Attribute):
    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, speller: Speller) -> str:
        return "unit"


def spell_number(number: int, type_: Type) -> str:
    """An integer, or a float given as its bits."""
    if isinstance(type_, FloatType):
        return float_literal(type_.format, number)
    if type_ is I1:
        return "true" if number else "false"
    return decimal(number)


class IntegerAttr(TypedAttr):
    """`value` is wrapped to the type: see `IntegralType.wrap`."""

    parameters = ("value", "type")
    value: int
    type: IntegralType

    def __new__(cls, value: int, type: IntegralType = I64) -> Self:
        return cls._intern(type.wrap(int(value)), type)

    @property
    def signed(self) -> int:
        return to_signed(self.value, self.type.width)

    @property
    def unsigned(self) -> int:
        return to_unsigned(self.value, self.type.width)

    def spell(self, speller: Speller) -> str:
        return spell_number(self.value, self.type)

    def trailing_type(self) -> Type | None:
        return None if self.type is I1 else self.type

    def has_default_type(self) -> bool:
        return self.type is I64

    def is_memref_default(self) -> bool:
        return self.value == 0


def bool_attr(value: bool) -> IntegerAttr:
    return IntegerAttr(value, I1)


def index_attr(value: int) -> IntegerAttr:
    return IntegerAttr(value, INDEX)


class FloatAttr(TypedAttr):
    """Held as bits, so that 0.0 differs from -0.0 and a NaN equals itself."""

    parameters = ("bits", "type")
    bits: int
    type: FloatType

    def __new__(cls, value: float, type: FloatType = F64) -> Self:
        return cls._intern(type.format.from_float(float(value)), type)

    @classmethod
    def from_bits(cls, bits: int, type: FloatType) -> Self:
        return cls._intern(bits, type)

    @property
    def value(self) -> float:
        return self.type.format.to_float(self.bits)

    def spell(self, speller: Speller) -> str:
        return float_literal(self.type.format, self.bits)

    def has_default_type(self) -> bool:
        return self.type is F64 and not float_literal(F64.format, self.bits).startswith("0x")


class StringAttr(TypedAttr):
    parameters = ("value", "type")
    value: str

    def __new__(cls, value: str, type: Type = NONE) -> Self:
        return cls._intern(value, type)

    def spell(self, speller: Speller) -> str:
        return quote(self.value)


class TypeAttr(Attribute):
    parameters = ("value",)
    value: Type

    def __new__(cls, value: Type) -> Self:
        return cls._intern(value)

    def spell(self, speller: Speller) -> str:
        return speller.type(self.value)


class ArrayAttr(Attribute):
    parameters = ("elements",)
    elements: tuple[Attribute, ...]

    def __new__(cls, elements: Iterable[Attribute]) -> Self:
        return cls._intern(tuple(elements))

    @property
    def value(self) -> list[Attribute]:
        return list(self.elements)

    def spell(self, speller: Speller) -> str:
        return f"[{', '.join([speller.brief(element) for element in self.elements])}]"


def spell_entries(speller: Speller, entries: Iterable[tuple[str, Attribute]]) -> str:
    texts = [
        keyword_or_string(key) + ("" if value is UNIT else f" = {speller.attribute(value)}")
        for key, value in entries
    ]
    return f"{{{', '.join(texts)}}}"


class DictionaryAttr(Attribute):
    """`entries` are sorted by key."""

    parameters = ("entries",)
    entries: tuple[tuple[str, Attribute], ...]

    def __new__(cls, entries: Mapping[str, Attribute]) -> Self:
        return cls._intern(tuple(sorted(entries.items())))

    @property
    def value(self) -> dict[str, Attribute]:
        return dict(self.entries)

    def spell(self, speller: Speller) -> str:
        return spell_entries(speller, self.entries)


def spell_symbol(name: str) -> str:
    return "@" + keyword_or_string(name)


class SymbolRefAttr(Attribute):
    """`@a::@b` has the path `("a", "b")`."""

    parameters = ("path",)
    path: tuple[str, ...]

    def __new__(cls, *path: str) -> Self:
        return cls._intern(path)

    def spell(self, speller: Speller) -> str:
        return "::".join(map(spell_symbol, self.path))


class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`. Floats are held as their bits."""

    parameters = ("values", "element_type")
    values: tuple[int, ...]
    element_type: Type

    def __new__(cls, values: Iterable[int], element_type: Type = I64) -> Self:
        return cls._intern(tuple(map(int, values)), element_type)

    @property
    def value(self) -> Sequence[float]:
        if isinstance(self.element_type, FloatType):
            return list(map(self.element_type.format.to_float, self.values))
        return list(self.values)

    def spell(self, speller: Speller) -> str:
        values = ", ".join([spell_number(value, self.element_type) for value in self.values])
        return f"array<{speller.type(self.element_type)}{': ' if values else ''}{values}>"


class AffineMapAttr(Attribute):
    parameters = ("value",)
    value: AffineMap

    def __new__(cls, value: AffineMap) -> Self:
        return cls._intern(value)

    def spell(self, speller: Speller) -> str:
        return f"affine_map<{self.value}>"

    def alias_name(self) -> str | None:
        return "map"

    def is_memref_default(self) -> bool:
        return self.value.is_identity


class IntegerSetAttr(Attribute):
    parameters = ("value",)
    value: IntegerSet

    def __new__(cls, value: IntegerSet) -> Self:
        return cls._intern(value)

    def spell(self, speller: Speller) -> str:
        return f"affine_set<{self.value}>"

    def alias_name(self) -> str | None:
        return "set"


class StridedLayoutAttr(Attribute):
    parameters = ("strides", "offset")
    strides: tuple[int, ...]
    offset: int

    def __new__(cls, strides: Iterable[int], offset: int = 0) -> Self:
        return cls._intern(tuple(strides), offset)

    def spell(self, speller: Speller) -> str:
        offset = f", offset: {spell_size(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(spell_size, self.strides))}]{offset}>"


class DistinctAttr(Attribute):
    """Equal to no other attribute, whatever it refers to."""

    parameters = ("referenced",)
    referenced: Attribute

    def __init__(self, referenced: Attribute) -> None:
        self.referenced = referenced
        self.is_large = referenced.is_large

    def spell(self, speller: Speller) -> str:
        number = speller.distinct_number(self)
        inner = "" if self.referenced is UNIT else speller.attribute(self.referenced)
        return f"distinct[{number}]<{inner}>"

    def alias_name(self) -> str | None:
        return None if self.referenced is UNIT else "distinct"


class DialectAttr(Attribute):
    """An attribute that is not builtin."""


UNIT: Final = UnitAttr()
