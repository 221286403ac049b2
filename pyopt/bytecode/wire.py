"""The numbers, sections and flags of the format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Final, TypeVar

from pyopt.support.diagnostics import InvalidValueError

T = TypeVar("T")

# The first version that has each feature.
DIALECT_VERSIONS, NESTED_SECTIONS, USE_ORDERS, OPTIONAL_LOCATIONS, PROPERTIES, SEGMENTS = range(
    1, 7
)
VERSION: Final = SEGMENTS

# Which parts an op has.
HAS_ATTRIBUTES, HAS_RESULTS, HAS_OPERANDS, HAS_SUCCESSORS = 1, 2, 4, 8
HAS_REGIONS, HAS_USE_ORDERS, HAS_PROPERTIES = 16, 32, 64

BLOB, STRING = 0, 2  # Kinds of resource.
PADDING: Final = b"\xcb"
IS_ALIGNED: Final = 0x80


class Section(IntEnum):
    STRINGS = 0
    DIALECTS = 1
    ENTRIES = 2  # Attributes and types.
    ENTRY_SIZES = 3
    IR = 4
    RESOURCES = 5
    RESOURCE_SIZES = 6
    DIALECT_VERSION = 7
    PROPERTIES = 8


def number(value: int) -> bytes:
    """Seven bits to a byte. The first byte's trailing zeros count the bytes that follow it."""
    if value < 0x80:
        return bytes((value << 1 | 1,))
    size = (value.bit_length() + 6) // 7
    if size > 8:
        return b"\0" + value.to_bytes(8, "little")
    return ((value << 1 | 1) << (size - 1)).to_bytes(size, "little")


def numbers(values: Iterable[int]) -> bytes:
    return b"".join(map(number, values))


def counted(values: Sequence[int]) -> bytes:
    return number(len(values)) + numbers(values)


def flagged(value: int, flag: object) -> bytes:
    return number(value << 1 | bool(flag))


def signed(value: int) -> bytes:
    """For a number that fits 64 bits, with or without a sign."""
    value -= (value >> 63 == 1) << 64
    return number(value << 1 ^ value >> 63)


class Cursor:
    """Reads a part of a file, and never past it. A count is checked before anything is built."""

    __slots__ = ("at", "data", "end")

    def __init__(self, data: memoryview, at: int, end: int) -> None:
        self.data = data
        self.at = at
        self.end = end

    @property
    def left(self) -> int:
        return self.end - self.at

    def part(self, size: int) -> Cursor:
        if size > self.end - self.at:
            raise InvalidValueError(
                f"expected {size} more bytes at {self.at}, but {self.left} remain"
            )
        self.at += size
        return Cursor(self.data, self.at - size, self.at)

    def take(self, size: int) -> memoryview:
        return self.data[self.part(size).at : self.at]

    def byte(self) -> int:
        return self.take(1)[0]

    def number(self) -> int:
        at = self.at
        first = self.data[at] if at < self.end else self.byte()
        if first & 1:
            self.at = at + 1
            return first >> 1
        size = (first & -first).bit_length()
        return int.from_bytes(self.take(size or 9), "little") >> (size or 8)

    def flagged(self) -> tuple[int, bool]:
        value = self.number()
        return value >> 1, bool(value & 1)

    def signed(self) -> int:
        value = self.number()
        return value >> 1 ^ -(value & 1)

    def fitting(self, count: int) -> range:
        """A range over so many items, if the rest of the part has a byte for each."""
        if count > self.end - self.at:
            raise InvalidValueError(f"{count} items at {self.at} cannot fit in {self.left} bytes")
        return range(count)

    def items(self) -> range:
        return self.fitting(self.number())

    def pick(self, table: Sequence[T], noun: str) -> T:
        return entry_of(table, self.number(), noun)

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1 or alignment >> 32:
            raise InvalidValueError(f"the alignment {alignment} is not a power of two below 2^32")
        if bytes(self.take(-self.at % alignment)).strip(PADDING):
            raise InvalidValueError(f"expected padding before {self.at}")

    def text(self) -> str:
        """Up to a zero byte."""
        start = self.at
        while self.byte():
            pass
        return decode(self.data[start : self.at - 1])

    def section(self) -> tuple[int, Cursor]:
        code, size = self.byte(), self.number()
        if code & IS_ALIGNED:
            self.align(self.number())
        return code & ~IS_ALIGNED, self.part(size)

    def finish(self, noun: str) -> None:
        if self.left:
            raise InvalidValueError(f"unexpected bytes at {self.at}, after {noun}")


def entry_of(table: Sequence[T], index: int, noun: str) -> T:
    if index >= len(table):
        raise InvalidValueError(f"there is no {noun} number {index}")
    return table[index]


def decode(data: memoryview) -> str:
    return str(data, "utf-8", "surrogateescape")
