"""A complex value in a formula, and the magnitude that several formulas need."""

from __future__ import annotations

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.complex import ops as complex_
from pyopt.dialects.math import ops as math
from pyopt.ir import ComplexType
from pyopt.transforms.scalars.formulas import Term

_NO_SPECIALS = frozenset({"nnan", "ninf"})


def real(z: Term) -> Term:
    return z.to(complex_.ReOp, flagged=False)


def imaginary(z: Term) -> Term:
    return z.to(complex_.ImOp, flagged=False)


def parts(z: Term) -> tuple[Term, Term]:
    return real(z), imaginary(z)


def joined(re: Term, im: Term) -> Term:
    create = complex_.CreateOp(re.value, im.value, ComplexType(re.value.type))
    return Term(re.rewriter, re.rewriter.value(create), re.flags)


def may_be_special(x: Term) -> bool:
    """Whether the flags allow a NaN or an infinity."""
    return not x.flags >= _NO_SPECIALS


def careful(x: Term) -> Term:
    """For steps that may give a NaN or an infinity although the op's operands and result do not."""
    return x.with_flags(x.flags - _NO_SPECIALS)


def magnitude(re: Term, im: Term, power: float = 1) -> Term:
    """The absolute value to the power 1, 0.5 or -0.5, without overflow in the squares."""
    one = re.number(1)
    sizes = re.to(math.AbsFOp), im.to(math.AbsFOp)
    large, small = (careful(sizes[0].to(k, sizes[1])) for k in (arith.MaximumFOp, arith.MinimumFOp))
    ratio = small / large
    factor = ratio * ratio + one
    if power == 1:
        result = large * factor.to(math.SqrtOp)
    elif power > 0:
        quarter = re.number(0.25)
        result = large.to(math.SqrtOp) * factor.to(math.PowFOp, quarter)
    else:
        factor, small, large = (each.to(math.RsqrtOp) for each in (factor, small, large))
        result = large * factor.to(math.SqrtOp)
    return result.test("uno", result).choose(small, result).with_flags(re.flags)
