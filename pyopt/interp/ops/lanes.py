"""Runs a scalar body at many points of a loop nest at once."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np

from pyopt.interp.machine import Machine, takes_lanes
from pyopt.interp.values import Array
from pyopt.ir import Block, ComplexType, FloatType, IntegralType

LANES: Final = 1 << 20
"""The most points that run at once, which bounds the memory of a body's values."""

Box = tuple[slice, ...]
"""A run of each loop."""


def is_lanewise(body: Block) -> bool:
    *ops, _ = body.ops
    values = [*body.arguments, *[result for op in ops for result in op.results]]
    return all(map(takes_lanes, ops)) and all(
        isinstance(value.type, IntegralType | FloatType | ComplexType) for value in values
    )


def boxes(extents: Sequence[int], together: Sequence[int]) -> Iterator[Box]:
    """Cover the nest in order. A box spans only the loops in `together`, the last most widely."""
    steps, room = [1] * len(extents), LANES
    for loop in reversed(together):
        steps[loop] = max(min(extents[loop], room), 1)
        room = room // steps[loop] if steps[loop] == extents[loop] else 1
    runs = [
        [slice(start, min(start + step, extent)) for start in range(0, extent, step)]
        for extent, step in zip(extents, steps, strict=True)
    ]
    return itertools.product(*runs)


def box_shape(box: Box) -> tuple[int, ...]:
    return tuple(run.stop - run.start for run in box)


def box_indices(box: Box) -> list[Array]:
    """For each loop, its indices along an axis of its own."""
    return [Array(axis) for axis in np.ix_(*[np.arange(run.start, run.stop) for run in box])]


def spend_on(machine: Machine, body: Block, extents: Sequence[int]) -> None:
    machine.spend(math.prod(extents) * len(body.ops))
