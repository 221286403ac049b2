"""Two's-complement views of Python integers."""

from typing import Final

INT64_MIN: Final = -(1 << 63)
INT64_MAX: Final = (1 << 63) - 1


def to_unsigned(value: int, width: int) -> int:
    if value >= 0 and value.bit_length() <= width:
        return value
    return value & ((1 << width) - 1)


def to_signed(value: int, width: int) -> int:
    if value.bit_length() < width:
        return value
    if width == 0:
        return 0
    value &= (1 << width) - 1
    return value - (1 << width) if value >> (width - 1) else value


def signed_range(width: int) -> tuple[int, int]:
    """The least and the greatest value. Both are zero for `i0`."""
    half = (1 << width) >> 1
    return -half, max(half - 1, 0)


def fits_int64(value: int) -> bool:
    return INT64_MIN <= value <= INT64_MAX


def ceil_div(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def power_of_two(at_least: int) -> int:
    return 1 << max(at_least - 1, 0).bit_length()


def trunc_div(numerator: int, denominator: int) -> int:
    """Division that rounds toward zero, as C's does."""
    quotient = abs(numerator) // abs(denominator)
    return quotient if (numerator < 0) == (denominator < 0) else -quotient


def decimal(value: int) -> str:
    """`str(value)`, without Python's cap on the number of digits."""
    if value.bit_length() < 10_000:
        return str(value)
    from decimal import Decimal

    return format(Decimal(value), "f")
