"""The types and attributes of dialects that pyopt does not know, which are kept as text."""

from __future__ import annotations

import re
from typing import Self

from pyopt.ir.attributes import Attribute, DialectAttr, TypedAttr
from pyopt.ir.interned import Speller
from pyopt.ir.types import NONE, DialectType, Type

Body = tuple[str | Type | Attribute, ...]
"""Pieces of text, and between them what the text named elsewhere in its file."""


def _spell(speller: Speller, sigil: str, dialect: str, body: Body) -> str:
    text = "".join([part if isinstance(part, str) else _spell_part(speller, part) for part in body])
    if re.fullmatch(r"[a-zA-Z][a-zA-Z0-9._]*(<.*>)?", text, re.DOTALL):
        return f"{sigil}{dialect}.{text}"
    return f"{sigil}{dialect}<{text}>"


def _spell_part(speller: Speller, part: Type | Attribute) -> str:
    return speller.type(part) if isinstance(part, Type) else speller.attribute(part)


class OpaqueType(DialectType):
    parameters = ("dialect", "body")
    dialect: str
    body: Body

    def __new__(cls, dialect: str, body: Body) -> Self:
        return cls._intern(dialect, body)

    def spell(self, speller: Speller) -> str:
        return _spell(speller, "!", self.dialect, self.body)


class OpaqueAttr(DialectAttr, TypedAttr):
    parameters = ("dialect", "body", "type")
    dialect: str
    body: Body

    def __new__(cls, dialect: str, body: Body, type: Type = NONE) -> Self:
        return cls._intern(dialect, body, type)

    def spell(self, speller: Speller) -> str:
        return _spell(speller, "#", self.dialect, self.body)


class _Aliased:
    """Stays behind an alias when printed: written out, a graph of aliases would become a tree."""

    stem: str
    value: Type | Attribute

    def spell(self, speller: Speller) -> str:
        return _spell_part(speller, self.value)

    def alias_name(self) -> str:
        return self.stem


class _AliasedType(_Aliased, Type):
    parameters = ("stem", "value")


class _AliasedAttr(_Aliased, Attribute):
    parameters = ("stem", "value")


def aliased(name: str, value: Type | Attribute) -> Type | Attribute:
    """The piece of a `Body` for the alias `#name` or `!name`, which stands for `value`."""
    if value.alias_name() is not None:
        return value
    kind = _AliasedType if isinstance(value, Type) else _AliasedAttr
    # The printer numbers the aliases of one stem, so a stem must not end in a digit.
    return kind._intern(name.rstrip("0123456789") or "alias", value)
