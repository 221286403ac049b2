"""Decides whether a value is one of those that the original program allows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import numpy as np

from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import Data, exact, float_limits, widened
from pyopt.interp.values import Array
from pyopt.ir import IntegralType, Type

TOLERANCE: Final = 4
"""How many times its type's epsilon a float may be off, relative to its size."""

_NOISE_MARGIN: Final = 4
_NOISE_MARGIN_OF_MANY: Final = 2  # A mean over many elements varies far less than one does.
_MANY: Final = 1_000
_SMALL_SHARE: Final = 0.02  # Of the values: the most by which they may be off as a whole.
_SMALL_SHARE_OF_ONE: Final = 0.1


def _distance(first: Array, second: Array, type_: Type) -> Data:
    """Zero between two NaNs, and infinite between a NaN or infinity and anything else."""
    if isinstance(type_.scalar, IntegralType):
        return np.asarray(abs(exact(first.data) - exact(second.data)), object)
    lhs, rhs = widened(first.data), widened(second.data)
    distance = np.nan_to_num(np.abs(lhs - rhs), nan=np.inf, posinf=np.inf)
    return np.where((lhs == rhs) | (np.isnan(lhs) & np.isnan(rhs)), 0.0, distance)


def _last_digits(expected: Array, type_: Type) -> Data:
    """The distance that is allowed whatever the program does."""
    if isinstance(type_.scalar, IntegralType) or expected.data.itemsize == 1:
        return 0
    limits = float_limits(expected.data.dtype)
    least = float(limits.smallest_subnormal)
    return TOLERANCE * (float(limits.eps) * finite_size(expected.data) + least)


def unequal(expected: Array, actual: Array, type_: Type, noisy: Sequence[Array]) -> Data:
    """Where `actual` is not one of the results that the original allows.

    `noisy` holds what the original gave for the same value in its runs with `Noise`.
    """
    if actual.poison is None and np.all(expected.data == actual.data):
        return np.False_
    if any(other.shape != expected.shape for other in noisy):
        return np.False_
    allowed, distance = _last_digits(expected, type_), _distance(expected, actual, type_)
    is_free = np.any([expected.mask, *[other.mask for other in noisy]], axis=0)
    if noisy:
        moves = [_distance(expected, other, type_) for other in noisy]
        spread = np.asarray(np.max(moves, axis=0))
        if not isinstance(type_.scalar, IntegralType):
            is_plain = ~is_free & np.isfinite(spread)
            if _is_off_as_a_whole(distance, allowed, moves, is_plain):
                return is_plain & (distance >= np.max(distance[is_plain]))
            # Among many elements, some move little in every noisy run by chance.
            if (moved := spread[is_plain & (spread > 0)]).size:
                spread = np.where(spread > 0, np.maximum(spread, np.median(moved)), 0)
        allowed = allowed + _NOISE_MARGIN * spread
    return ~is_free & (actual.mask | np.asarray(distance > allowed, bool))


def _is_off_as_a_whole(distance: Data, allowed: Data, moves: Sequence[Data], where: Data) -> bool:
    if np.count_nonzero(where) < _MANY:
        return False
    noise = max(np.mean(move[where]) for move in moves)
    return bool(np.mean(np.maximum(distance - allowed, 0)[where]) > _NOISE_MARGIN_OF_MANY * noise)


def is_far(expected: Array, actual: Array, type_: Type, noisy: Sequence[Array]) -> bool:
    """Whether a difference is not small beside the values, or is where any value would pass."""
    if any(other.shape != expected.shape for other in (actual, *noisy)):
        return True
    is_defined = ~expected.mask
    if actual.mask[is_defined].any():
        return True
    distance = np.asarray(_distance(expected, actual, type_))[is_defined]
    if any(distance[other.mask[is_defined]].any() for other in noisy):
        return True
    if isinstance(type_.scalar, IntegralType):
        distance, size = distance.astype(float), np.abs(expected.data[is_defined].astype(float))
    else:
        size = finite_size(expected.data)[is_defined]
    if not distance.any():
        return False
    typical = np.mean(size)
    is_one_far = np.any(distance > _SMALL_SHARE_OF_ONE * np.maximum(size, typical))
    return bool(is_one_far or np.mean(distance) > _SMALL_SHARE * typical)


def known_share(value: Array, type_: Type) -> float:
    """How many of the elements are neither poison nor NaN, from 0 to 1."""
    is_float = not isinstance(type_.scalar, IntegralType)
    return 1 - float(np.mean(value.mask | np.isnan(value.data) if is_float else value.mask))
