"""Reads types, attributes and locations, with the aliases and resources that they may name."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, Final

from pyopt.ir import (
    NONE,
    AffineExpr,
    Attribute,
    Context,
    DictionaryAttr,
    Location,
    OpaqueAttr,
    OpaqueType,
    Resource,
    Type,
)
from pyopt.ir.opaque import Body, aliased
from pyopt.opdef.registry import DIALECTS, Dialect, Spelling, load_dialect
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, PyoptError, did_you_mean, lacks
from pyopt.support.expressions import expression
from pyopt.support.limits import ALIAS_EXPANSION, NESTING
from pyopt.support.source import Source
from pyopt.syntax.actions.table import CORE_ACTIONS
from pyopt.syntax.driver import State, link
from pyopt.syntax.lexer import Token
from pyopt.syntax.lexicon import PHRASES
from pyopt.syntax.scopes import Scopes
from pyopt.syntax.tables import LOADED

# Cheap guesses at where a phrase ends. A guess is trusted once the grammar has confirmed it.
_TYPE_PROBE: Final = expression(
    r"\s*+((?:tensor|vector|memref|!llvm\.\w++)<(?:[^<>]++|<[^<>]*+>)*+>"
    r"|(?:!llvm\.)?[a-z]\w*+(?![.$<]))"
)
_DICTIONARY_PROBE: Final = expression(r"\s*+(\{[^{}]{0,400}+\})")

# In the text of an unknown dialect: a string to skip, what may be an alias, or a resource's use.
_REFERENCE: Final = (
    r'"(?:[^"\\]|\\.)*+"|(?P<alias>(?:!|(?<!\w)#)(?:[\w$.]|-(?!>))++(?!<))'
    r"|(?P<resource>\bdense_resource<[^<>]*+>\s*:\s*(?:tensor|vector|memref)<)"
    r"|(?P<symbol>@[a-zA-Z_][\w$.]*+)"
)

UNREGISTERED_ADVICE: Final = "--allow-unregistered-dialect"

_FIRST_STATES: dict[str, tuple[State, str]] = {}


@cache
def first_state(grammar: str, start: str) -> State:
    dialect = DIALECTS.get(grammar)
    if dialect and not dialect.is_built_in and start not in LOADED.get(grammar, ("", {}))[1]:
        from pyopt.syntax.plugin_tables import plugin_tables

        LOADED[grammar] = plugin_tables(dialect)
    return link(grammar, start, CORE_ACTIONS | dialect.actions if dialect else CORE_ACTIONS)


class Alias:
    """`size` and `depth` are what the text would measure with every alias written out."""

    def __init__(self, name: Token) -> None:
        self.name = name
        self.value: Any = None
        self.size = 0
        self.depth = 0


class PhraseReader(Scopes):
    def __init__(self, source: Source, start: int, end: int, context: Context) -> None:
        super().__init__(source, start, end)
        self.context = context
        self.aliases: dict[str, Alias] = {}
        self.open_alias: Alias | None = None
        self.resources: dict[str, Resource] = {}
        self.distinct: dict[int, Any] = {}
        self.dialect_state: dict[object, Any] = {}  # What a dialect's actions need to remember.
        # The type of the next elements attribute, where an op's syntax gives it beforehand.
        self.implied_type: Type | None = None
        # The variables of the affine map being read; or None in an op's subscripts, where
        # `affine_operands` collects the SSA names of dimensions and of symbols.
        self.affine_variables: dict[str, AffineExpr] | None = None
        self.affine_operands: tuple[list[Token], list[Token]] = ([], [])
        self._remembered: dict[str, Any] = {}

    def _read(self, phrase: str) -> Any:
        if self.open_alias is not None:
            self.open_alias.depth = max(self.open_alias.depth, self.depth)
        start = _FIRST_STATES.get(phrase)
        if start is None:
            state = first_state("attributes", f"start_{phrase}")
            start = _FIRST_STATES[phrase] = state, PHRASES[phrase].noun
        return self.run(start[0], start[1])

    def _read_and_remember(self, phrase: str, probed: re.Match[str] | None) -> Any:
        value = self._read(phrase)
        if probed is not None and probed.end() == self.position and self.open_alias is None:
            self._remembered[probed[1]] = value
        return value

    def read_type(self) -> Type:
        probed = _TYPE_PROBE.match(self.text, self.position, self.end)
        type_: Type | None = self._remembered.get(probed[1]) if probed is not None else None
        if probed is None or type_ is None:
            type_ = self._read_and_remember("type", probed)
            assert type_ is not None
        else:
            self.position = probed.end()
        return type_

    def read_dictionary(self) -> DictionaryAttr:
        probed = _DICTIONARY_PROBE.match(self.text, self.position, self.end)
        entries: DictionaryAttr | None = self._remembered.get(probed[1]) if probed else None
        if probed is None or entries is None:
            entries = self._read_and_remember("dictionary", probed)
            assert entries is not None
        else:
            self.position = probed.end()
        return entries

    def read_attribute(self) -> Any:
        return self._read("attribute")

    def read_location(self) -> object:
        return self._read("location")

    def read_inner_location(self) -> object:
        return self._read("inner_location")

    def read_affine_expr(self) -> object:
        return self._read("affine_expr")

    def take_affine_operands(self) -> tuple[list[Token], list[Token]]:
        """The dimensions and symbols of the AFFINE_EXPR phrases read since the last call."""
        operands, self.affine_operands = self.affine_operands, ([], [])
        return operands

    def read_dialect_type(self) -> object:
        return self._read_dialect_symbol("type")

    def read_dialect_attribute(self) -> object:
        return self._read_dialect_symbol("attribute")

    def read_untyped_attribute(self) -> Type | Attribute:
        return self._read_dialect_symbol("attribute", is_typed=False)

    def _read_dialect_symbol(self, noun: str, is_typed: bool = True) -> Type | Attribute:
        name = self.take()
        has_body = self.text.startswith("<", name.end, self.end)
        prefix, dot, mnemonic = name.text[1:].partition(".")
        if not dot and not has_body:
            return self.alias_value(name)  # type: ignore[no-any-return]
        dialect = load_dialect(prefix)
        if dialect is None and not self.context.allow_unregistered:
            raise self.error(
                f"{noun} '{name.text}' belongs to the unregistered dialect '{prefix}'; "
                f"pass {UNREGISTERED_ADVICE} to keep it as it is",
                name,
            )
        spellings = {} if not dialect else dialect.types if noun == "type" else dialect.attributes
        inner = mnemonic if dot else self.peek(name.end + 1).text
        if dialect is None or (inner not in spellings and self._keeps_unknown(dialect)):
            return self._read_opaque(noun, prefix, mnemonic if dot else None, has_body)
        if not (dialect.keeps_invalid_text and self.context.allow_unregistered):
            return self._read_declared(noun, dialect, name, is_typed)
        depth, state = self.depth, dict(self.dialect_state)
        try:
            return self._read_declared(noun, dialect, name, is_typed)
        except PyoptError as error:
            self.position, self.depth, self.dialect_state = name.end, depth, state
            kept = self._read_opaque(noun, prefix, mnemonic if dot else None, has_body)
            self.warn_of_kept_text(name, error.diagnostics[0].message)
            return kept

    def warn_of_kept_text(self, name: Token, problem: str) -> None:
        self.warn(f"{name.text} is kept as text, since it is not valid: {problem}", name)

    def _read_declared(
        self, noun: str, dialect: Dialect, name: Token, is_typed: bool
    ) -> Type | Attribute:
        prefix, dot, mnemonic = name.text[1:].partition(".")
        spellings = dialect.types if noun == "type" else dialect.attributes
        if not dot:  # `#dialect<mnemonic ...>`
            self.take()
            mnemonic = self.take().text
        if mnemonic not in spellings:
            message = f"unknown {noun} `{mnemonic}` in dialect `{prefix}`"
            if dialect.is_partial:
                message += f"; pass {UNREGISTERED_ADVICE} to keep it as it is"
            raise self.error(message, name.offset + len(prefix) + 2).hint(
                lacks(noun, f"{prefix}.{mnemonic}") or did_you_mean(mnemonic, spellings)
            )
        value: Type | Attribute = self.read_body(prefix, spellings[mnemonic])
        if not dot and self.take().text != ">":
            raise self.error("expected '>'", self.position - 1)
        if noun == "attribute" and is_typed:
            self._read_trailing_type()
        return value

    def _keeps_unknown(self, dialect: Dialect) -> bool:
        is_allowed = dialect.is_partial and self.context.allow_unregistered
        return is_allowed or dialect.keeps_unknown_attributes

    def read_body(self, dialect: str, spelling: Spelling) -> Any:
        """What follows the mnemonic of a dialect's type or attribute."""
        start = self.position
        children = self.run(first_state(dialect, spelling.rule))
        try:
            return spelling.parse(self, *children)
        except InvalidValueError as error:
            raise self.error(str(error), self.peek(start)) from None

    def _read_opaque(
        self, noun: str, dialect: str, mnemonic: str | None, has_body: bool
    ) -> Type | Attribute:
        start = self.position
        if has_body:
            self.run(first_state("attributes", "start_opaque"))
        if mnemonic is None:
            body = self._opaque_body(dialect, "", start + 1, self.position - 1)
        else:
            body = self._opaque_body(dialect, mnemonic, start, self.position)
        if noun == "type":
            return OpaqueType(dialect, body)
        return OpaqueAttr(dialect, body, self._read_trailing_type())

    def _opaque_body(self, dialect: str, head: str, start: int, end: int) -> Body:
        """Cuts the text at each alias and resource, whose definitions must be printed too.

        In IREE's attributes a symbol is a use, which keeps a device's global alive.
        """
        has_symbols = dialect in DIALECTS and DIALECTS[dialect].keeps_unknown_attributes
        parts: list[str | Type | Attribute] = []
        after = self.position
        for found in re.compile(_REFERENCE).finditer(self.text, start, end):
            is_attribute = found["resource"] or (has_symbols and found["symbol"])
            if found.start() < start or not (is_attribute or found["alias"] in self.aliases):
                continue
            parts.append(head + self.text[start : found.start()])
            self.position = found.start()
            if is_attribute:
                parts.append(self.read_attribute())
                head, start = "", self.position
            else:
                parts.append(aliased(found[0][1:], self.alias_value(Token(found[0], found.end()))))
                head, start = "", found.end()
        self.position = after
        return *parts, head + self.text[start:end]

    def _read_trailing_type(self) -> Type:
        if self.peek().text != ":":
            return NONE
        self.take()
        return self.read_type()

    def start_alias(self, name: Token) -> Alias:
        # Text of an unknown dialect that has this name in it means something else from now on.
        self._remembered.clear()
        self.open_alias = Alias(name)
        return self.open_alias

    def alias_value(self, name: Token) -> Any:
        alias = self.aliases.get(name.text)
        if alias is None:
            raise self.error(f"undefined symbol alias id '{name.text[1:]}'", name.end)
        if self.depth + alias.depth > NESTING:
            raise self.too_deep(name.offset)
        outer = self.open_alias
        if outer is not None:
            outer.depth = max(outer.depth, self.depth + alias.depth - 1)
            outer.size += alias.size
            if outer.size > ALIAS_EXPANSION:
                message = f"aliases expand to more than the limit of {ALIAS_EXPANSION:,} characters"
                raise self.error(message, name)
        return alias.value

    def warn(self, message: str, at: Token) -> None:
        self.context.emit(Diagnostic("warning", self.place(at.offset), message))

    def resource_named(self, name: str) -> Resource:
        return self.resources.setdefault(name, Resource(name))


class DeferredLoc(Location):
    """`loc(#alias)` before the alias is defined. It is replaced at the end of the file."""

    def __init__(self, alias: Token) -> None:
        self.alias = alias
