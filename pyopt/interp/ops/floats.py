"""Float and complex arithmetic. Each op works on doubles, and rounds once to its own type."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

import numpy as np

from pyopt.interfaces.execution import is_nearly_whole_power
from pyopt.interp.fma import fused_multiply_add
from pyopt.interp.machine import Machine
from pyopt.interp.noise import finite_size, unless_overflowed
from pyopt.interp.numbers import Data, dtype_of, float_limits, round_to, widened
from pyopt.interp.ops.elementwise import elementwise
from pyopt.interp.ops.integers import RELATIONS, boolean
from pyopt.interp.values import Array, Mask, any_of
from pyopt.ir import Operation

if TYPE_CHECKING:
    from pyopt.dialects.arith.ops import CmpFOp

Function = Callable[..., Data]


def _extreme(pick: Function, zero_sign: Function) -> Function:
    """A maximum or minimum for which -0 is less than +0."""

    def extreme(lhs: Data, rhs: Data) -> Data:
        zero = np.where(zero_sign(np.signbit(lhs), np.signbit(rhs)), -0.0, 0.0)
        return np.where((lhs == 0) & (rhs == 0), zero, pick(lhs, rhs))

    return extreme


def _round_away(data: Data) -> Data:
    whole = np.trunc(data)
    return np.where(np.abs(data - whole) >= 0.5, whole + np.sign(data), whole)


def _make_complex(real: Data, imaginary: Data) -> Data:
    number = np.empty(np.broadcast(real, imaginary).shape, np.complex128)
    number.real, number.imag = real, imaginary
    return number


def _integer_power(base: Data, exponent: Data) -> Data:
    size = np.power(np.abs(base), exponent.astype(np.float64))
    return np.where(np.signbit(base) & (exponent % 2 != 0), -size, size)


def _named(dialect: str, **functions: Function) -> dict[str, Function]:
    return {f"{dialect}.{name}": function for name, function in functions.items()}


def _numpy(names: str) -> dict[str, Function]:
    return {name: getattr(np, name) for name in names.split()}


_SUMS: Final = {
    **_named("arith", addf=np.add, subf=np.subtract),
    **_named("complex", add=np.add, sub=np.subtract),
}
_CORRECTLY_ROUNDED: Final = {
    **_named(
        "arith",
        mulf=np.multiply,
        divf=np.divide,
        remf=np.fmod,
        negf=np.negative,
        maximumf=_extreme(np.maximum, np.logical_and),
        minimumf=_extreme(np.minimum, np.logical_or),
        maxnumf=_extreme(np.fmax, np.logical_and),
        minnumf=_extreme(np.fmin, np.logical_or),
    ),
    **_named(
        "math",
        **_numpy("ceil floor trunc sqrt copysign"),
        absf=np.abs,
        round=_round_away,
        roundeven=np.rint,
        clampf=lambda value, low, high: np.minimum(np.maximum(value, low), high),
    ),
    **_named(
        "complex", create=_make_complex, re=np.real, im=np.imag, neg=np.negative, conj=np.conj
    ),
}
_APPROXIMATE: Final = {
    **_named(
        "math",
        **_numpy("cbrt cos cosh exp exp2 expm1 log log10 log1p log2 sin sinh tan tanh"),
        **{f"a{name}": getattr(np, f"arc{name}") for name in "cos cosh sin sinh tan tanh".split()},
        atan2=np.arctan2,
        erf=np.vectorize(math.erf, otypes=[float]),
        erfc=np.vectorize(math.erfc, otypes=[float]),
        powf=np.power,
        fpowi=_integer_power,
        rsqrt=lambda x: 1 / np.sqrt(x),
    ),
    **_named(
        "complex",
        **_numpy("abs angle cos exp expm1 log log1p sin sqrt tan tanh"),
        mul=np.multiply,
        div=np.divide,
        pow=np.power,
        powi=np.power,
        rsqrt=lambda z: 1 / np.sqrt(z),
        sign=lambda z: np.where(z == 0, z, z / np.abs(z)),
        atan2=lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)),
    ),
}
FUNCTIONS: Final = _SUMS | _CORRECTLY_ROUNDED | _APPROXIMATE

# Where the result of an op is left open, so that a noisy run takes it as poison.
_UNSPECIFIED: Final[dict[str, Function]] = {
    "math.copysign": lambda size, sign: np.isnan(sign),
    "math.clampf": lambda value, low, high: ~(low <= high),
    "math.powf": is_nearly_whole_power,
    **dict.fromkeys(
        ("arith.maxnumf", "arith.minnumf"),
        lambda lhs, rhs: (lhs == rhs) & (np.signbit(lhs) != np.signbit(rhs)),
    ),
}
_CLASSES: Final = _named("math", **_numpy("isfinite isinf isnan"))
_ELEMENTS_PER_FRACTION: Final = 500  # How much dearer exact arithmetic is.
_LOOSE_FLAGS: Final = frozenset(("reassoc", "arcp", "contract", "afn"))


def is_loose(op: Operation) -> bool:
    """Whether the op's fastmath flags let a compiler round it differently."""
    return not _LOOSE_FLAGS.isdisjoint(getattr(op, "fastmath", None) or ())


