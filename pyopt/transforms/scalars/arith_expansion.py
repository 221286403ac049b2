"""Rewrites the arith ops that LLVM, or some of its targets, have no instruction for."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Final

from pyopt.dialects.arith import ops as arith
from pyopt.ir import BF16, F32, I8, I16, I32, FloatType, IntegerType, Operation, Type
from pyopt.rewrite import NoMatch
from pyopt.transforms.scalars.formulas import Formula, Term, formula_pattern

_I4, _F4, _E8M0 = IntegerType(4), FloatType("f4E2M1FN"), FloatType("f8E8M0FNU")
_F32_FRACTION_BITS = 23


def _ceil_div_unsigned(_: Operation, a: Term, b: Term) -> Term:
    zero = a.number(0)
    is_zero, one = a.test("eq", zero), a.number(1)
    return is_zero.choose(zero, (a - one).to(arith.DivUIOp, b) + one)


def ceil_div_signed(_: Operation, a: Term, b: Term) -> Term:
    zero, one = a.numbers(0, 1)
    quotient = a / b
    rounds = a.test("ne", quotient * b) & a.test("slt", zero).test("eq", b.test("slt", zero))
    return rounds.choose(quotient + one, quotient)


def _floor_div_signed(_: Operation, a: Term, b: Term) -> Term:
    quotient = a / b
    is_inexact, zero = a.test("ne", quotient * b), a.number(0)
    rounds = is_inexact & a.test("slt", zero).test("ne", b.test("slt", zero))
    return rounds.choose(quotient + -1, quotient)


def _extreme(predicate: str, nan_operand: int | None, _: Operation, a: Term, b: Term) -> Term:
    """An unordered test picks `a` if either is NaN. `b` is right if `nan_operand` is one."""
    chosen = a.test(predicate, b).choose(a, b)
    if nan_operand is None:
        return chosen
    tested = (a, b)[nan_operand]
    return tested.test("uno", tested).choose(b, chosen)


def _resized(x: Term, scalar: Type) -> Term:
    assert isinstance(x.scalar, FloatType) and isinstance(scalar, FloatType)
    if x.scalar.width == scalar.width:
        return x
    return x.cast(arith.ExtFOp if x.scalar.width < scalar.width else arith.TruncFOp, scalar)


def _flagged(op: arith.FloatCastOp, x: Term) -> Term:
    return x.with_flags(op.fastmath or ())


def _scaled(op: arith.FloatCastOp, x: Term, scale: Term) -> Term | NoMatch:
    wide = op.result.type.scalar if isinstance(op, arith.ScalingExtFOp) else x.scalar
    if scale.scalar is not _E8M0 and scale.value.type.scalar.width < 16:
        return NoMatch(f"a scale of '{scale.scalar}' cannot be truncated to '{_E8M0}'")
    x, scale = _flagged(op, x), _resized(_flagged(op, scale), _E8M0).cast(arith.ExtFOp, wide)
    if isinstance(op, arith.ScalingTruncFOp):
        return (x / scale).cast(arith.TruncFOp, op.result.type.scalar, rounding=op.rounding)
    return x.cast(arith.ExtFOp, wide) * scale


def _from_bf16(_: Operation, x: Term) -> Term:
    return (x.cast(arith.BitcastOp, I16).cast(arith.ExtUIOp, I32) << 16).cast(arith.BitcastOp, F32)


def _to_bf16(_: Operation, x: Term) -> Term:
    """Rounds to even, by adding just under half of the last place and then the last bit."""
    is_nan = x.test("une", x)
    almost_half, nan = x.number(0x7FFF, I32), x.number(0x7FC0, I16)
    sixteen, one = almost_half.numbers(16, 1)
    bits = x.cast(arith.BitcastOp, I32)
    rounded = (bits + ((bits >> sixteen & one) + almost_half)) >> sixteen
    return is_nan.choose(nan, rounded.cast(arith.TruncIOp, I16)).cast(arith.BitcastOp, BF16)


def _from_e8m0(op: arith.ExtFOp, x: Term) -> Term:
    exponent = x.cast(arith.BitcastOp, I8)
    nan, wide_nan = exponent.number(-1), x.number(-1, I32)
    shift = wide_nan.number(_F32_FRACTION_BITS)
    shifted = exponent.cast(arith.ExtUIOp, I32) << shift
    wide = exponent.test("eq", nan).choose(wide_nan, shifted).cast(arith.BitcastOp, F32)
    return _resized(_flagged(op, wide), op.result.type.scalar)


def _to_e8m0(op: arith.TruncFOp, x: Term) -> Term:
    exponent = _resized(_flagged(op, x), F32).cast(arith.BitcastOp, I32) >> _F32_FRACTION_BITS
    return exponent.cast(arith.TruncIOp, I8).cast(arith.BitcastOp, _E8M0)


def _from_f4(op: arith.ExtFOp, x: Term) -> Term:
    """The bits of the `f32` are the sum of a sign, a base of 0, 0.5 or 2, and the low bits."""
    code = x.cast(arith.BitcastOp, _I4)
    zero, one, two, four, seven = code.numbers(0, 1, 2, 4, 7)
    size, shift = code & seven, x.number(20, I32)
    low = size << two
    low = size.test("eq", one).choose(zero, low).cast(arith.ExtUIOp, I32) << shift
    nothing, of_two, of_half = low.numbers(0, 0x40000000, 0x3F000000)
    base = size.test("uge", four).choose(of_two, of_half)
    base = size.test("eq", zero).choose(nothing, base)
    minus = low.number(1 << 31)
    sign = code.test("uge", 8).choose(minus, nothing)
    return _resized((low + base + sign).cast(arith.BitcastOp, F32), op.result.type.scalar)


# Halfway between neighbouring magnitudes of f4E2M1FN. A tie goes to the even code.
_F4_MIDPOINTS: Final = (0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5.0)


def _to_f4(_: Operation, x: Term) -> Term:
    bits = x.cast(arith.BitcastOp, IntegerType(x.value.type.scalar.width))
    is_negative = bits.test("slt", 0)
    size, code = is_negative.choose(-x, x), is_negative.cast(arith.ExtUIOp, _I4) << 3
    for below, midpoint in enumerate(_F4_MIDPOINTS):
        code += size.test("uge" if below % 2 else "ugt", midpoint).cast(arith.ExtUIOp, _I4)
    return code.cast(arith.BitcastOp, _F4)


_DIVISIONS: Final[dict[type[Operation], Formula]] = {
    arith.CeilDivUIOp: _ceil_div_unsigned,
    arith.CeilDivSIOp: ceil_div_signed,
    arith.FloorDivSIOp: _floor_div_signed,
}
_WITHOUT_CONSTANTS: Final[dict[type[Operation], Formula]] = {
    arith.MaxSIOp: partial(_extreme, "sgt", None),
    arith.MaxUIOp: partial(_extreme, "ugt", None),
    arith.MinSIOp: partial(_extreme, "slt", None),
    arith.MinUIOp: partial(_extreme, "ult", None),
    arith.MaximumFOp: partial(_extreme, "ugt", 1),
    arith.MinimumFOp: partial(_extreme, "ult", 1),
    arith.MaxNumFOp: partial(_extreme, "ugt", 0),
    arith.MinNumFOp: partial(_extreme, "ult", 0),
    arith.ScalingExtFOp: _scaled,
    arith.ScalingTruncFOp: _scaled,
}
# How each narrow type is extended and truncated.
_CASTS: Final[dict[Type, tuple[Formula, Formula]]] = {
    BF16: (_from_bf16, _to_bf16),
    _E8M0: (_from_e8m0, _to_e8m0),
    _F4: (_from_f4, _to_f4),
}


def _narrow_and_wide(op: Operation) -> tuple[Type, Type]:
    types = op.operands[0].type.scalar, op.results[0].type.scalar
    return types[::-1] if isinstance(op, arith.TruncFOp) else types


def _narrow_cast(op: arith.FloatCastOp, x: Term) -> Term | NoMatch:
    if getattr(op, "rounding", None):
        return NoMatch("the cast has a rounding mode")
    return _CASTS[_narrow_and_wide(op)[0]][isinstance(op, arith.TruncFOp)](op, x)


def is_other_cast(narrow_types: Collection[str], op: Operation) -> bool | None:
    """True for a float cast that stays, because its narrow type is not among those named."""
    if not isinstance(op, arith.ExtFOp | arith.TruncFOp):
        return None
    narrow, wide = _narrow_and_wide(op)
    return str(narrow) not in narrow_types or (narrow is BF16 and wide is not F32) or None


ROUNDED_DIVISION_PATTERNS: Final = [formula_pattern(*row) for row in _DIVISIONS.items()]
EXPANSIONS: Final = [
    *ROUNDED_DIVISION_PATTERNS,
    *[formula_pattern(*row, has_constants=False) for row in _WITHOUT_CONSTANTS.items()],
    *[formula_pattern(kind, _narrow_cast) for kind in (arith.ExtFOp, arith.TruncFOp)],
]
