"""TOSA's numbers as its specification computes on them: wide, and then fitted to a type."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyopt.interp.errors import UnsupportedError
from pyopt.interp.exchange import run_type
from pyopt.interp.machine import Machine
from pyopt.interp.numbers import Data, dtype_of, round_to, unsigned, widened, wrap
from pyopt.interp.values import Array, Mask
from pyopt.ir import I1, FloatType, Value


def element_of(value: Value) -> Any:
    """For a quantized type, the integer that holds it."""
    return run_type(value.type).scalar


def is_float(value: Value) -> bool:
    return isinstance(element_of(value), FloatType)


def read(machine: Machine, value: Value, is_unsigned: bool = False) -> Data:
    """As doubles or 64-bit integers. A boolean is 0 or 1."""
    data, element = machine.array(value).data, element_of(value)
    machine.spend(data.size)
    if isinstance(element, FloatType):
        return widened(data)
    has_no_sign = is_unsigned or element is I1 or element.signedness == "ui"
    if element.width + has_no_sign > 64:
        raise UnsupportedError(f"uses the type '{element}', which TOSA does not have")
    return np.asarray(unsigned(data, element.width) if has_no_sign else data).astype(np.int64)


def written(data: Data, value: Value, poison: Mask = None) -> Array:
    """Rounded or wrapped to the value's type."""
    element, data = element_of(value), np.asarray(data)
    if isinstance(element, FloatType):
        return Array(round_to(data, dtype_of(element)), poison)
    return Array(wrap(data.astype(np.int64), element.width), poison)


def bounds(value: Value, is_unsigned: bool = False) -> tuple[int, int]:
    element = element_of(value)
    low = 0 if is_unsigned or element.signedness == "ui" else -(1 << element.width - 1)
    return low, low + (1 << element.width) - 1


def scaled(value: Data, multiplier: Data, shift: Data, rounds_twice: bool = False) -> Data:
    """`value * multiplier >> shift`, rounded to the nearest."""
    shift = np.clip(shift, 0, 63)
    half = np.where(shift > 0, 1 << np.maximum(shift - 1, 0), 0)
    if rounds_twice:
        half = half + np.where(shift > 31, np.where(value >= 0, 1 << 30, -1 << 30), 0)
    return value * multiplier + half >> shift


def exceeds_32_bits(data: Data) -> Data:
    return (data < -1 << 31) | (data >= 1 << 31)
