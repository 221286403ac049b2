"""The ops of IREE's dumps. A buffer view holds its tensor, and every fence is signalled."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyopt.dialects.iree_tensor_ext.sized import SameBytesOp, SameTensorOp
from pyopt.dialects.memref.ops import allocation as memref
from pyopt.dialects.util.ops.functions import InitializerOp
from pyopt.dialects.util.ops.globals import GlobalOp, GlobalUse, LoadOp, StoreOp
from pyopt.dialects.util.ops.hints import AssumeIntOp, AssumptionAttr
from pyopt.interp.errors import TrapError, UnsupportedError, require_shape
from pyopt.interp.machine import FAMILIES, Held, Machine, meaning
from pyopt.interp.numbers import dtype_of, unsigned, width_of
from pyopt.interp.ops.constants import constant_value
from pyopt.interp.ops.memrefs import buffer_of, global_buffer
from pyopt.interp.ops.tensors import new_shape
from pyopt.interp.values import Array, MemRef, index_value
from pyopt.ir import MemRefType, Operation, ShapedType
from pyopt.ir.opaque import OpaqueAttr, OpaqueType


@meaning("util.optimization_barrier", "hal.tensor.barrier")
def _same_values(machine: Machine, op: Operation) -> list[Held]:
    return machine.all(op.operands[: len(op.results)])


@meaning("util.unfoldable_constant", "flow.tensor.constant", "flow.tensor.dynamic_constant")
def _constant(machine: Machine, op: Any) -> Array:
    return constant_value(machine, op.value)


@meaning("util.null", "hal.devices.get", "hal.fence.create", "hal.fence.signal")
def _handle(machine: Machine, op: Operation) -> None:
    """Nothing reads one."""


@meaning("hal.fence.await")
def _await(machine: Machine, op: Operation) -> Array:
    return Array(np.zeros((), np.int32))


def _holds(row: AssumptionAttr, number: int) -> bool:
    low, high = (row.umin or 0) % 2**64, (-1 if row.umax is None else row.umax) % 2**64
    return low <= number <= high and number % (row.udiv or 1) == 0


@meaning("util.assume.int")
def _assume(machine: Machine, op: AssumeIntOp) -> list[Held]:
    for value, rows in zip(op.values, op.assumptions, strict=True):
        number = int(unsigned(machine.array(value).defined("assumed"), width_of(value.type)))
        if rows and not any(_holds(row, number) for row in rows):
            raise TrapError(f"assumes what is not true of {number}")
    return machine.all(op.values)


def _same_tensor(machine: Machine, op: Any) -> Array:
    source = machine.array(op.source)
    require_shape(source.shape, new_shape(machine, op, op.result_sizes))
    return source


def _same_bytes(machine: Machine, op: SameBytesOp) -> Array:
    source, shape = machine.array(op.source), new_shape(machine, op, op.result_dims)
    old, new = op.source.type.element_type, op.result.type.element_type
    if old is not new:
        if any(width_of(t) != 8 * dtype_of(t).itemsize or t.scalar is not t for t in (old, new)):
            raise UnsupportedError("casts elements that are not whole bytes")
        data = np.frombuffer(source.data.tobytes(), np.uint8)
        whole = data[: data.size - data.size % dtype_of(new).itemsize]
        source = Array(whole.view(dtype_of(new)), True if source.mask.any() else None)
    require_shape([source.data.size], [int(np.prod(shape))])
    return source.reshaped(shape)


FAMILIES[SameTensorOp], FAMILIES[SameBytesOp] = _same_tensor, _same_bytes


def _require_same_data(stored: ShapedType, tensor: ShapedType) -> None:
    if stored.shape != tensor.shape or dtype_of(stored) != dtype_of(tensor):
        raise UnsupportedError(f"takes '{stored}' for '{tensor}'")


@meaning("hal.tensor.import")
def _import(machine: Machine, op: Any) -> Array:
    _require_same_data(op.target_encoding, op.result.type)
    if op.byte_offset is not None:
        raise UnsupportedError("reads at an offset")
    return _same_tensor(machine, op)


@meaning("hal.tensor.export")
def _export(machine: Machine, op: Any) -> Array:
    _require_same_data(op.source_encoding, op.source.type)
    return machine.array(op.source)


@meaning("hal.buffer_view.dim")
def _dim(machine: Machine, op: Any) -> Array:
    shape = machine.array(op.view).shape
    if not 0 <= op.index < len(shape):
        raise TrapError(f"asks for size {op.index} of a view of rank {len(shape)}")
    return index_value(shape[op.index])


@meaning("flow.tensor.empty")
def _empty(machine: Machine, op: Any) -> Array:
    return Array.undefined(new_shape(machine, op, op.result_dims), dtype_of(op.result.type))


@meaning("flow.tensor.splat")
def _splat(machine: Machine, op: Any) -> Array:
    value = machine.array(op.value)
    return Array(np.full(new_shape(machine, op, op.result_dims), value.data), value.poison)


def as_memref_global(definition: GlobalOp) -> memref.GlobalOp:
    """The global of memref that stands for one of util, so that it is seeded and observed alike."""
    type_, value = definition.type, definition.initial_value
    dtype_of(type_)
    if isinstance(type_, ShapedType) and not type_.has_static_shape:
        raise UnsupportedError("uses a global whose shape is not static")
    is_text = isinstance(value, OpaqueAttr)  # Such as the name of a parameter in a file.
    return memref.GlobalOp(
        definition.sym_name,
        definition.sym_visibility,
        MemRefType(getattr(type_, "shape", ()), type_.scalar),
        None if is_text else value,
        not definition.is_mutable,
    )


def _initialize(machine: Machine, table: Operation) -> None:
    """Zero the globals that have no initial value, then run the initializers."""
    machine.initialized.add(table)
    for op in table.children():
        if isinstance(op, GlobalOp) and not (op.initial_value or isinstance(op.type, OpaqueType)):
            type_ = as_memref_global(op).type
            machine.reserve(type_.shape)
            zeros = Array(np.zeros(type_.shape, dtype_of(type_)))
            machine.globals[op.sym_name] = buffer_of(machine, type_, zeros)
    for op in table.children():
        if isinstance(op, InitializerOp):
            machine.call(op, [])


def _global(machine: Machine, op: GlobalUse) -> MemRef:
    definition: Any = machine.symbol(op, op.symbol)
    if not machine.outside.seeds_globals and definition.parent_op not in machine.initialized:
        _initialize(machine, definition.parent_op)
    return global_buffer(machine, as_memref_global(definition))


@meaning("util.global.load")
def _load(machine: Machine, op: LoadOp) -> Array:
    return _global(machine, op).read()


@meaning("util.global.store")
def _store(machine: Machine, op: StoreOp) -> None:
    buffer, value = _global(machine, op), machine.array(op.value)
    require_shape(value.shape, buffer.shape)
    buffer.allocation.is_constant = False  # An initializer may store to any global.
    buffer.write(..., value)
