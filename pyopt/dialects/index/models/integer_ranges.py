"""The ranges of index arithmetic, which hold whether an index has 32 bits or 64."""

from __future__ import annotations

from typing import Any

from pyopt.dialects.arith import range_arithmetic as ranges
from pyopt.dialects.index import ops
from pyopt.interfaces.integer_ranges import IntegerRanges, IntRange
from pyopt.ir import INDEX
from pyopt.opdef.models import implements

_SIGNED, _UNSIGNED, _BOTH = (True,), (False,), (True, False)
_BINARY: dict[Any, tuple[ranges.Binary, tuple[bool, ...]]] = {
    ops.AddOp: (ranges.add, _BOTH),
    ops.SubOp: (ranges.subtract, _BOTH),
    ops.MulOp: (ranges.multiply, _BOTH),
    ops.ShlOp: (ranges.shift_left, _BOTH),
    ops.ShrUOp: (ranges.shift_right_unsigned, _UNSIGNED),
    ops.ShrSOp: (ranges.shift_right_signed, _SIGNED),
    ops.DivUOp: (ranges.divide_unsigned, _UNSIGNED),
    ops.DivSOp: (ranges.divide_signed, _SIGNED),
    ops.CeilDivUOp: (ranges.ceil_divide_unsigned, _UNSIGNED),
    ops.CeilDivSOp: (ranges.ceil_divide_signed, _SIGNED),
    ops.FloorDivSOp: (ranges.floor_divide_signed, _SIGNED),
    ops.RemUOp: (ranges.remainder_unsigned, _UNSIGNED),
    ops.RemSOp: (ranges.remainder_signed, _SIGNED),
    ops.AndOp: (ranges.bitwise_and, _UNSIGNED),
    ops.OrOp: (ranges.bitwise_or, _UNSIGNED),
    ops.XOrOp: (ranges.bitwise_xor, _UNSIGNED),
    ops.MaxSOp: (ranges.max_signed, _SIGNED),
    ops.MaxUOp: (ranges.max_unsigned, _UNSIGNED),
    ops.MinSOp: (ranges.min_signed, _SIGNED),
    ops.MinUOp: (ranges.min_unsigned, _UNSIGNED),
}
"""Each op's function, and the readings in which the two widths must agree."""

IntegerRanges.add(ops.ConstantOp, lambda op: IntRange.exactly(64, op.results[0].constant_int))
IntegerRanges.add(ops.BoolConstantOp, lambda op: IntRange.exactly(1, op.results[0].constant_int))
IntegerRanges.add(ops.SizeOfOp, lambda _: IntRange.between(64, 32, 64))


def _short(values: IntRange) -> IntRange:
    return ranges.resize(values, 32)


@implements(IntegerRanges, *_BINARY)
def binary(op: ops.BinaryOp, lhs: IntRange, rhs: IntRange) -> IntRange:
    function, readings = _BINARY[type(op)]
    wide, narrow = function(lhs, rhs), function(_short(lhs), _short(rhs))
    agree = all(narrow.bounds(signed) == _short(wide).bounds(signed) for signed in readings)
    return wide if agree else wide | narrow


@implements(IntegerRanges, ops.CmpOp)
def comparison(op: ops.CmpOp, lhs: IntRange, rhs: IntRange) -> IntRange:
    return ranges.compare(op.pred, lhs, rhs) | ranges.compare(op.pred, _short(lhs), _short(rhs))


@implements(IntegerRanges, ops.CastOp)
def cast(op: ops.CastOp, source: IntRange) -> IntRange:
    signed = isinstance(op, ops.CastSOp)
    wide = ranges.resize(source, op.output.type.width, signed)
    return wide | ranges.resize(source, 32, signed) if op.output.type is INDEX else wide
