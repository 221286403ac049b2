"""The linalg ops that have no body: pack, unpack and softmax."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.interp.errors import TrapError, require_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import round_to, widened
from pyopt.interp.values import Array, Cells, MemRef


class _Tiling:
    """How a plain shape is cut into tiles."""

    def __init__(self, machine: Machine, op: PackOp | UnPackOp, shape: Sequence[int]) -> None:
        tiles = dict(zip(op.inner_dims_pos, machine.integers(op.mixed_tiles), strict=True))
        if min(tiles.values(), default=1) <= 0:
            raise TrapError("has a tile size that is not positive")
        self.split: list[int] = []  # Each tiled dimension as its tiles, then the size of one.
        self.padded: list[int] = []
        outer = []
        for dim, size in enumerate(shape):
            count = -(-size // tiles.get(dim, 1))
            outer.append(len(self.split))
            self.split += [count, tiles[dim]] if dim in tiles else [count]
            self.padded.append(count * tiles.get(dim, 1))
        self.order = [outer[dim] for dim in op.outer_dims_perm or range(len(shape))]
        self.order += [outer[dim] + 1 for dim in tiles]
        self.packed = [self.split[axis] for axis in self.order]
        self.inside = tuple(slice(size) for size in shape)
        machine.reserve(self.padded)


@meaning("linalg.pack")
def _pack(machine: Machine, op: PackOp) -> Array:
    source = machine.array(op.source)
    tiling = _Tiling(machine, op, source.shape)
    if tiling.padded != list(source.shape):
        if op.padding_value is None:
            repairs = [(a, b) for a, b in zip(source.shape, tiling.padded, strict=True) if a != b]
            raise TrapError("has a partial tile, and no padding value", repairs)
        cells = Cells.copy_of(machine.array(op.padding_value).broadcast(tiling.padded))
        cells.write(tiling.inside, source)
        source = cells.read()
    require_shape(machine.array(op.dest).shape, tiling.packed)
    return source.reshaped(tiling.split).moved(lambda data: data.transpose(tiling.order))


@meaning("linalg.unpack")
def _unpack(machine: Machine, op: UnPackOp) -> Array:
    source, tiling = machine.array(op.source), _Tiling(machine, op, machine.array(op.dest).shape)
    require_shape(source.shape, tiling.packed)
    split = source.moved(lambda data: data.transpose(np.argsort(tiling.order)))
    return split.reshaped(tiling.padded).read(tiling.inside)


@meaning("linalg.softmax")
def _softmax(machine: Machine, op: SoftmaxOp) -> Array:
    source, output, axis = machine.contents(op.input), machine.values[op.output], op.dimension
    require_shape(source.shape, output.shape)
    machine.spend(4 * source.data.size)
    data = widened(source.data)
    powers = np.exp(data - data.max(axis, keepdims=True, initial=-np.inf))
    shares = round_to(powers / powers.sum(axis, keepdims=True), output.data.dtype)
    result = Array(shares, source.mask.any(axis, keepdims=True))
    if machine.noise:
        result = machine.noise.disturb_sum(result, finite_size(shares), source.shape[axis])
    if isinstance(output, MemRef):
        output.write(..., result)
    return result
