"""Conversions between number types."""

from __future__ import annotations

import numpy as np

from pyopt.interp.errors import UnsupportedError
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import (
    Data,
    DType,
    dtype_of,
    exact,
    float_limits,
    from_bits,
    round_to,
    to_bits,
    widened,
    width_of,
    wrap,
)
from pyopt.interp.ops.elementwise import elementwise
from pyopt.interp.ops.floats import broken_promises, is_loose
from pyopt.interp.ops.integers import overflows, read_integers
from pyopt.interp.values import Array
from pyopt.ir import BaseMemRefType, FloatType, IntegralType, Operation, TensorType, Type

_ZERO_EXTENDING = ("arith.extui", "arith.index_castui", "index.castu")


@elementwise(*_ZERO_EXTENDING, "arith.extsi", "arith.trunci", "arith.index_cast", "index.casts")
def _resize(machine: Machine, op: Operation, value: Array) -> Array:
    _require_values(op)
    width = width_of(op.operands[0].type)
    source = read_integers(value, width, op.name not in _ZERO_EXTENDING)
    result = wrap(source, width_of(op.results[0].type))
    return Array(result, overflows(op, result, lambda s: exact(read_integers(value, width, s))))


def _require_values(op: Operation) -> None:
    if isinstance(op.results[0].type, BaseMemRefType):
        raise UnsupportedError("cannot be run on a memref")


def _significant(number: int) -> Data:
    """A wide integer as a long double, with a sticky last bit for those that do not fit."""
    size = abs(number)
    dropped = max(size.bit_length() - 63, 0)
    kept = size >> dropped | (size % (1 << dropped) != 0)
    return np.ldexp(np.longdouble(np.int64(-kept if number < 0 else kept)), dropped)


@elementwise("arith.sitofp", "arith.uitofp")
def _to_float(machine: Machine, op: Operation, value: Array) -> Array:
    source = read_integers(value, width_of(op.operands[0].type), op.name == "arith.sitofp")
    if source.dtype.hasobject:
        source = np.vectorize(_significant, otypes=[np.longdouble])(source)
    return Array(round_to(source.astype(np.longdouble), dtype_of(op.results[0].type)))


@elementwise("arith.fptosi", "arith.fptoui")
def _to_integer(machine: Machine, op: Operation, value: Array) -> Array:
    width, is_signed = width_of(op.results[0].type), op.name == "arith.fptosi"
    whole, limit = np.trunc(widened(value.data)), np.ldexp(1.0, width - is_signed)
    fits = np.isfinite(whole) & (whole >= -limit * is_signed) & (whole < limit)
    if machine.wraps_conversions and width < 64:
        fits, is_signed = np.abs(whole) < 2.0**63, True
    whole = np.where(fits, whole, 0)
    if width > 64:
        return Array(wrap(np.frompyfunc(int, 1, 1)(whole), width), ~fits)
    return Array(wrap(whole.astype(np.int64 if is_signed else np.uint64), width), ~fits)


def _round_directed(data: Data, dtype: DType, mode: str | None) -> Data:
    nearest = round_to(data, dtype)
    if mode in (None, "to_nearest_even"):
        return nearest
    near = widened(nearest)
    other = np.nextafter(nearest, np.where(data > near, np.inf, -np.inf).astype(dtype))
    is_tie = np.abs(data - near) == np.abs(data - widened(other))
    is_wrong = {
        "downward": near > data,
        "upward": near < data,
        "toward_zero": np.abs(near) > np.abs(data),
        "to_nearest_away": is_tie & (np.abs(near) < np.abs(data)),
    }[str(mode)]
    return np.where(is_wrong, other, nearest)


@elementwise("arith.extf", "arith.truncf", "arith.scaling_extf", "arith.scaling_truncf")
def _convert_float(machine: Machine, op: Operation, value: Array, *scale: Array) -> Array:
    data = widened(value.data)
    if scale:
        factor = np.exp2(np.floor(np.log2(np.abs(widened(scale[0].data)))))
        data = data * factor if op.name == "arith.scaling_extf" else data / factor
    result = _round_directed(data, dtype_of(op.results[0].type), getattr(op, "rounding", None))
    converted = Array(result, broken_promises(op, data, result))
    if machine.noise and is_loose(op):
        # The rounding may be skipped, which keeps even a number too small for the type.
        least = float(float_limits(result.dtype).tiny)
        return machine.noise.disturb(converted, np.maximum(finite_size(data), least))
    return converted


@elementwise("arith.bitcast", "tensor.bitcast")
def _bitcast(machine: Machine, op: Operation, value: Array) -> Array:
    _require_values(op)
    source = op.operands[0].type
    # Arithmetic may give any NaN, so the bits of one are not to be relied on.
    is_open = machine.noise is not None and isinstance(source.scalar, FloatType)
    data = from_bits(to_bits(value.data, source), op.results[0].type)
    return Array(data, np.isnan(value.data) if is_open else None)


@elementwise("complex.bitcast")
def _bitcast_complex(machine: Machine, op: Operation, value: Array) -> Array:
    target = dtype_of(op.results[0].type)
    if target.hasobject or value.data.dtype.hasobject:
        raise UnsupportedError("cannot be run on integers wider than 64 bits")
    return Array(value.data.copy().view(target))


@meaning("builtin.unrealized_conversion_cast")
def _unrealized(machine: Machine, op: Operation) -> list[Held]:
    def storage(type_: Type) -> object:
        if isinstance(type_, TensorType):
            return type_.has_rank and type_.shape, storage(type_.element_type)
        return type_.width if isinstance(type_, IntegralType) else type_

    if list(map(storage, op.operand_types)) != list(map(storage, op.result_types)):
        raise UnsupportedError("has no meaning between these types")
    return machine.all(op.operands)
