"""Which inputs to try on a function, and in what order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from pyopt.equivalence.elements import Kind
from pyopt.equivalence.hints import Hints
from pyopt.interp.ops.memrefs import PACKED, Spacing
from pyopt.ir import BaseMemRefType, ShapedType, Type

_SMALL: Final = (3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67)
_LARGE: Final = (19, 37, 23, 67, 29, 41, 17, 43, 31, 47)
_TINY: Final = (1, 2, 1, 0, 3, 4)
_SPACINGS: Final = (
    PACKED,
    Spacing(step=2, gap=3),
    Spacing(gap=1, is_column_major=True),
    Spacing(step=-1, gap=2),
)
_OVERLAPS: Final = (0, 1, -1)
_NEAR_A_FLOAT: Final = 5  # The numbers that are tried for each float among the hints.

# How many further trials there may be for each one that was asked for.
_SCALAR_TRIALS: Final = 2
_HINT_TRIALS: Final = 4
_SIZE_TRIALS: Final = 2


class Trial(NamedTuple):
    """A recipe for inputs. Dynamic sizes are drawn from `sizes`, but one of them is `size`.

    Memrefs with an `overlap` share their memory, each that many elements after the one before.
    """

    number: int
    kind: Kind
    sizes: Sequence[int] = _SMALL
    indices_are_sizes: bool = False
    size: int | None = None
    focus: int = 0
    overlap: int | None = None

    @property
    def spacing(self) -> Spacing:
        return _SPACINGS[self.number % len(_SPACINGS)]

    @property
    def varies_globals(self) -> bool:
        return self.number % 3 != 0


_STANDARD: Final = (
    Trial(0, Kind.ORDINARY, indices_are_sizes=True),
    Trial(1, Kind.EXTREME),
    Trial(2, Kind.ORDINARY, _LARGE, indices_are_sizes=True),
    Trial(3, Kind.EXTREME, _TINY, indices_are_sizes=True),
    Trial(4, Kind.WHOLE),
    Trial(5, Kind.EXTREME, _TINY),
    Trial(6, Kind.ZERO),
)


def standard_trial(number: int) -> Trial:
    return _STANDARD[number % len(_STANDARD)]._replace(number=number)


def overlapping_trials(takes: Sequence[Type]) -> list[Trial]:
    if sum(isinstance(type_, BaseMemRefType) for type_ in takes) < 2:
        return []
    return [standard_trial(0)._replace(overlap=overlap) for overlap in _OVERLAPS]


def further_trials(takes: Sequence[Type], hints: Hints, count: int) -> Iterator[Trial]:
    """What a cheap function gets after `count` standard trials, the likeliest to fail first."""
    shaped = [type_ for type_ in takes if isinstance(type_, ShapedType)]
    has_sizes = not all(type_.has_static_shape for type_ in shaped)
    # One trial tries only one value of each scalar, so a function of scalars gets more.
    scalars = len(takes) - len(shaped)
    values = max(len(hints.integers), _NEAR_A_FLOAT * len(hints.floats)) * min(scalars, 2)
    groups = [
        [
            Trial(0, Kind.HINTED, focus=at)
            for at in range(min(values, _HINT_TRIALS * count) if scalars else 2)
        ],
        [
            Trial(0, Kind.ORDINARY, indices_are_sizes=True, size=size)
            for size in hints.sizes[: _SIZE_TRIALS * count * has_sizes]
        ],
        [standard_trial(at) for at in range(_SCALAR_TRIALS * count * (not shaped))],
    ]
    mixed = (trial for row in zip_longest(*groups) for trial in row if trial)
    return (trial._replace(number=number) for number, trial in enumerate(mixed, count))
