"""The memref dialect, and the bufferization ops that make or write a buffer."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from pyopt.dialects.bufferization.ops import DeallocOp
from pyopt.dialects.memref.ops.access import AtomicRMWOp, GenericAtomicRMWOp, LoadOp, StoreOp
from pyopt.dialects.memref.ops.allocation import AllocOp, GetGlobalOp, ReallocOp
from pyopt.dialects.memref.ops.metadata import CastOp
from pyopt.dialects.memref.ops.views import (
    CollapseShapeOp,
    ExpandShapeOp,
    ReinterpretCastOp,
    ReshapeOp,
    SubViewOp,
    TransposeOp,
    ViewOp,
)
from pyopt.interp.errors import TrapError, UnsupportedError, either_way, require_shape
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.numbers import Data, dtype_of, wrap
from pyopt.interp.ops.combining import combine_by_kind
from pyopt.interp.ops.constants import constant_value
from pyopt.interp.ops.indexing import checked_index, checked_window
from pyopt.interp.ops.tensors import collapsed_sizes, expanded_sizes, new_shape, reshaped_sizes
from pyopt.interp.values import Array, Cells, MemRef, index_value, row_major
from pyopt.ir import DYNAMIC, BaseMemRefType, MemRefType, Operation, Type, TypedAttr
from pyopt.ir.strides import strides_and_offset

_ADDRESS_STEP: Final = 1 << 32


def _layout(type_: Type, rank: int) -> tuple[Sequence[int], int]:
    """The strides and offset that a type states, each of which may be DYNAMIC."""
    if not isinstance(type_, MemRefType) or type_.layout is None:
        return [DYNAMIC] * rank, 0 if isinstance(type_, MemRefType) else DYNAMIC
    layout = strides_and_offset(type_)
    if layout is None:
        raise UnsupportedError(f"uses '{type_}', whose layout is not strided")
    return layout


class Spacing(NamedTuple):
    """How to choose the strides and the offset that a type leaves open.

    `step` is the least stride, and `gap` the unused cells before the memref and after each row.
    """

    step: int = 1
    gap: int = 0
    is_column_major: bool = False


PACKED: Final = Spacing()


def allocate(
    machine: Machine, type_: Type, shape: Sequence[int], spacing: Spacing = PACKED
) -> MemRef:
    """Uninitialized memory, with a layout that the type allows."""
    if isinstance(type_.scalar, BaseMemRefType):
        raise UnsupportedError(f"uses the type '{type_}', which cannot be run")
    stated, offset = _layout(type_, len(shape))
    if isinstance(type_, MemRefType) and type_.layout is None:
        spacing, stated = PACKED, row_major(shape)
    strides, span = list(stated), abs(spacing.step)
    order = 1 if spacing.is_column_major else -1
    sign = -1 if spacing.step < 0 and offset == DYNAMIC else 1
    for dim in sorted(range(len(shape)), key=lambda dim: (stated[dim] == DYNAMIC, order * dim)):
        strides[dim] = sign * span if stated[dim] == DYNAMIC else stated[dim]
        span = max(span, abs(strides[dim]) * shape[dim]) + spacing.gap
    backwards = sum((1 - n) * s for n, s in zip(shape, strides, strict=True) if s < 0 and n)
    offset = backwards + spacing.gap if offset == DYNAMIC else offset
    lanes = machine.shape_of(type_.scalar)
    machine.reserve([span + abs(offset), *lanes])
    return MemRef.allocate(dtype_of(type_.scalar), shape, strides, offset, lanes)


def buffer_of(machine: Machine, type_: Type, contents: Array) -> MemRef:
    buffer = allocate(machine, type_, contents.shape)
    buffer.write(..., contents)
    return buffer


def _on_heap(machine: Machine, op: Operation, buffer: MemRef) -> MemRef:
    machine.heap[buffer.allocation] = op
    return buffer


@meaning("memref.alloc")
def _alloc(machine: Machine, op: AllocOp) -> MemRef:
    shape = new_shape(machine, op, op.dynamic_sizes)
    return _on_heap(machine, op, allocate(machine, op.memref.type, shape))


@meaning("memref.alloca")
def _alloca(machine: Machine, op: AllocOp) -> MemRef:
    buffer = allocate(machine, op.memref.type, new_shape(machine, op, op.dynamic_sizes))
    buffer.allocation.kind = "stack"
    machine.stack.append(buffer.allocation)
    return buffer


@meaning("memref.alloca_scope")
def _alloca_scope(machine: Machine, op: Operation) -> list[Held]:
    return machine.run_frame(op.regions[0])


def _free(machine: Machine, buffer: MemRef) -> None:
    if buffer.allocation.kind != "heap":
        raise TrapError(f"frees {buffer.allocation.kind} memory")
    if buffer.allocation.is_freed:
        raise TrapError("is a double free: the memory was freed before")
    if buffer.is_part:
        raise TrapError("frees a view, and not the memref that was allocated")
    buffer.allocation.is_freed = True
    machine.heap.pop(buffer.allocation, None)


@meaning("memref.dealloc")
def _dealloc(machine: Machine, op: Operation) -> None:
    _free(machine, machine.memref(op.operands[0]))


@meaning("bufferization.dealloc")
def _dealloc_unless_retained(machine: Machine, op: DeallocOp) -> list[Held]:
    """Returns, for each retained memref, whether its memory was due to be freed."""
    due = {
        machine.memref(buffer).allocation: machine.memref(buffer)
        for buffer, condition in op.freed
        if machine.integer(condition, "a condition")
    }
    retained = [machine.memref(buffer).allocation for buffer in op.retained]
    for allocation, buffer in due.items():
        if allocation not in retained:
            _free(machine, buffer)
    return [Array(wrap(np.asarray(int(allocation in due)), 1)) for allocation in retained]


@meaning("memref.extract_aligned_pointer_as_index")
def _address(machine: Machine, op: Operation) -> Array:
    """Addresses are handed out as they are asked for, and never used twice."""
    allocation, addresses = machine.memref(op.operands[0]).allocation, machine.addresses
    return index_value(addresses.setdefault(allocation, (len(addresses) + 1) * _ADDRESS_STEP))


@meaning("memref.realloc")
def _realloc(machine: Machine, op: ReallocOp) -> MemRef:
    buffer = allocate(machine, op.result.type, new_shape(machine, op, op.operands[1:]))
    kept = machine.memref(op.source).read(slice(buffer.shape[0]))
    buffer.write(slice(kept.shape[0]), kept)
    _dealloc(machine, op)
    return _on_heap(machine, op, buffer)


@meaning("bufferization.to_buffer")
def _to_buffer(machine: Machine, op: Operation) -> MemRef:
    return buffer_of(machine, op.results[0].type, machine.contents(op.operands[0]))


@meaning("bufferization.clone")
def _clone(machine: Machine, op: Operation) -> MemRef:
    return _on_heap(machine, op, _to_buffer(machine, op))


def starting_contents(machine: Machine, definition: Any) -> Array:
    if given := machine.outside.contents_of(definition):
        return given
    if isinstance(definition.initial_value, TypedAttr):
        return constant_value(machine, definition.initial_value)
    return Array.undefined(definition.type.shape, dtype_of(definition.type))


def global_buffer(machine: Machine, definition: Any) -> MemRef:
    if definition.sym_name not in machine.globals:
        buffer = allocate(machine, definition.type, definition.type.shape)
        buffer.write(..., starting_contents(machine, definition))
        buffer.allocation.kind = "global"
        buffer.allocation.is_constant = definition.constant
        machine.globals[definition.sym_name] = buffer
    return machine.globals[definition.sym_name]


@meaning("memref.get_global")
def _get_global(machine: Machine, op: GetGlobalOp) -> MemRef:
    return global_buffer(machine, machine.symbol(op, op.symbol))


def _place(
    machine: Machine, op: LoadOp | StoreOp | AtomicRMWOp | GenericAtomicRMWOp
) -> tuple[MemRef, tuple[Data, ...]]:
    buffer = machine.memref(op.memref)
    return buffer, checked_index(buffer.shape, machine.all(op.indices))


@meaning("memref.load")
def _load(machine: Machine, op: LoadOp) -> Array:
    buffer, index = _place(machine, op)
    return buffer.read(index)


@meaning("memref.store")
def _store(machine: Machine, op: StoreOp) -> None:
    buffer, index = _place(machine, op)
    buffer.write(index, machine.array(op.value))


@meaning("memref.atomic_rmw", "memref.generic_atomic_rmw")
def _atomic_update(machine: Machine, op: AtomicRMWOp | GenericAtomicRMWOp) -> Array:
    buffer, index = _place(machine, op)
    old = buffer.read(index)
    if isinstance(op, GenericAtomicRMWOp):
        buffer.write(index, machine.run_region(op.regions[0], [old])[0])
    else:
        buffer.write(index, combine_by_kind(op.kind, op.value.type, old, machine.array(op.value)))
    return old


@meaning("memref.copy", "bufferization.materialize_in_destination")
def _copy(machine: Machine, op: Operation) -> Array:
    contents, target = machine.contents(op.operands[0]), machine.values[op.operands[1]]
    require_shape(contents.shape, target.data.shape)
    machine.spend(contents.data.size)
    if isinstance(target, MemRef):
        target.write(..., contents)
    return contents


@meaning("memref.prefetch", "affine.prefetch", "bufferization.dealloc_tensor")
def _hint(machine: Machine, op: Operation) -> None:
    """These change no value."""


@meaning("memref.memory_space_cast", "memref.assume_alignment", "memref.distinct_objects")
def _same_buffers(machine: Machine, op: Operation) -> list[Held]:
    buffers = machine.all(op.operands)
    if any(np.shares_memory(a.data, b.data) for a, b in itertools.combinations(buffers, 2)):
        raise TrapError("has operands that overlap")
    return buffers


@meaning("memref.cast")
def _cast(machine: Machine, op: CastOp) -> MemRef:
    buffer, type_ = machine.memref(op.source), op.dest.type
    if isinstance(type_, MemRefType) and all(buffer.shape):
        require_shape(buffer.shape, type_.shape)
        strides, offset = _layout(type_, type_.rank)
        strides = row_major(buffer.shape) if type_.layout is None else strides
        pairs = zip(
            (2, *buffer.shape), (buffer.offset, *buffer.strides), (offset, *strides), strict=True
        )
        for size, actual, stated in pairs:
            if size > 1 and stated not in (DYNAMIC, actual):
                message = f"has a stride or offset of {actual} where {stated} is needed"
                raise TrapError(message, either_way(actual, stated))
    return buffer


@meaning("memref.subview")
def _subview(machine: Machine, op: SubViewOp) -> MemRef:
    source, dropped = machine.memref(op.source), op.dropped_dims
    sizes = [len(run) for run in checked_window(machine, op, source.shape)]
    starts, steps = machine.integers(op.mixed_offsets), machine.integers(op.mixed_strides)
    offset = source.offset + sum(a * b for a, b in zip(starts, source.strides, strict=True))
    kept = [dim for dim in range(len(sizes)) if dim not in dropped]
    return source.view(
        offset, [sizes[d] for d in kept], [steps[d] * source.strides[d] for d in kept], is_part=True
    )


@meaning("memref.reinterpret_cast")
def _reinterpret(machine: Machine, op: ReinterpretCastOp) -> MemRef:
    (offset,), sizes, strides = map(machine.integers, op.window)
    machine.reserve(sizes)
    return machine.memref(op.source).view(offset, sizes, strides)


@meaning("memref.transpose")
def _transpose(machine: Machine, op: TransposeOp) -> MemRef:
    source, order = machine.memref(op.source), op.permutation.dims
    sizes, strides = [source.shape[d] for d in order], [source.strides[d] for d in order]
    return source.view(source.offset, sizes, strides)


@meaning("memref.reshape")
def _reshape(machine: Machine, op: ReshapeOp) -> MemRef:
    source, sizes = machine.memref(op.source), reshaped_sizes(machine, op)
    return source.view(source.offset, sizes, row_major(sizes))


@meaning("memref.expand_shape")
def _expand(machine: Machine, op: ExpandShapeOp) -> MemRef:
    source, sizes = machine.memref(op.src), expanded_sizes(machine, op)
    strides = [
        outer * inner
        for outer, group in zip(source.strides, op.reassociation, strict=True)
        for inner in row_major([sizes[dim] for dim in group])
    ]
    return source.view(source.offset, sizes, strides or [1] * len(sizes))


@meaning("memref.collapse_shape")
def _collapse(machine: Machine, op: CollapseShapeOp) -> MemRef:
    source, strides = machine.memref(op.src), []
    for group in op.reassociation:
        dims = [dim for dim in group if source.shape[dim] != 1] or [group[-1]]
        packed = [source.strides[dims[-1]] * n for n in row_major([source.shape[d] for d in dims])]
        if all(source.shape) and packed != [source.strides[dim] for dim in dims]:
            raise TrapError("collapses dimensions that are not contiguous")
        strides.append(packed[-1])
    return source.view(source.offset, collapsed_sizes(source.shape, op.reassociation), strides)


@meaning("memref.view")
def _view(machine: Machine, op: ViewOp) -> MemRef:
    source, dtype = machine.memref(op.source), dtype_of(op.result.type)
    if dtype.itemsize > 8 or getattr(op.result.type.element_type, "width", 8) % 8:
        raise UnsupportedError(f"cannot view bytes as '{op.result.type.element_type}'")
    shift, sizes = machine.integer(op.byte_shift), new_shape(machine, op, op.sizes)
    length = int(np.prod(sizes)) * dtype.itemsize
    if shift < 0 or shift + length > source.shape[0]:
        repairs = [(source.shape[0], shift + length), (shift, 0)]
        raise TrapError(f"is out of bounds: {length} bytes at offset {shift}", repairs)
    data, mask = (part[shift : shift + length] for part in (source.data, source.mask))
    memory = Cells(data.view(dtype), mask.view(f"i{dtype.itemsize}"))
    return MemRef(source.allocation, memory, 0, sizes, row_major(sizes), is_part=True)


@meaning("memref.extract_strided_metadata")
def _metadata(machine: Machine, op: Operation) -> list[Held]:
    source = machine.memref(op.operands[0])
    numbers = (source.offset, *source.shape, *source.strides)
    return [source.view(0, (), (), is_part=False), *map(index_value, numbers)]
