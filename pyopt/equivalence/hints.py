"""The numbers that two programs mention. A fault is likeliest to show at one, or next to it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final, NamedTuple

from pyopt.interp.errors import UnsupportedError
from pyopt.interp.machine import Machine
from pyopt.interp.ops.constants import constant_value
from pyopt.ir import AffineMap, FloatAttr, IntegerAttr, Operation
from pyopt.ir.attributes import AffineMapAttr, DenseArrayAttr, IntegerSetAttr
from pyopt.ir.dense import DenseElementsAttr
from pyopt.ir.symbols import symbol_references

_MOST_BYTES: Final = 256  # Of a constant whose elements count. A longer one holds weights.
_LARGEST_SIZE: Final = 1 << 12
# Each is the least that a float type cannot hold.
_UNROUNDED: Final = tuple((1 << digits) + 1 for digits in (24, 53, 11, 8))


class Hints(NamedTuple):
    """In each list, what only one of the programs mentions comes first."""

    integers: tuple[int, ...] = _UNROUNDED
    floats: tuple[float, ...] = ()
    sizes: tuple[int, ...] = (0, 1)


def _numbers_in(attribute: Any) -> Iterable[Any]:
    if isinstance(attribute, IntegerAttr | FloatAttr):
        return [attribute.value]
    if isinstance(attribute, DenseArrayAttr):
        return attribute.values
    if isinstance(attribute, AffineMapAttr | IntegerSetAttr):
        map_ = attribute.value if isinstance(attribute.value, AffineMap) else attribute.value.map
        parts = [part for expr in map_.results for part in expr.walk() if part.kind == "constant"]
        return [sign * part.value for part in parts for sign in (1, -1)]
    if isinstance(attribute, DenseElementsAttr) and len(attribute.data) <= _MOST_BYTES:
        count = 1 if attribute.is_splat else attribute.type.element_count
        try:
            short = DenseElementsAttr(attribute.type.with_shape([count]), attribute.data)
            return list(constant_value(Machine(), short).data.astype(object))
        except UnsupportedError:
            return []
    return [number for child in attribute.children() for number in _numbers_in(child)]


def needed_symbols(machine: Machine, function: Operation) -> list[Operation]:
    """The function, and the definitions that it refers to, directly or not."""
    needed, seen = [function], {function}
    for definition in needed:
        for op in definition.walk():
            for reference in symbol_references(op):
                with suppress(UnsupportedError):
                    if (found := machine.symbol(op, reference)) not in seen:
                        seen.add(found)
                        needed.append(found)
    return needed


def _numbers_of(definitions: Iterable[Operation]) -> dict[tuple[type, Any], None]:
    ops = (op for definition in definitions for op in definition.walk())
    attributes = dict.fromkeys(attribute for op in ops for attribute in op.attributes.values())
    numbers = (number for attribute in attributes for number in _numbers_in(attribute))
    return dict.fromkeys((type(number), number) for number in numbers)


def hints_of(before: Iterable[Operation], after: Iterable[Operation]) -> Hints:
    old, new = _numbers_of(before), _numbers_of(after)
    ranked = sorted(old | new, key=lambda number: number in old and number in new)
    integers = [number for kind, number in ranked if kind is int]
    floats = [number for kind, number in ranked if kind is float and math.isfinite(number)]
    near = [number + step for number in integers for step in (0, 1, -1)]
    steps = [number for number in integers if 1 < number <= _LARGEST_SIZE]
    sizes = [size for step in steps for size in (2 * step, step + 1, step)]
    return Hints(
        tuple(dict.fromkeys((*near[:6], *_UNROUNDED, *near))),
        tuple(floats),
        tuple(dict.fromkeys((0, 1, *sizes))),
    )
