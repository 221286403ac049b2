"""Prints one op on one line, without what is inside it, for diffs and traces."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from pyopt.ir import Attribute, Block, DenseElementsAttr, Operation, Region, Value
from pyopt.syntax.naming import Names
from pyopt.syntax.printer import Printer, PrintOptions

NameOf = Callable[[Value | Block], str]
ELIDED_REGION = "{...}"
_MOST_ELEMENTS = 16


def digest(data: bytes | memoryview) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()


class _NamesOfOneOp(Names):
    """The caller names everything, so a line costs the same in a function of any size."""

    def __init__(self, op: Operation, name_of: NameOf) -> None:
        entries = [region.entry for region in op.regions if not region.is_empty]
        values: Sequence[Value] = [
            *op.operands,
            *op.results,
            *(argument for block in entries for argument in block.arguments),
        ]
        self.values = {value: name_of(value) for value in values}
        self.blocks = {}
        self.labels = {block: name_of(block) for block in op.successors}
        self.result_lists = {op: ", ".join(map(name_of, op.results))}


class _LinePrinter(Printer):
    def __init__(self, op: Operation, name_of: NameOf, generic: bool) -> None:
        self._name_of = name_of
        super().__init__(op, PrintOptions(local_scope=True, generic=generic))

    def create_names(self) -> Names:
        return _NamesOfOneOp(self.root, self._name_of)

    def region(self, region: Region, **_: bool | None) -> str:
        return ELIDED_REGION

    def attribute(self, attribute: Attribute) -> str:
        if (
            isinstance(attribute, DenseElementsAttr)
            and not attribute.is_splat
            and attribute.type.element_count > _MOST_ELEMENTS
        ):
            return f"dense<sha256 {digest(attribute.data)[:12]}> : {attribute.type}"
        return super().attribute(attribute)


def op_line(op: Operation, name_of: NameOf, generic: bool = False) -> str:
    """A large constant is shown by its hash."""
    return re.sub(r"\n\s*", " ", _LinePrinter(op, name_of, generic).operation(op)).rstrip()
