"""The tensor dialect, and the ops that move between tensors and buffers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from pyopt.dialects.tensor.ops.basic import (
    EmptyOp,
    FromElementsOp,
    GatherOp,
    InsertOp,
    ScatterOp,
    SplatOp,
)
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp, ReshapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike, InsertSliceOp
from pyopt.interfaces.reassociation import ExpandLike
from pyopt.interp.errors import TrapError, either_way, require_shape, spell_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.numbers import Data, dtype_of
from pyopt.interp.ops.indexing import as_slices, checked_index, checked_window
from pyopt.interp.ops.lanes import box_indices, boxes, is_lanewise, spend_on
from pyopt.interp.values import Array, Cells, Index, index_value, joined
from pyopt.ir import Operation, Region, Value

if TYPE_CHECKING:
    from pyopt.dialects.bufferization.ops import AllocTensorOp
    from pyopt.dialects.iree_encoding.ops import UnsetEncodingOp
    from pyopt.dialects.memref.ops.views import ReshapeOp as MemRefReshapeOp

_ENCODED_TILE_SIZE = 4


def new_shape(machine: Machine, op: Operation, dynamic: Iterable[Value]) -> list[int]:
    """The shape of the op's result, whose dynamic sizes are given."""
    sizes = iter(machine.integers(dynamic))
    shape = [size if size >= 0 else next(sizes) for size in op.results[0].type.shape]
    machine.reserve(shape)
    return shape


@meaning(
    "tensor.cast",
    "iree_encoding.set_encoding",
    "iree_linalg_ext.set_encoding",
    "iree_linalg_ext.unset_encoding",
    "bufferization.to_tensor",
)
def _same_elements(machine: Machine, op: Operation) -> Array:
    return machine.contents(op.operands[0])


@meaning("iree_encoding.unset_encoding")
def _unset_encoding(machine: Machine, op: UnsetEncodingOp) -> Array:
    source = machine.array(op.source)
    require_shape(source.shape, new_shape(machine, op, op.result_dims))
    return source


@meaning("iree_linalg_ext.upper_bound_tile_size")
def _tile_sizes(machine: Machine, op: Operation) -> list[Array]:
    return [index_value(_ENCODED_TILE_SIZE) for _ in op.results]


@meaning("tensor.dim", "memref.dim")
def _dim(machine: Machine, op: Operation) -> Array:
    shape, dim = machine.values[op.operands[0]].shape, machine.integer(op.operands[1])
    if not 0 <= dim < len(shape):
        raise TrapError(f"is out of bounds: dimension {dim} of rank {len(shape)}", [(dim, 0)])
    return index_value(shape[dim])


@meaning("tensor.rank", "memref.rank")
def _rank(machine: Machine, op: Operation) -> Array:
    return index_value(len(machine.values[op.operands[0]].shape))


@meaning("tensor.empty", "bufferization.alloc_tensor")
def _empty(machine: Machine, op: EmptyOp | AllocTensorOp) -> Array:
    if (copy := getattr(op, "copy", None)) is not None:
        return machine.array(copy)
    return Array.undefined(new_shape(machine, op, op.dynamic_sizes), dtype_of(op.result.type))


@meaning("tensor.splat")
def _splat(machine: Machine, op: SplatOp) -> Array:
    dtype_of(op.aggregate.type)
    return machine.array(op.input).broadcast(new_shape(machine, op, op.dynamic_sizes))


@meaning("tensor.from_elements")
def _from_elements(machine: Machine, op: FromElementsOp) -> Array:
    type_ = op.result.type
    nothing = Array(np.empty(0, dtype_of(type_)))
    elements = [element.reshaped([1]) for element in machine.all(op.operands)]
    return joined([nothing, *elements], np.concatenate).reshaped(type_.shape)


