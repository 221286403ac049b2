"""Ranges against every value of a small type, and the framework as a plugin uses it."""

import random
from functools import reduce

import pytest

import pyopt
from pyopt.dialects.arith import integer_arithmetic as exact
from pyopt.dialects.arith import range_arithmetic as ranges
from pyopt.support.integers import to_signed, to_unsigned

WIDTH = 4
PLAIN = {
    "add": int.__add__,
    "subtract": int.__sub__,
    "multiply": int.__mul__,
    "bitwise_and": int.__and__,
    "bitwise_or": int.__or__,
    "bitwise_xor": int.__xor__,
}
SHARED = [name for name in dir(exact) if name.endswith(("_signed", "_unsigned", "_left"))]


def samples(count=300):
    """Pairs of a few numbers, each with its range."""
    rng = random.Random(0)
    for _ in range(count):
        groups = [rng.sample(range(-8, 8), rng.choice((1, 1, 2, 3))) for _ in "ab"]
        spans = [[pyopt.IntRange.exactly(WIDTH, number) for number in group] for group in groups]
        lhs, rhs = (reduce(pyopt.IntRange.__or__, each) for each in spans)
        yield lhs, rhs, [(a, b) for a in groups[0] for b in groups[1]]


def holds(found, number):
    unsigned, signed = to_unsigned(number, found.width), to_signed(number, found.width)
    return found.umin <= unsigned <= found.umax and found.smin <= signed <= found.smax


@pytest.mark.parametrize("name", [*PLAIN, *[name for name in SHARED if not name.startswith("to_")]])
def test_a_range_holds_every_defined_result(name):
    for lhs, rhs, pairs in samples():
        found = getattr(ranges, name)(lhs, rhs)
        for a, b in pairs:
            number = PLAIN[name](a, b) if name in PLAIN else getattr(exact, name)(WIDTH, a, b)
            assert number is None or holds(found, number), (a, b, lhs, rhs)


def test_comparisons_and_casts_hold_every_result():
    for lhs, rhs, pairs in samples():
        for a, b in pairs:
            assert holds(ranges.resize(lhs, 2), a)
            assert holds(ranges.resize(lhs, 6, signed=False), to_unsigned(a, WIDTH))
            for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
                truth = exact.compare(predicate, WIDTH, a, b)
                assert holds(ranges.compare(predicate, lhs, rhs), int(truth))


def test_a_recursion_that_keeps_growing_ends_unknown():
    module = pyopt.parse("""
      func.func private @up(%n: i32) {
        %one = arith.constant 1 : i32
        %next = arith.addi %n, %one : i32
        call @up(%next) : (i32) -> ()
        return
      }
      func.func @main() {
        %zero = arith.constant 0 : i32
        call @up(%zero) : (i32) -> ()
        return
      }""")
    argument = module.walk()[1].regions[0].entry.arguments[0]
    assert pyopt.integer_ranges(module)[argument] == pyopt.IntRange.full(32)


class DieOp(pyopt.Op, name="dice.roll"):
    """A number from one to `sides`."""

    sides = pyopt.attribute("integer")
    output = pyopt.result("integer")


pyopt.implements(pyopt.IntegerRanges, DieOp)(lambda op: pyopt.IntRange.between(8, 1, op.sides))


def test_a_model_of_a_plugin_is_used_and_checked():
    module = pyopt.parse('%0 = "dice.roll"() {sides = 6} : () -> i8')
    assert [found.umax for found in pyopt.integer_ranges(module).values()] == [6]
    with pytest.raises(pyopt.PyoptError, match="an IntRange of its width"):
        pyopt.integer_ranges(pyopt.parse('%0 = "dice.roll"() {sides = 6} : () -> i32'))
