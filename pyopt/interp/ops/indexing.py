"""Evaluates affine maps, and checks indices and slices against their bounds."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Final

import numpy as np

from pyopt.interfaces.slices import SliceLike
from pyopt.interp.errors import BadIndexError, TrapError
from pyopt.interp.machine import Machine
from pyopt.interp.numbers import Data
from pyopt.interp.values import Array, Mask, any_of
from pyopt.ir import AffineExpr, AffineMap

_OPERATORS: Final[dict[str, Callable[[Data, Data], Data]]] = {
    "+": operator.add,
    "*": operator.mul,
    "floordiv": operator.floordiv,
    "ceildiv": lambda lhs, rhs: lhs // rhs + (lhs % rhs != 0),
    "mod": operator.mod,
}
# Affine expressions are rearranged as if they never overflowed, so a noisy run distrusts these.
_NEAR_OVERFLOW: Final = 1 << 40


def near_overflow(machine: Machine, data: Data) -> Mask:
    return (data > _NEAR_OVERFLOW) | (data < -_NEAR_OVERFLOW) if machine.noise else None


def evaluate_map(machine: Machine, map_: AffineMap, inputs: Sequence[Array]) -> list[Array]:
    """Each input may be an array of indices. A negative divisor gives poison."""

    def evaluate(expr: AffineExpr) -> tuple[Data, Mask]:
        if expr.kind == "constant":
            return np.int64(expr.value), None
        if expr.is_leaf:
            leaf = inputs[expr.value + map_.num_dims * (expr.kind == "symbol")]
            return leaf.data, any_of(leaf.poison, near_overflow(machine, leaf.data))
        (lhs, left_poison), (rhs, right_poison) = evaluate(expr.lhs), evaluate(expr.rhs)
        data = _OPERATORS[expr.kind](lhs, rhs)
        undefined = None if expr.kind in ("+", "*") else rhs < 0
        if undefined is not None and np.any(Array(rhs, right_poison).defined("a divisor") == 0):
            raise TrapError("causes a division by zero")
        return data, any_of(left_poison, right_poison, undefined, near_overflow(machine, data))

    return [Array(*evaluate(expr)) for expr in map_.results]


def checked_index(shape: Sequence[int], indices: Sequence[Array]) -> tuple[Data, ...]:
    for dim, (size, index) in enumerate(zip(shape, indices, strict=True)):
        data = index.defined("an index")
        outside = (data < 0) | (data >= size)
        if outside.any():
            first = int(data[outside].flat[0])
            raise BadIndexError(
                f"is out of bounds: index {first} in dimension {dim} of size {size}",
                [(size, int(data.max()) + 1), (first, size - 1), (first, 1), (first, 0)],
            )
    return tuple(index.data[()] for index in indices)


def checked_window(machine: Machine, op: SliceLike, shape: Sequence[int]) -> list[range]:
    """The indices that a slice takes in each dimension. A stride of zero is allowed for one."""
    ranges = []
    window = zip(shape, *map(machine.integers, op.window), strict=True)
    for dim, (extent, offset, size, stride) in enumerate(window):
        last = offset + (size - 1) * stride
        is_inside = 0 <= offset < extent and 0 <= last < extent
        if size < 0 or (size and not is_inside) or (size > 1 and not stride):
            fitting = (extent - 1 - offset) // max(stride, 1) + 1
            raise TrapError(
                f"is out of bounds: offset {offset}, size {size} and stride {stride} "
                f"in dimension {dim} of size {extent}",
                [(extent, last + 2), (stride, 1), (offset, 1), (size, fitting), (offset, 0)],
            )
        step = stride if size > 1 else 1
        ranges.append(range(offset, offset + size * step, step) if size else range(0))
    return ranges


def as_slices(ranges: Sequence[range]) -> tuple[slice, ...]:
    return tuple(slice(r.start, r.stop if r.stop >= 0 else None, r.step) for r in ranges)
