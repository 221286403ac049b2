"""What an SSA value holds while a program runs."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from types import EllipsisType
from typing import Any, Literal

import numpy as np

from pyopt.interp.errors import TrapError, UnsupportedError, spell_shape
from pyopt.interp.numbers import Data, DType

Index = tuple[Data, ...] | slice | EllipsisType
"""What NumPy takes between brackets."""

Mask = Any
"""Booleans that broadcast to the shape of some data, or None for all false."""


def any_of(*masks: Mask) -> Mask:
    union = None
    for mask in masks:
        if mask is not None:
            union = mask if union is None else union | mask
    return union


class Array:
    """An immutable scalar, vector or tensor. `poison` marks the elements that have no value."""

    __slots__ = ("data", "poison")

    def __init__(self, data: Data, poison: Mask = None) -> None:
        self.data: Data = np.asarray(data, object if type(data) is int else None)
        self.poison: Mask = None
        if poison is not None and np.count_nonzero(poison):
            fits = isinstance(poison, np.ndarray) and poison.shape == self.data.shape
            self.poison = poison if fits else np.broadcast_to(poison, self.data.shape)

    @classmethod
    def undefined(cls, shape: Sequence[int], dtype: DType) -> Array:
        return cls(np.broadcast_to(np.zeros((), dtype), shape), True)

    @property
    def shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] = self.data.shape
        return shape

    @property
    def mask(self) -> Data:
        """`poison` as an array, even if there is none."""
        return np.zeros(self.shape, bool) if self.poison is None else self.poison

    def moved(self, move: Callable[[Data], Data]) -> Array:
        """Rearrange the elements, and their poison with them."""
        return Array(move(self.data), None if self.poison is None else move(self.poison))

    def read(self, index: Index = ...) -> Array:
        return self.moved(lambda data: data[index])

    def reshaped(self, shape: Sequence[int]) -> Array:
        return self.moved(lambda data: data.reshape(shape))

    def transposed(self, order: Sequence[int]) -> Array:
        return self.moved(lambda data: data.transpose(order))

    def broadcast(self, shape: Sequence[int]) -> Array:
        return (
            self if self.shape == shape else Array(np.broadcast_to(self.data, shape), self.poison)
        )

    def defined(self, role: str) -> Data:
        """The data, for a use that poison makes undefined."""
        if self.poison is not None:
            raise TrapError(f"uses a poison or uninitialized value as {role}")
        return self.data


def index_value(number: int) -> Array:
    return Array(np.int64(number))


def joined(parts: Sequence[Array], join: Callable[[list[Data]], Data]) -> Array:
    has_poison = any(part.poison is not None for part in parts)
    poison = join([part.mask for part in parts]) if has_poison else None
    return Array(join([part.data for part in parts]), poison)


class Cells:
    """Elements that can be overwritten. A nonzero `mask` marks those that have no value."""

    def __init__(self, data: Data, mask: Data) -> None:
        self.data = data
        self.mask = mask

    @staticmethod
    def copy_of(array: Array) -> Cells:
        return Cells(array.data.copy(), array.mask.astype(np.int8))

    @property
    def shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] = self.data.shape
        return shape

    def read(self, index: Index = ...) -> Array:
        return Array(np.array(self.data[index], self.data.dtype), self.mask[index] != 0)

    def write(self, index: Index, value: Array) -> None:
        self.data[index] = value.data[()]
        self.mask[index] = 0 if value.poison is None else -value.poison.astype(np.int8)


class Allocation:
    """The memory behind one or more memrefs."""

    def __init__(self) -> None:
        self.is_freed = False
        self.is_constant = False
        self.kind: Literal["heap", "stack", "global"] = "heap"


class MemRef(Cells):
    """A strided view of `memory`, a flat run of cells.

    A cell's mask is as wide as its data, so that `memref.view` can reinterpret both.
    `is_part` marks a view into another memref, which must not be freed in its place.
    `lanes` is the shape of an element that is a vector; `data` has those axes too, and `shape` not.
    """

    def __init__(
        self,
        allocation: Allocation,
        memory: Cells,
        offset: int,
        sizes: Sequence[int],
        strides: Sequence[int],
        is_part: bool = False,
        lanes: tuple[int, ...] = (),
    ) -> None:
        self.allocation, self.memory, self.is_part = allocation, memory, is_part
        self.offset, self.strides, self.lanes = offset, tuple(strides), lanes
        if lanes:
            count = math.prod(lanes)
            offset, sizes = offset * count, (*sizes, *lanes)
            strides = [*[stride * count for stride in strides], *row_major(lanes)]
        low, high = _reach(offset, sizes, strides)
        if min(sizes, default=0) < 0 or (all(sizes) and (low < 0 or high >= memory.data.size)):
            raise TrapError(f"makes a view of {spell_shape(sizes)} that is out of bounds")

        def view(flat: Data) -> Data:
            if not all(sizes):
                return np.empty(sizes, flat.dtype)
            steps = [
                stride * flat.itemsize * (size > 1)
                for size, stride in zip(sizes, strides, strict=True)
            ]
            return np.ndarray(sizes, flat.dtype, flat.view(np.uint8), offset * flat.itemsize, steps)

        super().__init__(view(memory.data), view(memory.mask))

    @property
    def shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] = self.data.shape[: len(self.strides)]
        return shape

    @property
    def capacity(self) -> int:
        """How many elements the memory has room for."""
        return int(self.memory.data.size) // math.prod(self.lanes)

    @classmethod
    def allocate(
        cls,
        dtype: DType,
        sizes: Sequence[int],
        strides: Sequence[int],
        offset: int = 0,
        lanes: tuple[int, ...] = (),
    ) -> MemRef:
        if dtype.hasobject:
            raise UnsupportedError("needs a memref of integers wider than 64 bits")
        count = max(_reach(offset, sizes, strides)[1] + 1, 1) * math.prod(lanes)
        memory = Cells(np.zeros(count, dtype), np.full(count, -1, f"i{min(dtype.itemsize, 8)}"))
        return cls(Allocation(), memory, offset, sizes, strides, lanes=lanes)

    def view(
        self, offset: int, sizes: Sequence[int], strides: Sequence[int], is_part: bool | None = None
    ) -> MemRef:
        is_part = self.is_part if is_part is None else is_part
        return MemRef(self.allocation, self.memory, offset, sizes, strides, is_part, self.lanes)

    def regrouped(self, lane_rank: int) -> MemRef:
        """The same packed memory, with its last `lane_rank` axes inside each element."""
        shape, rank = self.data.shape, self.data.ndim - lane_rank
        start = self.offset * math.prod(self.lanes)
        memory = Cells(self.memory.data[start:], self.memory.mask[start:])
        sizes, lanes = shape[:rank], shape[rank:]
        return MemRef(self.allocation, memory, 0, sizes, row_major(sizes), self.is_part, lanes)

    def require_live(self) -> None:
        if self.allocation.is_freed:
            raise TrapError("uses memory that was freed")

    def read(self, index: Index = ...) -> Array:
        self.require_live()
        return super().read(index)

    def write(self, index: Index, value: Array) -> None:
        self.require_live()
        if self.allocation.is_constant:
            raise TrapError("writes to constant memory")
        super().write(index, value)


def _reach(offset: int, sizes: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    spans = [(size - 1) * stride for size, stride in zip(sizes, strides, strict=True) if size]
    return offset + sum(min(span, 0) for span in spans), offset + sum(max(s, 0) for s in spans)


def row_major(sizes: Sequence[int]) -> list[int]:
    return [math.prod(sizes[dim + 1 :]) for dim in range(len(sizes))]
