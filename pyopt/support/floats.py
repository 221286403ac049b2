"""Every floating-point format of MLIR, as exact arithmetic on bit patterns."""

from __future__ import annotations

import math
import struct
from typing import Literal

Specials = Literal["ieee", "nan_all_ones", "nan_negative_zero", "finite"]
Rounding = Literal["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]


class FloatFormat:
    """A layout of sign, exponent and fraction. Its values are passed around as bit patterns."""

    def __init__(
        self,
        exponent_bits: int,
        fraction_bits: int,
        specials: Specials = "ieee",
        *,
        bias: int | None = None,
        signed: bool = True,
        explicit_one: bool = False,
        struct_code: str = "",
    ) -> None:
        self.exponent_bits = exponent_bits
        self.fraction_bits = fraction_bits
        self.precision = fraction_bits + 1
        self.specials = specials
        self.bias = (1 << (exponent_bits - 1)) - 1 if bias is None else bias
        self.struct_code = struct_code
        self.has_zero = fraction_bits > 0
        self._explicit_one = explicit_one
        self._exponent_shift = fraction_bits + explicit_one
        self.width = signed + exponent_bits + self._exponent_shift
        self.sign_bit = 1 << (self.width - 1) if signed else 0
        self._magnitude_mask = (1 << (self.width - signed)) - 1
        self._top_exponent = (1 << exponent_bits) - 1
        self.min_exponent = self.has_zero - self.bias

    # Classification.

    def _pack(self, exponent: int, fraction: int) -> int:
        one = (self._explicit_one and exponent != 0) << self.fraction_bits
        return exponent << self._exponent_shift | one | fraction

    def _unpack(self, bits: int) -> tuple[int, int]:
        exponent = bits >> self._exponent_shift & self._top_exponent
        return exponent, bits & ((1 << self.fraction_bits) - 1)

    def is_nan(self, bits: int) -> bool:
        if self.specials == "ieee":
            exponent, fraction = self._unpack(bits)
            if self._explicit_one and exponent and not bits >> self.fraction_bits & 1:
                return True
            return exponent == self._top_exponent and fraction != 0
        if self.specials == "nan_all_ones":
            return bits & self._magnitude_mask == self._magnitude_mask
        return self.specials == "nan_negative_zero" and bits == self.sign_bit

    def is_infinite(self, bits: int) -> bool:
        return bits & self._magnitude_mask == self.infinity()

    def is_finite(self, bits: int) -> bool:
        return not (self.is_nan(bits) or self.is_infinite(bits))

    def is_zero(self, bits: int) -> bool:
        return self.has_zero and bits & self._magnitude_mask == 0 and not self.is_nan(bits)

    def is_negative(self, bits: int) -> bool:
        return bits & self.sign_bit != 0

    # Special values.

    def with_sign(self, bits: int, negative: bool) -> int:
        magnitude = bits & self._magnitude_mask
        if magnitude == 0 and self.specials == "nan_negative_zero":
            return bits
        return magnitude | self.sign_bit if negative else magnitude

    def infinity(self, negative: bool = False) -> int | None:
        if self.specials != "ieee":
            return None
        return self.with_sign(self._pack(self._top_exponent, 0), negative)

    def nan(self, negative: bool = False) -> int | None:
        """The default quiet NaN, where the format has one."""
        if self.specials == "ieee":
            quiet = 1 << (self.fraction_bits - 1)
            return self.with_sign(self._pack(self._top_exponent, quiet), negative)
        if self.specials == "nan_all_ones":
            return self.with_sign(self._magnitude_mask, negative)
        return self.sign_bit if self.specials == "nan_negative_zero" else None

    def largest(self, negative: bool = False) -> int:
        if self.specials == "ieee":
            bits = self._pack(self._top_exponent - 1, (1 << self.fraction_bits) - 1)
        else:
            bits = self._magnitude_mask - (self.specials == "nan_all_ones")
        return self.with_sign(bits, negative)

    def overflow(self, negative: bool) -> int:
        """What a value too large for the format rounds to."""
        return self.infinity(negative) or self.nan(negative) or self.largest(negative)

    # Conversion.

    def decompose(self, bits: int) -> tuple[int, int]:
        """The magnitude of a finite value, as `significand * 2 ** exponent`."""
        exponent, fraction = self._unpack(bits)
        if exponent == 0 and self.has_zero:
            return fraction, self.min_exponent - self.fraction_bits
        return fraction | 1 << self.fraction_bits, exponent - self.bias - self.fraction_bits

    def to_ratio(self, bits: int) -> tuple[int, int]:
        """A finite value, as a numerator and a positive denominator."""
        significand, exponent = self.decompose(bits)
        if self.is_negative(bits):
            significand = -significand
        return (significand << exponent, 1) if exponent >= 0 else (significand, 1 << -exponent)

    def from_ratio(
        self, numerator: int, denominator: int = 1, rounding: Rounding = "to_nearest_even"
    ) -> int:
        """Round a ratio whose denominator is positive. Zero gives +0."""
        if numerator == 0:
            return 0
        negative, numerator = numerator < 0, abs(numerator)
        exponent = numerator.bit_length() - denominator.bit_length()
        if numerator << max(-exponent, 0) < denominator << max(exponent, 0):
            exponent -= 1
        exponent = max(exponent, self.min_exponent)
        shift = self.fraction_bits - exponent
        denominator <<= max(-shift, 0)
        significand, rest = divmod(numerator << max(shift, 0), denominator)
        truncates = rounding in ("toward_zero", "upward" if negative else "downward")
        if rest and not truncates:
            if rounding in ("upward", "downward"):
                significand += 1
            elif 2 * rest == denominator:
                significand += 1 if rounding == "to_nearest_away" else significand & 1
            else:
                significand += 2 * rest > denominator
        if significand >> self.precision:
            significand >>= 1
            exponent += 1
        normal = significand >> self.fraction_bits
        fraction = significand & ((1 << self.fraction_bits) - 1)
        bits = self._pack(exponent + self.bias if normal else 0, fraction)
        if bits > self.largest():
            return self.largest(negative) if truncates else self.overflow(negative)
        return self.with_sign(bits, negative)

    def from_float(self, value: float) -> int:
        negative = math.copysign(1.0, value) < 0
        if math.isnan(value):
            return self.nan(negative) or 0
        if math.isinf(value):
            return self.overflow(negative)
        return self.with_sign(self.from_ratio(*value.as_integer_ratio()), negative)

    def to_float(self, bits: int) -> float:
        """The nearest Python float, which is exact for formats up to 64 bits."""
        if self.struct_code:
            data = bits.to_bytes(self.width // 8, "little")
            return float(struct.unpack("<" + self.struct_code, data)[0])
        sign = -1.0 if self.is_negative(bits) else 1.0
        if not self.is_finite(bits):
            return math.copysign(math.nan if self.is_nan(bits) else math.inf, sign)
        return math.copysign(DOUBLE.to_float(DOUBLE.from_ratio(*self.to_ratio(bits))), sign)


DOUBLE = FloatFormat(11, 52, struct_code="d")

FORMATS: dict[str, FloatFormat] = {
    "f16": FloatFormat(5, 10, struct_code="e"),
    "f32": FloatFormat(8, 23, struct_code="f"),
    "f64": DOUBLE,
    "f80": FloatFormat(15, 63, explicit_one=True),
    "f128": FloatFormat(15, 112),
    "bf16": FloatFormat(8, 7),
    "tf32": FloatFormat(8, 10),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3": FloatFormat(4, 3),
    "f8E3M4": FloatFormat(3, 4),
    "f8E4M3FN": FloatFormat(4, 3, "nan_all_ones"),
    "f8E5M2FNUZ": FloatFormat(5, 2, "nan_negative_zero", bias=16),
    "f8E4M3FNUZ": FloatFormat(4, 3, "nan_negative_zero", bias=8),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, "nan_negative_zero", bias=11),
    "f8E8M0FNU": FloatFormat(8, 0, "nan_all_ones", signed=False),
    "f6E2M3FN": FloatFormat(2, 3, "finite"),
    "f6E3M2FN": FloatFormat(3, 2, "finite"),
    "f4E2M1FN": FloatFormat(2, 1, "finite"),
}
