"""Splits an op's `syntax` template into its parts. docs/internals.md describes the notation."""

from __future__ import annotations

import re

_PART = re.compile(r"\{(\w[\w.]*)(?:\(([^)]*)\))?\}|\[\?|\?\]|\{\{|\}\}|.", re.DOTALL)


class Placeholder:
    """`{name}` or `{name(arguments)}`."""

    def __init__(self, name: str, arguments: list[str]) -> None:
        self.name = name
        self.arguments = arguments


class OptionalGroup:
    """`[? ... ?]`, which is printed when its first placeholder has something to print."""

    def __init__(self) -> None:
        self.parts: list[Part] = []


Part = str | Placeholder | OptionalGroup


def split_template(template: str) -> list[Part]:
    open_lists: list[list[Part]] = [[]]
    for found in _PART.finditer(template):
        parts = open_lists[-1]
        if found[1]:
            parts.append(Placeholder(found[1], re.findall(r"[^\s,]+", found[2] or "")))
        elif found[0] == "[?":
            parts.append(group := OptionalGroup())
            open_lists.append(group.parts)
        elif found[0] == "?]":
            open_lists.pop()
        elif parts and isinstance(parts[-1], str):
            parts[-1] += found[0][0]
        else:
            parts.append(found[0][0])
    if len(open_lists) != 1:
        raise ValueError(f"unbalanced '[?' in the template {template!r}")
    return open_lists[0]
