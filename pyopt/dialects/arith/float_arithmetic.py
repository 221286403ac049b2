"""IEEE arithmetic on the bits of any float format. None means that the format has no answer."""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable

from pyopt.support.floats import FloatFormat, Rounding
from pyopt.support.integers import trunc_div

BinaryFunction = Callable[[FloatFormat, int, int], int | None]


def _quiet_bit(format: FloatFormat) -> int:
    return 1 << (format.fraction_bits - 1) if format.specials == "ieee" else 0


def quieted(format: FloatFormat, nan: int) -> int:
    return nan | _quiet_bit(format)


def is_signaling(format: FloatFormat, bits: int) -> bool:
    return format.is_nan(bits) and quieted(format, bits) != bits


def negate(format: FloatFormat, bits: int) -> int | None:
    return format.with_sign(bits, not format.is_negative(bits)) if format.sign_bit else None


def rounded(
    format: FloatFormat, numerator: int, denominator: int = 1, negative_zero: bool = False
) -> int | None:
    """The float nearest to a ratio whose denominator is positive."""
    if (numerator == 0 and not format.has_zero) or (numerator < 0 and not format.sign_bit):
        return None
    if numerator == 0:
        return format.with_sign(0, negative_zero)
    return format.from_ratio(numerator, denominator)


def from_double(format: FloatFormat, value: float) -> int:
    """Like `format.from_float`, but quick for the formats that `struct` knows."""
    if format.struct_code and not math.isnan(value):
        try:
            return int.from_bytes(struct.pack("<" + format.struct_code, value), "little")
        except OverflowError:
            return format.overflow(value < 0)
    return format.from_float(value)


def _arithmetic(
    on_doubles: Callable[[float, float], float], exact: BinaryFunction
) -> BinaryFunction:
    """`exact` sees no NaN. A double is precise enough to be rounded again to f32 or f16."""

    def compute(format: FloatFormat, lhs: int, rhs: int) -> int | None:
        if format.struct_code:
            left, right = format.to_float(lhs), format.to_float(rhs)
            if right and math.isfinite(left) and math.isfinite(right):
                return from_double(format, on_doubles(left, right))
        for bits in (lhs, rhs):
            if format.is_nan(bits):
                return quieted(format, bits)
        return exact(format, lhs, rhs)

    return compute


def _sum(format: FloatFormat, lhs: int, rhs: int, sign: int = 1) -> int | None:
    left_negative, right_negative = format.is_negative(lhs), format.is_negative(rhs) != (sign < 0)
    if format.is_infinite(rhs):
        cancels = format.is_infinite(lhs) and left_negative != right_negative
        return format.nan() if cancels else format.infinity(right_negative)
    if format.is_infinite(lhs):
        return lhs
    (a, b), (c, d) = format.to_ratio(lhs), format.to_ratio(rhs)
    return rounded(format, a * d + sign * c * b, b * d, left_negative and right_negative)


def _product(format: FloatFormat, lhs: int, rhs: int) -> int | None:
    negative = format.is_negative(lhs ^ rhs)
    if format.is_infinite(lhs) or format.is_infinite(rhs):
        has_zero = format.is_zero(lhs) or format.is_zero(rhs)
        return format.nan() if has_zero else format.infinity(negative)
    (a, b), (c, d) = format.to_ratio(lhs), format.to_ratio(rhs)
    return rounded(format, a * c, b * d, negative)


def _quotient(format: FloatFormat, lhs: int, rhs: int) -> int | None:
    negative = format.is_negative(lhs ^ rhs)
    if format.is_infinite(rhs):
        return format.nan() if format.is_infinite(lhs) else format.with_sign(0, negative)
    if format.is_zero(rhs) and format.is_zero(lhs):
        return format.nan()
    if format.is_zero(rhs) or format.is_infinite(lhs):
        return format.infinity(negative) or format.nan(negative)
    (a, b), (c, d) = format.to_ratio(lhs), format.to_ratio(rhs)
    return rounded(format, a * d if c > 0 else -a * d, b * abs(c), negative)


