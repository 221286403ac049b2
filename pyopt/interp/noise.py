"""Runs a program with the freedom that a compiler has, to learn how far its results may move."""

from __future__ import annotations

import numpy as np

from pyopt.interp.numbers import Data, float_limits, round_to, widened
from pyopt.interp.values import Array, any_of


class Noise:
    """Pushes each inexact result by its rounding error: up (1), down (-1) or at random (0)."""

    def __init__(self, direction: int, seed: int = 0) -> None:
        self._direction = direction
        self._random = np.random.default_rng(seed)

    def disturb(self, value: Array, magnitude: Data, roundings: float = 2) -> Array:
        """`magnitude` is the sum of the absolute terms. If it overflows, the order decides all."""
        dtype = value.data.dtype
        limits = float_limits(dtype)
        push = self._direction or self._random.normal(size=value.shape)
        size = push * roundings * float(limits.eps) * np.where(magnitude < np.inf, magnitude, 0)
        error = size * (1 + 1j) if dtype.kind == "c" else size
        moved = np.where(error == 0, value.data, round_to(widened(value.data) + error, dtype))
        return Array(moved, any_of(value.poison, magnitude > float(limits.max)))

    def disturb_sum(self, value: Array, magnitude: Data, count: int) -> Array:
        """For a whole reduction, where zero padding may also change the sign of a zero."""
        moved = self.disturb(value, magnitude, 1 + count**0.5)
        zero = np.asarray(-0.0 if self._direction < 0 else 0.0).astype(value.data.dtype)
        return Array(np.where(moved.data == 0, zero, moved.data), moved.poison)


def noises() -> list[Noise]:
    return [Noise(1), Noise(-1), *[Noise(0, seed) for seed in range(6)]]


def finite_size(data: Data) -> Data:
    """Absolute values as doubles. An infinity or NaN gives the same sum in any order, so is 0."""
    size = np.abs(widened(data))
    return np.where(np.isfinite(size), size, 0.0)
