"""The folds of the tosa ops. Of constants they take only splats; a pass of its own takes more."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, Final

from pyopt.dialects.arith import float_arithmetic as floats
from pyopt.dialects.quant.ops import integer_range
from pyopt.dialects.tosa.base import dense_of, kinds, scalar_of, shape_of, shape_values
from pyopt.dialects.tosa.ops.elementwise import CastOp, EqualOp, MulOp, NegateOp, SelectOp
from pyopt.dialects.tosa.ops.layout import (
    ConcatOp,
    PadOp,
    ReshapeOp,
    ReverseOp,
    SliceOp,
    TileOp,
    TransposeOp,
)
from pyopt.dialects.tosa.ops.reductions import ArgMaxOp, ReduceOp
from pyopt.dialects.tosa.ops.scaling import ResizeOp
from pyopt.ir import (
    DYNAMIC,
    I1,
    I32,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    Value,
)
from pyopt.ir.sizes import row_major_position
from pyopt.rewrite import IN_PLACE, FoldResult, fold
from pyopt.support.integers import trunc_div

ADD, SUB, INTDIV, ABS, RECIPROCAL = kinds("add sub intdiv abs reciprocal")
_COMPARISONS: Final[dict[str, Callable[[float, float], bool]]] = {
    "tosa.equal": operator.eq,
    "tosa.greater": operator.gt,
    "tosa.greater_equal": operator.ge,
}


def _splat(value: Value) -> Any:
    """Its integer or float attribute. The integers of a quantized tensor are not its values."""
    dense = dense_of(value)
    return dense.splat_value if dense and dense.type.scalar is value.type.scalar else None


def _is(value: Value, number: int) -> bool:
    splat = _splat(value)
    return splat is not None and splat.value == number


def _filled(op: Operation, number: int | None) -> FoldResult:
    """A splat of an integer, or of a float's bits."""
    type_ = op.results[0].type
    if number is None or not type_.has_static_shape:
        return None
    is_plain = isinstance(type_.scalar, IntegerType | FloatType)
    return DenseElementsAttr.from_numbers(type_, [number]) if is_plain else None


def _kept(op: Operation, value: Value, *others: Value) -> Value | None:
    """The value, if it has the result's type and the other operands do not broadcast it."""
    if value.type is not op.results[0].type:
        return None
    sizes = shape_of(value)
    for other in map(shape_of, others):
        if sizes is None or other is None:
            return None
        if any(size == DYNAMIC and given != 1 for size, given in zip(sizes, other, strict=False)):
            return None
    return value


def _combined(op: Operation, of_integers: Callable[..., Any], of_floats: Any = None) -> FoldResult:
    lhs, rhs = map(_splat, op.operands[:2])
    if lhs is None or rhs is None:
        return None
    if isinstance(lhs, FloatAttr):
        return _filled(op, of_floats(lhs.type.format, lhs.bits, rhs.bits))
    return _filled(op, of_integers(lhs.value, rhs.value))


@fold(ADD)
def add(op: Operation) -> FoldResult:
    for value, other in (op.operands, op.operands[::-1]):
        if _is(other, 0) and _kept(op, value, other):
            return value
    return _combined(op, operator.add, floats.add)


@fold(SUB)
def subtract(op: Operation) -> FoldResult:
    lhs, rhs = op.operands
    return (_is(rhs, 0) and _kept(op, lhs, rhs)) or _combined(op, operator.sub, floats.subtract)


@fold(INTDIV)
def divide(op: Operation) -> FoldResult:
    lhs, rhs = op.operands
    if lhs.type is not rhs.type:
        return None
    if _is(lhs, 0):
        return _filled(op, 0)
    if _is(rhs, 1) and _kept(op, lhs, rhs):
        return lhs
    return _combined(op, lambda a, b: trunc_div(a, b) if b else None)


@fold(MulOp)
def multiply(op: MulOp) -> FoldResult:
    """Zero times a float is not folded, since that may be NaN."""
    element = op.output.type.scalar
    shift = 0 if isinstance(element, FloatType) else scalar_of(op.shift)
    if shift is None or not 0 <= shift < 64 or (shift and element is not I32):
        return None
    for factor, value in ((op.input1, op.input2), (op.input2, op.input1)):
        if value.type is op.output.type and isinstance(element, IntegerType) and _is(factor, 0):
            return _filled(op, 0)
        if _is(factor, 1 << shift) and _kept(op, value, factor):
            return value

    def product(lhs: int, rhs: int) -> int | None:
        rounded = lhs * rhs + (1 << shift >> 1) >> shift
        return None if shift and I32.wrap(rounded) != rounded else rounded

    return _combined(op, product, floats.multiply)


@fold(EqualOp)
def equal_to_itself(op: EqualOp) -> FoldResult:
    is_true = op.input1 is op.input2 and isinstance(op.input1.type.scalar, IntegerType)
    return _filled(op, 1) if is_true else None


@fold(*kinds("equal greater greater_equal"))
def compare(op: Operation) -> FoldResult:
    splats = list(map(_splat, op.operands))
    if None in splats:
        return None
    return _filled(op, _COMPARISONS[op.name](*[splat.value for splat in splats]))


@fold(ABS)
def absolute(op: Operation) -> FoldResult:
    return _kept(op, op.operands[0]) if op.operands[0].defined_by(ABS) else None


