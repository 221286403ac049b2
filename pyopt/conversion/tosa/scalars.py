"""What each elementwise op of TOSA computes on one element, in arith and math."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from pyopt.conversion.tosa.common import (
    apply_scale,
    clamp,
    constant,
    has_sign,
    is_unsigned,
    reinterpret,
    resized,
    width,
)
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.math import ops as math
from pyopt.dialects.quant.ops import integer_range
from pyopt.dialects.tosa.base import ignores_nan, scalar_of
from pyopt.dialects.tosa.builders import extreme
from pyopt.dialects.tosa.ops.elementwise import (
    ArithmeticRightShiftOp,
    CastOp,
    ClampOp,
    MulOp,
    NegateOp,
)
from pyopt.ir import F32, I1, I8, I32, I64, FloatType, IntegerType, Operation
from pyopt.opdef import find_op
from pyopt.transforms.scalars.formulas import Term

Formula = Callable[..., Term]
"""Gets the op, and a term for each operand that is not a constant parameter."""

# For each op, what stands for it on floats and on integers: an op, or a comparison's predicate.
_DIRECT: Final = """
abs                 math.absf       -
add                 arith.addf      arith.addi
bitwise_and         -               arith.andi
bitwise_or          -               arith.ori
bitwise_xor         -               arith.xori
ceil                math.ceil       -
clz                 -               math.ctlz
cos                 math.cos        -
equal               oeq             eq
erf                 math.erf        -
exp                 math.exp        -
floor               math.floor      -
greater             ogt             sgt
greater_equal       oge             sge
intdiv              -               arith.divsi
log                 math.log        -
logical_and         -               arith.andi
logical_left_shift  -               arith.shli
logical_or          -               arith.ori
logical_right_shift -               arith.shrui
logical_xor         -               arith.xori
maximum             arith.maximumf  arith.maxsi
minimum             arith.minimumf  arith.minsi
pow                 math.powf       -
rsqrt               math.rsqrt      -
select              arith.select    arith.select
sin                 math.sin        -
sub                 arith.subf      arith.subi
tanh                math.tanh       -
"""
_UNSIGNED: Final = {
    "sgt": "ugt",
    "sge": "uge",
    "arith.maxsi": "arith.maxui",
    "arith.minsi": "arith.minui",
}


def _direct(name: str) -> Formula:
    def formula(op: Operation, first: Term, *others: Term) -> Term:
        chosen = name if has_sign(op.operands[0].type) else _UNSIGNED.get(name, name)
        kind = find_op(chosen) if "." in chosen else None
        result = first.to(kind, *others) if kind else first.test(chosen, *others)
        if ignores_nan(op):
            lacks_first, lacks_second = (term.test("uno", term) for term in (first, *others))
            result = lacks_second.choose(first, lacks_first.choose(others[0], result))
        return result

    return formula


def _sigmoid(op: Operation, x: Term) -> Term:
    one = x.number(1)
    return one / ((-x).to(math.ExpOp) + one)


def _absolute(op: Operation, x: Term) -> Term:
    return x if is_unsigned(op.operands[0].type) else x.to(arith.MaxSIOp, x.number(0) - x)


def _multiply_integers(op: MulOp, a: Term, b: Term, shift: Term | None = None) -> Term:
    product, is_signed = IntegerType(width(op.output.type)), has_sign(op.input1.type)
    amount = scalar_of(op.shift)
    if amount is not None and amount <= 0:
        return resized(a, product, is_signed) * resized(b, product, is_signed)
    shift = shift or a.number(amount or 0, I8)
    a, b = resized(a, I32, is_signed), resized(b, I32, is_signed)
    return resized(apply_scale(a, b, shift), product)


def _negate_integer(op: NegateOp, x: Term, *zero_points: Term) -> Term:
    """Computed in a type that is wide enough, and then saturated."""
    is_signed = has_sign(op.input.type)
    low, high = integer_range(op.input.type.scalar)
    if zero_points:
        offset = resized(zero_points[0], I64, is_signed) + resized(zero_points[1], I64, is_signed)
    else:
        total = sum(scalar_of(zero, is_signed) or 0 for zero in (op.input_zp, op.output_zp))
        bits = next((n for n in (16, 32) if high + abs(total) + 1 < 1 << n - 1), 64)
        offset = x.number(total, IntegerType(bits))
    negated = offset - resized(x, offset.scalar, is_signed)
    return resized(clamp(negated, negated.number(low), negated.number(high)), x.scalar)


def _shift_right(op: ArithmeticRightShiftOp, x: Term, amount: Term) -> Term:
    shifted = x.to(arith.ShRSIOp, amount)
    if not op.round:
        return shifted
    one, zero, false, true = x.number(1), x.number(0), x.number(0, I1), x.number(1, I1)
    loses_bits = amount.test("sgt", zero)
    last_lost = resized(x.to(arith.ShRSIOp, amount - one), I1) & true
    return shifted + resized(loses_bits.choose(last_lost, false), x.scalar, is_signed=False)


def _clamp(op: ClampOp, x: Term) -> Term:
    low, high = (
        constant(x.rewriter, bound if x.is_float else bound.value, x.scalar)
        for bound in (op.min_val, op.max_val)
    )
    clamped = clamp(x, low, high, has_sign(op.input.type))
    return x.test("uno", x).choose(low, clamped) if ignores_nan(op) else clamped


def _round_to_integer(x: Term, target: IntegerType) -> Term:
    """To the nearest, saturating. How depends on which of the bounds the float can hold."""
    source: Any = x.scalar
    integer, (low, high) = IntegerType(target.width), integer_range(target)
    convert = arith.FPToUIOp if is_unsigned(target) else arith.FPToSIOp
    rounded = x.to(math.RoundEvenOp)
    if source.format.to_float(source.format.largest()) <= high:
        converted = (rounded if low else rounded.to(arith.MaximumFOp, 0)).cast(convert, integer)
        ends = [constant(x.rewriter, extreme(source, is_greatest)) for is_greatest in (True, False)]
        is_above, is_below = (rounded.test("ueq", end) for end in ends)
        least, most = x.number(low, integer), x.number(high, integer)
        return is_below.choose(least, is_above.choose(most, converted))
    bottom = x.number(low)
    if source.format.to_float(source.format.from_float(high)) == high:
        return clamp(rounded, bottom, x.number(high)).cast(convert, integer)
    beyond, most = x.number(high + 1), x.number(high, integer)
    converted = rounded.to(arith.MaximumFOp, bottom).cast(convert, integer)
    return rounded.test("uge", beyond).choose(most, converted)


def _cast(op: CastOp, x: Term) -> Term:
    target = op.output.type.scalar
    is_signed = has_sign(op.input.type)
    if target is x.scalar:
        return x
    if target is I1:
        return x.test("une" if x.is_float else "ne", 0)
    if isinstance(target, FloatType):
        if is_unsigned(op.input.type):  # It changes nothing, but MLIR has it.
            x = reinterpret(x, x.scalar, always=True)
        if not x.is_float:
            return x.cast(arith.SIToFPOp if is_signed else arith.UIToFPOp, target)
        return resized(resized(x, F32) if width(x.scalar) == target.width else x, target)
    assert isinstance(target, IntegerType)
    if not x.is_float:
        return resized(x, IntegerType(target.width), is_signed)
    has_infinity = x.scalar.format.infinity() is not None  # type: ignore[attr-defined]
    return _round_to_integer(x if has_infinity else resized(x, F32), target)


ON_FLOATS: Final[dict[str, Formula]] = {
    "cast": _cast,
    "clamp": _clamp,
    "mul": lambda op, a, b, *shift: a * b,
    "negate": lambda op, x, *zero_points: -x,
    "reciprocal": lambda op, x: x.number(1) / x,
    "sigmoid": _sigmoid,
}
ON_INTEGERS: Final[dict[str, Formula]] = {
    "abs": _absolute,
    "arithmetic_right_shift": _shift_right,
    "bitwise_not": lambda op, x: x.to(arith.XOrIOp, -1),
    "cast": _cast,
    "clamp": _clamp,
    "logical_not": lambda op, x: x.to(arith.XOrIOp, 1),
    "mul": _multiply_integers,
    "negate": _negate_integer,
}
for _op, *_names in map(str.split, _DIRECT.strip().splitlines()):
    for _table, _name in zip((ON_FLOATS, ON_INTEGERS), _names, strict=True):
        if _name != "-":
            _table[_op] = _direct(_name)
