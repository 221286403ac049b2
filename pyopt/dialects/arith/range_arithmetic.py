"""Integer operations on ranges, for the models of arith, index and affine."""

from __future__ import annotations

import operator
from collections.abc import Callable, Container

from pyopt.interfaces.integer_ranges import IntRange
from pyopt.support.integers import ceil_div, to_signed, to_unsigned, trunc_div

Binary = Callable[[IntRange, IntRange], IntRange]
_Function = Callable[[int, int], int]


def _corners(function: _Function, lhs: tuple[int, int], rhs: tuple[int, int]) -> tuple[int, int]:
    """The extremes of a function that is monotonic in each argument."""
    values = [function(left, right) for left in lhs for right in rhs]
    return min(values), max(values)


def _wrapping(function: _Function, is_shift: bool = False) -> Callable[..., IntRange]:
    def compute(lhs: IntRange, rhs: IntRange, flags: Container[str] = ()) -> IntRange:
        found = full = IntRange.full(lhs.width)
        for signed, flag in ((False, "nuw"), (True, "nsw")):
            right = rhs.bounds(signed)
            if is_shift:
                right = min(rhs.umin, lhs.width), min(rhs.umax, lhs.width)
            low, high = _corners(function, lhs.bounds(signed), right)
            if flag in flags:  # What does not fit is poison.
                least, most = full.bounds(signed)
                low, high = min(max(low, least), most), max(min(high, most), least)
            found &= IntRange.between(lhs.width, low, high, signed)
        return found

    return compute


add, subtract, multiply = map(_wrapping, (operator.add, operator.sub, operator.mul))
shift_left = _wrapping(operator.lshift, is_shift=True)


def _division(divide: _Function, signed: bool) -> Binary:
    def compute(lhs: IntRange, rhs: IntRange) -> IntRange:
        low, high = divisors = rhs.bounds(signed)
        if not low <= 0 <= high:
            return IntRange.between(
                lhs.width, *_corners(divide, lhs.bounds(signed), divisors), signed
            )
        if signed:
            return IntRange.full(lhs.width)
        return IntRange.between(lhs.width, lhs.umin // high if high else 0, lhs.umax, False)

    return compute


divide_signed = _division(trunc_div, signed=True)
divide_unsigned = _division(operator.floordiv, signed=False)
ceil_divide_signed = _division(ceil_div, signed=True)
ceil_divide_unsigned = _division(ceil_div, signed=False)
floor_divide_signed = _division(operator.floordiv, signed=True)


def _within_period(dividends: tuple[int, int], divisors: tuple[int, int]) -> tuple[int, int] | None:
    """The remainders, if there is one divisor and one quotient."""
    (low, high), size = dividends, abs(divisors[0])
    if not size or divisors[0] != divisors[1] or high - low >= size:
        return None
    base = trunc_div(low, size) * size
    return (low - base, high - base) if trunc_div(high, size) * size == base else None


def remainder_signed(lhs: IntRange, rhs: IntRange) -> IntRange:
    if rhs.smin <= 0 <= rhs.smax:
        return IntRange.full(lhs.width)
    most = max(rhs.smax, -rhs.smin) - 1
    loose = -most if lhs.smin < 0 else 0, most if lhs.smax > 0 else 0
    return IntRange.between(lhs.width, *_within_period(lhs.bounds(True), rhs.bounds(True)) or loose)


def remainder_unsigned(lhs: IntRange, rhs: IntRange) -> IntRange:
    loose = 0, min(rhs.umax - 1, lhs.umax) if rhs.umax else lhs.umax
    low, high = _within_period(lhs.bounds(False), rhs.bounds(False)) or loose
    return IntRange.between(lhs.width, low, high, False)


def _extremum(choose: _Function, signed: bool) -> Binary:
    def compute(lhs: IntRange, rhs: IntRange) -> IntRange:
        low, high = map(choose, lhs.bounds(signed), rhs.bounds(signed))
        return IntRange.between(lhs.width, low, high, signed)

    return compute


max_signed, max_unsigned = _extremum(max, True), _extremum(max, False)
min_signed, min_unsigned = _extremum(min, True), _extremum(min, False)


def _free_bits(values: IntRange) -> int:
    """The low bits, below those that all the values share."""
    return (1 << (values.umin ^ values.umax).bit_length()) - 1


def _bitwise(function: _Function) -> Binary:
    def compute(lhs: IntRange, rhs: IntRange) -> IntRange:
        low = function(lhs.umin & ~_free_bits(lhs), rhs.umin & ~_free_bits(rhs))
        high = function(lhs.umin | _free_bits(lhs), rhs.umin | _free_bits(rhs))
        return IntRange.between(lhs.width, low, high, False)

    return compute


bitwise_and, bitwise_or = _bitwise(operator.and_), _bitwise(operator.or_)


def bitwise_xor(lhs: IntRange, rhs: IntRange) -> IntRange:
    free, bits = _free_bits(lhs) | _free_bits(rhs), lhs.umin ^ rhs.umin
    return IntRange.between(lhs.width, bits & ~free, bits | free, False)


def _shift_right(signed: bool) -> Binary:
    def compute(lhs: IntRange, rhs: IntRange) -> IntRange:
        if max(rhs.bounds(False)) >= lhs.width:
            return IntRange.full(lhs.width)
        low, high = _corners(operator.rshift, lhs.bounds(signed), rhs.bounds(False))
        return IntRange.between(lhs.width, low, high, signed)

    return compute


shift_right_signed, shift_right_unsigned = _shift_right(True), _shift_right(False)


def resize(values: IntRange, width: int, signed: bool = True) -> IntRange:
    """Extend, with or without the sign, or keep the low bits."""
    if width >= values.width:
        is_same = width == values.width
        return values if is_same else IntRange.between(width, *values.bounds(signed), signed)
    ends: list[int] = []
    for view, has_sign in ((to_unsigned, False), (to_signed, True)):
        low, high = values.bounds(has_sign)
        cut = view(low, width), view(high, width)
        ends += cut if cut[1] - cut[0] == high - low else IntRange.full(width).bounds(has_sign)
    return IntRange(width, *ends)


def _is_below(lhs: IntRange, rhs: IntRange, signed: bool, or_equal: bool = False) -> bool:
    return lhs.bounds(signed)[1] < rhs.bounds(signed)[0] + or_equal


def compare(predicate: str, lhs: IntRange, rhs: IntRange) -> IntRange:
    relation, signed = predicate[-2:], predicate.startswith("s")
    if relation in ("eq", "ne"):
        holds = lhs.constant is not None and lhs.constant == rhs.constant
        fails = all(
            _is_below(lhs, rhs, sign) or _is_below(rhs, lhs, sign) for sign in (True, False)
        )
        holds, fails = (holds, fails) if relation == "eq" else (fails, holds)
    else:
        lhs, rhs = (lhs, rhs) if relation[0] == "l" else (rhs, lhs)
        holds = _is_below(lhs, rhs, signed, relation[1] == "e")
        fails = _is_below(rhs, lhs, signed, relation[1] == "t")
    return IntRange.exactly(1, holds) if holds or fails else IntRange.full(1)
