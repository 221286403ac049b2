"""`a * b + c` with one rounding."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from pyopt.interp.numbers import Data, DType


def _fused_doubles(a: float, b: float, c: float) -> float:
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    try:
        return float(exact) if exact else a * b + c
    except OverflowError:
        return math.inf if exact > 0 else -math.inf


def fused_multiply_add(a: Data, b: Data, c: Data, dtype: DType) -> Data:
    """Takes doubles that hold numbers of `dtype`. Gives a double that rounds to the right one."""
    if dtype == np.float64:
        return np.asarray(np.frompyfunc(_fused_doubles, 3, 1)(a, b, c), np.float64)
    # The product is exact. Rounding the sum to odd keeps the second rounding right.
    product = a * b
    total = np.asarray(product + c)
    added = total - product
    lost = (product - (total - added)) + (c - added)
    needs_odd = np.isfinite(total) & (lost != 0) & (total.view(np.uint64) % 2 == 0)
    return np.where(needs_odd, np.nextafter(total, np.copysign(np.inf, lost)), total)
