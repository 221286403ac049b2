"""A `syntax` template as a tree that prints, and that gives a Lark rule. See docs/internals.md."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

_HARD_SPACE = "~"


class Element:
    """What a placeholder stands for.

    `rule` is a Lark expansion with exactly one child. If `is_optional`, it may be absent.
    """

    rule = ""
    is_optional = False

    def write(self, subject: Any, speller: Any) -> str:
        raise NotImplementedError

    def is_present(self, subject: Any) -> bool:
        """Whether to print the group that starts with this."""
        return True


class Group(Element):
    """`[? ... ?]`, printed only if `anchor` is present. The whole template has no anchor."""

    def __init__(self) -> None:
        self.anchor: Element | None = None
        # Literal text, then a space that is dropped if the element after it prints nothing.
        self.pieces: list[tuple[str, str, Element | None]] = []

    def add(self, literal: str, element: Element | None) -> None:
        text = literal if element is None else literal.removesuffix(" ")
        if literal or element is not None:
            self.pieces.append((text.replace(_HARD_SPACE, " "), literal[len(text) :], element))

    def write(self, subject: Any, speller: Any) -> str:
        if self.anchor is not None and not self.anchor.is_present(subject):
            return ""
        text = ""
        pieces: list[tuple[str, str, Element | None]] = self.pieces
        for literal, space, element in pieces:
            written: str = "" if element is None else element.write(subject, speller)
            text += f"{literal}{space}{written}" if written else literal
        return text

    def expansion(self) -> str:
        symbols: list[str] = []
        for literal, _, element in self.pieces:
            symbols += [f'"{token}"' for token in re.findall(r"[\w.]+|->|\S", literal)]
            if isinstance(element, Group):
                symbols.append(f"[{element.expansion()}]")
            elif element is not None:
                # What opens an optional group must be there, or the group could be empty.
                opens_group = self.anchor is not None and not symbols
                symbols.append(
                    f"[{element.rule}]" if element.is_optional and not opens_group else element.rule
                )
        return " ".join(symbols)


def read_template(template: str, element_for: Callable[[str, list[str]], Element]) -> Group:
    """`element_for` gets each `{name}` or `{name(arguments)}`, in the order of the text."""
    groups, literal, at = [Group()], "", 0
    while at < len(template):
        pair = template[at : at + 2]
        if pair in ("{{", "}}"):
            literal, at = literal + pair[0], at + 2
        elif pair == "[?":
            groups[-1].add(literal, opened := Group())
            groups.append(opened)
            literal, at = "", at + 2
        elif pair == "?]" and len(groups) > 1:
            groups.pop().add(literal, None)
            literal, at = "", at + 2
        elif pair[0] == "{" and pair[1:].isidentifier():
            end = template.index("}", at)
            name, _, arguments = template[at + 1 : end].partition("(")
            element = element_for(name, arguments[:-1].replace(",", " ").split())
            groups[-1].add(literal, element)
            for group in groups[1:]:
                group.anchor = group.anchor or element
            literal, at = "", end + 1
        else:
            literal, at = literal + pair[0], at + 1
    if len(groups) != 1:
        raise ValueError(f"unbalanced '[?' in the template {template!r}")
    groups[0].add(literal, None)
    return groups[0]
