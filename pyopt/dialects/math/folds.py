"""The folds of the math dialect, all of which evaluate constants."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from pyopt.dialects.arith import float_arithmetic as exact
from pyopt.dialects.arith.evaluation import Evaluate, operand_format, operand_width
from pyopt.dialects.math import ops
from pyopt.ir import F32, F64, FloatAttr, Operation
from pyopt.rewrite import FoldResult, add_folds, scalar_constant
from pyopt.rewrite.folding import Fold
from pyopt.support.floats import FloatFormat, Rounding
from pyopt.support.integers import to_signed, to_unsigned

_HOST_FORMATS = (F32.format, F64.format)


def _on_integers(function: Callable[[int, int], int]) -> Evaluate:
    """`function` takes the width and an unsigned number."""
    return Evaluate(
        lambda width, number: function(width, to_unsigned(number, width)), operand_width
    )


def _integer_power(width: int, base: int, exponent: int) -> int | None:
    base, exponent = to_signed(base, width), to_signed(exponent, width)
    if exponent < 0 and abs(base) != 1:
        return 0 if base else None
    return pow(base, abs(exponent), 1 << width)


def _on_doubles(
    function: Callable[..., float], defined: Callable[[float], bool] | None = None
) -> Evaluate:
    """Computes f32 and f64 in double precision. An operand that is not `defined` stays."""

    def compute(format: FloatFormat, *operands: int) -> int | None:
        if format not in _HOST_FORMATS:
            return None
        numbers = [format.to_float(bits) for bits in operands]
        if defined is not None and not defined(numbers[0]):
            return None
        try:
            answer = function(*numbers)
        except ValueError:
            answer = math.nan
        except OverflowError:
            answer = math.inf
        nans = list(filter(format.is_nan, operands)) if math.isnan(answer) else ()
        return exact.quieted(format, nans[0]) if nans else exact.from_double(format, answer)

    return Evaluate(compute, operand_format)


# Python raises at poles and on overflow, where C gives a signed infinity.


def _logarithm(function: Callable[[float], float], pole: float = 0.0) -> Evaluate:
    return _on_doubles(
        lambda x: -math.inf if x == pole else function(x), lambda x: _is_positive(x - pole)
    )


def _is_positive(x: float) -> bool:
    return math.copysign(1.0, x) > 0


def _atanh(x: float) -> float:
    return math.copysign(math.inf, x) if abs(x) == 1 else math.atanh(x)


def _sinh(x: float) -> float:
    try:
        return math.sinh(x)
    except OverflowError:
        return math.copysign(math.inf, x)


def _power(base: float, exponent: float) -> float:
    infinity = math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf
    try:
        return infinity if base == 0 and exponent < 0 else math.pow(base, exponent)
    except OverflowError:
        return infinity


def _to_whole(rounding: Rounding, any_format: bool = False) -> Evaluate:
    def compute(format: FloatFormat, bits: int) -> int | None:
        is_folded = any_format or format in _HOST_FORMATS
        return exact.round_to_whole(rounding, format, bits) if is_folded else None

    return Evaluate(compute, operand_format)


def _is_normal(format: FloatFormat, bits: int) -> bool:
    return format.is_finite(bits) and format.decompose(bits)[0] >> format.fraction_bits != 0


def _classify(test: Callable[[FloatFormat, int], bool], op: Operation) -> FoldResult:
    constant = scalar_constant(op.operands[0])
    return (
        int(test(constant.type.format, constant.bits)) if isinstance(constant, FloatAttr) else None
    )


_FOLDS: dict[type[Operation], Fold] = {
    ops.AbsIOp: Evaluate(abs),
    ops.CountLeadingZerosOp: _on_integers(lambda width, n: width - n.bit_length()),
    ops.CountTrailingZerosOp: _on_integers(
        lambda width, n: (n & -n).bit_length() - 1 if n else width
    ),
    ops.CtPopOp: _on_integers(lambda _, n: n.bit_count()),
    ops.IPowIOp: Evaluate(_integer_power, operand_width),
    ops.IsFiniteOp: partial(_classify, FloatFormat.is_finite),
    ops.IsInfOp: partial(_classify, FloatFormat.is_infinite),
    ops.IsNaNOp: partial(_classify, FloatFormat.is_nan),
    ops.IsNormalOp: partial(_classify, _is_normal),
    ops.AbsFOp: Evaluate(lambda format, bits: format.with_sign(bits, False), operand_format),
    ops.CopySignOp: Evaluate(
        lambda format, bits, sign: format.with_sign(bits, format.is_negative(sign)), operand_format
    ),
    ops.CeilOp: _to_whole("upward", any_format=True),
    ops.FloorOp: _to_whole("downward", any_format=True),
    ops.RoundOp: _to_whole("to_nearest_away"),
    ops.RoundEvenOp: _to_whole("to_nearest_even", any_format=True),
    ops.TruncOp: _to_whole("toward_zero"),
    ops.LogOp: _logarithm(math.log),
    ops.Log2Op: _logarithm(math.log2),
    ops.Log10Op: _logarithm(math.log10),
    ops.Log1pOp: _logarithm(math.log1p, pole=-1.0),
    ops.SqrtOp: _on_doubles(math.sqrt, _is_positive),
    ops.AcosOp: _on_doubles(math.acos),
    ops.AcoshOp: _on_doubles(math.acosh),
    ops.AsinOp: _on_doubles(math.asin),
    ops.AsinhOp: _on_doubles(math.asinh),
    ops.AtanOp: _on_doubles(math.atan),
    ops.Atan2Op: _on_doubles(math.atan2),
    ops.AtanhOp: _on_doubles(_atanh),
    ops.CosOp: _on_doubles(math.cos),
    ops.CoshOp: _on_doubles(math.cosh),
    ops.ErfOp: _on_doubles(math.erf),
    ops.ErfcOp: _on_doubles(math.erfc),
    ops.ExpOp: _on_doubles(math.exp),
    ops.Exp2Op: _on_doubles(math.exp2),
    ops.ExpM1Op: _on_doubles(math.expm1),
    ops.PowFOp: _on_doubles(_power),
    ops.SinOp: _on_doubles(math.sin),
    ops.SinhOp: _on_doubles(_sinh),
    ops.TanOp: _on_doubles(math.tan),
    ops.TanhOp: _on_doubles(math.tanh),
}
add_folds({kind: (function,) for kind, function in _FOLDS.items()})
