"""Reads and writes of vectors. A lane that is masked off or out of bounds touches no memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pyopt.dialects.affine.ops.memory import AffineVectorLoadOp, AffineVectorStoreOp
from pyopt.dialects.vector.ops import memory
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.interp.errors import BadIndexError, UnsupportedError, require_shape
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.numbers import Data
from pyopt.interp.ops.indexing import checked_index, evaluate_map
from pyopt.interp.ops.vector_masks import Masking, maskable, selected
from pyopt.interp.ops.vectors import result_shape
from pyopt.interp.values import Array, Cells, MemRef, row_major
from pyopt.ir import Value


class _Access(NamedTuple):
    """`places` holds, for each dimension of `base`, the index of each lane that is `active`."""

    base: Held
    places: tuple[Data, ...]
    active: Data

    def read(self, otherwise: Array) -> Array:
        cells = Cells.copy_of(otherwise)
        cells.write((self.active,), self.base.read(self.places))
        return cells.read()

    def write(self, machine: Machine, value: Array) -> Array | None:
        """The new tensor, if the base is one."""
        is_tensor = isinstance(self.base, Array)
        cells = Cells.copy_of(self.base) if is_tensor else self.base
        machine.spend(cells.data.size if is_tensor else value.data.size)
        if self.active.any():
            lanes = value.read((self.active,))
            cells.write(self.places, lanes if self.places else lanes.read((-1, ...)))
        return cells.read() if is_tensor else None


def _set_lanes(mask: Array | None) -> Data:
    return np.True_ if mask is None else mask.defined("a mask") != 0


def _picked(indices: Sequence[Array], active: Data) -> list[Array]:
    return [index.broadcast(active.shape).read((active,)) for index in indices]


def _shifted(index: Array, steps: Data) -> Array:
    return Array(index.data + steps, index.poison)


def _outer_shape(base: Held, shape: tuple[int, ...]) -> tuple[int, ...]:
    """The part of a vector's shape that is not inside an element of the base."""
    lanes = getattr(base, "lanes", ())
    outer = shape[: len(shape) - len(lanes)]
    if outer + lanes != shape:
        raise UnsupportedError("cannot be run on elements of another type than the vector's")
    return outer


def _transfer(
    machine: Machine, op: TransferReadOp | TransferWriteOp, vector: Value, masking: Masking
) -> tuple[_Access, Array | None]:
    """Also gives the mask around the op, with the axes of the vector."""
    if op.base.type.scalar.scalar is not vector.type.scalar:
        raise UnsupportedError("cannot be run on elements of another type than the vector's")
    base, indices = machine.values[op.base], machine.all(op.indices)
    shape = _outer_shape(base, machine.shape_of(vector.type))
    dims = [expr.dim for expr in op.permutation_map.results]
    moving = [dim for dim in dims if dim is not None]

    def spread(mask: Array) -> Array:
        """A mask follows the order of the base's dimensions."""
        turned = mask.transposed([sorted(moving).index(dim) for dim in moving] or [0])
        return turned.reshaped([1 if d is None else n for d, n in zip(dims, shape, strict=True)])

    own = spread(machine.array(op.mask)) if op.mask else None
    outer = masking.mask and spread(masking.mask)
    active = np.ones(shape, bool) & _set_lanes(own) & _set_lanes(outer)
    for dim, steps, is_inside in zip(dims, np.ix_(*map(range, shape)), op.in_bounds, strict=True):
        if dim is not None:
            indices[dim] = _shifted(indices[dim], steps)
            # Only the upper bound is checked, so an index that is negative, or wraps, traps.
            active &= is_inside or machine.integer(op.indices[dim]) + steps < base.shape[dim]
    return _Access(base, checked_index(base.shape, _picked(indices, active)), active), outer


@maskable("vector.transfer_read")
def _transfer_read(machine: Machine, op: TransferReadOp, masking: Masking) -> Array:
    shape = result_shape(machine, op)
    access, mask = _transfer(machine, op, op.vector, masking)
    vector = access.read(machine.array(op.padding).broadcast(shape))
    return selected(mask, vector, masking.passthru) if masking.passthru else vector


@maskable("vector.transfer_write")
def _transfer_write(machine: Machine, op: TransferWriteOp, masking: Masking) -> Array | None:
    access, _ = _transfer(machine, op, op.value_to_store, masking)
    return access.write(machine, machine.array(op.value_to_store))


