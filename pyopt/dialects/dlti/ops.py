"""Tables that describe a data layout or a target. The dialect has no ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.ir import Attribute, Operation, Speller, StringAttr, Type, TypeAttr
from pyopt.opdef import dialect_named
from pyopt.opdef.attribute_constraints import (
    ANY_ATTR,
    BOOL_ATTR,
    I64_ATTR,
    array_of,
    instance_of,
)
from pyopt.opdef.parametrized import AttrDef, parameter
from pyopt.syntax import Parser, dialect_action

DIALECT = dialect_named("dlti")
DIALECT.is_partial = DIALECT.keeps_invalid_text = True

LAYOUT_KEY: Final = "dlti.dl_spec"
_KEY = ANY_ATTR.where("a type or a quoted string", lambda k: isinstance(k, TypeAttr | StringAttr))


class EntryAttr(AttrDef, name="dlti.dl_entry"):
    """What holds of a type, or the value of a named setting."""

    key = parameter(_KEY)
    value = parameter(ANY_ATTR)

    syntax = "<{key}, {value}>"


@dialect_action("dlti")
def keyed_entry(_: Parser, key: Attribute, value: Attribute) -> EntryAttr:
    return EntryAttr(key, value)


def _spell_entries(entries: Sequence[EntryAttr], speller: Speller) -> str:
    return ", ".join(
        [f"{speller.attribute(e.key)} = {speller.attribute(e.value)}" for e in entries]
    )


_ENTRIES = array_of(instance_of(EntryAttr, ""), "a list of 'key = value' or '#dlti.dl_entry'")


class _Table(AttrDef):
    entries = parameter(_ENTRIES.spelled("entries", _spell_entries))

    syntax = "<{entries}>"

    def verify(self) -> None:
        seen = set()
        for entry in self.entries:
            if entry.key is StringAttr(""):
                raise self.error("empty string as DLTI key is not allowed")
            if entry.key in seen:
                raise self.error(f"repeated DLTI key: {entry.key}")
            seen.add(entry.key)


class MapAttr(_Table, name="dlti.map"):
    """Any table."""


class LayoutAttr(_Table, name=LAYOUT_KEY):
    """The sizes and alignments of types, and settings such as the byte order."""


class DeviceAttr(_Table, name="dlti.target_device_spec"):
    """The properties of one device."""


class SystemAttr(_Table, name="dlti.target_system_spec"):
    """Devices, by their names."""

    def verify(self) -> None:
        super().verify()
        for entry in self.entries:
            if not isinstance(entry.value, DeviceAttr):
                raise self.error(f"value associated with key {entry.key} is not a DLTI device spec")


class FunctionPointerAlignmentAttr(AttrDef, name="dlti.function_pointer_alignment"):
    """In bits. If it is dependent, the function's own alignment counts too."""

    alignment = parameter(I64_ATTR)
    function_dependent = parameter(BOOL_ATTR)

    syntax = "<{alignment}, function_dependent = {function_dependent}>"


def declared_layout(op: Operation) -> dict[Type | str, Attribute] | None:
    """The entries that hold at an op, where inner ones win; None if some were kept as text."""
    table: dict[Type | str, Attribute] = {}
    for around in (op, *op.ancestors()):
        if (layout := around.attributes.get(LAYOUT_KEY)) is not None:
            if not isinstance(layout, LayoutAttr):
                return None
            table = {entry.key.value: entry.value for entry in layout.entries} | table  # type: ignore[attr-defined]
    return table
