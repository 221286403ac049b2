"""Runs a program with the freedom that a compiler has, to learn how far its results may move."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyopt.interp.numbers import Data, float_limits, round_to, widened
from pyopt.interp.values import Array, any_of


class Noise:
    """Pushes each inexact result by its rounding error: up (1), down (-1) or at random (0).

    With `spares_exact`, a sum of small whole numbers stays: it is the same in every order.
    """

    def __init__(self, direction: int, seed: int = 0, spares_exact: bool = False) -> None:
        self._direction = direction
        self._random = np.random.default_rng(seed)
        self._spares_exact = spares_exact
        self._largest_spared = 0.0

    def disturb(self, value: Array, magnitude: Data, error: Data = None) -> Array:
        """`magnitude` is the sum of the absolute terms. If it overflows, the order decides all.

        `error` is in units of the type's epsilon; twice the magnitude if not given.
        """
        dtype = value.data.dtype
        limits = float_limits(dtype)
        error = 2 * magnitude if error is None else error
        # Unit variance, at a fraction of the cost of a normal distribution.
        push = self._direction or (self._random.random(value.shape) - 0.5) * 12**0.5
        size = push * float(limits.eps) * np.where(error < np.inf, error, 0)
        shift = size * (1 + 1j) if dtype.kind == "c" else size
        moved = np.where(shift == 0, value.data, round_to(widened(value.data) + shift, dtype))
        return Array(moved, any_of(value.poison, magnitude > float(limits.max)))

    def disturb_addition(self, value: Array, terms: Sequence[Data]) -> Array:
        magnitude = sum(map(finite_size, terms))
        if self.is_exact(value, magnitude, terms):
            self._largest_spared = max(self._largest_spared, np.max(magnitude, initial=0))
            return value
        # In another order, this addition's fraction meets the terms of the exact ones before it.
        spared, self._largest_spared = self._largest_spared, 0.0
        return self.disturb(value, np.maximum(magnitude, spared))

    def disturb_sum(
        self, value: Array, magnitude: Data, count: int, terms: Sequence[Data] = ()
    ) -> Array:
        """For a whole reduction, where zero padding may also change the sign of a zero.

        Roundings add up like a random walk, over partial sums that lie near the result.
        """
        if not (terms and self.is_exact(value, magnitude, terms)):
            error = 2 * magnitude + count**0.5 * finite_size(value.data)
            value = self.disturb(value, magnitude, error)
        zero = np.asarray(-0.0 if self._direction < 0 else 0.0).astype(value.data.dtype)
        return Array(np.where(value.data == 0, zero, value.data), value.poison)

    def is_exact(self, value: Array, magnitude: Data, terms: Sequence[Data]) -> bool:
        return (
            self._spares_exact
            and bool(np.all(magnitude <= 2 / float(float_limits(value.data.dtype).eps)))
            and all(np.all(np.rint(term) == term) for term in map(widened, terms))
        )


def noises(spares_exact: bool = False) -> list[Noise]:
    """The first few already show how far most results move."""
    pushes = [(0, 0), (1, 0), (-1, 0), *[(0, seed) for seed in range(1, 6)]]
    return [Noise(direction, seed, spares_exact) for direction, seed in pushes]


def unless_overflowed(product: Array, factors: Sequence[Data]) -> Array:
    """For a product that is added to something. A fused multiply-add would not overflow there."""
    lhs, rhs = (np.isfinite(widened(factor)) for factor in factors)
    return Array(product.data, any_of(product.poison, np.isinf(widened(product.data)) & lhs & rhs))


def finite_size(data: Data) -> Data:
    """Absolute values as doubles. An infinity or NaN gives the same sum in any order, so is 0."""
    size = np.abs(widened(data))
    return np.where(np.isfinite(size), size, 0.0)
