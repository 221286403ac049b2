"""Folds of floating-point arithmetic."""

from __future__ import annotations

import math
from functools import cache

from pyopt.dialects.arith import float_arithmetic as exact
from pyopt.dialects.arith import ops
from pyopt.dialects.arith.evaluation import Evaluate, operand_format
from pyopt.ir import FloatAttr
from pyopt.rewrite import Constant, FoldResult, Rule, Term, Var, add_folds, scalar_constant
from pyopt.rewrite.folding import Fold
from pyopt.rewrite.rules import Matcher
from pyopt.support.floats import DOUBLE

x = Var()
nan = Constant(lambda c: c.type.format.is_nan(c.bits))


def _exactly(number: float) -> Constant:
    """Compares bits, since a double cannot tell the values of f80 and f128 apart."""
    bits_in = cache(lambda format: exact.convert_exactly(DOUBLE, format, DOUBLE.from_float(number)))
    return Constant(lambda c: c.bits == bits_in(c.type.format))


def _times_zero(op: ops.MulFOp) -> FoldResult:
    factor = scalar_constant(op.rhs)
    is_zero = isinstance(factor, FloatAttr) and factor.type.format.is_zero(factor.bits)
    return op.rhs if is_zero and op.fastmath >= {"nnan", "nsz"} else None


def _evaluate(function: exact.BinaryFunction) -> Evaluate:
    return Evaluate(function, operand_format)


def _extremum(function: exact.BinaryFunction, loses: Matcher) -> tuple[Fold, ...]:
    return (Rule(x, x, gives=x), Rule(x, loses, gives=x), _evaluate(function))


one = _exactly(1.0)

add_folds(
    {
        ops.NegFOp: (Rule(Term(ops.NegFOp, x), gives=x), Evaluate(exact.negate, operand_format)),
        ops.AddFOp: (Rule(x, _exactly(-0.0), gives=x), _evaluate(exact.add)),
        ops.SubFOp: (Rule(x, _exactly(0.0), gives=x), _evaluate(exact.subtract)),
        ops.MulFOp: (Rule(x, one, gives=x), _times_zero, _evaluate(exact.multiply)),
        ops.DivFOp: (Rule(x, one, gives=x), _evaluate(exact.divide)),
        ops.RemFOp: (_evaluate(exact.remainder),),
        ops.MaximumFOp: _extremum(exact.extremum(max, ignores_nan=False), _exactly(-math.inf)),
        ops.MinimumFOp: _extremum(exact.extremum(min, ignores_nan=False), _exactly(math.inf)),
        ops.MaxNumFOp: _extremum(exact.extremum(max, ignores_nan=True), nan),
        ops.MinNumFOp: _extremum(exact.extremum(min, ignores_nan=True), nan),
    }
)
