"""Exponentials, logarithms, roots and trigonometric functions of complex numbers."""

from __future__ import annotations

from math import inf, nan
from typing import Final

from pyopt.conversion.complex_to_standard.parts import (
    careful,
    joined,
    magnitude,
    may_be_special,
    parts,
)
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.complex import ops as complex_
from pyopt.dialects.math import ops as math
from pyopt.transforms.scalars.formulas import Term

# (cos(x) - 1 + x^2 / 2) / x^4 as a polynomial in x^2, for |x| < pi / 4. From the Cephes library.
_COSINE_TAIL: Final = (
    4.7377507964246204691685e-14,
    -1.1470284843425359765671e-11,
    2.0876754287081521758361e-9,
    -2.7557319214999787979814e-7,
    2.4801587301570552304991e-5,
    -1.3888888888888872993737e-3,
    4.1666666666666666609054e-2,
)


def angle(z: Term) -> Term:
    re, im = parts(z)
    return im.to(math.Atan2Op, re)


def sine(z: Term, is_cosine: bool = False) -> Term:
    re, im = parts(z)
    half, growth = re.number(0.5), im.to(math.ExpOp)
    up, down, sin, cos = half * growth, half / growth, re.to(math.SinOp), re.to(math.CosOp)
    if is_cosine:
        return joined((down + up) * cos, (down - up) * sin)
    return joined((up + down) * sin, (up - down) * cos)


def tangent(z: Term, is_hyperbolic: bool = False) -> Term:
    """tan(z) is -i tanh(iz)."""
    re, im = parts(z)
    minus_one = re.number(-1)
    x, y = (re, im) if is_hyperbolic else (im * minus_one, re)
    infinity, four = x.numbers(inf, 4)
    doubled = x + x
    up, down = [each.to(math.ExpM1Op) for each in (doubled, minus_one * doubled)]
    difference, cos = up - down, y.to(math.CosOp)
    cos_term = cos * cos * four
    sin_term = four * (cos * y.to(math.SinOp))
    divisor = (total := up + down) + cos_term
    overflows = total.test("oeq", infinity)
    re = overflows.choose(minus_one.to(math.CopySignOp, x), difference / divisor)
    im = sin_term / divisor
    if may_be_special(z):
        size = x.to(math.AbsFOp)
        zero, not_a_number = x.numbers(0, nan)
        is_infinite, is_real = size.test("oeq", infinity), y.test("oeq", zero)
        is_finite, has_no_angle = is_infinite.to(arith.XOrIOp, 1), sin_term.test("uno", sin_term)
        is_undefined, lacks_part = has_no_angle & is_finite, is_real | is_infinite & has_no_angle
        re, im = is_undefined.choose(not_a_number, re), lacks_part.choose(zero, im)
    return joined(re, im) if is_hyperbolic else joined(im, re * minus_one)


def exponential(z: Term) -> Term:
    re, im = parts(z)
    zero, half, infinity = re.numbers(0, 0.5, inf)
    size, root = re.to(math.ExpOp), (re * half).to(math.ExpOp)
    turns = im.to(math.CosOp), im.to(math.SinOp)
    overflows, is_real = size.test("oeq", infinity), im.test("oeq", zero, flagged=False)
    scaled = []
    for turn in turns:
        direct = size * turn
        scaled.append(overflows.choose(root * turn * root, direct))
    return joined(scaled[0], is_real.choose(zero, scaled[1]))


def _cosine_minus_one(x: Term) -> Term:
    minus_half, minus_one = x.numbers(-0.5, -1)
    direct, square = x.to(math.CosOp) + minus_one, x * x
    fourth, tail = square * square, x.number(_COSINE_TAIL[0])
    for coefficient in _COSINE_TAIL[1:]:
        tail = tail.to(math.FmaOp, square, coefficient)
    series = (fourth * tail).to(arith.AddFOp, minus_half * square, flagged=False)
    return square.test("oge", 0.61685).choose(direct, series)


def exponential_minus_one(z: Term) -> Term:
    re, im = parts(z)
    zero, one = re.numbers(0, 1)
    excess = re.to(math.ExpM1Op)
    size, sin, cos_excess = excess + one, im.to(math.SinOp), _cosine_minus_one(im)
    re = excess * (cos_excess + one) + cos_excess
    return joined(re, im.test("oeq", zero).choose(zero, size * sin))


def logarithm(z: Term) -> Term:
    return joined(z.to(complex_.AbsOp).to(math.LogOp), angle(z))


def logarithm_of_one_plus(z: Term) -> Term:
    re, im = parts(z)
    half, one = re.numbers(0.5, 1)
    shifted = re + one
    sizes = shifted.to(math.AbsFOp), im.to(math.AbsFOp)
    large, small = (sizes[0].to(kind, sizes[1]) for kind in (arith.MaximumFOp, arith.MinimumFOp))
    excess = shifted.test("ogt", sizes[1]).choose(re, large - one)
    ratio, main = careful(small) / large, excess.to(math.Log1pOp)
    size = careful(half) * (ratio * ratio).to(math.Log1pOp) + main
    return joined(size.test("uno", size).choose(small, size), im.to(math.Atan2Op, shifted))


