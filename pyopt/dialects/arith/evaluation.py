"""Folds an elementwise op whose operands are constants, one element at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any

from pyopt.dialects.ub.ops import POISON
from pyopt.ir import (
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    ShapedType,
    SparseElementsAttr,
    Type,
    Value,
)
from pyopt.ir.dense import number_attr
from pyopt.support.floats import FloatFormat
from pyopt.support.limits import FOLDED_ELEMENTS, FOLDED_WIDTH


def width_of(value: Value) -> int:
    """The number of bits in each element."""
    width: int = value.type.scalar.width
    return width


def format_of(value: Value) -> FloatFormat:
    format: FloatFormat = value.type.scalar.format
    return format


def _sparse_numbers(constant: SparseElementsAttr) -> list[int] | None:
    shape, count = constant.type.shape, constant.type.element_count
    if not shape or count > FOLDED_ELEMENTS or not isinstance(constant.values, DenseElementsAttr):
        return None
    coordinates = iter(constant.indices.numbers())
    given: dict[int, int] = {}
    for number in constant.values.numbers():
        position = 0
        for size in shape:
            position = position * size + next(coordinates)
        given.setdefault(position, number)
    return [given.get(position, 0) for position in range(count)]


def _stored_numbers(constant: Attribute | None) -> list[int] | None:
    if isinstance(constant, IntegerAttr):
        return [constant.value]
    if isinstance(constant, FloatAttr):
        return [constant.bits]
    if isinstance(constant, SparseElementsAttr):
        return _sparse_numbers(constant)
    return constant.stored_numbers() if isinstance(constant, DenseElementsAttr) else None


def _is_foldable(type_: Type) -> bool:
    is_narrow = getattr(type_.scalar, "width", FOLDED_WIDTH + 1) <= FOLDED_WIDTH
    return is_narrow and (not isinstance(type_, ShapedType) or type_.has_static_shape)


def map_constants(
    function: Callable[..., int | None], operands: list[Value], type_: Type
) -> Attribute | None:
    """Apply a function of integers, or of floats' bits. For splats it runs once."""
    if not _is_foldable(type_):
        return None
    columns = []
    for operand in operands:
        numbers = _stored_numbers(operand.constant) if _is_foldable(operand.type) else None
        if numbers is None or len(numbers) > FOLDED_ELEMENTS:
            return None
        columns.append(numbers)
    if set(map(len, columns)) == {1}:
        answers = list(map(function, *columns))
    else:
        answers = list(map(function, *[repeat(c[0]) if len(c) == 1 else c for c in columns]))
    known = [answer for answer in answers if answer is not None]
    if len(known) < len(answers):
        return None
    if isinstance(type_, ShapedType):
        return DenseElementsAttr.from_numbers(type_, known)
    return number_attr(known[0], type_)


class Evaluate:
    """A fold that maps `function` over the operands, and wraps its answers to the result's width.

    `given(op)` supplies a first argument, such as a width. A poison operand gives poison.
    """

    def __init__(
        self,
        function: Callable[..., int | None],
        given: Callable[[Any], object] | None = None,
        *,
        spreads_poison: bool = True,
    ) -> None:
        self.function = function
        self.given = given
        self.spreads_poison = spreads_poison

    def __call__(self, op: Operation, result: int = 0) -> Attribute | None:
        constants = [operand.constant for operand in op.operands]
        if POISON in constants:
            return POISON if self.spreads_poison else None
        if None in constants:
            return None
        function = partial(self.function, self.given(op)) if self.given else self.function
        return map_constants(function, op.operands, op.results[result].type)


def operand_width(op: Operation) -> int:
    return width_of(op.operands[0])


def operand_format(op: Operation) -> FloatFormat:
    return format_of(op.operands[0])
