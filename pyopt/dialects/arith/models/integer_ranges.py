"""The ranges of integer arithmetic."""

from __future__ import annotations

from typing import Any

from pyopt.dialects.arith import ops
from pyopt.dialects.arith import range_arithmetic as ranges
from pyopt.interfaces.integer_ranges import IntegerRanges, IntRange, width_of
from pyopt.ir import DenseElementsAttr, IntegerAttr
from pyopt.opdef.models import implements
from pyopt.support.integers import to_signed, to_unsigned

_BINARY: dict[Any, Any] = {
    ops.AddIOp: ranges.add,
    ops.SubIOp: ranges.subtract,
    ops.MulIOp: ranges.multiply,
    ops.ShLIOp: ranges.shift_left,
    ops.ShRUIOp: ranges.shift_right_unsigned,
    ops.ShRSIOp: ranges.shift_right_signed,
    ops.DivUIOp: ranges.divide_unsigned,
    ops.DivSIOp: ranges.divide_signed,
    ops.CeilDivUIOp: ranges.ceil_divide_unsigned,
    ops.CeilDivSIOp: ranges.ceil_divide_signed,
    ops.FloorDivSIOp: ranges.floor_divide_signed,
    ops.RemUIOp: ranges.remainder_unsigned,
    ops.RemSIOp: ranges.remainder_signed,
    ops.AndIOp: ranges.bitwise_and,
    ops.OrIOp: ranges.bitwise_or,
    ops.XOrIOp: ranges.bitwise_xor,
    ops.MaxSIOp: ranges.max_signed,
    ops.MaxUIOp: ranges.max_unsigned,
    ops.MinSIOp: ranges.min_signed,
    ops.MinUIOp: ranges.min_unsigned,
}


@implements(IntegerRanges, *_BINARY)
def binary(op: ops.IntegerBinaryOp, lhs: IntRange, rhs: IntRange) -> Any:
    flags = [op.overflow] if isinstance(op, ops.OverflowingOp) else []
    return _BINARY[type(op)](lhs, rhs, *flags)


@implements(IntegerRanges, ops.ConstantOp)
def constant(op: ops.ConstantOp) -> IntRange | None:
    value, width = op.value, width_of(op.result.type)
    if isinstance(value, IntegerAttr):
        return IntRange.exactly(width, value.value)
    numbers = set(value.stored_numbers()) if isinstance(value, DenseElementsAttr) else ()
    if not numbers:
        return None
    unsigned, signed = ([view(n, width) for n in numbers] for view in (to_unsigned, to_signed))
    return IntRange(width, min(unsigned), max(unsigned), min(signed), max(signed))


@implements(IntegerRanges, ops.IntegerExtensionOp, ops.TruncIOp, ops.IndexConversionOp)
def cast(op: ops.CastOp, source: IntRange) -> IntRange:
    signed = not isinstance(op, ops.ExtUIOp | ops.IndexCastUIOp)
    return ranges.resize(source, width_of(op.result.type), signed)


@implements(IntegerRanges, ops.CmpIOp)
def comparison(op: ops.CmpIOp, lhs: IntRange, rhs: IntRange) -> IntRange:
    return ranges.compare(op.predicate, lhs, rhs)


@implements(IntegerRanges, ops.SelectOp)
def selection(_: ops.SelectOp, condition: IntRange, first: IntRange, second: IntRange) -> IntRange:
    return first | second if condition.constant is None else first if condition.constant else second
