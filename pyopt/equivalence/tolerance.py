"""Decides whether a value is one of those that the original program allows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import numpy as np

from pyopt.interp.numbers import Data, exact, float_limits, widened
from pyopt.interp.values import Array
from pyopt.ir import IntegralType, Type

TOLERANCE: Final = 4
"""How many times its type's epsilon a float may be off, relative to its size."""

_NOISE_MARGIN: Final = 4


def _distance(first: Array, second: Array, type_: Type) -> Data:
    """Zero between two NaNs, and infinite between a NaN or infinity and anything else."""
    if isinstance(type_.scalar, IntegralType):
        return np.asarray(abs(exact(first.data) - exact(second.data)), object)
    lhs, rhs = widened(first.data), widened(second.data)
    distance = np.nan_to_num(np.abs(lhs - rhs), nan=np.inf, posinf=np.inf)
    return np.where((lhs == rhs) | (np.isnan(lhs) & np.isnan(rhs)), 0.0, distance)


def unequal(expected: Array, actual: Array, type_: Type, noisy: Sequence[Array]) -> Data:
    """Where `actual` is not one of the results that the original allows.

    `noisy` holds what the original gave for the same value in its runs with `Noise`.
    """
    if not noisy and actual.poison is None and np.all(expected.data == actual.data):
        return np.False_
    allowed, is_free = 0, expected.mask
    if not isinstance(type_.scalar, IntegralType):
        limits = float_limits(expected.data.dtype)
        size = np.nan_to_num(np.abs(widened(expected.data)), posinf=0)
        ulps = TOLERANCE if expected.data.itemsize > 1 else 0
        allowed = ulps * (float(limits.eps) * size + float(limits.smallest_subnormal))
    spread: Data = 0
    for other in noisy:
        if other.shape != expected.shape:
            return np.False_
        distance = _distance(expected, other, type_)
        spread = np.where(distance > spread, distance, spread)
        is_free = is_free | other.mask
    allowed = allowed + _NOISE_MARGIN * spread
    return ~is_free & (actual.mask | np.asarray(_distance(expected, actual, type_) > allowed, bool))
