"""Folds of the ops that rearrange, repeat or reinterpret elements."""

from __future__ import annotations

from pyopt.dialects.ub.ops import POISON
from pyopt.dialects.vector.common import can_broadcast, dims_of, last
from pyopt.dialects.vector.known import is_poison, splat_source
from pyopt.dialects.vector.lanes import numbers_of
from pyopt.dialects.vector.ops.shapes import (
    BitCastOp,
    BroadcastOp,
    FromElementsOp,
    ShapeCastOp,
    ShuffleOp,
    ToElementsOp,
    TransposeOp,
)
from pyopt.ir import F16, F32, DenseElementsAttr, FloatAttr, IntegerType, Operation, Value
from pyopt.rewrite import IN_PLACE, FoldResult, fold, scalar_constant


def _take(op: Operation, source: Value) -> FoldResult:
    op.set_operand(0, source)
    return IN_PLACE


@fold(BroadcastOp, ShapeCastOp, BitCastOp)
def same_type(op: Operation) -> FoldResult:
    return op.operands[0] if op.operand_types == op.result_types else None


@fold(BroadcastOp)
def broadcast_of_leading_units(op: BroadcastOp) -> FoldResult:
    cast = op.source.defined_by(ShapeCastOp)
    if cast is None or not can_broadcast(cast.source.type, op.vector.type):
        return None
    before, after = dims_of(cast.source.type), dims_of(cast.result.type)
    return _take(op, cast.source) if last(before, len(after)) == last(after, len(before)) else None


@fold(ShapeCastOp)
def cast_of_rearranged(op: ShapeCastOp) -> FoldResult:
    inner = op.source.op
    if isinstance(inner, ShapeCastOp) or (isinstance(inner, TransposeOp) and inner.keeps_order):
        return _take(op, inner.operands[0])
    if isinstance(inner, BroadcastOp) and inner.source.type is op.result.type:
        return inner.source
    constant = op.source.constant
    return constant.with_type(op.result.type) if isinstance(constant, DenseElementsAttr) else None


@fold(BroadcastOp, ShapeCastOp, TransposeOp)
def of_uniform_constant(op: Operation) -> FoldResult:
    if is_poison(op.operands[0]):
        return POISON
    number, type_ = scalar_constant(op.operands[0]), op.results[0].type
    if number is None or number.type is not type_.scalar:
        return None
    return DenseElementsAttr.from_attributes(type_, [number])


@fold(TransposeOp)
def idle_transpose(op: TransposeOp) -> FoldResult:
    return op.vector if op.vector.type is op.result.type and op.keeps_order else None


@fold(BitCastOp)
def bitcast_of_bitcast(op: BitCastOp) -> FoldResult:
    inner = op.source.defined_by(BitCastOp)
    if inner is None:
        return None
    return inner.source if inner.source.type is op.result.type else _take(op, inner.source)


@fold(BitCastOp)
def widened_splat(op: BitCastOp) -> FoldResult:
    """MLIR folds only these: integers to wider ones, and f16 to f32."""
    number, wide = scalar_constant(op.source), op.result.type.element_type
    if number is None or not number.type.width:
        return None
    narrow = number.type
    are_integers = isinstance(narrow, IntegerType) and isinstance(wide, IntegerType)
    if not (are_integers or (narrow is F16 and wide is F32)):
        return None
    assert isinstance(wide, type(narrow))
    if wide.width <= narrow.width or wide.width % narrow.width:
        return None
    bits = number.bits if isinstance(number, FloatAttr) else number.unsigned
    repeated = sum(bits << shift for shift in range(0, wide.width, narrow.width))
    return DenseElementsAttr.from_numbers(op.result.type, [repeated])


@fold(ShuffleOp)
def shuffle_of_one_operand(op: ShuffleOp) -> FoldResult:
    if op.v1.type.rank == 0:
        return None
    for source, start in ((op.v1, 0), (op.v2, op.v1.type.shape[0])):
        if source.type is op.vector.type and op.mask == tuple(range(start, start + len(op.mask))):
            return source
    return None


@fold(ShuffleOp)
def shuffle_of_constants(op: ShuffleOp) -> FoldResult:
    """A constant has no poison lanes, so those get the first element that there is."""
    if op.v1.type.rank == 0 or op.v1.constant is None or op.v2.constant is None:
        return None
    if is_poison(op.v1) and is_poison(op.v2):
        return POISON
    known = [numbers_of(source) for source in op.operands if not is_poison(source)]
    if op.v1.type.rank != 1 or None in known or not known[0]:
        return None
    filler = known[0][:1]
    first, second = (numbers_of(v) or filler * v.type.element_count for v in op.operands)
    numbers = first + second + filler
    return DenseElementsAttr.from_numbers(op.vector.type, [numbers[index] for index in op.mask])


@fold(ToElementsOp)
def known_elements(op: ToElementsOp) -> FoldResult:
    if whole := op.source.defined_by(FromElementsOp):
        return list(whole.elements)
    scalar = splat_source(op.source)
    return None if scalar is None else [scalar] * len(op.results)


@fold(FromElementsOp)
def reassembled(op: FromElementsOp) -> FoldResult:
    parts = op.elements[0].defined_by(ToElementsOp)
    if parts and parts.source.type is op.dest.type and parts.results == op.operands:
        return parts.source
    numbers = []
    for element in op.elements:
        if (number := numbers_of(element)) is None:
            return None
        numbers += number
    return DenseElementsAttr.from_numbers(op.dest.type, numbers)
