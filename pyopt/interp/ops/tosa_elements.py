"""TOSA's elementwise ops, as its specification defines them.

Where it calls a result unpredictable, that is poison; but a sum or product of integers wraps.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

import numpy as np

from pyopt.interp.errors import TrapError, UnsupportedError, require_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import Data, float_limits
from pyopt.interp.ops.floats import FUNCTIONS
from pyopt.interp.tosa_numbers import (
    bounds,
    element_of,
    exceeds_32_bits,
    is_float,
    read,
    scaled,
    written,
)
from pyopt.interp.values import Array, Mask, any_of
from pyopt.ir import I1

Function = Callable[..., Data | tuple[Data, Mask]]
"""Gets the op and its operands' numbers. Returns the result's, perhaps with their poison."""

_FUNCTIONS: Final[dict[str, Function]] = {}
_APPROXIMATE: Final = {
    **{name: FUNCTIONS[f"math.{name}"] for name in "cos erf exp log rsqrt sin tanh".split()},
    "pow": np.power,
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


def _broadcast(shapes: list[tuple[int, ...]]) -> None:
    """Trap unless the shapes differ only where one has a size of 1."""
    joint = shapes[0]
    for shape in shapes:
        require_shape([-1] * len(shape), [-1] * len(joint))
        joint = tuple(b if a == 1 else a for a, b in zip(joint, shape, strict=True))
        require_shape([a if b == 1 else b for a, b in zip(joint, shape, strict=True)], joint)


def _run(machine: Machine, op: Any) -> Array:
    arrays = machine.all(op.broadcast_operands)
    _broadcast([array.shape for array in arrays])
    numbers = [read(machine, value) for value in op.operands]
    for at in range(len(arrays), len(numbers)):
        machine.array(op.operands[at]).defined("a parameter")
        numbers[at] = numbers[at].reshape(())
    name = op.name.removeprefix("tosa.")
    try:
        outcome = _FUNCTIONS[name](op, *numbers)
    except TypeError:
        raise UnsupportedError(f"is not defined on '{op.operands[0].type.scalar}'") from None
    data, undefined = outcome if isinstance(outcome, tuple) else (outcome, None)
    result = written(data, op.output, any_of(undefined, *[array.poison for array in arrays]))
    if machine.noise is None or not is_float(op.output):
        return result
    size = finite_size(result.data)
    if name in ("add", "sub"):  # TOSA leaves the sign of a zero open.
        return machine.noise.disturb_sum(result, size, 1, numbers)
    if name in _APPROXIMATE:  # And whether the smallest numbers become zero.
        limits = float_limits(result.data.dtype)
        return machine.noise.disturb(
            result, size, 2 * size + float(limits.tiny) / float(limits.eps)
        )
    return result


def _elementwise(*names: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        _FUNCTIONS.update(dict.fromkeys(names, function))
        meaning(*[f"tosa.{name}" for name in names])(_run)
        return function

    return register


for _name, _function in (_EXACT | _APPROXIMATE).items():
    _elementwise(_name)(lambda op, *numbers, function=_function: function(*numbers))


def extremum(op: Any, lhs: Data, rhs: Data) -> Data:
    """For any op that has `max` or `min` in its name."""
    name = "max" if "max" in op.name else "min"
    if lhs.dtype.kind != "f":
        return getattr(np, f"{name}imum")(lhs, rhs)
    return FUNCTIONS[f"arith.{name}{'numf' if op.nan_mode == 'IGNORE' else 'imumf'}"](lhs, rhs)


_elementwise("maximum", "minimum")(extremum)


@_elementwise("clamp")
def _clamp(op: Any, x: Data) -> Data:
    low, high = op.min_val.value, op.max_val.value
    if not is_float(op.input):
        return np.clip(x, low, high)
    clamped = FUNCTIONS["arith.maximumf"](FUNCTIONS["arith.minimumf"](x, high), low)
    return np.where(np.isnan(x), low, clamped) if op.nan_mode == "IGNORE" else clamped


@_elementwise("clz")
def _leading_zeros(op: Any, x: Data) -> Data:
    width = element_of(op.input).width
    return sum((x >> bit == 0).astype(np.int64) for bit in range(width))


@_elementwise("logical_left_shift", "logical_right_shift", "arithmetic_right_shift")
def _shift(op: Any, x: Data, amount: Data) -> tuple[Data, Mask]:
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
        raise TrapError("divides by zero, or overflows")
    return (x - np.fmod(x, y)) // y


@_elementwise("mul")
def _multiply(op: Any, x: Data, y: Data, shift: Data) -> Data | tuple[Data, Mask]:
    if is_float(op.output) or not shift:
        return x * y
    product = scaled(x, y, shift)
    return product, exceeds_32_bits(product) | (shift < 0) | (shift > 63)


@_elementwise("negate")
def _negate(op: Any, x: Data, input_zp: Data, output_zp: Data) -> Data | tuple[Data, Mask]:
    if is_float(op.output):
        return -x
    overflows = x == bounds(op.input)[0] if element_of(op.input).width >= 32 else None
    return np.clip(input_zp - x + output_zp, *bounds(op.output)), overflows


@_elementwise("cast")
def _cast(op: Any, x: Data) -> Data | tuple[Data, Mask]:
    if element_of(op.output) is I1:
        return x != 0
    if is_float(op.output) or not is_float(op.input):
        return x
    (low, high), whole = bounds(op.output), np.rint(np.nan_to_num(x))
    inside = np.where(whole < high, np.maximum(whole, low), 0).astype(np.int64)
    return np.where(whole < high, inside, np.uint64(high).astype(np.int64)), np.isnan(x)


@meaning("tosa.identity")
def _identity(machine: Machine, op: Any) -> Array:
    return machine.array(op.input)


@meaning("tosa.select")
def _select(machine: Machine, op: Any) -> Array:
    condition, yes, no = machine.all(op.operands)
    _broadcast([condition.shape, yes.shape, no.shape])
    poison = np.where(condition.data, yes.mask, no.mask) | condition.mask
    return Array(np.where(condition.data, yes.data, no.data), poison)


def _rounds_twice(op: Any) -> bool:
    return bool(op.rounding_mode == "DOUBLE_ROUND")


@meaning("tosa.apply_scale", lanewise=True)
def _apply_scale(machine: Machine, op: Any) -> Array:
    value, multiplier, shift = (read(machine, each) for each in op.operands)
    poison = any_of((shift < 0) | (shift > 63), *[each.poison for each in machine.all(op.operands)])
    return written(scaled(value, multiplier, shift, _rounds_twice(op)), op.output, poison)


@meaning("tosa.rescale")
def _rescale(machine: Machine, op: Any) -> Array:
    value = (
        read(machine, op.input, op.input_unsigned)
        - read(machine, op.input_zp, op.input_unsigned)[0]
    )
    multiplier, shift = read(machine, op.multiplier), read(machine, op.shift)
    for factor in (multiplier, shift):
        require_shape(factor.shape, value.shape[-1:] if op.per_channel else (1,))
    if not op.per_channel:
        multiplier, shift = multiplier[0], shift[0]
    product = scaled(value, multiplier, shift, _rounds_twice(op) and op.scale32)
    moved = product + read(machine, op.output_zp, op.output_unsigned)[0]
    undefined = (multiplier < 0) | (shift < 2) | (shift > 62)
    undefined = undefined | exceeds_32_bits(product) | exceeds_32_bits(moved)
    if op.scale32 or element_of(op.input).width <= 32:
        undefined = undefined | exceeds_32_bits(value)
    poison = any_of(undefined, machine.array(op.input).poison)
    return written(np.clip(moved, *bounds(op.output, op.output_unsigned)), op.output, poison)


@meaning("tosa.table")
def _table(machine: Machine, op: Any) -> Array:
    machine.array(op.input).defined("an index")
    x, table = read(machine, op.input), read(machine, op.table)
    poison = machine.array(op.table).poison is not None
    is_byte = element_of(op.input).width == 8
    entry = x + 128 if is_byte else x + 32768 >> 7
    if np.any(entry < 0) or np.any(entry + (not is_byte) >= len(table)):
        raise TrapError("reads beyond its table")
    if is_byte:
        return written(table[entry], op.output, poison)
    slope = table[entry + 1] - table[entry]
    return written((table[entry] << 7) + slope * (x & 127), op.output, poison)