def broken_promises(op: Operation, *numbers: Data) -> Mask:
    """Where a number is one that the op's fastmath flags rule out."""
    flags = getattr(op, "fastmath", None) or ()
    tests = [test for flag, test in (("nnan", np.isnan), ("ninf", np.isinf)) if flag in flags]
    return any_of(*[test(data) for test in tests for data in numbers])


@elementwise(*FUNCTIONS)
def _compute(machine: Machine, op: Operation, *operands: Array) -> Array:
    numbers = [x.data if x.data.dtype.kind in "iO" else widened(x.data) for x in operands]
    data = round_to(FUNCTIONS[op.name](*numbers), dtype_of(op.results[0].type))
    result = Array(data, broken_promises(op, data, *numbers))
    if machine.noise is None:
        return result
    flags = getattr(op, "fastmath", None) or ()
    if op.name in _UNSPECIFIED:
        result = Array(data, any_of(result.poison, _UNSPECIFIED[op.name](*numbers)))
    if op.name == "arith.mulf" and {user.name for user in op.results[0].users} == {"arith.addf"}:
        result = unless_overflowed(result, numbers)
    if op.name in _SUMS:
        return machine.noise.disturb_addition(result, numbers)
    if "nsz" in flags:
        return machine.noise.disturb_sum(result, finite_size(data), 1)
    if op.name in _APPROXIMATE or is_loose(op):
        return machine.noise.disturb(result, finite_size(data))
    return result


@elementwise("math.fma", "vector.fma")
def _fma(machine: Machine, op: Operation, *operands: Array) -> Array:
    dtype, (a, b, c) = operands[0].data.dtype, (widened(x.data) for x in operands)
    if dtype == np.float64:
        machine.spend(np.broadcast(a, b, c).size * _ELEMENTS_PER_FRACTION)
    data = round_to(fused_multiply_add(a, b, c, dtype), dtype)
    result = Array(data, broken_promises(op, data, a, b, c))
    if machine.noise is None:
        return result
    may_round_twice = op.name == "vector.fma"  # LLVM fuses it only where the target can.
    magnitude = finite_size(a * b) + finite_size(c) if may_round_twice else finite_size(data)
    return machine.noise.disturb(result, magnitude)


@elementwise("math.sincos")
def _sincos(machine: Machine, op: Operation, angle: Array) -> list[Array]:
    return [Array(round_to(f(widened(angle.data)), angle.data.dtype)) for f in (np.sin, np.cos)]


@elementwise(*_CLASSES)
def _classify(machine: Machine, op: Operation, value: Array) -> Array:
    data = widened(value.data)
    return Array(boolean(_CLASSES[op.name](data)).data, broken_promises(op, data))


@elementwise("math.isnormal")
def _is_normal(machine: Machine, op: Operation, value: Array) -> Array:
    return boolean(finite_size(value.data) >= float(float_limits(value.data.dtype).tiny))


@elementwise("arith.cmpf")
def _compare(machine: Machine, op: CmpFOp, lhs: Array, rhs: Array) -> Array:
    left, right, predicate = widened(lhs.data), widened(rhs.data), op.predicate
    unordered = np.isnan(left) | np.isnan(right)
    if predicate[1:] in RELATIONS:
        holds = RELATIONS[predicate[1:]](left, right)
    else:
        holds = predicate in ("ord", "true")
    truth = np.where(unordered, predicate[0] == "u" or predicate == "true", holds)
    return Array(boolean(truth).data, broken_promises(op, left, right))


@elementwise("complex.eq", "complex.neq")
def _compare_complex(machine: Machine, op: Operation, lhs: Array, rhs: Array) -> Array:
    return boolean((lhs.data == rhs.data) == (op.name == "complex.eq"))
