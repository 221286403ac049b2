"""Float folding, checked against exact fractions and a search for the nearest float."""

import math
import operator
import random
from fractions import Fraction

import pytest

from pyopt.dialects.arith import float_arithmetic
from pyopt.support.floats import FORMATS

OPERATIONS = {
    float_arithmetic.add: operator.add,
    float_arithmetic.subtract: operator.sub,
    float_arithmetic.multiply: operator.mul,
    float_arithmetic.divide: operator.truediv,
    float_arithmetic.remainder: lambda a, b: a - b * math.trunc(a / b),
}
SIGNED = [name for name, layout in FORMATS.items() if layout.sign_bit]


def magnitudes(layout):
    """Every finite value that is not negative, as a function of its place in their order."""

    def value(place):
        exponent, fraction = divmod(place, 1 << layout.fraction_bits)
        significand = fraction + (bool(exponent) << layout.fraction_bits)
        return significand * Fraction(2) ** (max(exponent, 1) - layout.bias - layout.fraction_bits)

    return value


def nearest(layout, target):
    """The nearest value, ties going to the even one, as if the exponent had no upper limit."""
    value, low, high = magnitudes(layout), 0, 2 << (layout.exponent_bits + layout.fraction_bits)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if value(middle) <= abs(target) else (low, middle)
    place = min(low, high, key=lambda place: (abs(value(place) - abs(target)), place % 2))
    return -value(place) if target < 0 else value(place)


def exactly(layout, bits):
    return Fraction(*layout.to_ratio(bits))


def random_finite(layout, generator):
    while True:
        if layout.width <= 32 and generator.random() < 0.5:
            bits = generator.getrandbits(layout.width)
        else:
            bits = layout.from_ratio(generator.randint(-(10**40), 10**40), 10**39)
        if layout.is_finite(bits) and not layout.is_zero(bits):
            return bits


@pytest.mark.parametrize("name", SIGNED)
def test_arithmetic_rounds_to_nearest_even(name):
    layout, generator = FORMATS[name], random.Random(name)
    largest = exactly(layout, layout.largest())
    for _ in range(25):
        lhs, rhs = random_finite(layout, generator), random_finite(layout, generator)
        for fold, reference in OPERATIONS.items():
            wanted = nearest(layout, reference(exactly(layout, lhs), exactly(layout, rhs)))
            folded = fold(layout, lhs, rhs)
            if abs(wanted) > largest:
                assert folded == layout.overflow(wanted < 0)
            else:
                assert exactly(layout, folded) == wanted


@pytest.mark.parametrize("name", ["f16", "bf16", "f32", "f80"])
@pytest.mark.parametrize(
    ("fold", "lhs", "rhs", "wanted"),
    [
        (float_arithmetic.add, -0.0, -0.0, -0.0),
        (float_arithmetic.add, -2.0, 2.0, 0.0),
        (float_arithmetic.add, math.inf, -math.inf, math.nan),
        (float_arithmetic.subtract, -0.0, 0.0, -0.0),
        (float_arithmetic.multiply, -3.0, 0.0, -0.0),
        (float_arithmetic.multiply, math.inf, 0.0, math.nan),
        (float_arithmetic.divide, 3.0, -0.0, -math.inf),
        (float_arithmetic.divide, 0.0, 0.0, math.nan),
        (float_arithmetic.divide, -1.0, math.inf, -0.0),
        (float_arithmetic.remainder, -4.0, 2.0, -0.0),
        (float_arithmetic.remainder, 5.0, math.inf, 5.0),
    ],
)
def test_zeros_and_infinities(name, fold, lhs, rhs, wanted):
    layout = FORMATS[name]
    assert fold(layout, layout.from_float(lhs), layout.from_float(rhs)) == layout.from_float(wanted)
