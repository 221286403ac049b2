"""Where the elements of a vector lie in row-major order, and constants made of chosen ones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from pyopt.ir import Attribute, DenseElementsAttr, FloatAttr, IntegerAttr, Type, Value, VectorType
from pyopt.ir.dense import element_size
from pyopt.ir.strides import contiguous_strides
from pyopt.support import limits

Box = Sequence[Sequence[int]]
"""Some indices of each leading dimension."""


def box_at(offsets: Sequence[int], shape: Sequence[int]) -> list[range]:
    return [range(at, at + size) for at, size in zip_longest(offsets, shape, fillvalue=0)]


def strided_lanes(box: Box, strides: Sequence[int]) -> list[int]:
    lanes = [0]
    for indices, stride in zip(box, strides, strict=True):
        lanes = [lane + index * stride for lane in lanes for index in indices]
    return lanes


def lanes_in(shape: Sequence[int], box: Box) -> list[int]:
    """The row-major number of each element of a box."""
    return strided_lanes([*box, *map(range, shape[len(box) :])], contiguous_strides(shape))


def lanes_at(shape: Sequence[int], position: Iterable[int]) -> list[int]:
    return lanes_in(shape, [[index] for index in position])


def position_of(lane: int, shape: Sequence[int]) -> list[int]:
    position = []
    for stride in contiguous_strides(shape):
        index, lane = divmod(lane, stride)
        position.append(index)
    return position


def picked(constant: DenseElementsAttr, lanes: Iterable[int], type_: Type) -> Attribute:
    """These elements as a constant of a vector type, or the first as a scalar."""
    if not isinstance(type_, VectorType):
        return constant.element(next(iter(lanes), 0))
    if constant.is_splat:
        return constant.with_type(type_)
    size, data = element_size(type_.element_type), constant.data
    return DenseElementsAttr(type_, b"".join([data[at * size : (at + 1) * size] for at in lanes]))


def numbers_of(value: Value) -> list[int] | None:
    """The elements of a constant scalar or fixed-size vector; a float is given as its bits."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr):
        is_small = constant.type.element_count <= limits.FOLDED_ELEMENTS
        return constant.numbers() if is_small and not any(value.type.scalable) else None
    if isinstance(constant, FloatAttr):
        return [constant.bits]
    return [constant.value] if isinstance(constant, IntegerAttr) else None


def overwritten(dest: Value, box: Box, value: Value) -> DenseElementsAttr | None:
    """A constant with another in one box, if both are known."""
    if dest.constant is None or (new := numbers_of(value)) is None:
        return None
    if (numbers := numbers_of(dest)) is None:
        return None
    for lane, number in zip(lanes_in(dest.type.shape, box), new, strict=True):
        numbers[lane] = number
    return DenseElementsAttr.from_numbers(dest.type, numbers)
