"""The vector ops that make, rearrange or print vectors."""

from __future__ import annotations

import functools

import numpy as np

from pyopt.dialects.vector.ops import shapes, slices
from pyopt.dialects.vector.ops.masks import ConstantMaskOp
from pyopt.dialects.vector.ops.printing import PrintOp
from pyopt.interp.errors import TrapError, UnsupportedError, require_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.numbers import (
    exact,
    from_bits,
    to_bits,
    unsigned,
    width_of,
)
from pyopt.interp.ops.integers import boolean
from pyopt.interp.printing import NUMBER, PUNCTUATION, Printout, vector_layout
from pyopt.interp.values import Array, Cells, Index, any_of, index_value, joined
from pyopt.ir import DYNAMIC, FloatType, Operation, VectorType


def result_shape(machine: Machine, op: Operation) -> tuple[int, ...]:
    shape = machine.shape_of(op.results[0].type)
    machine.reserve(shape)
    return shape


@meaning("vector.vscale")
def _vscale(machine: Machine, op: Operation) -> Array:
    return index_value(machine.vscale)


@meaning("vector.step")
def _step(machine: Machine, op: Operation) -> Array:
    return Array(np.arange(*result_shape(machine, op), dtype=np.int64))


@meaning("vector.broadcast")
def _broadcast(machine: Machine, op: shapes.BroadcastOp) -> Array:
    return machine.array(op.source).broadcast(result_shape(machine, op))


@meaning("vector.shape_cast")
def _shape_cast(machine: Machine, op: shapes.ShapeCastOp) -> Array:
    return machine.array(op.source).reshaped(result_shape(machine, op))


@meaning("vector.transpose")
def _transpose(machine: Machine, op: shapes.TransposeOp) -> Array:
    return machine.array(op.vector).transposed(op.permutation)


@meaning("vector.shuffle")
def _shuffle(machine: Machine, op: shapes.ShuffleOp) -> Array:
    parts = [part.moved(np.atleast_1d) for part in machine.all(op.operands)]
    blank = Array.undefined((1, *parts[0].shape[1:]), parts[0].data.dtype)
    return joined([*parts, blank], np.concatenate).read((np.array(op.mask),))


@meaning("vector.interleave")
def _interleave(machine: Machine, op: Operation) -> Array:
    pairs = joined(machine.all(op.operands), functools.partial(np.stack, axis=-1))
    return pairs.reshaped(result_shape(machine, op))


@meaning("vector.deinterleave")
def _deinterleave(machine: Machine, op: shapes.DeinterleaveOp) -> list[Array]:
    return [machine.array(op.source).read(np.s_[..., first::2]) for first in (0, 1)]


@meaning("vector.to_elements")
def _to_elements(machine: Machine, op: shapes.ToElementsOp) -> list[Array]:
    flat = machine.array(op.source).reshaped([-1])
    return [flat.read((at, ...)) for at in range(len(op.results))]


@meaning("vector.from_elements")
def _from_elements(machine: Machine, op: Operation) -> Array:
    return joined(machine.all(op.operands), np.stack).reshaped(result_shape(machine, op))


