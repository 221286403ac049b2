"""The TOSA ops that move elements, compute shapes, or steer a program."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, Final

import numpy as np

from pyopt.dialects.tosa.meanings.numbers import (
    defined,
    finite_size,
    has_poison,
    is_float,
    masked,
    meaning,
    read,
)
from pyopt.interfaces.execution import Data, Run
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


def _numbers(op: Any, run: Run, value: Value) -> list[int]:
    return list(map(int, defined(op, run.of(value), "a shape")))


@meaning("const")
def _constant(op: Any, run: Run) -> Data:
    return run.constant(op.values)


@meaning("const_shape")
def _constant_shape(op: Any, run: Run) -> Data:
    return op.values.numbers()[: op.output.type.rank]


@meaning(*[f"{name}_shape" for name in _SHAPE_FUNCTIONS])
def _shape_function(op: Any, run: Run) -> Data:
    function = _SHAPE_FUNCTIONS[op.name.removeprefix("tosa.").removesuffix("_shape")]
    try:
        return list(map(function, *[_numbers(op, run, value) for value in op.operands]))
    except (ValueError, ZeroDivisionError):
        raise op.error("is not defined on these sizes") from None


@meaning("concat_shape")
def _concat_shapes(op: Any, run: Run) -> Data:
    return [size for value in op.operands for size in _numbers(op, run, value)]


@meaning("slice_shape")
def _slice_shape(op: Any, run: Run) -> Data:
    sizes, (start,), (count,) = (_numbers(op, run, value) for value in op.operands)
    if start < 0 or count != op.output.type.rank or start + count > len(sizes):
        raise op.error("is out of bounds")
    return sizes[start : start + count]


@meaning("dim")
def _dim(op: Any, run: Run) -> Data:
    return [run.of(op.input).shape[op.axis]]


@meaning("concat")
def _concat(op: Any, run: Run) -> Data:
    parts = list(map(run.of, op.inputs))
    for part in parts:
        run.require_shape(
            part.shape, [-1 if at == op.axis else n for at, n in enumerate(parts[0].shape)]
        )
    data = np.concatenate([part.data for part in parts], op.axis)
    return masked(data, np.concatenate(list(map(np.ma.getmaskarray, parts)), op.axis))


@meaning("pad")
def _pad(op: Any, run: Run) -> Data:
    source, amounts = run.of(op.input), _numbers(op, run, op.padding)
    if min(amounts) < 0:
        raise NotImplementedError("pads by an amount that is not known")
    axes = list(zip(amounts[::2], source.shape, amounts[1::2], strict=True))
    run.reserve(sizes := list(map(sum, axes)))
    filler = run.of(op.pad_const).reshape(())
    padded = np.ma.MaskedArray(np.full(sizes, filler.data), bool(filler.mask))
    padded[tuple(slice(low, low + size) for low, size, _ in axes)] = source
    return padded


@meaning("reshape")
def _reshape(op: Any, run: Run) -> Data:
    source, sizes = run.of(op.input), _numbers(op, run, op.shape)
    stated = math.prod(size for size in sizes if size != -1)
    sizes = [source.size // max(stated, 1) if size == -1 else size for size in sizes]
    if math.prod(sizes) != source.size or min(sizes, default=0) < 0:
        raise op.error(f"cannot reshape {source.size} elements into {math.prod(sizes)}")
    return source.reshape(sizes)


@meaning("reverse")
def _reverse(op: Any, run: Run) -> Data:
    return np.flip(run.of(op.input), op.axis)


@meaning("slice")
def _slice(op: Any, run: Run) -> Data:
    source, box = run.of(op.input), []
    for whole, start, size in zip(
        source.shape, _numbers(op, run, op.start), _numbers(op, run, op.size), strict=True
    ):
        end = whole if size == -1 else start + size
        run.require_shape([whole], [max(whole, end, start)], "is out of bounds")
        if not 0 <= start <= end:
            raise op.error("is out of bounds")
        box.append(slice(start, end))
    return source[tuple(box)]


@meaning("tile")
def _tile(op: Any, run: Run) -> Data:
    source, times = run.of(op.input), _numbers(op, run, op.multiples)
    if min(times) < 0:
        raise NotImplementedError("repeats a number of times that is not known")
    run.reserve(list(map(operator.mul, source.shape, times)))
    return np.tile(source, times)


@meaning("transpose")
def _transpose(op: Any, run: Run) -> Data:
    return run.of(op.input).transpose(op.perms)


def _rows(op: Any, run: Run, values: Data) -> tuple[Data, Data]:
    """The batch and the row that each index names."""
    rows, (batches, count, _) = defined(op, run.of(op.indices), "an index"), values.shape
    run.require_shape(rows.shape, (batches, -1))
    run.require_indices(rows, count)
    return np.arange(batches)[:, None], rows


@meaning("gather")
def _gather(op: Any, run: Run) -> Data:
    values = run.of(op.values)
    return values[_rows(op, run, values)]


@meaning("scatter")
def _scatter(op: Any, run: Run) -> Data:
    values, updates = run.of(op.values_in), run.of(op.input)
    batches, rows = _rows(op, run, values)
    run.require_shape(updates.shape, (*rows.shape, values.shape[2]))
    if np.any(np.diff(np.sort(rows)) == 0):
        raise op.error("writes a row twice")
    scattered = values.copy()
    scattered[batches, rows] = updates
    return scattered


@meaning("resize")
def _resize(op: Any, run: Run) -> Data:
    """One axis after the other. Interpolated integers are not divided by the scale."""
    image = read(run, op.input)
    scale, offsets, borders = (_numbers(op, run, value) for value in op.operands[1:])
    magnitude = finite_size(image).max((1, 2), keepdims=True, initial=0)
    for axis in (2, 1):
        size, (up, down), offset = (
            image.shape[axis],
            scale[2 * axis - 2 : 2 * axis],
            offsets[axis - 1],
        )
        if min(size, up, down) <= 0:
            raise op.error("has no pixels, or a scale that is not positive")
        count = ((size - 1) * up - offset + borders[axis - 1]) // down + 1
        if size == 1 and op.output.type.has_rank and op.output.type.shape[axis] > 0:
            count = op.output.type.shape[axis]
        run.reserve([*image.shape[:axis], count, *image.shape[axis + 1 :]])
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
    result = masked(image, has_poison(run, op.input))
    is_inexact = op.mode == "BILINEAR" and is_float(op.output)
    return run.inexact(op.output, result, 2 * magnitude) if is_inexact else result


def _holds(op: Any, run: Run, condition: Data) -> bool:
    run.require_shape(condition.shape, (1,) * condition.ndim)
    return bool(defined(op, condition, "a condition").all())


@meaning("cond_if")
def _branch(op: Any, run: Run) -> tuple[Data, ...]:
    region = op.then_graph if _holds(op, run, run.of(op.condition)) else op.else_graph
    return run.region(region, *map(run.of, op.input_list))


@meaning("while_loop")
def _loop(op: Any, run: Run) -> tuple[Data, ...]:
    carried = tuple(map(run.of, op.operands))
    while _holds(op, run, *run.region(op.cond_graph, *carried)):
        carried = run.region(op.body_graph, *carried)
    return carried


@meaning("variable_read")
def _read_variable(op: Any, run: Run) -> Data:
    variable: Any = run.symbol(op.variable)
    if variable in run.state:
        return run.state[variable]
    if variable.initial_value is None:
        raise NotImplementedError("reads a variable that has no value yet")
    return run.constant(variable.initial_value)


@meaning("variable_write")
def _write_variable(op: Any, run: Run) -> None:
    run.state[run.symbol(op.variable)] = run.of(op.input)
