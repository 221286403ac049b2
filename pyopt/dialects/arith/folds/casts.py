"""Folds of casts."""

from __future__ import annotations

from pyopt.dialects.arith import float_arithmetic as exact
from pyopt.dialects.arith import ops
from pyopt.dialects.arith.evaluation import Evaluate, format_of, operand_width, width_of
from pyopt.dialects.arith.integer_arithmetic import fits
from pyopt.dialects.ub.ops import POISON
from pyopt.ir import DenseElementsAttr, FloatAttr, IntegerAttr, ShapedType
from pyopt.ir.dense import number_attr
from pyopt.rewrite import IN_PLACE, FoldResult, add_folds, fold
from pyopt.support.integers import to_signed, to_unsigned


@fold(ops.IntegerExtensionOp)
def extend_once(op: ops.IntegerExtensionOp) -> FoldResult:
    earlier = op.source.defined_by(type(op))
    if earlier is None:
        return None
    op.source = earlier.source
    return IN_PLACE


@fold(ops.TruncIOp)
def truncate_extended(op: ops.TruncIOp) -> FoldResult:
    extension = op.source.defined_by(ops.IntegerExtensionOp)
    if extension is None or width_of(extension.source) < width_of(op.result):
        return None
    if width_of(extension.source) == width_of(op.result):
        return extension.source
    op.source = extension.source
    return IN_PLACE


@fold(ops.TruncIOp)
def truncate_once(op: ops.TruncIOp) -> FoldResult:
    earlier = op.source.defined_by(ops.TruncIOp)
    if earlier is None:
        return None
    op.source, op.overflow = earlier.source, op.overflow & earlier.overflow
    return IN_PLACE


@fold(ops.ExtFOp)
def contract_round_trip(op: ops.ExtFOp) -> FoldResult:
    narrowing = op.source.defined_by(ops.TruncFOp)
    if narrowing is None or narrowing.source.type is not op.result.type:
        return None
    may_contract = all("contract" in (cast.fastmath or ()) for cast in (narrowing, op))
    return narrowing.source if may_contract else None


@fold(ops.TruncFOp)
def narrow_widened(op: ops.TruncFOp) -> FoldResult:
    widening = op.source.defined_by(ops.ExtFOp)
    if widening is None or not exact.holds_all(format_of(op.source), format_of(widening.source)):
        return None
    if width_of(widening.source) > width_of(op.result):
        op.source = widening.source
        return IN_PLACE
    return widening.source if widening.source.type is op.result.type else None


@fold(ops.BitcastOp)
def reinterpret_constant(op: ops.BitcastOp) -> FoldResult:
    constant, type_ = op.source.constant, op.result.type
    if isinstance(type_, ShapedType):
        if isinstance(constant, DenseElementsAttr) and type_.has_static_shape:
            return constant.with_type(type_)
        return None
    if isinstance(constant, IntegerAttr):
        return number_attr(constant.unsigned, type_)
    if isinstance(constant, FloatAttr):
        return number_attr(constant.bits, type_)
    return POISON if constant is POISON else None


def _itself(op: ops.CastOp) -> ops.CastOp:
    return op


def _convert(op: ops.CastOp, bits: int) -> int | None:
    return exact.convert_exactly(format_of(op.source), format_of(op.result), bits)


def _to_float(op: ops.CastOp, number: int) -> int | None:
    view = to_signed if isinstance(op, ops.SIToFPOp) else to_unsigned
    return exact.rounded(format_of(op.result), view(number, width_of(op.source)))


def _to_integer(op: ops.CastOp, bits: int) -> int | None:
    whole, signed = exact.truncated(format_of(op.source), bits), isinstance(op, ops.FPToSIOp)
    return whole if whole is not None and fits(whole, width_of(op.result), signed) else None


_AS_SIGNED = Evaluate(lambda width, number: to_signed(number, width), operand_width)
_AS_UNSIGNED = Evaluate(lambda width, number: to_unsigned(number, width), operand_width)

add_folds(
    {
        ops.ExtSIOp: (_AS_SIGNED,),
        ops.ExtUIOp: (_AS_UNSIGNED,),
        ops.TruncIOp: (_AS_SIGNED,),
        ops.IndexCastOp: (_AS_SIGNED,),
        ops.IndexCastUIOp: (_AS_UNSIGNED,),
        ops.ExtFOp: (Evaluate(_convert, _itself),),
        ops.TruncFOp: (Evaluate(_convert, _itself),),
        ops.IntegerToFloatOp: (Evaluate(_to_float, _itself),),
        ops.FloatToIntegerOp: (Evaluate(_to_integer, _itself),),
    }
)
