"""Brings into the comparison what a file defines beside its ops, and parsing would drop."""

from __future__ import annotations

import re
from collections.abc import Mapping

from pyopt.diff.signatures import Contents
from pyopt.ir import Attribute, OpaqueAttr, OpaqueType, Operation, StringAttr, Type, TypeAttr
from pyopt.support.strings import to_bytes
from pyopt.syntax.line_printer import digest


def loose_definitions(
    root: Operation, definitions: Mapping[str, Attribute | Type | str]
) -> dict[str, Attribute]:
    """As attributes for the root. `definitions` is that of the parser's context.

    They are the resources that no attribute is known to use, and the aliases that an unknown
    dialect's text names before they are defined.
    """
    if not definitions:
        return {}
    speller = Contents()
    for op in root.walk():
        speller.types(op.result_types)
        for attribute in op.attributes.values():
            speller.attribute(attribute)
        for block in (block for region in op.regions for block in region.blocks):
            speller.types(block.argument_types)
    used = {f"builtin.{resource.name}" for resource in speller.resources}
    loose: dict[str, Attribute] = {
        f"resource {name}": StringAttr(f"sha256 {digest(to_bytes(text))}")
        for name, text in definitions.items()
        if isinstance(text, str) and name not in used
    }
    seen = 0
    while fresh := speller.spelled()[seen:]:  # An alias may name others in the same way.
        seen += len(fresh)
        bodies = (item.body for item in fresh if isinstance(item, OpaqueAttr | OpaqueType))
        texts = " ".join(part for body in bodies for part in body if isinstance(part, str))
        for name in re.findall(r'"(?:[^"\\]|\\.)*+"|([#!](?:[\w$.]|-(?!>))+)', texts):
            value = definitions.get(name)
            if isinstance(value, Attribute | Type):
                loose[f"alias {name}"] = TypeAttr(value) if isinstance(value, Type) else value
                speller.attribute(loose[f"alias {name}"])
    return loose
