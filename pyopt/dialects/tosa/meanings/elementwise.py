"""TOSA's elementwise ops, as its specification defines them.

Where it calls a result unpredictable, that is poison; but a sum or product of integers wraps.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, Final

import numpy as np

from pyopt.dialects.tosa.meanings.numbers import (
    bounds,
    defined,
    element_of,
    exceeds_32_bits,
    extremum,
    finite_size,
    has_poison,
    is_float,
    limits,
    masked,
    meaning,
    poison_of,
    read,
    scaled,
)
from pyopt.interfaces.execution import Data, Run, is_nearly_whole_power
from pyopt.ir import I1, Value

Function = Callable[..., Data | tuple[Data, Data]]
"""Gets the op and its operands' numbers. Returns the result's, perhaps with their poison."""

_FUNCTIONS: Final[dict[str, Function]] = {}
_APPROXIMATE: Final = {
    **{name: getattr(np, name) for name in "cos exp log sin tanh".split()},
    "erf": np.vectorize(math.erf, otypes=[float]),
    "pow": np.power,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}
_EXACT: Final[dict[str, Callable[..., Data]]] = {
    **{
        name: getattr(np, name) for name in "abs add ceil equal floor greater greater_equal".split()
    },
    **{
        f"{kind}_{name}": getattr(np, f"{kind}_{name}")
        for kind in ("bitwise", "logical")
        for name in ("and", "or", "xor", "not")
    },
    "reciprocal": lambda x: 1 / x,
    "sub": np.subtract,
}


def _broadcast(run: Run, values: Sequence[Value]) -> None:
    """Trap unless the shapes differ only where one has a size of 1."""
    joint = run.of(values[0]).shape
    for shape in [run.of(value).shape for value in values]:
        run.require_shape([-1] * len(shape), [-1] * len(joint))
        joint = tuple(b if a == 1 else a for a, b in zip(joint, shape, strict=True))
        run.require_shape([a if b == 1 else b for a, b in zip(joint, shape, strict=True)], joint)


def _run(op: Any, run: Run) -> Data:
    _broadcast(run, op.broadcast_operands)
    numbers = [read(run, value) for value in op.operands]
    for at in range(len(op.broadcast_operands), len(numbers)):
        defined(op, run.of(op.operands[at]), "a parameter")
        numbers[at] = numbers[at].reshape(())
    name = op.name.removeprefix("tosa.")
    try:
        if name in (*_APPROXIMATE, "reciprocal") and not is_float(op.output):
            raise TypeError
        outcome = _FUNCTIONS[name](op, *numbers)
    except TypeError:
        raise NotImplementedError(f"is not defined on '{op.operands[0].type.scalar}'") from None
    data, undefined = outcome if isinstance(outcome, tuple) else (outcome, False)
    poison = undefined | poison_of(run, *op.broadcast_operands)
    if not (run.is_noisy and is_float(op.output)):
        return masked(data, poison)
    epsilon, least_normal, largest = limits(element_of(op.output))
    size = finite_size(data, largest)
    result = masked(data, poison | (name == "pow" and is_nearly_whole_power(*numbers)))
    if name in ("add", "sub"):  # TOSA leaves the sign of a zero open.
        return run.summed(op.output, result, size, 1, numbers)
    if name in _APPROXIMATE:  # And whether the smallest numbers become zero.
        return run.inexact(op.output, result, size, 2 * size + least_normal / epsilon)
    return result


def _elementwise(*names: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        _FUNCTIONS.update(dict.fromkeys(names, function))
        meaning(*names)(_run)
        return function

    return register


for _name, _function in (_EXACT | _APPROXIMATE).items():
    _elementwise(_name)(lambda op, *numbers, function=_function: function(*numbers))


@_elementwise("maximum", "minimum")
def _extremum(op: Any, lhs: Data, rhs: Data) -> Data:
    return extremum(lhs, rhs, op.name == "tosa.maximum", op.nan_mode)


@_elementwise("clamp")
def _clamp(op: Any, x: Data) -> Data:
    low, high = op.min_val.value, op.max_val.value
    clamped = extremum(extremum(x, high, is_greatest=False), low, is_greatest=True)
    return np.where(np.isnan(x), low, clamped) if op.nan_mode == "IGNORE" else clamped


@_elementwise("clz")
def _leading_zeros(op: Any, x: Data) -> Data:
    width = element_of(op.input).width
    return sum((x >> bit == 0).astype(np.int64) for bit in range(width))


@_elementwise("logical_left_shift", "logical_right_shift", "arithmetic_right_shift")
def _shift(op: Any, x: Data, amount: Data) -> tuple[Data, Data]:
    width = element_of(op.output).width
    undefined, amount = (amount < 0) | (amount >= width), np.clip(amount, 0, width - 1)
    if op.name == "tosa.logical_left_shift":
        return x << amount, undefined
    if op.name == "tosa.logical_right_shift":
        bits = np.asarray(x).astype(np.uint64) & np.uint64((1 << width) - 1)
        return bits >> amount.astype(np.uint64), undefined
    x = x << 64 - width >> 64 - width
    last_lost = (amount > 0) & (x >> np.maximum(amount - 1, 0))
    return (x >> amount) + last_lost * op.round, undefined


@_elementwise("intdiv")
def _divide(op: Any, x: Data, y: Data) -> Data:
    if np.any((y == 0) | ((y == -1) & (x == bounds(op.output)[0]))):
        raise op.error("divides by zero, or overflows")
    return (x - np.fmod(x, y)) // y


@_elementwise("mul")
def _multiply(op: Any, x: Data, y: Data, shift: Data) -> Data | tuple[Data, Data]:
    if is_float(op.output) or not shift:
        return x * y
    product = scaled(x, y, shift)
    return product, exceeds_32_bits(product) | (shift < 0) | (shift > 63)


@_elementwise("negate")
def _negate(op: Any, x: Data, input_zp: Data, output_zp: Data) -> Data | tuple[Data, Data]:
    if is_float(op.output):
        return -x
    overflows = x == bounds(op.input)[0] if element_of(op.input).width >= 32 else False
    return np.clip(input_zp - x + output_zp, *bounds(op.output)), overflows


@_elementwise("cast")
def _cast(op: Any, x: Data) -> Data | tuple[Data, Data]:
    if element_of(op.output) is I1:
        return x != 0
    if is_float(op.output) or not is_float(op.input):
        return x
    (low, high), whole = bounds(op.output), np.rint(np.nan_to_num(x))
    inside = np.where(whole < high, np.maximum(whole, low), 0).astype(np.int64)
    return np.where(whole < high, inside, np.uint64(high).astype(np.int64)), np.isnan(x)


@meaning("identity")
def _identity(op: Any, run: Run) -> Data:
    return run.of(op.input)


@meaning("select")
def _select(op: Any, run: Run) -> Data:
    _broadcast(run, op.operands)
    condition, yes, no = map(run.of, op.operands)
    poison = np.where(condition.data, yes.mask, no.mask) | condition.mask
    return masked(np.where(condition.data, yes.data, no.data), poison)


def _rounds_twice(op: Any) -> bool:
    return bool(op.rounding_mode == "DOUBLE_ROUND")


@meaning("apply_scale")
def _apply_scale(op: Any, run: Run) -> Data:
    value, multiplier, shift = (read(run, each) for each in op.operands)
    poison = (shift < 0) | (shift > 63) | poison_of(run, *op.operands)
    return masked(scaled(value, multiplier, shift, _rounds_twice(op)), poison)


@meaning("rescale")
def _rescale(op: Any, run: Run) -> Data:
    value = read(run, op.input, op.input_unsigned) - read(run, op.input_zp, op.input_unsigned)[0]
    multiplier, shift = read(run, op.multiplier), read(run, op.shift)
    for factor in (multiplier, shift):
        run.require_shape(factor.shape, value.shape[-1:] if op.per_channel else (1,))
    if not op.per_channel:
        multiplier, shift = multiplier[0], shift[0]
    product = scaled(value, multiplier, shift, _rounds_twice(op) and op.scale32)
    moved = product + read(run, op.output_zp, op.output_unsigned)[0]
    undefined = (multiplier < 0) | (shift < 2) | (shift > 62)
    undefined = undefined | exceeds_32_bits(product) | exceeds_32_bits(moved)
    if op.scale32 or element_of(op.input).width <= 32:
        undefined = undefined | exceeds_32_bits(value)
    poison = undefined | poison_of(run, op.input) | has_poison(run, *op.operands[1:])
    return masked(np.clip(moved, *bounds(op.output, op.output_unsigned)), poison)


@meaning("table")
def _table(op: Any, run: Run) -> Data:
    defined(op, run.of(op.input), "an index")
    x, table = read(run, op.input), read(run, op.table)
    poison = has_poison(run, op.table)
    is_byte = element_of(op.input).width == 8
    entry = x + 128 if is_byte else x + 32768 >> 7
    if np.any(entry < 0) or np.any(entry + (not is_byte) >= len(table)):
        raise op.error("reads beyond its table")
    if is_byte:
        return masked(table[entry], poison)
    slope = table[entry + 1] - table[entry]
    return masked((table[entry] << 7) + slope * (x & 127), poison)
