"""The ranges of affine expressions and induction variables."""

from __future__ import annotations

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.arith import range_arithmetic as ranges
from pyopt.interfaces.integer_ranges import (
    CounterRanges,
    IntegerRanges,
    IntRange,
    ranges_of_counters,
)
from pyopt.ir import AffineExpr
from pyopt.opdef.models import implements

CounterRanges.add(AffineForOp, ranges_of_counters)


@implements(IntegerRanges, AffineApplyOp)
def applied(op: AffineApplyOp, *operands: IntRange) -> IntRange:
    def range_of(expr: AffineExpr) -> IntRange:
        if expr.kind == "constant":
            return IntRange.exactly(64, expr.value)
        if expr.is_leaf:
            return operands[expr.value + (op.map.num_dims if expr.kind == "symbol" else 0)]
        return _combined(expr.kind, range_of(expr.lhs), range_of(expr.rhs))

    return range_of(op.map.results[0])


def _combined(kind: str, lhs: IntRange, rhs: IntRange) -> IntRange:
    """Affine arithmetic does not overflow, and its divisors are positive."""
    if kind in "+*":
        return (ranges.add if kind == "+" else ranges.multiply)(lhs, rhs, ("nsw",))
    if rhs.smax < 1:
        return IntRange.full(64)
    rhs = IntRange.between(64, max(rhs.smin, 1), rhs.smax)
    if kind != "mod":
        divide = ranges.floor_divide_signed if kind == "floordiv" else ranges.ceil_divide_signed
        return divide(lhs, rhs)
    if lhs.smin >= 0 and lhs.smax < rhs.smin:
        return lhs
    if lhs.smin >= 0 and rhs.constant is not None:
        return ranges.remainder_signed(lhs, rhs)
    return IntRange.between(64, 0, rhs.smax - 1)
