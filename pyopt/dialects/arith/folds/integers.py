"""Folds of integer arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable

from pyopt.dialects.arith import integer_arithmetic as exact
from pyopt.dialects.arith import ops
from pyopt.dialects.arith.evaluation import Evaluate, operand_width
from pyopt.dialects.arith.ops import AddIOp, AndIOp, MulIOp, SubIOp, XOrIOp
from pyopt.ir import Operation, ShapedType, Value
from pyopt.rewrite import Constant, FoldResult, Rule, Term, Var, add_folds, scalar_constant
from pyopt.rewrite.folding import Fold
from pyopt.rewrite.rules import Bindings
from pyopt.support.integers import to_signed, to_unsigned


class _Extreme(Var):
    """The least or the greatest integer of its type."""

    def __init__(self, *, signed: bool, greatest: bool) -> None:
        def is_extreme(width: int, number: int) -> bool:
            return to_signed(exact.bounds(width, signed)[greatest], width) == number

        self.constant = Constant(lambda c: is_extreme(c.type.width, c.signed))

    def matches(self, value: Value, bound: Bindings) -> bool:
        return self.constant.matches(value, bound) and super().matches(value, bound)


x, y = Var(), Var()
zero, ones = _Extreme(signed=False, greatest=False), _Extreme(signed=False, greatest=True)
least, greatest = _Extreme(signed=True, greatest=False), _Extreme(signed=True, greatest=True)


def _at_width(function: exact.BinaryFunction) -> Evaluate:
    return Evaluate(function, operand_width)


def _cancel_factor(flag: str) -> tuple[Rule, Rule]:
    """`(x * y) / y`, where the product does not wrap."""

    def is_exact(op: ops.DivisionOp) -> bool:
        product = op.lhs.defined_by(MulIOp)
        return product is not None and flag in product.overflow

    return (
        Rule(Term(MulIOp, y, x), y, gives=x, when=is_exact),
        Rule(Term(MulIOp, x, y), y, gives=x, when=is_exact),
    )


def _and_again(op: AndIOp) -> FoldResult:
    for earlier, other in ((op.lhs, op.rhs), (op.rhs, op.lhs)):
        if isinstance(earlier.op, AndIOp) and other in earlier.op.operands:
            return earlier
    return None


def _ceil_divide(width: int, lhs: int, rhs: int) -> int | None:
    """MLIR leaves the op alone if it cannot negate an operand."""
    is_extreme = lhs and exact.bounds(width, True)[0] in (lhs, rhs)
    return None if is_extreme else exact.ceil_divide_signed(width, lhs, rhs)


def _shift(function: exact.BinaryFunction) -> tuple[Fold, ...]:
    return (Rule(x, 0, gives=x), Evaluate(function, operand_width, spreads_poison=False))


def _extremum(function: exact.BinaryFunction, wins: Var, loses: Var) -> tuple[Fold, ...]:
    rules = (Rule(x, x, gives=x), Rule(x, wins, gives=wins), Rule(x, loses, gives=x))
    return (*rules, _at_width(function))


def _two_results(low: Callable[[int, int], int], high: exact.BinaryFunction) -> Fold:
    first, second = Evaluate(low), _at_width(high)

    def evaluate(op: Operation) -> FoldResult:
        lower, upper = first(op), second(op, result=1)
        return None if lower is None or upper is None else [lower, upper]

    return evaluate


def _if_rhs_is(number: int, keeps_lhs: bool) -> Fold:
    """Of two results, the second is zero, and the first is the left operand or zero."""

    def fold(op: Operation) -> FoldResult:
        constant, type_ = scalar_constant(op.operands[1]), op.results[1].type
        is_dynamic = isinstance(type_, ShapedType) and not type_.has_static_shape
        if constant is None or constant.value != number or is_dynamic:
            return None
        return [op.operands[0] if keeps_lhs else 0, 0]

    return fold


def _unsigned_high(combine: Callable[[int, int], int]) -> exact.BinaryFunction:
    return lambda width, a, b: combine(to_unsigned(a, width), to_unsigned(b, width)) >> width


def _signed_high(width: int, lhs: int, rhs: int) -> int:
    return to_signed(lhs, width) * to_signed(rhs, width) >> width


add_folds(
    {
        AddIOp: (
            Rule(x, 0, gives=x),
            Rule(Term(SubIOp, x, y), y, gives=x),
            Rule(y, Term(SubIOp, x, y), gives=x),
            Evaluate(operator.add),
        ),
        SubIOp: (
            Rule(x, x, gives=0),
            Rule(x, 0, gives=x),
            Rule(Term(AddIOp, x, y), y, gives=x),
            Rule(Term(AddIOp, x, y), x, gives=y),
            Evaluate(operator.sub),
        ),
        MulIOp: (Rule(x, zero, gives=zero), Rule(x, 1, gives=x), Evaluate(operator.mul)),
        ops.DivUIOp: (
            Rule(x, 1, gives=x),
            *_cancel_factor("nuw"),
            _at_width(exact.divide_unsigned),
        ),
        ops.DivSIOp: (Rule(x, 1, gives=x), *_cancel_factor("nsw"), _at_width(exact.divide_signed)),
        ops.CeilDivUIOp: (Rule(x, 1, gives=x), _at_width(exact.ceil_divide_unsigned)),
        ops.CeilDivSIOp: (Rule(x, 1, gives=x), _at_width(_ceil_divide)),
        ops.FloorDivSIOp: (Rule(x, 1, gives=x), _at_width(exact.floor_divide_signed)),
        ops.RemUIOp: (Rule(x, 1, gives=0), _at_width(exact.remainder_unsigned)),
        ops.RemSIOp: (Rule(x, 1, gives=0), _at_width(exact.remainder_signed)),
        AndIOp: (
            Rule(x, zero, gives=zero),
            Rule(x, -1, gives=x),
            Rule(x, Term(XOrIOp, x, -1), gives=0),
            Rule(Term(XOrIOp, x, -1), x, gives=0),
            _and_again,
            Evaluate(operator.and_),
        ),
        ops.OrIOp: (
            Rule(x, 0, gives=x),
            Rule(x, -1, gives=-1),
            Rule(x, Term(XOrIOp, x, ones), gives=ones),
            Rule(Term(XOrIOp, x, ones), x, gives=ones),
            Evaluate(operator.or_),
        ),
        XOrIOp: (
            Rule(x, 0, gives=x),
            Rule(x, x, gives=0),
            Rule(Term(XOrIOp, x, y), y, gives=x),
            Rule(Term(XOrIOp, y, x), y, gives=x),
            Rule(y, Term(XOrIOp, x, y), gives=x),
            Rule(y, Term(XOrIOp, y, x), gives=x),
            Evaluate(operator.xor),
        ),
        ops.ShLIOp: _shift(exact.shift_left),
        ops.ShRSIOp: _shift(exact.shift_right_signed),
        ops.ShRUIOp: _shift(exact.shift_right_unsigned),
        ops.MaxSIOp: _extremum(exact.max_signed, greatest, least),
        ops.MinSIOp: _extremum(exact.min_signed, least, greatest),
        ops.MaxUIOp: _extremum(exact.max_unsigned, ones, zero),
        ops.MinUIOp: _extremum(exact.min_unsigned, zero, ones),
        ops.AddUIExtendedOp: (
            _if_rhs_is(0, keeps_lhs=True),
            _two_results(operator.add, _unsigned_high(operator.add)),
        ),
        ops.MulSIExtendedOp: (
            _if_rhs_is(0, keeps_lhs=False),
            _two_results(operator.mul, _signed_high),
        ),
        ops.MulUIExtendedOp: (
            _if_rhs_is(0, keeps_lhs=False),
            _if_rhs_is(1, keeps_lhs=True),
            _two_results(operator.mul, _unsigned_high(operator.mul)),
        ),
    }
)
