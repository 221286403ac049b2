"""Edits that make shapes and constants smaller."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from pyopt.ir import (
    INDEX,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    ShapedType,
    Value,
)
from pyopt.ir.dense import DenseResourceAttr, element_size
from pyopt.ir.interned import Interned
from pyopt.reduce.edits import Edit


def _values(module: Operation) -> Iterator[Value]:
    for op in module.walk():
        yield from op.results
        for region in op.regions:
            for block in region.blocks:
                yield from block.arguments


def _resize(module: Operation, old: int, new: int, also_numbers: bool) -> None:
    """Sizes that must agree are mostly equal, so every dimension of one size changes at once."""

    def swap(sizes: tuple[int, ...]) -> list[int]:
        return [new if size == old else size for size in sizes]

    @cache
    def resized(item: Any) -> Any:
        if isinstance(item, ShapedType) and item.has_rank:
            return item.with_shape(swap(item.shape))
        if isinstance(item, DenseElementsAttr | DenseResourceAttr):
            type_ = resized(item.type)
            data = item.data if isinstance(item, DenseElementsAttr) else item.resource.data
            if data is not None and type_ is not item.type:
                size = type_.element_count * element_size(type_.element_type)
                return DenseElementsAttr(type_, bytes(data[:size]))
        if also_numbers and isinstance(item, DenseArrayAttr):
            return DenseArrayAttr(swap(item.values), item.element_type)
        if also_numbers and item is IntegerAttr(old, INDEX):
            return IntegerAttr(new, INDEX)
        return item.with_children(resized)

    for value in _values(module):
        value.type = resized(value.type)
    for op in module.walk():
        op.attributes.update({name: resized(value) for name, value in op.attributes.items()})


def shapes(module: Operation) -> Iterator[Edit]:
    pending: list[Interned] = [value.type for value in _values(module)]
    pending += [attribute for op in module.walk() for attribute in op.attributes.values()]
    seen = set()
    while pending:
        if (item := pending.pop()) not in seen:
            seen.add(item)
            pending += item.children()
    types = [item for item in seen if isinstance(item, ShapedType)]
    sizes = {size for type_ in types if type_.has_rank for size in type_.shape if size > 1}
    for old in sorted(sizes, reverse=True):
        for new in sorted({1, 2, 3, old // 2, old * 3 // 4}):
            if new < old:
                yield from (partial(_resize, module, old, new, also) for also in (True, False))


def _simpler(constant: Attribute | None) -> list[Attribute]:
    if isinstance(constant, IntegerAttr):
        return [IntegerAttr(number, constant.type) for number in (0, 1, 2, constant.value // 2)]
    if isinstance(constant, FloatAttr):
        return [FloatAttr(number, constant.type) for number in (0.0, 1.0, 2.0)]
    if isinstance(constant, DenseElementsAttr) and constant.data:
        if not constant.is_splat:
            first = constant.data[: element_size(constant.type.element_type)]
            return [DenseElementsAttr(constant.type, data) for data in (bytes(len(first)), first)]
        elements = _simpler(constant.splat_value)
        return [DenseElementsAttr.from_attributes(constant.type, [one]) for one in elements]
    return []


def constants(module: Operation) -> Iterator[Edit]:
    for op in module.walk():
        for name, constant in op.attributes.items():
            yield from (partial(op.attributes.update, {name: new}) for new in _simpler(constant))
