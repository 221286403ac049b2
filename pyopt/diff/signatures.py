"""What an op is, apart from its names, its location and the file that it was read from."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from pyopt.ir import (
    Attribute,
    DenseElementsAttr,
    DenseResourceAttr,
    Operation,
    Speller,
    Trait,
    Type,
    Value,
)
from pyopt.opdef import Op
from pyopt.syntax.line_printer import digest


class Signature(NamedTuple):
    """All of an op but its operands, successors and the contents of its regions."""

    name: str
    attributes: tuple[tuple[str, str], ...]
    result_types: tuple[str, ...]
    segments: tuple[int, ...]
    region_count: int


class Contents(Speller):
    """Resources and distinct attributes belong to one file, so they are compared by this text."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: dict[Attribute | Type, str] = {}

    def type(self, type_: Type) -> str:
        if type_ not in self._texts:
            self._texts[type_] = type_.spell(self)
        return self._texts[type_]

    def attribute(self, attribute: Attribute) -> str:
        if attribute not in self._texts:
            self._texts[attribute] = self._spell(attribute)
        return self._texts[attribute]

    def spelled(self) -> list[Attribute | Type]:
        return list(self._texts)

    def _spell(self, attribute: Attribute) -> str:
        if isinstance(attribute, DenseElementsAttr):
            return f"dense<{digest(attribute.data)}> : {self.type(attribute.type)}"
        if isinstance(attribute, DenseResourceAttr) and attribute.resource.data is not None:
            self.resources[resource := attribute.resource] = None
            data = digest(attribute.resource.data)
            return f"resource<{data}, {resource.alignment}> : {self.type(attribute.type)}"
        return self.in_full(attribute)


def is_constant(op: Operation) -> bool:
    return bool(op.traits & Trait.CONSTANT)


class Signatures:
    """Describes each op under a root. The hashes only guide alignment; they decide no verdict."""

    def __init__(self, root: Operation) -> None:
        self.speller = Contents()
        ops = root.walk()
        self.of = {op: self._signature(op) for op in ops}
        self._whole: dict[Operation, int] = {}
        self._upstream: dict[Operation | None, int] = {}
        self._downstream: dict[Operation, int] = {}
        for op in reversed(ops):
            inside = [self._whole[inner] for inner in op.children() if not is_constant(inner)]
            whole = self._whole[op] = hash((self.of[op], *inside))
            uses = [use for result in op.results for use in result.users]
            self._downstream[op] = hash((whole, sum(self._downstream.get(use, 0) for use in uses)))
        for op in ops:
            sources = [(self._upstream.get(value.op), value.index) for value in op.operands]
            self._upstream[op] = hash((self._whole[op], *sources))

    def _signature(self, op: Operation) -> Signature:
        declared = op.layout.attributes if isinstance(op, Op) else {}
        attributes = [
            (key, self.speller.attribute(op.attributes[key]))
            for key in sorted(op.attributes)
            if key not in declared or declared[key].default is not op.attributes[key]
        ]
        types = tuple(map(self.speller.type, op.result_types))
        return Signature(op.name, tuple(attributes), types, tuple(op.segments), len(op.regions))

    def _source(self, value: Value) -> Hashable:
        return self._whole.get(value.op) if value.op else None, value.index

    def keys(self, op: Operation) -> list[Hashable]:
        """An edit changes the first key only after it, and the second only before it."""
        sources = tuple(map(self._source, op.operands))
        signature = self.of[op]
        return [
            self._upstream[op],
            self._downstream[op],
            (self._whole[op], sources),
            signature,
            op.name,
            (sources, signature.result_types, signature.region_count),
        ]
