"""The TOSA ops that move elements, compute shapes, or steer a program."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, Final

import numpy as np

from pyopt.interp.errors import (
    BadIndexError,
    TrapError,
    UnsupportedError,
    either_way,
    require_shape,
)
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import Data, wrap
from pyopt.interp.ops.constants import constant_value
from pyopt.interp.tosa_numbers import is_float, read, written
from pyopt.interp.values import Array, Cells, MemRef, joined, row_major
from pyopt.ir import Value

_SHAPE_FUNCTIONS: Final[dict[str, Callable[..., int]]] = {
    "add": operator.add,
    "div_ceil": lambda a, b: -(-a // b),
    "div_floor": operator.floordiv,
    "exp2": lambda a: 1 << min(a, 63),
    "log2_ceil": lambda a: math.ceil(math.log2(a)),
    "log2_floor": lambda a: math.floor(math.log2(a)),
    "max": max,
    "min": min,
    "mod": operator.mod,
    "mul": operator.mul,
    "sub": operator.sub,
}


def _numbers(machine: Machine, value: Value) -> list[int]:
    return list(map(int, machine.array(value).defined("a shape")))


def _shape(numbers: Sequence[int]) -> Array:
    return Array(wrap(np.array(numbers, object), 64))


@meaning("tosa.const")
def _constant(machine: Machine, op: Any) -> Array:
    return constant_value(machine, op.values)


@meaning("tosa.const_shape")
def _constant_shape(machine: Machine, op: Any) -> Array:
    return _shape(op.values.numbers()[: op.output.type.rank])


@meaning(*[f"tosa.{name}_shape" for name in _SHAPE_FUNCTIONS])
def _shape_function(machine: Machine, op: Any) -> Array:
    function = _SHAPE_FUNCTIONS[op.name.removeprefix("tosa.").removesuffix("_shape")]
    try:
        return _shape(list(map(function, *[_numbers(machine, value) for value in op.operands])))
    except (ValueError, ZeroDivisionError):
        raise TrapError("is not defined on these sizes") from None


@meaning("tosa.concat_shape")
def _concat_shapes(machine: Machine, op: Any) -> Array:
    return _shape([size for value in op.operands for size in _numbers(machine, value)])


@meaning("tosa.slice_shape")
def _slice_shape(machine: Machine, op: Any) -> Array:
    sizes, (start,), (count,) = (_numbers(machine, value) for value in op.operands)
    if start < 0 or count != op.output.type.rank or start + count > len(sizes):
        raise TrapError("is out of bounds")
    return _shape(sizes[start : start + count])


@meaning("tosa.dim")
def _dim(machine: Machine, op: Any) -> Array:
    return _shape([machine.array(op.input).shape[op.axis]])


@meaning("tosa.concat")
def _concat(machine: Machine, op: Any) -> Array:
    parts = machine.all(op.inputs)
    for part in parts:
        require_shape(
            part.shape, [-1 if at == op.axis else n for at, n in enumerate(parts[0].shape)]
        )
    return joined(parts, lambda data: np.concatenate(data, op.axis))


@meaning("tosa.pad")
def _pad(machine: Machine, op: Any) -> Array:
    source, amounts = machine.array(op.input), _numbers(machine, op.padding)
    if min(amounts) < 0:
        raise UnsupportedError("pads by an amount that is not known")
    axes = list(zip(amounts[::2], source.shape, amounts[1::2], strict=True))
    machine.reserve(sizes := list(map(sum, axes)))
    cells = Cells.copy_of(machine.array(op.pad_const).reshaped(()).broadcast(sizes))
    cells.write(tuple(slice(low, low + size) for low, size, _ in axes), source)
    return cells.read()


@meaning("tosa.reshape")
def _reshape(machine: Machine, op: Any) -> Array:
    source, sizes = machine.array(op.input), _numbers(machine, op.shape)
    stated = math.prod(size for size in sizes if size != -1)
    sizes = [source.data.size // max(stated, 1) if size == -1 else size for size in sizes]
    if math.prod(sizes) != source.data.size or min(sizes, default=0) < 0:
        raise TrapError(f"cannot reshape {source.data.size} elements into {math.prod(sizes)}")
    return source.reshaped(sizes)


@meaning("tosa.reverse")
def _reverse(machine: Machine, op: Any) -> Array:
    return machine.array(op.input).moved(lambda data: np.flip(data, op.axis))


@meaning("tosa.slice")
def _slice(machine: Machine, op: Any) -> Array:
    source, box = machine.array(op.input), []
    for whole, start, size in zip(
        source.shape, _numbers(machine, op.start), _numbers(machine, op.size), strict=True
    ):
        end = whole if size == -1 else start + size
        if not 0 <= start <= end <= whole:
            raise TrapError("is out of bounds", [(whole, max(end, start))])
        box.append(slice(start, end))
    return source.read(tuple(box))


@meaning("tosa.tile")
def _tile(machine: Machine, op: Any) -> Array:
    source, times = machine.array(op.input), _numbers(machine, op.multiples)
    if min(times) < 0:
        raise UnsupportedError("repeats a number of times that is not known")
    machine.reserve(list(map(operator.mul, source.shape, times)))
    return source.moved(lambda data: np.tile(data, times))


@meaning("tosa.transpose")
def _transpose(machine: Machine, op: Any) -> Array:
    return machine.array(op.input).transposed(op.perms)


def _rows(machine: Machine, values: Array, indices: Value) -> tuple[Data, Data]:
    """The batch and the row that each index names."""
    rows, (batches, count, _) = machine.array(indices).defined("an index"), values.shape
    require_shape(rows.shape, (batches, -1))
    if (outside := rows[(rows < 0) | (rows >= count)]).size:
        raise BadIndexError(
            f"has the index {outside[0]}, with {count} rows", either_way(int(outside[0]), count - 1)
        )
    return np.arange(batches)[:, None], rows


@meaning("tosa.gather")
def _gather(machine: Machine, op: Any) -> Array:
    values = machine.array(op.values)
    return values.read(_rows(machine, values, op.indices))


@meaning("tosa.scatter")
def _scatter(machine: Machine, op: Any) -> Array:
    values, updates = machine.array(op.values_in), machine.array(op.input)
    batches, rows = _rows(machine, values, op.indices)
    require_shape(updates.shape, (*rows.shape, values.shape[2]))
    if np.any(np.diff(np.sort(rows)) == 0):
        raise TrapError("writes a row twice")
    cells = Cells.copy_of(values)
    cells.write((batches, rows), updates)
    return cells.read()


@meaning("tosa.resize")
def _resize(machine: Machine, op: Any) -> Array:
    """One axis after the other. Interpolated integers are not divided by the scale."""
    image, source = read(machine, op.input), machine.array(op.input)
    scale, offsets, borders = (_numbers(machine, value) for value in op.operands[1:])
    magnitude = finite_size(image).max((1, 2), keepdims=True, initial=0)
    for axis in (2, 1):
        size, (up, down), offset = (
            image.shape[axis],
            scale[2 * axis - 2 : 2 * axis],
            offsets[axis - 1],
        )
        if min(size, up, down) <= 0:
            raise TrapError("has no pixels, or a scale that is not positive")
        count = ((size - 1) * up - offset + borders[axis - 1]) // down + 1
        if size == 1 and op.output.type.has_rank and op.output.type.shape[axis] > 0:
            count = op.output.type.shape[axis]
        machine.reserve([*image.shape[:axis], count, *image.shape[axis + 1 :]])
        pixel, rest = np.divmod(np.arange(count) * down + offset, up)
        if op.mode != "BILINEAR":
            image = image.take(pixel + (2 * rest >= up), axis, mode="clip")
        elif size > 1 or not is_float(op.output):
            share, whole = (rest / up, 1) if is_float(op.output) else (rest, up)
            share = share.reshape(-1, *[1] * (3 - axis))
            near, far = (image.take(pixel + step, axis, mode="clip") for step in (0, 1))
            image = near * (whole - share) + far * share
        else:
            image = image.repeat(count, axis)
    result = written(image, op.output, source.poison is not None)
    is_inexact = op.mode == "BILINEAR" and is_float(op.output)
    return machine.noise.disturb(result, 2 * magnitude) if machine.noise and is_inexact else result


def _holds(condition: Array) -> bool:
    require_shape(condition.shape, (1,) * len(condition.shape))
    return bool(condition.defined("a condition").all())


@meaning("tosa.cond_if")
def _branch(machine: Machine, op: Any) -> list[Held]:
    region = op.then_graph if _holds(machine.array(op.condition)) else op.else_graph
    return machine.run_region(region, machine.all(op.input_list))


@meaning("tosa.while_loop")
def _loop(machine: Machine, op: Any) -> list[Held]:
    carried = machine.all(op.operands)
    while _holds(*machine.run_region(op.cond_graph, carried)):
        carried = machine.run_region(op.body_graph, carried)
    return carried


@meaning("tosa.variable_read")
def _read_variable(machine: Machine, op: Any) -> Array:
    if op.variable in machine.globals:
        return machine.globals[op.variable].read()
    declaration: Any = machine.symbol(op, op.variable)
    if declaration.initial_value is None:
        raise UnsupportedError("reads a variable that has no value yet")
    return constant_value(machine, declaration.initial_value)


@meaning("tosa.variable_write")
def _write_variable(machine: Machine, op: Any) -> None:
    value = machine.array(op.input)
    memory = MemRef.allocate(value.data.dtype, value.shape, row_major(value.shape))
    memory.write(..., value)
    machine.globals[op.variable] = memory
