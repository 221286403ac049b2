"""TOSA's reductions, products, convolutions, pools and transforms."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, Final

import numpy as np

from pyopt.dialects.tosa.meanings.numbers import (
    bounds,
    element_of,
    extremum,
    finite_size,
    has_poison,
    is_float,
    limits,
    masked,
    meaning,
    read,
    scaled,
)
from pyopt.dialects.tosa.types import BLOCK
from pyopt.interfaces.execution import Data, Run
from pyopt.ir import Value

_REDUCTIONS: Final[dict[str, Callable[..., Data]]] = {
    "all": np.all,
    "any": np.any,
    "product": np.prod,
    "sum": np.sum,
}


def _poison(op: Any, run: Run) -> bool:
    """Poison in any element of an operand is taken to reach all of the result."""
    return has_poison(run, *op.operands)


def _summed(
    run: Run,
    result: Value,
    add_up: Callable[..., Data],
    terms: list[Data],
    count: int,
    poison: Data,
) -> Data:
    """`add_up` is linear in each of the `terms`, and its sums of `count` may come in any order."""
    total = masked(add_up(*terms), poison)
    run.reserve(total.shape, count)
    if not (run.is_noisy and is_float(result)):
        return total
    magnitude = add_up(*map(finite_size, terms))
    underflows = count * limits(element_of(result)).least_normal * (magnitude > 0)
    return run.summed(result, total, magnitude + underflows, count)


@meaning(*[f"reduce_{name}" for name in (*_REDUCTIONS, "max", "min")])
def _reduce(op: Any, run: Run) -> Data:
    x, name = read(run, op.input), op.name.removeprefix("tosa.reduce_")
    poison, count = (
        np.ma.getmaskarray(run.of(op.input)).any(op.axis, keepdims=True),
        x.shape[op.axis],
    )
    if not count:
        raise op.error("reduces no elements")
    if name in ("max", "min"):
        pick = partial(extremum, is_greatest=name == "max", nan_mode=op.nan_mode)
        return masked(reduce(pick, np.split(x, count, op.axis)), poison)
    combine = partial(_REDUCTIONS[name], axis=op.axis, keepdims=True)
    if name == "sum":
        return _summed(run, op.output, combine, [x], count, poison)
    total = combine(x)
    if not (run.is_noisy and is_float(op.output)):
        return masked(total, poison)
    sizes = np.where(x == 0, 1, finite_size(x))
    least = combine(np.where(sizes == 0, 1, np.minimum(sizes, 1)))
    result = masked(total, poison | (least < limits(element_of(op.output)).least_normal))
    return run.inexact(op.output, result, combine(np.maximum(sizes, 1)), count * finite_size(total))


@meaning("argmax")
def _argmax(op: Any, run: Run) -> Data:
    x = read(run, op.input)
    if not x.size:
        raise op.error("reduces no elements")
    if is_float(op.input) and op.nan_mode == "IGNORE":
        x = np.where(np.isnan(x), -np.inf, x)
    return masked(np.argmax(x, op.axis), np.ma.getmaskarray(run.of(op.input)).any(op.axis))


def _centered(run: Run, value: Value, zero_point: Value) -> Data:
    return read(run, value) - read(run, zero_point)[0]


def _product(op: Any, run: Run, a: Data, b: Data) -> Data:
    run.require_shape(b.shape, (a.shape[0], a.shape[2], -1))
    run.reserve((*a.shape[:2], b.shape[2]))
    return _summed(run, op.results[0], np.matmul, [a, b], a.shape[2], _poison(op, run))


@meaning("matmul")
def _matmul(op: Any, run: Run) -> Data:
    return _product(op, run, _centered(run, op.a, op.a_zp), _centered(run, op.b, op.b_zp))


def _windows(
    op: Any, run: Run, image: Data, window: Any, outside: float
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
            run.require_shape([size], [fitting], "has windows that do not fit the image")
    for place in itertools.product(*map(range, window)):
        picks = [
            slice(at * gap, at * gap + travel + 1, stride)
            for at, travel, (_, _, gap, stride) in zip(place, travels, axes, strict=True)
        ]
        yield place, padded[(slice(None), *picks)]


def _plain(op: Any, run: Run, image: Data, weight: Data) -> Data:
    run.require_shape(image.shape[-1:], weight.shape[-1:])
    taps = _windows(op, run, image, weight.shape[1:-1], 0)
    return sum(pixels @ weight[(slice(None), *place)].T for place, pixels in taps)


def _depthwise(op: Any, run: Run, image: Data, weight: Data) -> Data:
    run.require_shape(image.shape[-1:], weight.shape[2:3])
    taps = _windows(op, run, image, weight.shape[:2], 0)
    sums: Data = sum(pixels[..., None] * weight[place] for place, pixels in taps)
    return sums.reshape(*sums.shape[:3], math.prod(weight.shape[2:]))


def _transposed(op: Any, run: Run, image: Data, weight: Data) -> Data:
    run.require_shape(image.shape[-1:], weight.shape[-1:])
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
    "conv2d": _plain,
    "conv3d": _plain,
    "depthwise_conv2d": _depthwise,
    "transpose_conv2d": _transposed,
}


@meaning(*_CONVOLUTIONS)
def _convolve(op: Any, run: Run) -> Data:
    def add_up(image: Data, weight: Data, bias: Data) -> Data:
        sums = _CONVOLUTIONS[op.name.removeprefix("tosa.")](op, run, image, weight)
        run.require_shape(bias.shape, (1,) if bias.size == 1 else sums.shape[-1:])
        return sums + bias

    image, weight = (
        _centered(run, op.input, op.input_zp),
        _centered(run, op.weight, op.weight_zp),
    )
    if not weight.size:
        raise op.error("has no weights")
    count = math.prod(weight.shape[:2] if op.window_start == 0 else weight.shape[1:])
    terms = [image, weight, read(run, op.bias)]
    # TOSA lets an implementation multiply by the zeros between the pixels, which may make a NaN.
    is_open = (
        run.is_noisy and "transpose" in op.name and not np.isfinite(image.sum() + weight.sum())
    )
    return _summed(run, op.output, add_up, terms, count, _poison(op, run) or bool(is_open))


@meaning("max_pool2d")
def _max_pool(op: Any, run: Run) -> Data:
    skipped = np.nan if op.nan_mode == "IGNORE" else -np.inf
    outside = skipped if is_float(op.input) else bounds(op.input)[0]
    taps = [pixels for _, pixels in _windows(op, run, read(run, op.input), op.kernel, outside)]
    return masked(
        reduce(partial(extremum, is_greatest=True, nan_mode=op.nan_mode), taps), _poison(op, run)
    )


@meaning("avg_pool2d")
def _average_pool(op: Any, run: Run) -> Data:
    def add_up(image: Data) -> Data:
        return sum(pixels for _, pixels in _windows(op, run, image, op.kernel, 0))

    image, poison = _centered(run, op.input, op.input_zp), _poison(op, run)
    counts = np.maximum(add_up(np.ones(image.shape, np.int64)), 1)
    if is_float(op.output):
        largest = limits(op.acc_type).largest
        poison |= add_up(finite_size(image)) > largest
        return _summed(
            run, op.output, lambda x: add_up(x) / counts, [image], math.prod(op.kernel), poison
        )
    bits = np.ceil(np.log2(counts)).astype(np.int64)
    mean = scaled(add_up(image), ((1 << 30) + 1 << bits) // counts, 30 + bits)
    return masked(np.clip(mean + read(run, op.output_zp)[0], *bounds(op.output)), poison)


@meaning("fft2d", "rfft2d")
def _fourier_transform(op: Any, run: Run) -> list[Data]:
    real, *imaginary = (read(run, value) for value in op.operands)
    for size in real.shape[1:]:
        run.require_shape(
            [size], [1 << (size - 1).bit_length()], "needs sizes that are powers of two"
        )
    if imaginary:
        run.require_shape(imaginary[0].shape, real.shape)
        transform = partial(np.fft.ifft2, norm="forward") if op.inverse else np.fft.fft2
        waves = transform(real + 1j * imaginary[0])
    else:
        waves = np.fft.rfft2(real)
    magnitude = sum(np.abs(part) for part in (real, *imaginary)).sum((1, 2), keepdims=True)  # type: ignore[union-attr]
    poison = ~np.isfinite(magnitude) | _poison(op, run)
    return [
        run.inexact(op.output_real, masked(part, poison), magnitude, 8 * magnitude)
        for part in (waves.real, waves.imag)
    ]


def _unscaled(run: Run, data: Value, scales: Value) -> Data:
    numbers, factors = read(run, data), np.repeat(read(run, scales), BLOCK, -1)
    run.require_shape(numbers.shape, factors.shape)
    return numbers * factors


@meaning("cast_from_block_scaled")
def _from_blocks(op: Any, run: Run) -> Data:
    return masked(_unscaled(run, *op.operands), _poison(op, run))


@meaning("matmul_t_block_scaled")
def _block_matmul(op: Any, run: Run) -> Data:
    a, b = _unscaled(run, *op.operands[:2]), _unscaled(run, *op.operands[2:])
    return _product(op, run, a, np.repeat(b, len(a) if len(b) == 1 else 1, 0).swapaxes(1, 2))


@meaning("cast_to_block_scaled")
def _to_blocks(op: Any, run: Run) -> list[Data]:
    """A block's scale gives its largest number the largest exponent of the narrow type."""
    x, poison = read(run, op.input_data), _poison(op, run)
    run.require_shape(x.shape[-1:], (x.shape[-1] + -x.shape[-1] % BLOCK,))
    largest = limits(element_of(op.output_data)).largest
    peaks = np.abs(x).reshape(*x.shape[:-1], x.shape[-1] // BLOCK, BLOCK).max(-1)
    scales = np.exp2(np.clip(np.floor(np.log2(peaks)) - math.floor(math.log2(largest)), -127, 127))
    data = np.clip(x / np.repeat(scales, BLOCK, -1), -largest, largest)
    return [masked(data, poison), masked(scales, poison)]
