"""Rewrites math ops by simpler ones, and joins a product and a sum into `math.fma`.

As with any approximation, the last bits may change, and so may a result near overflow.
"""

from __future__ import annotations

import math as numbers
from collections.abc import Callable
from functools import partial
from typing import Final

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.math import ops as math
from pyopt.ir import BF16, F16, F32, F64, I1, I64, FloatAttr, IntegerAttr, IntegerType, Operation
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern, scalar_constant
from pyopt.transforms.scalars.formulas import Formula, Term, formula_pattern

_BINARY_FORMATS: Final = (F16, BF16, F32, F64)


def _hyperbolic(join: Callable[[Term, Term], Term], _: Operation, x: Term) -> Term:
    return join(x.to(math.ExpOp), (-x).to(math.ExpOp)) * 0.5


def _tanh(_: Operation, x: Term) -> Term:
    """Works on the magnitude, so that the exponential cannot overflow."""
    zero, one, minus_two = x.numbers(0, 1, -2)
    sign = x.test("olt", zero).cast(arith.UIToFPOp, x.scalar) * minus_two + one
    decay = (sign * x * minus_two).to(math.ExpOp)
    return sign * ((one - decay) / (decay + one))


def _inverse_hyperbolic(offset: float, _: Operation, x: Term) -> Term:
    return (x + x.to(math.FmaOp, x, offset).to(math.SqrtOp)).to(math.LogOp)


def _atanh(_: Operation, x: Term) -> Term:
    one = x.number(1)
    return ((x + one) / (-x + one)).to(math.LogOp) * 0.5


def _toward_zero(x: Term) -> Term:
    """Poison, unless it fits 64 bits."""
    return x.cast(arith.FPToSIOp, I64).cast(arith.SIToFPOp, x.scalar).to(math.CopySignOp, x)


def _ceil(_: Operation, x: Term) -> Term | NoMatch:
    if x.scalar not in _BINARY_FORMATS:
        return NoMatch(f"'{x.scalar}' is not f16, bf16, f32 or f64")
    whole = _toward_zero(x)
    raised = x.test("ogt", whole).choose(whole + 1, whole)
    may_have_fraction = x.to(math.AbsFOp).test("olt", 2**x.value.type.scalar.format.fraction_bits)
    return may_have_fraction.choose(raised, x)


def _exponent(bits: Term, places: Term, mask: Term, bias: Term) -> Term:
    return (bits >> places & mask) - bias


def _round(_: Operation, x: Term) -> Term | NoMatch:
    if x.scalar is not F32:
        return NoMatch("only f32 is rounded")
    # With exactly a half, the largest number below a half would round up to 1.
    almost_half, integer = x.number(0.5 - 2**-25), IntegerType(32)
    places, bias, mask = (x.number(number, integer) for number in (23, 127, 255))
    rounded = _toward_zero(x + almost_half.to(math.CopySignOp, x))
    exponent = _exponent(x.cast(arith.BitcastOp, integer), places, mask, bias)
    return exponent.test("sge", places).choose(x, rounded)


def _round_even(_: Operation, x: Term) -> Term | NoMatch:
    """Rounds away from zero, and steps back if that took a tie to an odd number."""
    if x.scalar not in _BINARY_FORMATS:
        return NoMatch(f"'{x.scalar}' is not f16, bf16, f32 or f64")
    rounded = x.to(math.RoundOp)
    is_tie = (rounded - x).to(math.AbsFOp).test("oeq", 0.5)
    even = (x * 0.5).to(math.RoundOp) * 2
    return is_tie.choose(even, rounded)


def _count_leading_zeros(_: Operation, x: Term) -> Term | NoMatch:
    """A binary search, which shifts out the leading zeros that it finds."""
    if not isinstance(x.scalar, IntegerType) or x.scalar.width > 64:
        return NoMatch("the type is not an integer of at most 64 bits")
    width, rest, count = x.scalar.width, x, x.number(0)
    for power in reversed(range((width - 1).bit_length())):
        step, largest = x.numbers(1 << power, (1 << (width - (1 << power))) - 1)
        has_zeros, more, shifted = rest.test("ule", largest), count + step, rest << step
        rest, count = has_zeros.choose(shifted, rest), has_zeros.choose(more, count)
    return x.test("eq", 0).choose(x.number(width), count)


_SIMPLE_POWERS: Final[dict[float, Callable[[Term], Term]]] = {
    0: lambda x: x.number(1),
    1: lambda x: x,
    -1: lambda x: x.number(1) / x,
    0.5: lambda x: x.to(math.SqrtOp),
    -0.5: lambda x: x.to(math.RsqrtOp),
    2: lambda x: x * x,
    -2: lambda x: x.number(1) / (x * x),
    3: lambda x: x * x * x,
}


