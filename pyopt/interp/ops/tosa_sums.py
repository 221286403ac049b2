"""TOSA's reductions, products, convolutions, pools and transforms."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, Final

import numpy as np

from pyopt.interp.errors import TrapError, require_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import Data, dtype_of, float_limits
from pyopt.interp.ops.tosa_elements import extremum
from pyopt.interp.tosa_numbers import bounds, element_of, is_float, read, scaled, written
from pyopt.interp.values import Array, Mask
from pyopt.ir import Value

_REDUCTIONS: Final[dict[str, Callable[..., Data]]] = {
    "all": np.all,
    "any": np.any,
    "product": np.prod,
    "sum": np.sum,
}
_BLOCK: Final = 32


def _poison(machine: Machine, op: Any) -> bool:
    """Poison in any element of an operand is taken to reach all of the result."""
    return any(array.poison is not None for array in machine.all(op.operands))


def _summed(
    machine: Machine,
    result: Value,
    add_up: Callable[..., Data],
    terms: list[Data],
    count: int,
    poison: Mask,
) -> Array:
    """`add_up` is linear in each of the `terms`, and its sums of `count` may come in any order."""
    total = written(add_up(*terms), result, poison)
    machine.spend(total.data.size * count)
    if machine.noise is None or not is_float(result):
        return total
    magnitude = add_up(*map(finite_size, terms))
    underflows = count * float(float_limits(total.data.dtype).tiny) * (magnitude > 0)
    return machine.noise.disturb_sum(total, magnitude + underflows, count)


@meaning(*[f"tosa.reduce_{name}" for name in (*_REDUCTIONS, "max", "min")])
def _reduce(machine: Machine, op: Any) -> Array:
    x, name = read(machine, op.input), op.name.removeprefix("tosa.reduce_")
    poison, count = machine.array(op.input).mask.any(op.axis, keepdims=True), x.shape[op.axis]
    if not count:
        raise TrapError("reduces no elements")
    if name in ("max", "min"):
        return written(
            reduce(partial(extremum, op), np.split(x, count, op.axis)), op.output, poison
        )
    combine = partial(_REDUCTIONS[name], axis=op.axis, keepdims=True)
    if name == "sum":
        return _summed(machine, op.output, combine, [x], count, poison)
    result = written(combine(x), op.output, poison)
    if machine.noise is None or not is_float(op.output):
        return result
    limits, sizes = float_limits(result.data.dtype), np.where(x == 0, 1, finite_size(x))
    underflows = combine(np.where(sizes == 0, 1, np.minimum(sizes, 1))) < float(limits.tiny)
    result = Array(result.data, poison | underflows)
    return machine.noise.disturb(
        result, combine(np.maximum(sizes, 1)), count * finite_size(result.data)
    )


@meaning("tosa.argmax")
def _argmax(machine: Machine, op: Any) -> Array:
    x = read(machine, op.input)
    if not x.size:
        raise TrapError("reduces no elements")
    if is_float(op.input) and op.nan_mode == "IGNORE":
        x = np.where(np.isnan(x), -np.inf, x)
    return written(np.argmax(x, op.axis), op.output, machine.array(op.input).mask.any(op.axis))


def _centered(machine: Machine, value: Value, zero_point: Value) -> Data:
    return read(machine, value) - read(machine, zero_point)[0]


def _product(machine: Machine, op: Any, a: Data, b: Data) -> Array:
    require_shape(b.shape, (a.shape[0], a.shape[2], -1))
    machine.reserve((*a.shape[:2], b.shape[2]))
    return _summed(machine, op.results[0], np.matmul, [a, b], a.shape[2], _poison(machine, op))


@meaning("tosa.matmul")
def _matmul(machine: Machine, op: Any) -> Array:
    return _product(
        machine, op, _centered(machine, op.a, op.a_zp), _centered(machine, op.b, op.b_zp)
    )


def _windows(
    op: Any, image: Data, window: Any, outside: float
) -> Iterator[tuple[tuple[int, ...], Data]]:
    """For each place in the window, the pixel that each window of the padded image has there."""
    pads = list(zip(op.pad[::2], op.pad[1::2], strict=True))
    padded = np.pad(image, [(0, 0), *pads, (0, 0)], constant_values=outside)
    dilation = getattr(op, "dilation", (1, 1))
    axes = list(zip(padded.shape[1:-1], window, dilation, op.stride, strict=True))
    travels = [size - 1 - (kernel - 1) * gap for size, kernel, gap, _ in axes]
    for size, travel, stride in zip(image.shape[1:], travels, op.stride, strict=False):
        if travel < 0 or travel % stride:
            fitting = size - travel if travel < 0 else size + -travel % stride
            raise TrapError("has windows that do not fit the image", [(size, fitting)])
    for place in itertools.product(*map(range, window)):
        picks = [
            slice(at * gap, at * gap + travel + 1, stride)
            for at, travel, (_, _, gap, stride) in zip(place, travels, axes, strict=True)
        ]
        yield place, padded[(slice(None), *picks)]


def _plain(op: Any, image: Data, weight: Data) -> Data:
    require_shape(image.shape[-1:], weight.shape[-1:])
    taps = _windows(op, image, weight.shape[1:-1], 0)
    return sum(pixels @ weight[(slice(None), *place)].T for place, pixels in taps)


def _depthwise(op: Any, image: Data, weight: Data) -> Data:
    require_shape(image.shape[-1:], weight.shape[2:3])
    taps = _windows(op, image, weight.shape[:2], 0)
    sums: Data = sum(pixels[..., None] * weight[place] for place, pixels in taps)
    return sums.reshape(*sums.shape[:3], math.prod(weight.shape[2:]))


def _transposed(op: Any, image: Data, weight: Data) -> Data:
    require_shape(image.shape[-1:], weight.shape[-1:])
    (batch, *sizes, _), (filters, *window, _) = image.shape, weight.shape
    spans = [max((size - 1) * stride + 1, 0) for size, stride in zip(sizes, op.stride, strict=True)]
    sums = np.zeros(
        (batch, spans[0] + window[0] - 1, spans[1] + window[1] - 1, filters), image.dtype
    )
    for y, x in itertools.product(*map(range, window)):
        sums[:, y : y + spans[0] : op.stride[0], x : x + spans[1] : op.stride[1]] += (
            image @ weight[:, y, x].T
        )
    top, bottom, left, right = op.pad
    sums = np.pad(sums, np.maximum([(0, 0), (top, bottom), (left, right), (0, 0)], 0))
    return sums[:, max(-top, 0) : min(bottom, 0) or None, max(-left, 0) : min(right, 0) or None]


_CONVOLUTIONS: Final = {
    "tosa.conv2d": _plain,
    "tosa.conv3d": _plain,
    "tosa.depthwise_conv2d": _depthwise,
    "tosa.transpose_conv2d": _transposed,
}


@meaning(*_CONVOLUTIONS)
def _convolve(machine: Machine, op: Any) -> Array:
    def add_up(image: Data, weight: Data, bias: Data) -> Data:
        sums = _CONVOLUTIONS[op.name](op, image, weight)
        require_shape(bias.shape, (1,) if bias.size == 1 else sums.shape[-1:])
        return sums + bias

    image, weight = (
        _centered(machine, op.input, op.input_zp),
        _centered(machine, op.weight, op.weight_zp),
    )
    if not weight.size:
        raise TrapError("has no weights")
    count = math.prod(weight.shape[:2] if op.window_start == 0 else weight.shape[1:])
    terms = [image, weight, read(machine, op.bias)]
    # TOSA lets an implementation multiply by the zeros between the pixels, which may make a NaN.
    is_open = (
        machine.noise and "transpose" in op.name and not np.isfinite(image.sum() + weight.sum())
    )
    return _summed(machine, op.output, add_up, terms, count, _poison(machine, op) or bool(is_open))


@meaning("tosa.max_pool2d")
def _max_pool(machine: Machine, op: Any) -> Array:
    skipped = np.nan if op.nan_mode == "IGNORE" else -np.inf
    outside = skipped if is_float(op.input) else bounds(op.input)[0]
    taps = [pixels for _, pixels in _windows(op, read(machine, op.input), op.kernel, outside)]
    return written(reduce(partial(extremum, op), taps), op.output, _poison(machine, op))


@meaning("tosa.avg_pool2d")
def _average_pool(machine: Machine, op: Any) -> Array:
    def add_up(image: Data) -> Data:
        return sum(pixels for _, pixels in _windows(op, image, op.kernel, 0))

    image, poison = _centered(machine, op.input, op.input_zp), _poison(machine, op)
    counts = np.maximum(add_up(np.ones(image.shape, np.int64)), 1)
    if is_float(op.output):
        largest = float(float_limits(dtype_of(op.acc_type)).max)
        poison |= add_up(finite_size(image)) > largest
        return _summed(
            machine, op.output, lambda x: add_up(x) / counts, [image], math.prod(op.kernel), poison
        )
    bits = np.ceil(np.log2(counts)).astype(np.int64)
    mean = scaled(add_up(image), ((1 << 30) + 1 << bits) // counts, 30 + bits)
    return written(
        np.clip(mean + read(machine, op.output_zp)[0], *bounds(op.output)), op.output, poison
    )


@meaning("tosa.fft2d", "tosa.rfft2d")
def _fourier_transform(machine: Machine, op: Any) -> list[Array]:
    real, *imaginary = (read(machine, value) for value in op.operands)
    for size in real.shape[1:]:
        if size.bit_count() != 1:
            raise TrapError("needs sizes that are powers of two", [(size, 1 << size.bit_length())])
    if imaginary:
        require_shape(imaginary[0].shape, real.shape)
        transform = partial(np.fft.ifft2, norm="forward") if op.inverse else np.fft.fft2
        waves = transform(real + 1j * imaginary[0])
    else:
        waves = np.fft.rfft2(real)
    magnitude = sum(np.abs(part) for part in (real, *imaginary)).sum((1, 2), keepdims=True)  # type: ignore[union-attr]
    poison = ~np.isfinite(magnitude) | _poison(machine, op)
    results = [written(part, op.output_real, poison) for part in (waves.real, waves.imag)]
    if machine.noise is None:
        return results
    return [machine.noise.disturb(part, magnitude, 8 * magnitude) for part in results]


def _unscaled(machine: Machine, data: Value, scales: Value) -> Data:
    numbers, factors = read(machine, data), np.repeat(read(machine, scales), _BLOCK, -1)
    require_shape(numbers.shape, factors.shape)
    return numbers * factors


@meaning("tosa.cast_from_block_scaled")
def _from_blocks(machine: Machine, op: Any) -> Array:
    return written(_unscaled(machine, *op.operands), op.output_data, _poison(machine, op))


@meaning("tosa.matmul_t_block_scaled")
def _block_matmul(machine: Machine, op: Any) -> Array:
    a, b = _unscaled(machine, *op.operands[:2]), _unscaled(machine, *op.operands[2:])
    return _product(machine, op, a, np.repeat(b, len(a) if len(b) == 1 else 1, 0).swapaxes(1, 2))


@meaning("tosa.cast_to_block_scaled")
def _to_blocks(machine: Machine, op: Any) -> list[Array]:
    """A block's scale gives its largest number the largest exponent of the narrow type."""
    x, poison = read(machine, op.input_data), _poison(machine, op)
    require_shape(x.shape[-1:], (x.shape[-1] + -x.shape[-1] % _BLOCK,))
    largest = float(float_limits(dtype_of(element_of(op.output_data))).max)
    peaks = np.abs(x).reshape(*x.shape[:-1], x.shape[-1] // _BLOCK, _BLOCK).max(-1)
    scales = np.exp2(np.clip(np.floor(np.log2(peaks)) - math.floor(math.log2(largest)), -127, 127))
    data = np.clip(x / np.repeat(scales, _BLOCK, -1), -largest, largest)
    return [written(data, op.output_data, poison), written(scales, op.output_scale, poison)]