@meaning("vector.bitcast")
def _bitcast(machine: Machine, op: shapes.BitCastOp) -> Array:
    """The first element of a row has its lowest bits."""
    source, shape = machine.array(op.source), result_shape(machine, op)
    before, after = width_of(op.source.type), width_of(op.result.type)
    if op.source.type.scalable != op.result.type.scalable:
        raise UnsupportedError("cannot be run between vectors that scale differently")
    unit = int(np.gcd(before, after))
    numbers = exact(unsigned(np.asarray(to_bits(source.data, op.source.type)), before))
    pieces = numbers.reshape(-1, 1) >> exact(np.arange(0, before, unit)) & (1 << unit) - 1
    bits = (pieces.reshape(-1, after // unit) << exact(np.arange(0, after, unit))).sum(axis=1)
    # Arithmetic may give any NaN, so the bits of one are not to be relied on.
    is_open = machine.noise and isinstance(op.source.type.scalar, FloatType)
    unknown = any_of(source.mask, np.isnan(source.data) if is_open else None)
    poison = np.repeat(unknown, before // unit).reshape(-1, after // unit).any(axis=1)
    return Array(from_bits(bits, op.result.type), poison).reshaped(shape)


def _replaced(machine: Machine, whole: Array, index: Index, part: Array) -> Array:
    machine.spend(whole.data.size)
    cells = Cells.copy_of(whole)
    cells.write(index, part)
    return cells.read()


def _position(
    machine: Machine, op: slices.ExtractOp | slices.InsertOp, shape: tuple[int, ...]
) -> Index | None:
    """None if it is poison or out of bounds, which makes the result poison."""
    given, position = iter(machine.all(op.dynamic_position)), []
    for static, size in zip(op.static_position, shape, strict=False):
        index = next(given) if static == DYNAMIC else index_value(static)
        if index.poison is not None or not 0 <= index.data < size:
            return None
        position.append(int(index.data))
    return (*position, ...)


@meaning("vector.extract")
def _extract(machine: Machine, op: slices.ExtractOp) -> Array:
    source, shape = machine.array(op.source), result_shape(machine, op)
    if position := _position(machine, op, source.shape):
        return source.read(position).reshaped(shape)
    return Array.undefined(shape, source.data.dtype)


@meaning("vector.insert")
def _insert(machine: Machine, op: slices.InsertOp) -> Array:
    part, dest = machine.array(op.value_to_store), machine.array(op.dest)
    require_shape(part.shape, dest.shape[len(op.static_position) :])
    if position := _position(machine, op, dest.shape):
        return _replaced(machine, dest, position, part)
    return Array.undefined(dest.shape, dest.data.dtype)


def _block(starts: tuple[int, ...], sizes: tuple[int, ...]) -> Index:
    return tuple(slice(at, at + size) for at, size in zip(starts, sizes, strict=False))


@meaning("vector.extract_strided_slice")
def _extract_block(machine: Machine, op: slices.ExtractStridedSliceOp) -> Array:
    return machine.array(op.source).read(_block(op.offsets, result_shape(machine, op)))


@meaning("vector.insert_strided_slice")
def _insert_block(machine: Machine, op: slices.InsertStridedSliceOp) -> Array:
    part, dest = machine.all(op.operands)
    sizes = (1,) * (len(dest.shape) - len(part.shape)) + part.shape
    return _replaced(machine, dest, _block(op.offsets, sizes), part)


def _run_of(machine: Machine, position: int, part: VectorType, whole: Array) -> slice:
    """The position of a scalable part is scaled too."""
    start = position * (machine.vscale if part.scalable[0] else 1)
    stop = start + machine.shape_of(part)[0]
    if start < 0 or stop > whole.shape[0]:
        raise TrapError(f"is out of bounds when vscale is {machine.vscale}")
    return slice(start, stop)


@meaning("vector.scalable.extract")
def _extract_run(machine: Machine, op: slices.ScalableExtractOp) -> Array:
    source = machine.array(op.source)
    return source.read(_run_of(machine, op.pos, op.result.type, source))


@meaning("vector.scalable.insert")
def _insert_run(machine: Machine, op: slices.ScalableInsertOp) -> Array:
    part, dest = machine.all(op.operands)
    return _replaced(machine, dest, _run_of(machine, op.pos, op.value_to_store.type, dest), part)


def _leading_block(shape: tuple[int, ...], sizes: list[Array]) -> Array:
    axes = np.ix_(*map(np.arange, shape)) if shape else (np.int64(0),)
    inside = [axis < size.data for axis, size in zip(axes, sizes, strict=True)]
    truth = boolean(functools.reduce(np.logical_and, inside))
    return Array(truth.data, any_of(*[size.poison for size in sizes]))


@meaning("vector.create_mask")
def _create_mask(machine: Machine, op: Operation) -> Array:
    return _leading_block(result_shape(machine, op), machine.all(op.operands))


@meaning("vector.constant_mask")
def _constant_mask(machine: Machine, op: ConstantMaskOp) -> Array:
    pairs = zip(op.mask_dim_sizes, op.result.type.scalable or (False,), strict=True)
    sizes = [index_value(size * (machine.vscale if scalable else 1)) for size, scalable in pairs]
    return _leading_block(result_shape(machine, op), sizes)


@meaning("vector.print")
def _print(machine: Machine, op: PrintOp) -> None:
    if op.string_literal is not None:
        machine.print(Printout(op.string_literal.partition(NUMBER)[0]))
        return
    end = PUNCTUATION.get(op.punctuation, "")
    if op.source is None:
        machine.print(Printout(end))
        return
    value, type_ = machine.array(op.source), op.source.type
    shape = (value.shape or (1,)) if isinstance(type_, VectorType) else ()
    machine.print(Printout(vector_layout(shape) + end, (value, type_.scalar)))