@meaning("tensor.extract", lanewise=True)
def _extract(machine: Machine, op: Operation) -> Array:
    source, *indices = machine.all(op.operands)
    element: Array = source.read(checked_index(source.shape, indices))
    return element


def _updated(machine: Machine, op: InsertOp | InsertSliceOp, index: Index, part: Array) -> Array:
    """`op.dest` with `part` written. A chain of insertions copies only at its start."""
    dest, maker = machine.array(op.dest), op.dest.op
    is_fresh = isinstance(maker, InsertOp | InsertSliceOp) and maker.parent is op.parent
    is_ours = is_fresh and op.dest.has_one_use
    machine.spend(part.data.size if is_ours else dest.data.size)
    data, poison = dest.data if is_ours else dest.data.copy(), None
    data[index] = part.data[()]
    if dest.poison is not None or part.poison is not None:
        poison = dest.mask.copy()
        poison[index] = part.mask[()]
    return Array(data, poison)


@meaning("tensor.insert")
def _insert(machine: Machine, op: InsertOp) -> Array:
    index = checked_index(machine.array(op.dest).shape, machine.all(op.indices))
    return _updated(machine, op, index, machine.array(op.scalar))


def _kept_sizes(op: ExtractSliceOp | InsertSliceLike, window: Sequence[range]) -> list[int]:
    dropped = op.dropped_dims
    return [len(run) for dim, run in enumerate(window) if dim not in dropped]


@meaning("tensor.extract_slice")
def _extract_slice(machine: Machine, op: ExtractSliceOp) -> Array:
    source = machine.array(op.source)
    window = checked_window(machine, op, source.shape)
    return source.read((*as_slices(window), ...)).reshaped(_kept_sizes(op, window))


def slice_update(
    machine: Machine, op: InsertSliceLike, shape: Sequence[int]
) -> tuple[Index, Array]:
    """Where an insertion writes in a tensor of this shape, and what."""
    source, window = machine.array(op.source), checked_window(machine, op, shape)
    require_shape(source.shape, _kept_sizes(op, window))
    return as_slices(window), source.reshaped([len(run) for run in window])


@meaning("tensor.insert_slice")
def _insert_slice(machine: Machine, op: InsertSliceOp) -> Array:
    return _updated(machine, op, *slice_update(machine, op, machine.array(op.dest).shape))


def collapsed_sizes(shape: Sequence[int], groups: Sequence[Sequence[int]]) -> list[int]:
    if not groups:
        require_shape(shape, [1] * len(shape))
    return [math.prod(shape[dim] for dim in group) for group in groups]


def expanded_sizes(machine: Machine, op: ExpandLike) -> list[int]:
    sizes = machine.integers(op.mixed_output_shape)
    machine.reserve(sizes)
    require_shape(machine.values[op.src].shape, collapsed_sizes(sizes, op.reassociation))
    return sizes


def reshaped_sizes(machine: Machine, op: ReshapeOp | MemRefReshapeOp) -> list[int]:
    sizes = [int(size) for size in machine.contents(op.shape).defined("a size")]
    machine.reserve(sizes)
    shape = machine.values[op.source].shape
    if math.prod(sizes) != math.prod(shape):
        raise TrapError(
            f"has mismatched sizes: it reshapes {spell_shape(shape)} to {spell_shape(sizes)}",
            either_way(math.prod(shape), math.prod(sizes)),
        )
    return sizes


@meaning("tensor.collapse_shape")
def _collapse(machine: Machine, op: CollapseShapeOp) -> Array:
    source = machine.array(op.src)
    return source.reshaped(collapsed_sizes(source.shape, op.reassociation))


@meaning("tensor.expand_shape")
def _expand(machine: Machine, op: ExpandShapeOp) -> Array:
    return machine.array(op.src).reshaped(expanded_sizes(machine, op))


@meaning("tensor.reshape")
def _reshape(machine: Machine, op: ReshapeOp) -> Array:
    return machine.array(op.source).reshaped(reshaped_sizes(machine, op))


