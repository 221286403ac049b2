"""Shorthands that insert tosa ops, with the most exact types that can be inferred."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.quant.ops import integer_range, storage_of
from pyopt.dialects.tosa.base import tensor_type
from pyopt.dialects.tosa.ops.constants import ConstOp, ConstShapeOp
from pyopt.dialects.tosa.ops.layout import PadOp, ReshapeOp
from pyopt.ir import I1, FloatAttr, FloatType, IntegerAttr, RankedTensorType, Type, Value
from pyopt.rewrite import Rewriter, number_like


def inferred(
    rewriter: Rewriter,
    kind: Any,
    *operands: Value,
    element: Type | None = None,
    **attributes: object,
) -> Value:
    """The op's one result. Unless told, its elements are those of the first operand."""
    element = element or operands[0].type.scalar
    names = [field.name for field in kind.layout.operands]
    op = kind(
        **dict(zip(names, operands, strict=True)), **attributes, output=tensor_type(None, element)
    )
    op.set_result_types([tensor_type(op.inferred_shapes()[0], element)])
    return rewriter.value(op)


def shape(rewriter: Rewriter, sizes: Sequence[int]) -> Value:
    return rewriter.value(ConstShapeOp.of(sizes))


def splat(rewriter: Rewriter, number: int, element: Type, sizes: Sequence[int] = (1,)) -> Value:
    values = number_like(number, RankedTensorType(sizes, storage_of(element)))
    return rewriter.value(ConstOp(values, RankedTensorType(sizes, element)))


def reshape(rewriter: Rewriter, value: Value, sizes: Sequence[int]) -> Value:
    return inferred(rewriter, ReshapeOp, value, shape(rewriter, sizes))


def with_rank(rewriter: Rewriter, value: Value, rank: int) -> Value:
    """With as many leading sizes of 1 as that takes."""
    missing = rank - value.type.rank
    return reshape(rewriter, value, [1] * missing + list(value.type.shape)) if missing else value


def pad(rewriter: Rewriter, value: Value, amounts: Sequence[int], number: int = 0) -> Value:
    padding = shape(rewriter, amounts)
    return inferred(rewriter, PadOp, value, padding, splat(rewriter, number, value.type.scalar))


def extreme(element: Any, is_greatest: bool) -> IntegerAttr | FloatAttr:
    """The number that no other of its type lies beyond: an infinity, if there is one."""
    if element is I1:
        return IntegerAttr(int(is_greatest), I1)
    if not isinstance(element, FloatType):
        return IntegerAttr(integer_range(element)[is_greatest], element)
    bits = element.format.infinity(not is_greatest) or element.format.largest(not is_greatest)
    return FloatAttr.from_bits(bits, element)
