"""Sums, products, quotients and comparisons of complex numbers."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from pyopt.conversion.complex_to_standard.parts import imaginary, joined, parts, real
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.complex import ops as complex_
from pyopt.dialects.math import ops as math
from pyopt.transforms.scalars.formulas import Term

Join = Callable[[Term, Term], Term]


def by_parts(join: Join, x: Term, y: Term) -> Term:
    return joined(join(real(x), real(y)), join(imaginary(x), imaginary(y)))


def compare(predicate: str, join: Join, x: Term, y: Term) -> Term:
    (a, b), (c, d) = parts(x), parts(y)
    return join(a.test(predicate, c), b.test(predicate, d))


def negate(z: Term, both: bool = True) -> Term:
    re, im = parts(z.with_flags(()))
    return joined(-re if both else re, -im)


def sign(z: Term) -> Term:
    re, im = parts(z)
    zero = re.number(0)
    is_zero = _is(re, zero) & _is(im, zero)
    size = z.to(complex_.AbsOp)
    return is_zero.choose(z, joined(re / size, im / size))


def multiply(x: Term, y: Term) -> Term:
    (a, b), (c, d) = parts(x), parts(y)
    return joined(a * c - b * d, b * c + a * d)


def quotient(a: Term, b: Term, c: Term, d: Term) -> tuple[Term, ...]:
    """The parts of `(a + bi) / (c + di)`."""
    norm, re, im = c * c + d * d, a * c + b * d, b * c - a * d
    return re / norm, im / norm


def _is(x: Term, y: Term, predicate: str = "oeq") -> Term:
    return x.test(predicate, y, flagged=False)


def divide(formula: Callable[..., tuple[Term, ...]], x: Term, y: Term) -> Term:
    return joined(*formula(*parts(x), *parts(y)))


def scaled_quotient(a: Term, b: Term, c: Term, d: Term) -> tuple[Term, ...]:
    """Smith's method, which scales by the divisor's larger part, with C's rules for infinities."""
    ratio = c / d
    norm = d + ratio * c
    by_imaginary = (a * ratio + b) / norm, (b * ratio - a) / norm
    ratio = d / c
    norm = c + ratio * d
    by_real = (a + b * ratio) / norm, (b - a * ratio) / norm

    zero = a.number(0)
    c_is_zero = _is(c_size := c.to(math.AbsFOp), zero)
    d_is_zero = _is(d_size := d.to(math.AbsFOp), zero)
    is_by_zero = (_is(a, zero, "ord") | _is(b, zero, "ord")) & (c_is_zero & d_is_zero)
    infinity = a.number(inf)
    signed_infinity = infinity.to(math.CopySignOp, c, flagged=False)
    by_zero = signed_infinity * a, signed_infinity * b

    divisor_is_finite = _is(c_size, infinity, "one") & _is(d_size, infinity, "one")
    a_is_infinite = _is(a_size := a.to(math.AbsFOp), infinity)
    b_is_infinite = _is(b_size := b.to(math.AbsFOp), infinity)
    is_of_infinity = (a_is_infinite | b_is_infinite) & divisor_is_finite
    one = a.number(1)

    def direction(is_infinite: Term, part: Term) -> Term:
        return is_infinite.choose(one, zero).to(math.CopySignOp, part, flagged=False)

    p, q = direction(a_is_infinite, a), direction(b_is_infinite, b)
    re, cross = infinity * (p * c + q * d), p * d
    of_infinity = re, infinity * (q * c - cross)

    dividend_is_finite = _is(a_size, infinity, "one") & _is(b_size, infinity, "one")
    c_is_infinite, d_is_infinite = _is(c_size, infinity), _is(d_size, infinity)
    is_by_infinity = dividend_is_finite & (c_is_infinite | d_is_infinite)
    p, q = direction(c_is_infinite, c), direction(d_is_infinite, d)
    by_infinity = zero * (a * p + b * q), zero * (b * p - a * q)

    usual = special = list(map(_is(c_size, d_size, "olt").choose, by_imaginary, by_real))
    cases = (is_by_infinity, by_infinity), (is_of_infinity, of_infinity), (is_by_zero, by_zero)
    for applies, answer in cases:
        special = list(map(applies.choose, answer, special))
    has_failed = _is(usual[0], zero, "uno") & _is(usual[1], zero, "uno")
    return tuple(map(has_failed.choose, special, usual))


def to_integer_power(z: Term, exponent: Term) -> Term:
    re = exponent.cast(arith.SIToFPOp, z.value.type.element_type)
    return z.to(complex_.PowOp, joined(re, re.number(0)))
