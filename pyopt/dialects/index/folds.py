"""The folds of the index dialect. Each holds for indices of 32 bits and of 64."""

from __future__ import annotations

import operator
from collections.abc import Callable

from pyopt.dialects.arith import integer_arithmetic as exact
from pyopt.dialects.index import ops
from pyopt.ir import I1, INDEX, IntegerAttr, Operation
from pyopt.rewrite import FoldResult, Rule, Var, add_folds, fold
from pyopt.support.integers import to_signed, to_unsigned

_WIDTHS = (32, 64)


def _wrapping(function: Callable[[int, int], int]) -> exact.BinaryFunction:
    return lambda _, lhs, rhs: function(lhs, rhs)


_FUNCTIONS: dict[type[Operation], exact.BinaryFunction] = {
    ops.AddOp: _wrapping(operator.add),
    ops.SubOp: _wrapping(operator.sub),
    ops.MulOp: _wrapping(operator.mul),
    ops.AndOp: _wrapping(operator.and_),
    ops.OrOp: _wrapping(operator.or_),
    ops.XOrOp: _wrapping(operator.xor),
    ops.DivSOp: exact.divide_signed,
    ops.DivUOp: exact.divide_unsigned,
    ops.CeilDivSOp: exact.ceil_divide_signed,
    ops.CeilDivUOp: exact.ceil_divide_unsigned,
    ops.FloorDivSOp: exact.floor_divide_signed,
    ops.RemSOp: exact.remainder_signed,
    ops.RemUOp: exact.remainder_unsigned,
    ops.MaxSOp: exact.max_signed,
    ops.MaxUOp: exact.max_unsigned,
    ops.MinSOp: exact.min_signed,
    ops.MinUOp: exact.min_unsigned,
    ops.ShlOp: exact.shift_left,
    ops.ShrSOp: exact.shift_right_signed,
    ops.ShrUOp: exact.shift_right_unsigned,
}


def evaluate(kind: type[Operation], lhs: int | None, rhs: int | None) -> int | None:
    """The result of such an op, if its operands are known and both widths agree on it."""
    if lhs is None or rhs is None:
        return None
    narrow, wide = (_FUNCTIONS[kind](width, lhs, rhs) for width in _WIDTHS)
    if narrow is None or wide is None or to_signed(narrow - wide, 32):
        return None
    return wide


@fold(ops.BinaryOp)
def evaluate_constants(op: ops.BinaryOp) -> FoldResult:
    return evaluate(type(op), op.lhs.constant_int, op.rhs.constant_int)


x, y = Var(), Var()
add_folds(
    {
        ops.AddOp: (Rule(x, 0, gives=x),),
        ops.SubOp: (Rule(x, 0, gives=x),),
        ops.MulOp: (
            Rule(x, 1, gives=x),
            Rule(x, y, gives=y, when=lambda op: op.rhs.constant_int == 0),
        ),
    }
)


@fold(ops.CastOp)
def cast_constant(op: ops.CastOp) -> FoldResult:
    constant = op.input.constant
    # The dialect has constants of no other type.
    if not isinstance(constant, IntegerAttr) or op.output.type not in (INDEX, I1):
        return None
    return constant.signed if isinstance(op, ops.CastSOp) else constant.unsigned


# The sign by which each op orders, and whether its constant operand is a lower bound.
_CLAMPS: dict[type[object], tuple[bool, bool]] = {
    ops.MaxSOp: (True, True),
    ops.MinSOp: (True, False),
    ops.MaxUOp: (False, True),
    ops.MinUOp: (False, False),
}


def _compare_clamped(op: ops.CmpOp, width: int, limit: int) -> bool | None:
    """The outcome for every value that a `min` or `max` with a constant can have."""
    clamp = op.lhs.defined_by(ops.BinaryOp)
    bound = clamp.rhs.constant_int if clamp else None
    if bound is None or type(clamp) not in _CLAMPS:
        return None
    signed, is_lower = _CLAMPS[type(clamp)]
    view, (low, high) = to_signed if signed else to_unsigned, exact.bounds(width, signed)
    low, high = (view(bound, width), high) if is_lower else (low, view(bound, width))
    # The outcome can change only at the limit, or where either view of the bits wraps around.
    turns = (limit, *exact.bounds(width, True), 0, -1)
    samples = {low, high, *[view(turn, width) for turn in turns]}
    outcomes = {exact.compare(op.pred, width, n, limit) for n in samples if low <= n <= high}
    return outcomes.pop() if len(outcomes) == 1 else None


@fold(ops.CmpOp)
def decide_comparison(op: ops.CmpOp) -> FoldResult:
    lhs, rhs = op.lhs.constant_int, op.rhs.constant_int
    if op.lhs is op.rhs:
        return int(exact.compare(op.pred, 1, 0, 0))
    if rhs is None:
        return None
    narrow, wide = (
        _compare_clamped(op, width, rhs) if lhs is None else exact.compare(op.pred, width, lhs, rhs)
        for width in _WIDTHS
    )
    return int(wide) if wide is not None and narrow == wide else None