@fold(RECIPROCAL)
def invert(op: Operation) -> FoldResult:
    splat = _splat(op.operands[0])
    if not isinstance(splat, FloatAttr):
        return None
    return _filled(op, floats.divide(splat.type.format, FloatAttr(1, splat.type).bits, splat.bits))


@fold(NegateOp)
def negate_twice(op: NegateOp) -> FoldResult:
    """An integer of fewer than 32 bits saturates, so its least value does not come back."""
    inner, element = op.input.defined_by(NegateOp), op.input.type.scalar
    if inner is None or not (isinstance(element, FloatType) or getattr(element, "width", 0) >= 32):
        return None
    zero_points = map(scalar_of, op.operands[1:] + inner.operands[1:])
    return _kept(op, inner.input) if set(zero_points) == {0} else None


@fold(SelectOp)
def select(op: SelectOp) -> FoldResult:
    condition = _splat(op.condition)
    if not op.on_true.type.has_static_shape or len(set(map(shape_of, op.operands))) > 1:
        return None
    if condition is None:
        return _kept(op, op.on_true) if op.on_true is op.on_false else None
    return _kept(op, op.on_true if condition.value else op.on_false)


@fold(CastOp)
def cast(op: CastOp) -> FoldResult:
    splat, target = _splat(op.input), op.output.type.scalar
    if op.input.type is op.output.type:
        return op.input
    if splat is None or not isinstance(target, IntegerType | FloatType):
        return None
    if target is I1:
        return _filled(op, splat.value != 0)
    if isinstance(splat, IntegerAttr):
        is_float = isinstance(target, FloatType)
        return _filled(op, floats.rounded(target.format, splat.value) if is_float else splat.value)  # type: ignore[union-attr]
    if splat.type.width > 64:
        return None
    if isinstance(target, FloatType):
        return _filled(op, target.format.from_float(splat.value))
    low, high = integer_range(target)
    return _filled(op, 0 if math.isnan(splat.value) else round(min(max(splat.value, low), high)))


@fold(ArgMaxOp)
def index_of_one(op: ArgMaxOp) -> FoldResult:
    source = op.input.type
    return _filled(op, 0) if source.has_static_shape and source.shape[op.axis] == 1 else None


@fold(ReverseOp)
def reverse_splat(op: ReverseOp) -> FoldResult:
    dense = dense_of(op.input)
    return dense if dense and dense.is_splat and _kept(op, op.input) else None


@fold(ReduceOp, ReverseOp)
def along_one_element(op: ReduceOp | ReverseOp) -> FoldResult:
    sizes = shape_of(op.input)
    return _kept(op, op.input) if sizes and sizes[op.axis] == 1 else None


def _splat_again(op: Any) -> FoldResult:
    splat, type_ = _splat(op.input), op.output.type
    is_known = splat is not None and type_.has_static_shape
    return DenseElementsAttr.from_attributes(type_, [splat]) if is_known else None


@fold(ReshapeOp)
def reshape(op: ReshapeOp) -> FoldResult:
    source, target, dense = op.input.type, op.output.type, dense_of(op.input)
    if not (source.has_rank and target.has_rank):
        return None
    if source is target and len(source.dynamic_dims) < 2:
        return op.input
    if (inner := op.input.defined_by(ReshapeOp)) and inner is not op:
        op.input = inner.input
        return IN_PLACE
    if dense is None or dense.type.scalar is not target.scalar or not target.has_static_shape:
        return None
    return dense.with_type(target) if dense.is_splat or op.input.has_one_use else None


@fold(TransposeOp)
def transpose(op: TransposeOp) -> FoldResult:
    is_identity = list(op.perms) == sorted(op.perms)
    return _splat_again(op) or (_kept(op, op.input) if is_identity else None)


@fold(SliceOp)
def slice_(op: SliceOp) -> FoldResult:
    source, target, dense = op.input.type, op.output.type, dense_of(op.input)
    starts = shape_values(op.start)
    if source is target and source.has_static_shape:
        return op.input
    if dense is None or dense.type.scalar is not target.scalar or not target.has_static_shape:
        return None
    position = row_major_position(starts, dense.type.shape) if starts else None
    if position is None or target.element_count != 1:
        return _splat_again(op)
    return DenseElementsAttr.from_attributes(target, [dense.element(position)])


@fold(PadOp, TileOp)
def pad_or_tile_by_nothing(op: PadOp | TileOp) -> FoldResult:
    is_neutral = set(shape_values(op.operands[1]) or ()) == {int(isinstance(op, TileOp))}
    return _kept(op, op.input) if is_neutral else None


@fold(ResizeOp)
def resize_to_the_same(op: ResizeOp) -> FoldResult:
    """Interpolating multiplies integers by the scale's numerators, and a float's neighbour, which
    may be infinite, by zero.
    """
    is_nearest, is_float = op.mode != "BILINEAR", isinstance(op.input.type.scalar, FloatType)
    is_same = op.grid and all(
        up == down and offset == border == 0 and (is_nearest or (size if is_float else up) == 1)
        for size, up, down, offset, border in op.grid
    )
    return _kept(op, op.input) if is_same else None


@fold(ConcatOp)
def flatten_concats(op: ConcatOp) -> FoldResult:
    parts: list[Value] = []
    for value in op.inputs:
        inner = value.defined_by(ConcatOp)
        parts += inner.inputs if inner and inner is not op and inner.axis == op.axis else [value]
    if parts == op.inputs:
        return None
    op.set_operands(parts)
    return IN_PLACE
