"""Lowers the ops of the math dialect that LLVM has intrinsics for."""

from __future__ import annotations

from typing import Any, Final

from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.rows import (
    add_rows,
    annotated_like,
    by_rows,
    float_refusal,
    one_to_one,
)
from pyopt.dialects.llvm.ops.arithmetic import FAddOp, FDivOp, FSubOp
from pyopt.dialects.llvm.types import ArrayType, StructType
from pyopt.dialects.math import ops as math
from pyopt.ir import IntegerType, Operation, Type, Value
from pyopt.opdef import dialect_named
from pyopt.rewrite import NoMatch

_SAME_NAME = (
    "acos asin atan atan2 ceil copysign cos cosh ctpop exp exp2 floor fma log log10 log2 round "
    "roundeven sin sinh sqrt tan tanh trunc"
)
add_rows({dialect_named("math").ops[f"math.{name}"]: name for name in _SAME_NAME.split()})
add_rows({math.AbsFOp: "fabs", math.PowFOp: "pow"})
add_rows({math.FPowIOp: "powi"}, is_whole=False)

_NAN, _FINITE = 0b11, 0b1_1111_1000
_WITH_IMMEDIATE: Final[dict[type[Operation], tuple[str, dict[str, Any]]]] = {
    math.AbsIOp: ("abs", {"is_int_min_poison": False}),
    math.CountLeadingZerosOp: ("ctlz", {"is_zero_poison": False}),
    math.CountTrailingZerosOp: ("cttz", {"is_zero_poison": False}),
    math.IsNaNOp: ("is.fpclass", {"bit": _NAN}),
    math.IsFiniteOp: ("is.fpclass", {"bit": _FINITE}),
}


@lowers(*_WITH_IMMEDIATE)
def with_immediate(op: Operation, operands: list[Value], b: Builder) -> Value | NoMatch:
    name, fields = _WITH_IMMEDIATE[type(op)]
    return float_refusal(op) or by_rows(b, op, operands, lambda *row: b.make(name, *row, **fields))


@lowers(math.FPowIOp)
def integer_power(op: Operation, operands: list[Value], b: Builder) -> Value | NoMatch:
    if not isinstance(operands[1].type, IntegerType):
        return NoMatch("LLVM's powi takes one exponent for all elements")
    return one_to_one(op, operands, b)


@lowers(math.ExpM1Op, math.Log1pOp, math.RsqrtOp)
def with_one(op: Any, operands: list[Value], b: Builder) -> Value | NoMatch:
    if isinstance(op, math.Log1pOp) and not b.options.approximate_log1p:
        return NoMatch("approximate-log1p is off")

    def formula(type_: Type, x: Value) -> Value:
        def step(kind: Any, *operands: Value) -> Value:
            return annotated_like(op, b.make(kind, type_, *operands, fastmath=op.fastmath))

        one = b.number(1, type_)
        if isinstance(op, math.ExpM1Op):
            return step(FSubOp, step("exp", x), one)
        if isinstance(op, math.Log1pOp):
            return step("log", step(FAddOp, one, x))
        return step(FDivOp, one, step("sqrt", x))

    return float_refusal(op) or by_rows(b, op, operands, formula)


@lowers(math.SincosOp)
def sine_and_cosine(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    (x,) = operands
    if isinstance(x.type, ArrayType):
        return NoMatch("the vector has several rows")
    pair = StructType([x.type, x.type])
    return float_refusal(op) or b.unpack(b.make("sincos", pair, x, fastmath=op.fastmath))
