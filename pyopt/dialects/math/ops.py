"""Mathematical functions of integers and floats."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith.enums import FASTMATH
from pyopt.dialects.arith.ops import (
    BOOL_RESULT,
    FASTMATH_SYNTAX,
    FloatBinaryOp,
    FloatUnaryOp,
    IntegerBinaryOp,
    bool_like,
)
from pyopt.ir import Trait
from pyopt.opdef import SAME_SHAPE, Derived, Op, SameType, attribute, operand, result
from pyopt.opdef.type_constraints import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE


class MathOp(Op, traits=Trait.PURE | Trait.ELEMENTWISE):
    pass


class IntegerUnaryOp(MathOp):
    operand = operand(INTEGER_LIKE)
    result = result(INTEGER_LIKE)

    syntax = "{operand} {attrs} : {result.type}"
    rules = (SameType(),)


class ClassificationOp(MathOp):
    operand = operand(FLOAT_LIKE)
    result = result(BOOL_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{operand} {attrs} : {operand.type}"
    rules = (Derived("result", "operand", bool_like, BOOL_RESULT),)


class FmaOp(MathOp, name="math.fma"):
    """`a * b + c`, rounded once."""

    a = operand(FLOAT_LIKE)
    b = operand(FLOAT_LIKE)
    c = operand(FLOAT_LIKE)
    result = result(FLOAT_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{a}, {b}, {c} " + FASTMATH_SYNTAX + " {attrs} : {result.type}"
    rules = (SameType(),)


class ClampFOp(MathOp, name="math.clampf"):
    """The float nearest to a value within a range."""

    value = operand(FLOAT_LIKE)
    min = operand(FLOAT_LIKE)
    max = operand(FLOAT_LIKE)
    result = result(FLOAT_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{value} to [{min}, {max}] " + FASTMATH_SYNTAX + " {attrs} : {result.type}"
    rules = (SameType(),)


class SincosOp(MathOp, name="math.sincos"):
    """Sine and cosine together."""

    operand = operand(FLOAT_LIKE)
    sin = result(FLOAT_LIKE)
    cos = result(FLOAT_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{operand} " + FASTMATH_SYNTAX + " {attrs} : {operand.type}"
    rules = (SameType("operand", "sin", "cos"),)

    def result_names(self) -> Sequence[str | None]:
        return ("sin", "cos")


class FPowIOp(MathOp, name="math.fpowi"):
    """A float to an integer power."""

    lhs = operand(FLOAT_LIKE)
    rhs = operand(INTEGER_LIKE)
    result = result(FLOAT_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{lhs}, {rhs} " + FASTMATH_SYNTAX + " {attrs} : {lhs.type}, {rhs.type}"
    rules = (SameType("lhs", "result"), SAME_SHAPE)


class AbsIOp(IntegerUnaryOp, name="math.absi"):
    """Absolute value of a signed integer."""


class CountLeadingZerosOp(IntegerUnaryOp, name="math.ctlz"):
    """The number of zeros above the highest set bit."""


class CountTrailingZerosOp(IntegerUnaryOp, name="math.cttz"):
    """The number of zeros below the lowest set bit."""


class CtPopOp(IntegerUnaryOp, name="math.ctpop"):
    """The number of set bits."""


class IPowIOp(IntegerBinaryOp, name="math.ipowi", traits=Trait.PURE):
    """A signed integer to a signed power."""


class IsFiniteOp(ClassificationOp, name="math.isfinite"):
    """Whether a float is neither infinite nor NaN."""


class IsInfOp(ClassificationOp, name="math.isinf"):
    """Whether a float is infinite."""


class IsNaNOp(ClassificationOp, name="math.isnan"):
    """Whether a float is NaN."""


class IsNormalOp(ClassificationOp, name="math.isnormal"):
    """Whether a float is finite, and neither zero nor subnormal."""


class Atan2Op(FloatBinaryOp, name="math.atan2"):
    """The angle of the point whose y and x are given."""


class CopySignOp(FloatBinaryOp, name="math.copysign"):
    """The first float with the sign of the second."""


class PowFOp(FloatBinaryOp, name="math.powf"):
    """A float to a float power."""


class AbsFOp(FloatUnaryOp, name="math.absf"):
    """Absolute value of a float."""


class AcosOp(FloatUnaryOp, name="math.acos"):
    """Inverse cosine."""


class AcoshOp(FloatUnaryOp, name="math.acosh"):
    """Inverse hyperbolic cosine."""


class AsinOp(FloatUnaryOp, name="math.asin"):
    """Inverse sine."""


class AsinhOp(FloatUnaryOp, name="math.asinh"):
    """Inverse hyperbolic sine."""


class AtanOp(FloatUnaryOp, name="math.atan"):
    """Inverse tangent."""


class AtanhOp(FloatUnaryOp, name="math.atanh"):
    """Inverse hyperbolic tangent."""


class CbrtOp(FloatUnaryOp, name="math.cbrt"):
    """Cube root."""


class CeilOp(FloatUnaryOp, name="math.ceil"):
    """Round up to a whole number."""


class CosOp(FloatUnaryOp, name="math.cos"):
    """Cosine."""


class CoshOp(FloatUnaryOp, name="math.cosh"):
    """Hyperbolic cosine."""


class ErfOp(FloatUnaryOp, name="math.erf"):
    """The error function."""


class ErfcOp(FloatUnaryOp, name="math.erfc"):
    """One minus the error function."""


class ExpOp(FloatUnaryOp, name="math.exp"):
    """`e` to a power."""


class Exp2Op(FloatUnaryOp, name="math.exp2"):
    """Two to a power."""


class ExpM1Op(FloatUnaryOp, name="math.expm1"):
    """`e` to a power, minus one."""


class FloorOp(FloatUnaryOp, name="math.floor"):
    """Round down to a whole number."""


class LogOp(FloatUnaryOp, name="math.log"):
    """Natural logarithm."""


class Log10Op(FloatUnaryOp, name="math.log10"):
    """Logarithm to base ten."""


class Log1pOp(FloatUnaryOp, name="math.log1p"):
    """Natural logarithm of one plus a value."""


class Log2Op(FloatUnaryOp, name="math.log2"):
    """Logarithm to base two."""


class RoundOp(FloatUnaryOp, name="math.round"):
    """The nearest whole number, with ties away from zero."""


class RoundEvenOp(FloatUnaryOp, name="math.roundeven"):
    """The nearest whole number, with ties to even."""


class RsqrtOp(FloatUnaryOp, name="math.rsqrt"):
    """One over the square root."""


class SinOp(FloatUnaryOp, name="math.sin"):
    """Sine."""


class SinhOp(FloatUnaryOp, name="math.sinh"):
    """Hyperbolic sine."""


class SqrtOp(FloatUnaryOp, name="math.sqrt"):
    """Square root."""


class TanOp(FloatUnaryOp, name="math.tan"):
    """Tangent."""


class TanhOp(FloatUnaryOp, name="math.tanh"):
    """Hyperbolic tangent."""


class TruncOp(FloatUnaryOp, name="math.trunc"):
    """Round toward zero to a whole number."""
