"""Computes transposes, reciprocals and reductions of constant tensors."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import and_, or_
from typing import Final

from pyopt.dialects.arith import float_arithmetic as floats
from pyopt.dialects.tosa.base import dense_of, kinds
from pyopt.dialects.tosa.ops.constants import ConstOp
from pyopt.dialects.tosa.ops.layout import TransposeOp
from pyopt.dialects.tosa.ops.reductions import ReduceOp
from pyopt.ir import DenseElementsAttr, FloatAttr, FloatType, IntegerType, Operation, Value
from pyopt.ir.dense import DenseResourceAttr, element_size
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.limits import FOLDED_ELEMENTS

_REDUCTIONS: Final[dict[str, Callable[[Iterable[int]], int]]] = {
    "tosa.reduce_all": lambda numbers: reduce(and_, numbers),
    "tosa.reduce_any": lambda numbers: reduce(or_, numbers),
    "tosa.reduce_max": max,
    "tosa.reduce_min": min,
    "tosa.reduce_product": lambda numbers: reduce(lambda a, b: a * b % (1 << 64), numbers),
    "tosa.reduce_sum": sum,
}


def _rows(shape: Sequence[int], order: Sequence[int]) -> list[slice]:
    """Where each row lies in the flat tensor, were its axes in this order."""
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    *outer, last = order
    starts = [0]
    for axis in outer:
        starts = [start + at * strides[axis] for start in starts for at in range(shape[axis])]
    return [slice(start, start + shape[last] * strides[last], strides[last]) for start in starts]


def _bytes_of(value: Value) -> bytes | memoryview | None:
    """Those of every element of a constant."""
    constant = value.constant
    if isinstance(constant, DenseResourceAttr):
        data = constant.resource.data
    else:
        data = constant.data if isinstance(constant, DenseElementsAttr) else None
    size = value.type.element_count * element_size(value.type.scalar) if data else None
    return data if data and len(data) == size else None


@pattern(TransposeOp, label="TosaFoldConstantTranspose")
def fold_transpose(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    type_ = op.output.type
    is_plain = type_.has_static_shape and isinstance(type_.scalar, IntegerType | FloatType)
    data = _bytes_of(op.input) if is_plain and op.input.has_one_use else None
    if data is None:
        return NoMatch("the input is not a constant of plain numbers that only this op uses")
    size, shape = element_size(type_.scalar), op.input.type.shape
    if size in (1, 2, 4, 8):
        elements = memoryview(data).cast("B").cast({1: "B", 2: "H", 4: "I", 8: "Q"}[size])  # type: ignore[call-overload]
        rows = _rows(shape, op.perms)
    else:
        elements, rows = memoryview(data), _rows([*shape, size], [*op.perms, len(shape)])
    moved = b"".join([elements[row].tobytes() for row in rows])
    return rewriter.replace(op, ConstOp(DenseElementsAttr(type_, moved), type_))


@pattern(*kinds("reciprocal"), label="TosaFoldConstantReciprocal")
def fold_reciprocal(op: Operation, rewriter: Rewriter) -> Outcome:
    (value,), type_ = op.operands, op.results[0].type
    dense = dense_of(value) if value.defined_by(ConstOp) and value.has_one_use else None
    if dense is None or dense.type is not type_ or not isinstance(type_.scalar, FloatType):
        return NoMatch("the input is not a tosa.const of floats that only this op uses")
    one = FloatAttr(1, type_.scalar).bits
    inverses = [floats.divide(type_.scalar.format, one, bits) for bits in dense.stored_numbers()]
    if None in inverses:
        return NoMatch("the type cannot hold a reciprocal")
    return rewriter.replace(op, ConstOp(DenseElementsAttr.from_numbers(type_, inverses), type_))  # type: ignore[arg-type]


def constant_patterns(copies_shared: bool) -> list[Pattern]:
    """With `copies_shared`, a constant is reduced even if it has other uses, and so stays."""

    @pattern(ReduceOp, label="ReduceConstantOptimization")
    def fold_reduction(op: ReduceOp, rewriter: Rewriter) -> Outcome:
        dense, type_ = dense_of(op.input) if op.input.defined_by(ConstOp) else None, op.output.type
        if dense is None or not isinstance(type_.scalar, IntegerType) or type_.scalar.width > 64:
            return NoMatch("the input is not a tosa.const of integers")
        if not (copies_shared or op.input.has_one_use):
            return NoMatch("the constant has other uses")
        if not type_.has_static_shape or dense.type.element_count > FOLDED_ELEMENTS:
            return NoMatch("the result's shape is dynamic, or the constant is too large")
        order = sorted(range(type_.rank), key=op.axis.__eq__)
        numbers, combine = dense.numbers(), _REDUCTIONS[op.name]
        totals = [combine(numbers[row]) for row in _rows(dense.type.shape, order)]
        return rewriter.replace(op, ConstOp(DenseElementsAttr.from_numbers(type_, totals), type_))

    return [fold_transpose, fold_reciprocal, fold_reduction]