def _by_address(base: Held, indices: Sequence[Array], active: Data, may_leave_row: bool) -> _Access:
    """With `may_leave_row`, an index past its dimension reaches whatever lies there in memory."""
    picked = _picked(indices, active)
    try:
        return _Access(base, checked_index(base.shape, picked), active)
    except BadIndexError:
        is_memref = isinstance(base, MemRef)
        strides = base.strides if is_memref else row_major(base.shape)
        parts = [index.defined("an index") * s for index, s in zip(picked, strides, strict=True)]
        addresses = np.sum(parts, axis=0) + (base.offset if is_memref else 0)
        flat = base.view(0, [base.capacity], [1]) if is_memref else base.reshaped([-1])
        if not may_leave_row or addresses.min() < 0 or addresses.max() >= flat.shape[0]:
            raise
        return _Access(flat, (addresses,), active)


def _consecutive(machine: Machine, op: Any, shape: tuple[int, ...]) -> _Access:
    if isinstance(op, AffineVectorLoadOp | AffineVectorStoreOp):
        base, indices = (
            machine.memref(op.memref),
            evaluate_map(machine, op.map, machine.all(op.indices)),
        )
    else:
        base, indices = machine.memref(op.base), machine.all(op.indices)
    shape = _outer_shape(base, shape)
    mask = getattr(op, "mask", None)
    if mask:
        require_shape(machine.array(mask).shape, shape)
    active = np.ones(shape, bool) & _set_lanes(mask and machine.array(mask))
    steps = [*np.ix_(*map(range, shape))]
    if isinstance(op, memory.ExpandLoadOp | memory.CompressStoreOp):
        steps[-1] = np.cumsum(active, axis=-1) - 1
    if len(steps) > len(indices):
        raise UnsupportedError("cannot be run on a memref of lower rank than the vector")
    for dim, step in enumerate(steps, len(indices) - len(steps)):
        indices[dim] = _shifted(indices[dim], step)
    # What lies past a row is up to the target, so a noisy run does not rely on it.
    return _by_address(base, indices, active, may_leave_row=machine.noise is None)


@meaning("vector.load", "affine.vector_load", "vector.maskedload", "vector.expandload")
def _load(machine: Machine, op: Any) -> Array:
    shape = result_shape(machine, op)
    access = _consecutive(machine, op, shape)
    if isinstance(op, memory.LoadUnderMaskOp):
        return access.read(machine.array(op.pass_thru))
    return access.read(Array.undefined(shape, access.base.data.dtype))


@meaning("vector.store", "affine.vector_store", "vector.maskedstore", "vector.compressstore")
def _store(machine: Machine, op: Any) -> None:
    value = machine.array(op.value if isinstance(op, AffineVectorStoreOp) else op.value_to_store)
    _consecutive(machine, op, value.shape).write(machine, value)


def _indexed(machine: Machine, op: memory.GatherOp | memory.ScatterOp, masking: Masking) -> _Access:
    """The indices add to the last offset. Vectorized code counts on them to run across rows."""
    base, steps = machine.values[op.base], machine.array(op.indices)
    active = _set_lanes(machine.array(op.mask)) & _set_lanes(masking.mask)
    if not op.offsets:
        return _Access(base, (), active)
    *outer, last = machine.all(op.offsets)
    moved = Array(last.data + steps.data.astype(np.int64), steps.mask | last.mask)
    return _by_address(base, [*outer, moved], active, may_leave_row=True)


@maskable("vector.gather")
def _gather(machine: Machine, op: memory.GatherOp, masking: Masking) -> Array:
    gathered = _indexed(machine, op, masking).read(machine.array(op.pass_thru))
    return selected(masking.mask, gathered, masking.passthru or Array(gathered.data, True))


@meaning("vector.scatter")
def _scatter(machine: Machine, op: memory.ScatterOp) -> Array | None:
    written = _indexed(machine, op, Masking()).write(machine, machine.array(op.value_to_store))
    return written and written.reshaped(machine.values[op.base].shape)


@meaning("vector.type_cast")
def _type_cast(machine: Machine, op: memory.TypeCastOp) -> MemRef:
    source = machine.memref(op.memref)
    return source.regrouped(len(source.data.shape) - op.result.type.rank)
