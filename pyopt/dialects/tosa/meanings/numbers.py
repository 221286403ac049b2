"""TOSA's numbers as its specification computes on them: wide, and then fitted to a type."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pyopt.dialects.quant.ops import QuantizedType
from pyopt.dialects.tosa.base import kinds
from pyopt.interfaces.execution import Data, Interpretation, Run
from pyopt.ir import I1, FloatType, UnrankedTensorType, Value
from pyopt.opdef.models import implements

Model = TypeVar("Model", bound=Callable[[Any, Run], object])


def meaning(*names: str) -> Callable[[Model], Model]:
    def register(function: Model) -> Model:
        implements(Interpretation, *kinds(" ".join(names)))(partial(_of_any_rank, function))
        return function

    return register


def _of_any_rank(function: Callable[[Any, Run], object], op: Any, run: Run) -> object:
    """The verifier has checked every rank but those of unranked tensors."""
    try:
        return function(op, run)
    except (ValueError, IndexError):
        if not any(isinstance(type_, UnrankedTensorType) for type_ in op.operand_types):
            raise
        raise op.error("cannot take the rank that an unranked operand turns out to have") from None


def element_of(value: Value) -> Any:
    """For a quantized type, the one that holds it."""
    scalar = value.type.scalar
    return scalar.representation() if isinstance(scalar, QuantizedType) else scalar


def is_float(value: Value) -> bool:
    return isinstance(element_of(value), FloatType)


def read(run: Run, value: Value, is_unsigned: bool = False) -> Data:
    """As doubles or 64-bit integers. A boolean is 0 or 1."""
    data, element = run.of(value).data, element_of(value)
    if isinstance(element, FloatType):
        return data.astype(np.float64)
    has_no_sign = is_unsigned or element is I1 or element.signedness == "ui"
    if element.width + has_no_sign > 64:
        raise NotImplementedError(f"uses the type '{element}', which TOSA does not have")
    return data.astype(np.int64) & ((1 << element.width) - 1 if has_no_sign else -1)


def poison_of(run: Run, *values: Value) -> Data:
    """Where any of them, broadcast to the others, is poison."""
    return sum([np.ma.getmask(run.of(value)) for value in values], np.False_)


def has_poison(run: Run, *values: Value) -> bool:
    return any(np.ma.is_masked(run.of(value)) for value in values)


def defined(op: Any, held: Data, role: str) -> Data:
    """The numbers, for a use that poison makes undefined."""
    if np.ma.is_masked(held):
        raise op.error(f"uses a poison or uninitialized value as {role}")
    return held.data


def masked(data: Data, poison: Data) -> Data:
    return np.ma.MaskedArray(data, np.broadcast_to(poison, np.shape(data)))


def bounds(value: Value, is_unsigned: bool = False) -> tuple[int, int]:
    element = element_of(value)
    low = 0 if is_unsigned or element.signedness == "ui" else -(1 << element.width - 1)
    return low, low + (1 << element.width) - 1


class Limits(NamedTuple):
    epsilon: float
    least_normal: float
    largest: float


def limits(element: Any) -> Limits:
    form = element.format
    return Limits(2.0**-form.fraction_bits, 2.0**form.min_exponent, form.to_float(form.largest()))


def finite_size(data: Data, largest: float = np.finfo(float).max) -> Data:
    """Absolute values. An infinity or NaN gives the same sum in any order, so is 0."""
    return np.where(np.abs(data) <= largest, np.abs(data), 0.0)


def extremum(lhs: Data, rhs: Data, is_greatest: bool, nan_mode: str = "PROPAGATE") -> Data:
    """A zero with a sign is the lesser one."""
    picks = (np.fmin, np.fmax) if nan_mode == "IGNORE" else (np.minimum, np.maximum)
    picked = picks[is_greatest](lhs, rhs)
    if picked.dtype.kind != "f":
        return picked
    return np.where(lhs == rhs, np.where(np.signbit(lhs) == is_greatest, rhs, lhs), picked)


def scaled(value: Data, multiplier: Data, shift: Data, rounds_twice: bool = False) -> Data:
    """`value * multiplier >> shift`, rounded to the nearest."""
    shift = np.clip(shift, 0, 63)
    half = np.where(shift > 0, 1 << np.maximum(shift - 1, 0), 0)
    if rounds_twice:
        half = half + np.where(shift > 31, np.where(value >= 0, 1 << 30, -1 << 30), 0)
    return value * multiplier + half >> shift


def exceeds_32_bits(data: Data) -> Data:
    return (data < -1 << 31) | (data >= 1 << 31)