def _remainder(format: FloatFormat, lhs: int, rhs: int) -> int | None:
    if format.is_infinite(lhs) or format.is_zero(rhs):
        return format.nan()
    if format.is_infinite(rhs):
        return lhs
    (a, b), (c, d) = format.to_ratio(lhs), format.to_ratio(rhs)
    rest = abs(a * d) % abs(c * b)
    return rounded(format, -rest if a < 0 else rest, b * d, format.is_negative(lhs))


add = _arithmetic(operator.add, _sum)
subtract = _arithmetic(operator.sub, lambda format, lhs, rhs: _sum(format, lhs, rhs, -1))
multiply = _arithmetic(operator.mul, _product)
divide = _arithmetic(operator.truediv, _quotient)
remainder = _arithmetic(math.fmod, _remainder)


def rank(format: FloatFormat, bits: int) -> int:
    """An integer that orders as the float, which is no NaN, does. Both zeros have rank 0."""
    magnitude = bits & ~format.sign_bit
    return -magnitude if format.is_negative(bits) else magnitude


def extremum(choose: Callable[..., int], ignores_nan: bool) -> BinaryFunction:
    """The `min` or `max` of floats, for which -0 is less than +0."""

    def compute(format: FloatFormat, lhs: int, rhs: int) -> int:
        for bits in (lhs, rhs):
            if is_signaling(format, bits) or (format.is_nan(bits) and not ignores_nan):
                return quieted(format, bits)
        if format.is_nan(lhs) or format.is_nan(rhs):
            return rhs if format.is_nan(lhs) else lhs
        return choose(lhs, rhs, key=lambda bits: (rank(format, bits), -format.is_negative(bits)))

    return compute


def _convert_nan(source: FloatFormat, target: FloatFormat, bits: int) -> int | None:
    if is_signaling(source, bits) or (source.specials == "ieee" and target.specials != "ieee"):
        return None
    if source.specials == "nan_negative_zero":
        return target.nan()
    nan = target.nan(source.is_negative(bits))
    if nan is None or target.specials != "ieee":
        return nan
    payload = (bits & ((1 << source.fraction_bits) - 1)) << target.fraction_bits
    kept, lost = divmod(payload, 1 << source.fraction_bits)
    return None if lost else nan | kept


def convert_exactly(source: FloatFormat, target: FloatFormat, bits: int) -> int | None:
    """The same value in another format, if that has it."""
    negative = source.is_negative(bits)
    if source.is_nan(bits):
        return _convert_nan(source, target, bits)
    if source.is_infinite(bits):
        return target.infinity(negative)
    numerator, denominator = source.to_ratio(bits)
    converted = rounded(target, numerator, denominator, negative)
    if converted is None or not target.is_finite(converted):
        return None
    top, bottom = target.to_ratio(converted)
    is_same = top * denominator == numerator * bottom and target.is_negative(converted) == negative
    return converted if is_same else None


def holds_all(wide: FloatFormat, narrow: FloatFormat) -> bool:
    """Whether every finite value of `narrow` is one of `wide`."""
    extremes = (narrow.largest(), int(narrow.has_zero), narrow.with_sign(0, True))
    return wide.precision >= narrow.precision and all(
        convert_exactly(narrow, wide, bits) is not None for bits in extremes
    )


def truncated(format: FloatFormat, bits: int) -> int | None:
    """The whole part of a finite float."""
    return trunc_div(*format.to_ratio(bits)) if format.is_finite(bits) else None


def round_to_whole(rounding: Rounding, format: FloatFormat, bits: int) -> int | None:
    if not format.is_finite(bits):
        return quieted(format, bits) if format.is_nan(bits) else bits
    numerator, denominator = format.to_ratio(bits)
    whole, rest = divmod(numerator, denominator)
    is_tie, is_past_half = 2 * rest == denominator, 2 * rest > denominator
    goes_up = {
        "downward": False,
        "upward": True,
        "toward_zero": whole < 0,
        "to_nearest_even": is_past_half or (is_tie and whole % 2 == 1),
        "to_nearest_away": is_past_half or (is_tie and whole >= 0),
    }[rounding]
    return rounded(format, whole + (goes_up and rest != 0), 1, format.is_negative(bits))