@meaning("tensor.concat")
def _concat(machine: Machine, op: ConcatOp) -> Array:
    parts = machine.all(op.operands)
    for part in parts:
        require_shape(part.shape, [-1 if d == op.dim else n for d, n in enumerate(parts[0].shape)])
        machine.spend(part.data.size)
    return joined(parts, lambda arrays: np.concatenate(arrays, op.dim))


def _generate(machine: Machine, region: Region, cells: Cells, wanted: Data) -> None:
    """Fill the cells where `wanted` is true with what the region yields for their indices."""
    spend_on(machine, region.entry, cells.shape)
    if not cells.shape or not is_lanewise(region.entry):
        for point in np.argwhere(wanted):
            cells.write(tuple(point), machine.run_region(region, list(map(index_value, point)))[0])
        return
    for box in boxes(cells.shape, range(len(cells.shape))):
        places = tuple(at + run.start for at, run in zip(np.nonzero(wanted[box]), box, strict=True))
        if places[0].size:
            cells.write(places, machine.run_region(region, list(map(Array, places)))[0])


@meaning("tensor.generate")
def _generated(machine: Machine, op: GenerateOp) -> Array:
    shape = new_shape(machine, op, op.operands)
    cells = Cells.copy_of(Array.undefined(shape, dtype_of(op.result.type)))
    _generate(machine, op.regions[0], cells, np.ones(shape, bool))
    return cells.read()


@meaning("tensor.pad")
def _pad(machine: Machine, op: PadOp) -> Array:
    source = machine.array(op.source)
    low, high = machine.integers(op.mixed_low), machine.integers(op.mixed_high)
    if min((*low, *high), default=0) < 0:
        raise TrapError(f"has the negative padding {min(*low, *high)}")
    shape = [sum(parts) for parts in zip(low, source.shape, high, strict=True)]
    machine.reserve(shape)
    inside = tuple(slice(at, at + size) for at, size in zip(low, source.shape, strict=True))
    cells, is_padding = (
        Cells.copy_of(Array.undefined(shape, source.data.dtype)),
        np.ones(shape, bool),
    )
    cells.write(inside, source)
    is_padding[inside] = False
    _generate(machine, op.regions[0], cells, is_padding)
    return cells.read()


def _coordinates(
    machine: Machine, indices: Value, dims: Sequence[int], shape: Sequence[int]
) -> tuple[Data, ...]:
    """The index, shaped batch by slice, of the elements that a gather or scatter touches."""
    given = machine.array(indices)
    require_shape(given.shape[-1:], [len(dims)])
    whole = box_indices(tuple(slice(0, 1 if d in dims else n) for d, n in enumerate(shape)))
    for at, dim in enumerate(dims):
        whole[dim] = given.read((..., at, *[None] * len(shape)))
    return checked_index(shape, whole)


@meaning("tensor.gather")
def _gather(machine: Machine, op: GatherOp) -> Array:
    source = machine.array(op.source)
    gathered = source.read(_coordinates(machine, op.indices, op.gather_dims, source.shape))
    if len(gathered.shape) == op.result.type.rank:
        return gathered
    return gathered.moved(lambda x: x.squeeze(tuple(d - len(source.shape) for d in op.gather_dims)))


@meaning("tensor.scatter")
def _scatter(machine: Machine, op: ScatterOp) -> Array:
    machine.spend(machine.array(op.dest).data.size)
    cells, source = Cells.copy_of(machine.array(op.dest)), machine.array(op.source)
    places = _coordinates(machine, op.indices, op.scatter_dims, cells.shape)
    flat = np.ravel_multi_index(places, cells.shape)
    require_shape([source.data.size], [flat.size])
    if np.unique(flat).size != flat.size:
        raise TrapError("has coordinates that are not unique")
    cells.write(places, source.reshaped(flat.shape))
    return cells.read()
