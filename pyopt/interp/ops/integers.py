"""Integer arithmetic of the arith, index and math dialects."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final

import numpy as np

from pyopt.interp.errors import TrapError
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.numbers import Data, exact, unsigned, width_of, wrap
from pyopt.interp.ops.elementwise import elementwise, operands_of
from pyopt.interp.values import Array, Mask, any_of
from pyopt.ir import Operation, ShapedType

Binary = Callable[[Data, Data], Data]


def _table(rows: dict[str, tuple[bool, Binary]]) -> dict[str, tuple[bool, Binary]]:
    """Each key lists the arith op and the index op that share a row."""
    return {
        f"{dialect}.{name}": row
        for names, row in rows.items()
        for dialect, name in zip(("arith", "index"), names.split(), strict=True)
    }


def _toward_zero(lhs: Data, rhs: Data) -> Data:
    return _adjusted(lhs // rhs, (lhs % rhs != 0) & ((lhs < 0) != (rhs < 0)))


def _adjusted(quotient: Data, is_low: Data) -> Data:
    quotient = Array(quotient).data
    return quotient + np.asarray(is_low).astype(np.uint8).astype(quotient.dtype)


def _ceiling(lhs: Data, rhs: Data) -> Data:
    return _adjusted(lhs // rhs, lhs % rhs != 0)


# Whether the operands are read as signed, and the function.
_TOTAL: Final = _table({
    "addi add": (True, operator.add),
    "subi sub": (True, operator.sub),
    "muli mul": (True, operator.mul),
    "andi and": (True, operator.and_),
    "ori or": (True, operator.or_),
    "xori xor": (True, operator.xor),
    "maxsi maxs": (True, np.maximum),
    "minsi mins": (True, np.minimum),
    "maxui maxu": (False, np.maximum),
    "minui minu": (False, np.minimum),
})  # fmt: skip
_DIVISIONS: Final = _table({
    "divsi divs": (True, _toward_zero),
    "divui divu": (False, operator.floordiv),
    "ceildivsi ceildivs": (True, _ceiling),
    "ceildivui ceildivu": (False, _ceiling),
    "floordivsi floordivs": (True, operator.floordiv),
    "remsi rems": (True, lambda lhs, rhs: lhs - _toward_zero(lhs, rhs) * rhs),
    "remui remu": (False, operator.mod),
})  # fmt: skip
_SHIFTS: Final = _table({
    "shli shl": (True, operator.lshift),
    "shrsi shrs": (True, operator.rshift),
    "shrui shru": (False, operator.rshift),
})  # fmt: skip
RELATIONS: Final[dict[str, Binary]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_BIT_COUNTS: Final[dict[str, Callable[[int, int], int]]] = {
    "math.ctlz": lambda bits, width: width - bits.bit_length(),
    "math.cttz": lambda bits, width: (bits & -bits).bit_length() - 1 if bits else width,
    "math.ctpop": lambda bits, width: bits.bit_count(),
}


def boolean(truth: Data) -> Array:
    return Array(-np.asarray(truth).astype(np.int8))


def read_integers(value: Array, width: int, is_signed: bool) -> Data:
    return value.data if is_signed else unsigned(value.data, width)


def overflows(op: Operation, result: Data, compute: Callable[[bool], Data]) -> Mask:
    """Where `nsw` or `nuw` is broken. `compute(is_signed)` gives the result without wrapping."""
    width, broken = width_of(op.results[0].type), None
    for flag in getattr(op, "overflow", ()):
        kept = exact(read_integers(Array(result), width, flag == "nsw"))
        broken = any_of(broken, np.asarray(compute(flag == "nsw") != kept))
    return broken


@elementwise(*_TOTAL)
def _total(machine: Machine, op: Operation, lhs: Array, rhs: Array) -> Array:
    (is_signed, function), width = _TOTAL[op.name], width_of(op.results[0].type)

    def unbounded(is_signed: bool) -> Data:
        return function(*[exact(read_integers(side, width, is_signed)) for side in (lhs, rhs)])

    left, right = read_integers(lhs, width, is_signed), read_integers(rhs, width, is_signed)
    result = wrap(function(left, right), width)
    return Array(result, overflows(op, result, unbounded))


@elementwise(*_DIVISIONS)
def _divide(machine: Machine, op: Operation, lhs: Array, rhs: Array) -> Array:
    (is_signed, function), width = _DIVISIONS[op.name], width_of(op.results[0].type)
    if np.any(rhs.defined("a divisor") == 0):
        raise TrapError("causes a division by zero")
    if is_signed and np.any((lhs.data == -(1 << (width - 1))) & (rhs.data == -1) & ~lhs.mask):
        raise TrapError("overflows: it divides the least integer by -1")
    left, right = read_integers(lhs, width, is_signed), read_integers(rhs, width, is_signed)
    inexact = left % right != 0 if getattr(op, "exact", False) else None
    return Array(wrap(function(left, right), width), inexact)


@elementwise(*_SHIFTS)
def _shift(machine: Machine, op: Operation, lhs: Array, rhs: Array) -> Array:
    (is_signed, function), width = _SHIFTS[op.name], width_of(op.results[0].type)
    left, amount = read_integers(lhs, width, is_signed), unsigned(rhs.data, width)
    too_far = np.asarray(amount >= width)
    amount = np.where(too_far, 0, amount).astype(left.dtype)
    shifted = function(left, amount)
    result = wrap(shifted, width)
    lost = (shifted << amount) != left if getattr(op, "exact", False) else None
    broken = overflows(op, result, lambda s: exact(read_integers(lhs, width, s)) << exact(amount))
    return Array(result, any_of(too_far, lost, broken))


@elementwise("arith.cmpi", "index.cmp")
def _compare(machine: Machine, op: Any, lhs: Array, rhs: Array) -> Array:
    predicate = op.predicate if op.name == "arith.cmpi" else op.pred
    width, is_signed = width_of(op.operands[0].type), not predicate.startswith("u")
    sides = [read_integers(side, width, is_signed) for side in (lhs, rhs)]
    return boolean(RELATIONS[predicate[-2:]](*sides))


@elementwise("arith.addui_extended")
def _add_extended(machine: Machine, op: Operation, lhs: Array, rhs: Array) -> list[Array]:
    width = width_of(op.operands[0].type)
    total = wrap(lhs.data + rhs.data, width)
    return [Array(total), boolean(unsigned(total, width) < unsigned(lhs.data, width))]


@elementwise("arith.mulsi_extended", "arith.mului_extended")
def _multiply_extended(machine: Machine, op: Operation, lhs: Array, rhs: Array) -> list[Array]:
    width, is_signed = width_of(op.operands[0].type), op.name == "arith.mulsi_extended"
    left, right = (exact(read_integers(side, width, is_signed)) for side in (lhs, rhs))
    return [Array(wrap(left * right, width)), Array(wrap(left * right >> width, width))]


@elementwise("math.absi")
def _absolute(machine: Machine, op: Operation, value: Array) -> Array:
    return Array(wrap(abs(value.data), width_of(op.results[0].type)))


@elementwise(*_BIT_COUNTS)
def _count_bits(machine: Machine, op: Operation, value: Array) -> Array:
    width = width_of(op.results[0].type)
    count = np.frompyfunc(_BIT_COUNTS[op.name], 2, 1)
    return Array(wrap(count(exact(unsigned(value.data, width)), width), width))


@elementwise("math.ipowi")
def _power(machine: Machine, op: Operation, base: Array, exponent: Array) -> Array:
    width = width_of(op.results[0].type)
    if np.any((base.data == 0) & (exponent.data < 0) & ~base.mask & ~exponent.mask):
        raise TrapError("causes a division by zero")

    def power(number: int, times: int) -> int:
        return 0 if times < 0 and abs(number) != 1 else pow(number, abs(times), 1 << width)

    return Array(wrap(np.frompyfunc(power, 2, 1)(exact(base.data), exact(exponent.data)), width))


@meaning("arith.select", lanewise=True)
def _select(machine: Machine, op: Operation) -> Held:
    condition, if_true, if_false = machine.all(op.operands)
    if not isinstance(op.operands[0].type, ShapedType) and not condition.shape:
        chosen = if_true if condition.data else if_false
        if isinstance(chosen, Array):
            return chosen if condition.poison is None else Array(chosen.data, True)
        condition.defined("a condition")
        return chosen
    operands_of(machine, op)
    picks, poison = condition.data != 0, None
    if if_true.poison is not None or if_false.poison is not None:
        poison = np.where(picks, if_true.mask, if_false.mask)
    return Array(np.where(picks, if_true.data, if_false.data), any_of(poison, condition.poison))


def combine_integers(name: str, width: int, lhs: Data, rhs: Data) -> Data:
    """Apply a binary op that cannot trap."""
    is_signed, function = _TOTAL[name]
    return wrap(function(*[read_integers(Array(x), width, is_signed) for x in (lhs, rhs)]), width)
