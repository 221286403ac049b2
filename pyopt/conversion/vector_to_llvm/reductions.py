"""Reductions of one-dimensional vectors, with or without a mask, and fused multiply-add."""

from __future__ import annotations

import math
from typing import Any, Final

from pyopt import ir
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.rows import float_refusal
from pyopt.dialects.arith.ops import IndexCastOp, MulIOp
from pyopt.dialects.llvm.ops import arithmetic as llvm
from pyopt.dialects.vector.ops.arithmetic import FMAOp, ReductionOp
from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.dialects.vector.ops.shapes import VectorScaleOp
from pyopt.ir import Value
from pyopt.rewrite import NoMatch
from pyopt.support.integers import signed_range

# For each kind: LLVM's name, and what joins in the accumulator: an op, predicate or intrinsic.
_INTEGERS: Final[dict[str, tuple[str, Any]]] = {
    "add": ("add", llvm.AddOp),
    "mul": ("mul", llvm.MulOp),
    "and": ("and", llvm.AndOp),
    "or": ("or", llvm.OrOp),
    "xor": ("xor", llvm.XOrOp),
    "minui": ("umin", "ule"),
    "minsi": ("smin", "sle"),
    "maxui": ("umax", "uge"),
    "maxsi": ("smax", "sge"),
}
_FLOATS: Final[dict[str, tuple[str, Any]]] = {
    "add": ("fadd", None),
    "mul": ("fmul", None),
    "minnumf": ("fmin", "minnum"),
    "maxnumf": ("fmax", "maxnum"),
    "minimumf": ("fminimum", "minimum"),
    "maximumf": ("fmaximum", "maximum"),
}


def _neutral(name: str, type_: Any) -> float:
    least, greatest = signed_range(type_.width)
    neutrals = {"mul": 1, "fmul": 1, "and": -1, "umin": -1, "smin": greatest, "smax": least}
    extremes = {"fmin": -math.nan, "fmax": math.nan, "fminimum": math.inf, "fmaximum": -math.inf}
    return (neutrals | extremes).get(name, 0)


def _row(op: ReductionOp) -> tuple[str, Any]:
    return (_FLOATS if isinstance(op.dest.type, ir.FloatType) else _INTEGERS)[op.kind]


def _reduce(b: Builder, op: ReductionOp, flags: Any, source: Value, *start: Value) -> Value:
    (name, join), type_ = _row(op), source.type.element_type
    reduction = f"vector.reduce.{name}"
    if join is None:
        first = start[0] if start else b.number(_neutral(name, type_), type_)
        return b.make(reduction, type_, first, source, fastmath=flags)
    if isinstance(type_, ir.FloatType):
        result = b.make(reduction, type_, source, fastmath=flags)
        return b.make(join, type_, result, *start) if start else result
    result = b.make(reduction, type_, source)
    if start and isinstance(join, str):
        return b.select(b.compare(join, start[0], result), start[0], result)
    return b.make(join, type_, *start, result) if start else result


@lowers(ReductionOp)
def reduce(op: ReductionOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if isinstance(op.parent_op, MaskOp):
        return NoMatch("it is lowered with its mask")
    flags = op.fastmath | {"reassoc"} if b.options.reassociate_fp_reductions else op.fastmath
    return float_refusal(op) or _reduce(b, op, flags, *operands)


@lowers(MaskOp)
def reduce_lanes(op: MaskOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    converter: Any = b.rewriter
    inner, mask = op.mask_region.entry.first, operands[0]
    if not isinstance(inner, ReductionOp):
        return NoMatch("only a masked reduction has an intrinsic")
    if refusal := float_refusal(inner):
        return refusal
    (source, *start), (name, _) = converter.converted_operands(inner), _row(inner)
    type_, converter.loc = source.type.element_type, inner.loc
    if name in ("fminimum", "fmaximum"):  # These have no intrinsic that takes a mask.
        lanes = b.select(mask, source, b.number(_neutral(name, type_), source.type))
        return _reduce(b, inner, inner.fastmath, lanes, *start)
    first = start[0] if start else b.number(_neutral(name, type_), type_)
    length = b.number(source.type.shape[0], ir.I32)
    if source.type.scalable[0]:
        scale = converter.value(IndexCastOp(converter.value(VectorScaleOp()), ir.I32))
        length = converter.value(MulIOp(length, scale))
    return b.make(f"vp.reduce.{name}", type_, first, source, mask, length)


@lowers(FMAOp)
def multiply_add(op: FMAOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if op.result.type.rank > 1:
        return NoMatch("the vectors have several rows")
    return float_refusal(op) or b.make("fmuladd", operands[0].type, *operands)
