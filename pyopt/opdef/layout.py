"""Where each declared field of an op class sits among the op's raw parts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import Attribute
from pyopt.ir.core import Operation
from pyopt.opdef.attribute_constraints import DENSE_I32S
from pyopt.opdef.fields import (
    RESULT_SEGMENTS,
    AttributeField,
    Field,
    PartField,
    RegionField,
    SuccessorField,
    ValueField,
)


def _place(fields: Sequence[PartField], may_segment: bool = False) -> bool:
    """Number the fields of one group. Returns whether their sizes must be stored."""
    arities = [field.arity for field in fields]
    segmented = may_segment and len(arities) - arities.count("one") > 1
    for position, field in enumerate(fields):
        field.place(position, arities, segmented)
    return segmented


def _getter(field: PartField) -> Callable[[Operation], Any]:
    """The common placements get direct indexing, since patterns read fields all the time."""
    position = field.position
    if field.arity == "one" and not field.variable_before:
        if field.group == "operands":
            return lambda op: op.operands[position]
        if field.group == "results":
            return lambda op: op.results[position]
        if field.group == "regions":
            return lambda op: op.regions[position]
    is_tail = field.arity == "variadic" and position == field.field_count - 1
    if is_tail and field.group == "operands" and field.variable_count == 1:
        return lambda op: op.operands[position:]
    return field.get


class Layout:
    def __init__(self, declared: dict[str, Field], even_operands: bool, even_results: bool) -> None:
        self.fields: dict[str, Any] = {name: field.named(name) for name, field in declared.items()}
        self.operands: list[ValueField] = self._in_group("operands")
        self.results: list[ValueField] = self._in_group("results")
        self.regions: list[RegionField] = self._in_group("regions")
        self.successors: list[SuccessorField] = self._in_group("successors")
        self.attributes: dict[str, AttributeField] = {
            field.key: field for field in self._in_group("attributes")
        }
        self.segmented = _place(self.operands, may_segment=not even_operands)
        self.has_result_segments = _place(self.results, may_segment=not even_results)
        if self.has_result_segments:
            self.attributes[RESULT_SEGMENTS] = AttributeField(DENSE_I32S, RESULT_SEGMENTS)
        _place(self.regions)
        _place(self.successors)
        self.stored_defaults: dict[str, Attribute] = {
            key: field.default
            for key, field in self.attributes.items()
            if field.default and field.stored
        }
        self.value_names = frozenset([field.name for field in self.operands + self.results])
        self.sorted_attributes = [self.attributes[key] for key in sorted(self.attributes)]
        self.effectful = [field for field in (*self.operands, *self.results) if field.effects]

    def _in_group(self, group: str) -> list[Any]:
        return [field for field in self.fields.values() if field.group == group]

    def install_accessors(self, kind: type[Operation]) -> None:
        for name, field in self.fields.items():
            getter = field.get if field.group == "attributes" else _getter(field)
            setter = field.set if field.group in ("attributes", "operands") else None
            setattr(kind, name, property(getter, setter))
