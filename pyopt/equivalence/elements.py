"""Seeded elements for an input, of each kind that a trial may ask for."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Final

import numpy as np

from pyopt.equivalence.hints import Hints
from pyopt.interp.numbers import Data, dtype_of, float_limits, round_to, wrap
from pyopt.interp.ops.constants import fan_in
from pyopt.interp.values import Array
from pyopt.ir import ComplexType, IntegralType, Type


class Kind(Enum):
    ORDINARY = auto()
    EXTREME = auto()
    HINTED = auto()  # The programs' constants, and their neighbours.
    ZERO = auto()
    WHOLE = auto()  # Small whole numbers, whose sums are exact.
    SPARSE = auto()  # The same, and mostly zero, for long sums in a narrow type.
    SCALED = auto()  # As the weights of a network are, which keeps a deep one well conditioned.
    POSITIVE = auto()  # For logarithms and roots. Integers are 1, which suits a mask.

    @property
    def is_wild(self) -> bool:
        """Whether the numbers may be of any size."""
        return self in (Kind.EXTREME, Kind.HINTED)


# The ranges that integers fall back through, until they are valid as indices and divisors.
ANY_INTEGER, NEAR_ZERO, POSITIVE, BITS, ZERO = range(5)
_INTEGER_RANGES: Final = {POSITIVE: (1, 8), BITS: (0, 2), ZERO: (0, 1)}


@lru_cache(maxsize=16)
def _wrapped(integers: tuple[int, ...], width: int) -> Data:
    return wrap(np.array(integers, object), width)


class Elements:
    """`level` is the range of integers. `focus` counts out the hint that most scalars take."""

    def __init__(
        self, seed: Sequence[int], kind: Kind, level: int, hints: Hints, focus: int = 0
    ) -> None:
        self._random = np.random.default_rng(seed)
        self._kind, self._level, self._hints, self._focus = kind, level, hints, focus

    def array(self, type_: Type, shape: Sequence[int]) -> Array:
        scalar, dtype = type_.scalar, dtype_of(type_)
        if self._kind is Kind.ZERO:
            data = np.zeros(shape, dtype)
        elif isinstance(scalar, IntegralType):
            data = self._integers(math.prod(shape), scalar.width)
        elif isinstance(scalar, ComplexType):
            data = self._floats(2 * math.prod(shape), shape, scalar.element_type).view(dtype)
        else:
            data = self._floats(math.prod(shape), shape, scalar)
        return Array(data.reshape(shape))

    def _sprinkled(self, data: Data, edges: Data, share: float | None = None) -> Data:
        """By default few edges in a large array, or else every sum would be infinite or NaN."""
        share = share or min(0.7, 1.5 / math.sqrt(data.size or 1))
        places = np.flatnonzero(self._random.random(data.size, np.float32) < share)
        data[places] = edges[self._random.integers(len(edges), size=places.size)]
        return data

    def _hinted(self, data: Data, hints: Data) -> Data:
        if not len(hints):
            return data
        if data.size == 1:
            return hints[[self._focus % len(hints)]]
        data = self._sprinkled(data, hints, 0.5)
        return self._sprinkled(data, hints[[self._focus % len(hints)]], 0.3)

    def scalar_or_hint(self, type_: Type, is_focus: bool) -> Array:
        """Scalars must not all take the same hint, so the others get any hint, or none."""
        kind, focus = self._kind, self._focus
        if kind is Kind.HINTED and not is_focus:
            self._kind = Kind.HINTED if self._random.random() < 0.6 else Kind.ORDINARY
            self._focus = focus if self._random.random() < 0.5 else int(self._random.integers(999))
        value = self.array(type_, ())
        self._kind, self._focus = kind, focus
        return value

    def _integers(self, count: int, width: int) -> Data:
        low, high = _INTEGER_RANGES.get(self._level, (-9, 10))
        if self._kind in (Kind.WHOLE, Kind.SPARSE):
            low, high = max(low, -2), min(high, 3)
        elif self._kind is Kind.POSITIVE and high > 1:
            low, high = 1, 2
        data = wrap(self._random.integers(low, high, count, np.int8), width)
        if self._level == ANY_INTEGER and self._kind is Kind.HINTED:
            return self._hinted(data, _wrapped(self._hints.integers, width))
        if self._level == ANY_INTEGER and self._kind is Kind.EXTREME:
            half, bits = 1 << (width - 1), int.from_bytes(self._random.bytes(width // 8 + 1))
            edges = [0, -1, 1, -half, -half, half - 1, half - 1, 1 - half, half // 2, width, bits]
            return self._sprinkled(data, wrap(np.array(edges, object), width))
        return data

    def _floats(self, count: int, shape: Sequence[int], type_: Type) -> Data:
        dtype, random = dtype_of(type_), self._random
        if self._kind is Kind.WHOLE:
            return round_to(random.integers(-2, 3, count, np.int8).astype(np.float32), dtype)
        if self._kind is Kind.SPARSE:
            signed = 2 * random.random(count, np.float32) - 1
            share = (max(shape, default=1) * float(float_limits(dtype).eps) * 4) ** -0.5
            return round_to(np.sign(signed) * (abs(signed) < min(share, 0.5)), dtype)
        if self._kind is Kind.POSITIVE:
            return round_to(random.random(count, np.float32) + 0.5, dtype)
        if self._kind is Kind.SCALED:
            return round_to(random.standard_normal(count, np.float32) / fan_in(shape) ** 0.5, dtype)
        data = round_to(np.round(random.normal(0, 2, count), 2), dtype)
        if self._kind is Kind.HINTED:
            hints = round_to(np.array(self._hints.floats, float), dtype)
            ends = round_to(np.array([[np.inf], [-np.inf]]), dtype)
            # The nearest floats are within the tolerance, so a clamp shows only farther off.
            farther = round_to(np.outer([1.5, 0.5], self._hints.floats), dtype)
            near = np.vstack([hints, np.nextafter(hints, ends), farther])
            return self._hinted(data, near.T.ravel())
        if self._kind is Kind.EXTREME:
            limits = float_limits(dtype)
            sizes = (0, math.inf, limits.max, limits.tiny, limits.smallest_subnormal, math.nan)
            edges = [sign * float(size) for size in sizes for sign in (1.0, -1.0)]
            return self._sprinkled(data, round_to(np.array(edges), dtype))
        plain = round_to(np.array([0.0, 1.0, -1.0, -2.5]), dtype)
        return self._sprinkled(data, plain) if count > 1 else data
