"""How a float is printed: short if that loses nothing, else in full, else as its bits."""

from pyopt.support.floats import DOUBLE, FloatFormat
from pyopt.support.integers import decimal

_SHORT_DIGITS = 6
_MOST_PADDING_ZEROS = 3


def _digits(significand: int, exponent: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits, without trailing zeros, and their power of ten.

    LLVM cuts surplus digits off before it rounds half up, so the last digit is not always the
    nearest one. 196/59 is its estimate of log2(10).
    """
    trailing_zeros = (significand & -significand).bit_length() - 1
    significand >>= trailing_zeros
    exponent += trailing_zeros
    if exponent >= 0:
        number, power = significand << exponent, 0
    else:
        number, power = significand * 5**-exponent, exponent
    cut = max(number.bit_length() - (precision * 196 + 58) // 59, 0) * 59 // 196
    text = decimal(number // 10**cut)
    power += cut
    if len(text) > precision:
        power += len(text) - precision
        text = str(int(text[:precision]) + (text[precision] >= "5"))
    digits = text.rstrip("0")
    return digits, power + len(text) - len(digits)


def _in_full(digits: str, power: int, precision: int) -> str | None:
    leading_power = power + len(digits) - 1
    if power >= 0:
        if power <= _MOST_PADDING_ZEROS and len(digits) + power <= precision:
            return None  # It would read as an integer.
    elif leading_power >= 0:
        return f"{digits[:power]}.{digits[power:]}"
    elif -leading_power <= _MOST_PADDING_ZEROS:
        return f"0.{'0' * (-leading_power - 1)}{digits}"
    return f"{digits[0]}.{digits[1:] or '0'}E{leading_power:+d}"


def _may_be_short(layout: FloatFormat, bits: int) -> bool:
    """A quick no for most weights: even the nearest short decimal is far from the value."""
    if layout.width < 32 or not layout.struct_code:
        return True
    value = layout.to_float(bits)
    is_tiny = abs(value) < 1e-30  # Where the gap between neighbours stops shrinking.
    return is_tiny or abs(float(f"{value:.{_SHORT_DIGITS - 1}e}") - value) <= abs(value) * 2**-23


def _as_decimal(layout: FloatFormat, bits: int) -> str | None:
    if layout.is_zero(bits):
        return "0.000000e+00"
    significand, exponent = layout.decompose(bits)
    if _may_be_short(layout, bits):
        digits, power = _digits(significand, exponent, _SHORT_DIGITS)
        reread = layout.from_ratio(int(digits) * 10 ** max(power, 0), 10 ** max(-power, 0))
        if reread == layout.with_sign(bits, False):
            return f"{digits[0]}.{digits[1:]:0<6}e{power + len(digits) - 1:+03d}"
    precision = 2 + layout.precision * 59 // 196
    return _in_full(*_digits(significand, exponent, precision), precision)


def float_literal(layout: FloatFormat, bits: int) -> str:
    text = _as_decimal(layout, bits) if layout.is_finite(bits) else None
    if text is not None and layout.is_negative(bits):
        text = "-" + text
    # A literal is read through a double, which cannot hold every value of the wider formats.
    if text is None or (layout.width > DOUBLE.width and layout.from_float(float(text)) != bits):
        return f"0x{bits:X}"
    return text
