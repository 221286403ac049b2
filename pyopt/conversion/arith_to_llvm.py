"""Lowers the arith dialect to llvm."""

from __future__ import annotations

from typing import Any, Final

from pyopt import ir
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import add_expansion, lowers
from pyopt.conversion.llvm_common.rows import (
    add_rows,
    annotated_like,
    by_rows,
    float_refusal,
    one_to_one,
)
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.llvm.ops import arithmetic as llvm
from pyopt.dialects.llvm.ops.constants import ConstantOp
from pyopt.dialects.llvm.types import ArrayType, StructType
from pyopt.ir import Type, Value
from pyopt.rewrite import NoMatch
from pyopt.transforms.scalars.arith_expansion import ROUNDED_DIVISION_PATTERNS

add_rows(
    {
        arith.AddIOp: llvm.AddOp,
        arith.SubIOp: llvm.SubOp,
        arith.MulIOp: llvm.MulOp,
        arith.DivSIOp: llvm.SDivOp,
        arith.DivUIOp: llvm.UDivOp,
        arith.RemSIOp: llvm.SRemOp,
        arith.RemUIOp: llvm.URemOp,
        arith.AndIOp: llvm.AndOp,
        arith.OrIOp: llvm.OrOp,
        arith.XOrIOp: llvm.XOrOp,
        arith.ShLIOp: llvm.ShlOp,
        arith.ShRSIOp: llvm.AShrOp,
        arith.ShRUIOp: llvm.LShrOp,
        arith.MaxSIOp: "smax",
        arith.MaxUIOp: "umax",
        arith.MinSIOp: "smin",
        arith.MinUIOp: "umin",
        arith.NegFOp: llvm.FNegOp,
        arith.AddFOp: llvm.FAddOp,
        arith.SubFOp: llvm.FSubOp,
        arith.MulFOp: llvm.FMulOp,
        arith.DivFOp: llvm.FDivOp,
        arith.RemFOp: llvm.FRemOp,
        arith.MaximumFOp: "maximum",
        arith.MinimumFOp: "minimum",
        arith.MaxNumFOp: "maxnum",
        arith.MinNumFOp: "minnum",
        arith.CmpIOp: llvm.ICmpOp,
        arith.CmpFOp: llvm.FCmpOp,
        arith.SelectOp: llvm.SelectOp,
        arith.ExtSIOp: llvm.SExtOp,
        arith.ExtUIOp: llvm.ZExtOp,
        arith.TruncIOp: llvm.TruncOp,
        arith.ExtFOp: llvm.FPExtOp,
        arith.SIToFPOp: llvm.SIToFPOp,
        arith.UIToFPOp: llvm.UIToFPOp,
        arith.FPToSIOp: llvm.FPToSIOp,
        arith.FPToUIOp: llvm.FPToUIOp,
    }
)
add_rows({arith.TruncFOp: llvm.FPTruncOp}, is_whole=False)
for _pattern in ROUNDED_DIVISION_PATTERNS:
    add_expansion(_pattern)

_ROUNDING: Final = {
    "to_nearest_even": "tonearest",
    "toward_zero": "towardzero",
    "to_nearest_away": "tonearestaway",
}
_SEVERAL_ROWS: Final = NoMatch("ND vector types are not supported yet")


@lowers(arith.ConstantOp)
def constant(op: arith.ConstantOp, _: list[Value], b: Builder) -> Value:
    return b.raw(ConstantOp, [], b.types.of(op.result.type), dict(op.attributes))


@lowers(arith.TruncFOp)
def truncate_float(op: arith.TruncFOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if op.rounding is None:
        return one_to_one(op, operands, b)
    mode = _ROUNDING.get(op.rounding, op.rounding)

    def constrained(type_: Type, row: Value) -> Value:
        name = "experimental.constrained.fptrunc"
        new = b.make(name, type_, row, roundingmode=mode, fpExceptionBehavior="ignore")
        return annotated_like(op, new, "fastmath")

    return float_refusal(op) or by_rows(b, op, operands, constrained)


@lowers(arith.BitcastOp)
def bitcast(op: arith.BitcastOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if operands[0].type is b.types.of(op.result.type):
        return operands[0]
    return by_rows(b, op, operands, lambda *row: annotated_like(op, b.make(llvm.BitcastOp, *row)))


@lowers(arith.IndexCastOp, arith.IndexCastUIOp)
def index_cast(op: arith.CastOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if b.types.of(op.source.type.scalar) is b.types.of(op.result.type.scalar):
        return operands[0]
    if isinstance(op.source.type, ir.MemRefType):
        return NoMatch("the elements of a memref cannot change their width")
    is_signed = isinstance(op, arith.IndexCastOp)
    return by_rows(b, op, operands, lambda type_, row: b.resize(row, type_, is_signed))


@lowers(arith.AddUIExtendedOp)
def add_with_carry(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    if isinstance(operands[0].type, ArrayType):
        return _SEVERAL_ROWS
    pair = StructType(map(b.types.of, op.result_types))
    return b.unpack(b.make("uadd.with.overflow", pair, *operands))


@lowers(arith.MulSIExtendedOp, arith.MulUIExtendedOp)
def wide_product(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    narrow = operands[0].type
    if isinstance(narrow, ArrayType):
        return _SEVERAL_ROWS
    width, is_signed = narrow.scalar.width, isinstance(op, arith.MulSIExtendedOp)
    wide = narrow.with_scalar(ir.IntegerType(2 * width))
    product = b.mul(*[b.resize(operand, wide, is_signed) for operand in operands])
    low = b.resize(product, narrow)
    return [low, b.resize(b.make(llvm.LShrOp, wide, product, b.number(width, wide)), narrow)]