def _power(op: math.PowFOp, x: Term, y: Term) -> Term:
    base, exponent = scalar_constant(x.value), scalar_constant(y.value)
    if isinstance(exponent, FloatAttr) and exponent.value in _SIMPLE_POWERS:
        return _SIMPLE_POWERS[exponent.value](x)
    if isinstance(base, FloatAttr) and 0 < base.value < numbers.inf:
        return x if base.value == 1 else (y * x.to(math.LogOp)).to(math.ExpOp)
    # A finite negative base has a power only for a whole or an infinite exponent.
    is_whole, is_infinite = y.to(math.FloorOp).test("oeq", y), (x - x).test("une", 0)
    size = (is_whole | is_infinite).choose(x.to(math.AbsFOp), x)
    return _signed_power(x, size, y, y.to(arith.RemFOp, 2).to(math.AbsFOp).test("oeq", 1))


def _signed_power(x: Term, size: Term, y: Term, is_odd: Term) -> Term:
    """`size` to the power of `y`, with the sign of `x` if that is odd."""
    is_one = y.test("oeq", 0) | size.test("oeq", 1)  # The product would be 0 * inf, or NaN.
    power = is_one.choose(x.number(1), (y * size.to(math.LogOp)).to(math.ExpOp))
    return is_odd.choose(power.to(math.CopySignOp, x), power)


def _integer_power(_: Operation, x: Term, y: Term) -> Term | NoMatch:
    exponent = scalar_constant(y.value)
    if not isinstance(exponent, IntegerAttr):
        if not isinstance(y.scalar, IntegerType) or y.scalar is I1:
            return NoMatch(f"an exponent of '{y.scalar}' cannot be converted to a float")
        as_float, is_odd = y.cast(arith.SIToFPOp, x.scalar), y.cast(arith.TruncIOp, I1)
        return _signed_power(x, x.to(math.AbsFOp), as_float, is_odd)
    product, left = x.number(1), abs(exponent.signed)
    while left:
        product = x * product if left & 1 else product
        x, left = x * x, left >> 1
    return x.number(1) / product if exponent.signed < 0 else product


def _clamp(op: math.ClampFOp, x: Term, least: Term, most: Term) -> Term:
    return x.with_flags(op.fastmath).to(arith.MinimumFOp, most).to(arith.MaximumFOp, least)


_FORMULAS: Final[dict[type[Operation], Formula]] = {
    math.SinhOp: partial(_hyperbolic, Term.__sub__),
    math.CoshOp: partial(_hyperbolic, Term.__add__),
    math.TanOp: lambda _, x: x.to(math.SinOp) / x.to(math.CosOp),
    math.TanhOp: _tanh,
    math.AsinhOp: partial(_inverse_hyperbolic, 1),
    math.AcoshOp: partial(_inverse_hyperbolic, -1),
    math.AtanhOp: _atanh,
    math.FmaOp: lambda _, a, b, c: a * b + c,
    math.CeilOp: _ceil,
    math.Exp2Op: lambda _, x: (x * numbers.log(2)).to(math.ExpOp),
    math.PowFOp: _power,
    math.FPowIOp: _integer_power,
    math.RoundOp: _round,
    math.RoundEvenOp: _round_even,
    math.RsqrtOp: lambda _, x: x.number(1) / x.to(math.SqrtOp),
    math.CountLeadingZerosOp: _count_leading_zeros,
    math.ClampFOp: _clamp,
}
_WITHOUT_CONSTANTS: Final = (math.TanOp, math.FmaOp, math.ClampFOp)
EXPANSIONS: Final[dict[str, Pattern]] = {
    kind.name.removeprefix("math."): formula_pattern(kind, formula, kind not in _WITHOUT_CONSTANTS)
    for kind, formula in _FORMULAS.items()
}


@pattern(arith.AddFOp, label="UpliftFma")
def uplift_to_fma(op: arith.AddFOp, rewriter: Rewriter) -> Outcome:
    if "contract" not in op.fastmath:
        return NoMatch("the sum lacks the 'contract' flag")
    term, other = op.operands if op.lhs.defined_by(arith.MulFOp) else op.operands[::-1]
    product = term.defined_by(arith.MulFOp)
    if product is None or "contract" not in product.fastmath:
        return NoMatch("no operand is a product with the 'contract' flag")
    flags = op.fastmath & product.fastmath
    return rewriter.replace(op, math.FmaOp(product.lhs, product.rhs, other, fastmath=flags))
