"""Named ops, and references to them."""

from __future__ import annotations

from collections.abc import Iterator

from pyopt.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, SymbolRefAttr
from pyopt.ir.core import Operation
from pyopt.ir.opaque import OpaqueAttr
from pyopt.ir.traits import Trait

VISIBILITIES = ("public", "private", "nested")


def symbol_name(op: Operation) -> str | None:
    name = op.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def symbol_visibility(op: Operation) -> str:
    visibility = op.attributes.get("sym_visibility")
    return visibility.value if isinstance(visibility, StringAttr) else "public"


def nearest_symbol_table(op: Operation) -> Operation | None:
    """The table in which `op` looks symbols up. An unknown op around it might be one."""
    around: Operation | None = op
    while around is not None and not around.traits & Trait.SYMBOL_TABLE:
        if around.traits & Trait.UNREGISTERED and len(around.regions) == 1:
            return None
        around = around.parent_op
    return around


def symbol_references(op: Operation) -> Iterator[SymbolRefAttr]:
    """The references in the op's own attributes, at any depth."""
    pending: list[object] = list(op.attributes.values())
    while pending:
        attribute = pending.pop()
        if isinstance(attribute, SymbolRefAttr):
            yield attribute
        elif isinstance(attribute, ArrayAttr | DictionaryAttr | OpaqueAttr):
            pending.extend(child for child in attribute.children() if isinstance(child, Attribute))


class SymbolTables:
    """Resolves references. It indexes each table once, so drop it when symbols change."""

    def __init__(self) -> None:
        self._tables: dict[Operation, dict[str, Operation]] = {}

    def symbols(self, table: Operation) -> dict[str, Operation]:
        if table not in self._tables:
            named = ((symbol_name(op), op) for op in reversed(table.children()))
            self._tables[table] = {name: op for name, op in named if name is not None}
        return self._tables[table]

    def lookup(self, user: Operation, reference: SymbolRefAttr | str) -> Operation | None:
        found = nearest_symbol_table(user)
        for name in (reference,) if isinstance(reference, str) else reference.path:
            if found is None or not found.traits & Trait.SYMBOL_TABLE:
                return None
            found = self.symbols(found).get(name)
        return found
