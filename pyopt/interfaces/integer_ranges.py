"""The least and the greatest that an integer can be, read both with and without a sign."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import DYNAMIC, IntegralType, Mixed, Type
from pyopt.opdef.models import Interface
from pyopt.support.integers import INT64_MAX, signed_range, to_signed, to_unsigned


class IntRange(NamedTuple):
    """Inclusive bounds, which hold for each element of a vector or tensor. An index has 64 bits."""

    width: int
    umin: int
    umax: int
    smin: int
    smax: int

    @staticmethod
    def full(width: int) -> IntRange:
        return IntRange(width, 0, (1 << width) - 1, *signed_range(width))

    @staticmethod
    def between(width: int, low: int, high: int, signed: bool = True) -> IntRange:
        """From one pair of bounds. It is full if they do not fit the width."""
        full = IntRange.full(width)
        least, most = full.bounds(signed)
        if not least <= low <= high <= most:
            return full
        view = to_unsigned if signed else to_signed
        other = view(low, width), view(high, width)
        if other[0] > other[1]:
            other = full.bounds(not signed)
        return IntRange(width, *other, low, high) if signed else IntRange(width, low, high, *other)

    @staticmethod
    def exactly(width: int, number: int) -> IntRange:
        return IntRange.between(width, to_signed(number, width), to_signed(number, width))

    def bounds(self, signed: bool) -> tuple[int, int]:
        return (self.smin, self.smax) if signed else (self.umin, self.umax)

    @property
    def constant(self) -> int | None:
        if not self.width:
            return None
        return (
            self.umin if self.umin == self.umax else self.smin if self.smin == self.smax else None
        )

    def fits(self, width: int, signed: bool) -> bool:
        """Whether cutting to that width and extending again loses nothing."""
        (least, most), (low, high) = IntRange.full(width).bounds(signed), self.bounds(signed)
        return least <= low <= high <= most

    def __or__(self, other: IntRange) -> IntRange:
        return self._merged(other, min, max)

    def __and__(self, other: IntRange) -> IntRange:
        return self._merged(other, max, min)

    def _merged(
        self, other: IntRange, low: Callable[..., int], high: Callable[..., int]
    ) -> IntRange:
        unsigned = low(self.umin, other.umin), high(self.umax, other.umax)
        signed = low(self.smin, other.smin), high(self.smax, other.smax)
        return IntRange(self.width, *unsigned, *signed)


def width_of(type_: Type) -> int:
    """Zero for a type that holds no integers."""
    return type_.scalar.width if isinstance(type_.scalar, IntegralType) else 0


IntegerRanges: Interface[Callable[..., IntRange | Sequence[IntRange] | None]] = Interface(
    "integer_ranges"
)
"""A model takes the op and its operands' ranges. It gives that of each result, or None."""

CounterRanges: Interface[Callable[..., Sequence[IntRange | None]]] = Interface("integer_ranges")
"""Likewise for a loop's induction variables. None is for one that takes no value."""


def range_of_size(op: DimLike, _source: IntRange, position: IntRange) -> IntRange:
    shape = getattr(op.operands[0].type, "shape", ())
    sizes = shape[max(position.smin, 0) : max(position.smax + 1, 0)]
    if not sizes or DYNAMIC in sizes:
        return IntRange.between(64, 0, INT64_MAX)
    return IntRange.between(64, min(sizes), max(sizes))


def ranges_of_counters(loop: LoopLike, *operands: IntRange) -> list[IntRange | None]:
    known = dict(zip(loop.operands, operands, strict=True))

    def range_of(bound: Mixed | tuple[Any, Any], width: int) -> IntRange:
        item = bound[0].single_constant if isinstance(bound, tuple) else bound
        if isinstance(item, int):
            return IntRange.exactly(width, item)
        return IntRange.full(width) if item is None else known[item]

    ranges: list[IntRange | None] = []
    for counter in loop.counters:
        width, signed = counter.variable.type.width, counter.is_signed
        low = range_of(counter.lower, width).bounds(signed)[0]
        high = range_of(counter.upper, width).bounds(signed)[1] - 1
        if range_of(counter.step, width).bounds(signed)[1] < 0:
            ranges.append(IntRange.full(width))
        else:
            ranges.append(IntRange.between(width, low, high, signed) if low <= high else None)
    return ranges