def _number_of(z: Term, number: float) -> Term:
    """A constant of the type of a part."""
    constant = z.rewriter.constant(number, z.value.type.element_type)
    return Term(z.rewriter, constant, z.flags)


def square_root(z: Term) -> Term:
    zero, half = _number_of(z, 0), _number_of(z, 0.5)
    x, y = parts(z)
    size, turn = magnitude(x, y, 0.5), y.to(math.Atan2Op, x) * half
    cos, sin = turn.to(math.CosOp), turn.to(math.SinOp)
    is_real, re = sin.test("oeq", zero), size * cos
    im = is_real.choose(zero, size * sin)
    if may_be_special(z):
        infinity, minus_infinity, not_a_number = x.numbers(inf, -inf, nan)
        height = y.to(math.AbsFOp)
        is_high, is_low = height.test("oeq", infinity), height.test("one", infinity)
        is_right, is_left = x.test("oeq", infinity), x.test("oeq", minus_infinity)
        re = (is_left & is_low).choose(zero, re)
        re = (is_high | is_right).choose(infinity, re)
        signed_infinity = infinity.to(math.CopySignOp, y)
        im = size.test("uno", size, flagged=False).choose(not_a_number, im)
        im = (is_high | is_left).choose(signed_infinity, im)
    is_zero = size.test("oeq", zero)
    return joined(is_zero.choose(zero, re), is_zero.choose(zero, im))


def inverse_square_root(z: Term) -> Term:
    zero, infinity, minus_half, not_a_number = [_number_of(z, n) for n in (0, inf, -0.5, nan)]
    x, y = parts(z)
    size, turn = magnitude(x, y, -0.5), y.to(math.Atan2Op, x) * minus_half
    cos, sin = turn.to(math.CosOp), turn.to(math.SinOp)
    re, im = size * cos, size * sin
    if may_be_special(z):
        minus_one = x.number(-1)
        limits = zero.to(math.CopySignOp, x), minus_one * zero.to(math.CopySignOp, y)
        width, height = x.to(math.AbsFOp), y.to(math.AbsFOp)
        is_high, is_nan = height.test("oeq", infinity), x.test("uno", x)
        is_wide = width.test("oeq", infinity)
        re, im = map((is_high & is_nan | is_wide).choose, limits, (re, im))
    is_zero = x.test("oeq", zero) & y.test("oeq", zero)
    return joined(is_zero.choose(infinity, re), is_zero.choose(not_a_number, im))


def power(x: Term, y: Term) -> Term:
    (c, d), (a, b) = parts(y), parts(x)
    radius = x.to(complex_.AbsOp)
    stretch, minus_d, theta = radius.to(math.PowFOp, c), -d, b.to(math.Atan2Op, a)
    size, log_radius = stretch * (minus_d * theta).to(math.ExpOp), radius.to(math.LogOp)
    turn = c * theta + d * log_radius
    cos, sin = turn.to(math.CosOp), turn.to(math.SinOp)

    infinity, zero, one = a.numbers(inf, 0, 1)
    unit, nothing, endless = [joined(re, zero) for re in (one, zero, infinity)]
    x_is_zero, y_is_real, c_is_zero, x_is_real = [t.test("oeq", zero) for t in (radius, d, c, b)]
    c_is_not_negative, re, im = zero.test("ole", c), size * cos, size * sin
    of_zero, result = c_is_zero.choose(unit, nothing), joined(re, im)
    result = (x_is_zero & y_is_real & c_is_not_negative).choose(of_zero, result)
    result = (c_is_zero & y_is_real).choose(unit, result)
    result = (a.test("oeq", one) & x_is_real).choose(unit, result)
    x_is_infinite = a.test("oeq", infinity) & x_is_real
    for predicate, limit in (("ogt", endless), ("olt", nothing)):
        result = (x_is_infinite & (y_is_real & c.test(predicate, zero))).choose(limit, result)
    return result


def arctangent(y: Term, x: Term) -> Term:
    """-i log((x + iy) / sqrt(x^2 + y^2))."""
    squares = x.to(complex_.MulOp, x), y.to(complex_.MulOp, y)
    radius = squares[0].to(complex_.AddOp, squares[1]).to(complex_.SqrtOp)
    zero = _number_of(y, 0)
    point = x.to(complex_.AddOp, joined(zero, zero.number(1)).to(complex_.MulOp, y))
    turn = point.to(complex_.DivOp, radius).to(complex_.LogOp)
    return joined(zero, zero.number(-1)).to(complex_.MulOp, turn)
