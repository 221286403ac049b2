"""The strings, resources, attributes and types of a file, which the rest refers to by number."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeVar

from pyopt.bytecode import wire
from pyopt.bytecode.wire import Cursor
from pyopt.ir import Attribute, Context, Location, Resource, Speller, StringAttr, Type
from pyopt.opdef.registry import DIALECTS
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.support.limits import ALIAS_EXPANSION, NESTING, TOO_DEEP
from pyopt.support.source import Source
from pyopt.support.strings import to_bytes
from pyopt.syntax import Parser

T = TypeVar("T")

DECODERS: Final[dict[tuple[str, type], Callable[[Decoder, Cursor], Any]]] = {}
"""How a dialect's own encoding of an `Attribute` or a `Type` is read. Others are held as text."""

Entry = tuple[str, bool, Cursor]
"""The dialect, whether it has an encoding of its own, and the bytes."""


class Extent(NamedTuple):
    """How large an attribute or type is with its shared parts written out."""

    size: int
    depth: int


class Decoder:
    """Decodes each attribute and type when it is first needed."""

    def __init__(self, context: Context, file_size: int) -> None:
        self.context = context
        self.strings: list[str] = []
        self.resources: list[Resource] = []
        self.entries: dict[type, list[Entry]] = {Attribute: [], Type: []}
        # Whether `distinct[0]` is one attribute throughout. MLIR counts anew in each text.
        self.shares_distinct_ids = False
        self.texts_with_distinct_ids = 0
        self._distinct: dict[int, Any] = {}
        self._decoded: dict[type, dict[int, tuple[Any, Extent]]] = {Attribute: {}, Type: {}}
        self._open: set[tuple[type, int]] = set()
        self._most_bytes = file_size + ALIAS_EXPANSION
        self._extent = Extent(0, 0)  # Of the parts that the innermost open entry has named so far.

    def string(self, cursor: Cursor) -> str:
        return cursor.pick(self.strings, "string")

    def entry(self, table: type, index: int) -> Any:
        value, extent = self._decoded[table].get(index) or self._decode_first(table, index)
        if self._open:
            size = self._extent.size + extent.size * (not isinstance(value, Location))
            self._extent = Extent(size, max(self._extent.depth, extent.depth))
            if size > self._most_bytes:
                raise UnreadableError(
                    f"shared parts expand to more than the limit of {ALIAS_EXPANSION:,} bytes"
                )
            if extent.depth >= NESTING:
                raise UnreadableError(TOO_DEEP)
        return value

    def _decode_first(self, table: type, index: int) -> tuple[Any, Extent]:
        if (table, index) in self._open:
            raise InvalidValueError("an attribute or type holds itself")
        if len(self._open) > NESTING:
            raise UnreadableError(TOO_DEEP)
        dialect, is_encoded, cursor = wire.entry_of(
            self.entries[table], index, table.__name__.lower()
        )
        self._open.add((table, index))
        outer, self._extent = self._extent, Extent(cursor.left, 0)
        value = self._decode(table, dialect, is_encoded, cursor)
        (size, depth), self._extent = self._extent, outer
        self._open.remove((table, index))
        return self._decoded[table].setdefault(index, (value, Extent(size, depth + 1)))

    def _decode(self, table: type, dialect: str, is_encoded: bool, cursor: Cursor) -> Any:
        if not is_encoded:
            return self.parse(table, wire.decode(cursor.take(cursor.left)).removesuffix("\0"))
        if dialect in DIALECTS:
            DIALECTS[dialect].load("bytecode")
        if (dialect, table) not in DECODERS:
            raise private_encoding(f"a{'n attribute' if table is Attribute else ' type'}", dialect)
        value = DECODERS[dialect, table](self, cursor)
        cursor.finish("an attribute or type")
        return value

    def parse(self, table: type, text: str) -> Any:
        parser = Parser(Source(text), 0, len(text), self.context)
        if "dense_resource" in text:
            parser.resources.update({resource.name: resource for resource in self.resources})
        if self.shares_distinct_ids:
            parser.distinct = self._distinct
        try:
            value = parser.read_type() if table is Type else parser.read_attribute()
        except PyoptError as error:
            raise InvalidValueError(f"in '{text[:200]}': {error.diagnostics[0].message}") from None
        if parser.peek().text:
            raise InvalidValueError(f"in '{text[:200]}': unexpected '{parser.peek().text}'")
        self.texts_with_distinct_ids += bool(parser.distinct)
        return value

    def check(self, table: type, value: Attribute | Type) -> None:
        """Fail if the text of a decoded value would be rejected."""
        state = self.shares_distinct_ids, self.texts_with_distinct_ids
        self.shares_distinct_ids = False
        self.parse(table, str(value))
        self.shares_distinct_ids, self.texts_with_distinct_ids = state

    def attribute(self, cursor: Cursor, kind: type[T] = Attribute) -> T:  # type: ignore[assignment]
        return _checked(self.entry(Attribute, cursor.number()), kind)

    def optional_attribute(self, cursor: Cursor) -> Attribute | None:
        index, is_present = cursor.flagged()
        return self.entry(Attribute, index) if is_present else None

    def location(self, cursor: Cursor) -> Location:
        return self.attribute(cursor, Location)

    def name(self, cursor: Cursor) -> str:
        return self.attribute(cursor, StringAttr).value

    def type(self, cursor: Cursor, kind: type[T] = Type) -> T:  # type: ignore[assignment]
        return _checked(self.entry(Type, cursor.number()), kind)


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise InvalidValueError(f"found {type(value).__name__} where it cannot stand")
    return value


class UnreadableError(InvalidValueError):
    """The file may well be sound, but pyopt cannot read it."""


def private_encoding(what: str, dialect: str) -> UnreadableError:
    return UnreadableError(
        f"{what} is in a private encoding of the dialect '{dialect}', which pyopt does not know; "
        "have the tool that wrote the file print it as text, in the generic form"
    )


class Encoder:
    """Numbers each string, resource, attribute and type when it is first written."""

    def __init__(self, encode: Callable[[Encoder, Any], list[bytes] | None]) -> None:
        self.strings: dict[str, int] = {}
        self.resources: dict[Resource, int] = {}
        self.entries: dict[type, list[tuple[bool, list[bytes]]]] = {Attribute: [], Type: []}
        self._numbers: dict[object, int] = {}
        self._encode = encode
        self._speller = Speller()
        self._distinct_ids: set[str] = set()
        self.shares_distinct_ids = False  # Whether two texts have the same one.

    def string(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))

    def resource(self, resource: Resource) -> int:
        return self.resources.setdefault(resource, len(self.resources))

    def index(self, item: Attribute | Type) -> int:
        if item not in self._numbers:
            own = self._encode(self, item)
            chunks = [to_bytes(self._spell(item)), b"\0"] if own is None else own
            entries = self.entries[Type if isinstance(item, Type) else Attribute]
            self._numbers[item] = len(entries)
            entries.append((own is not None, chunks))
        return self._numbers[item]

    def _spell(self, item: Attribute | Type) -> str:
        text = self._speller.type(item) if isinstance(item, Type) else self._speller.attribute(item)
        ids = set(re.findall(r"distinct\[\d+\]", text))
        self.shares_distinct_ids |= not ids.isdisjoint(self._distinct_ids)
        self._distinct_ids |= ids
        while self._speller.resources:
            self.resource(self._speller.resources.popitem()[0])
        return text

    def refer(self, *items: Attribute | Type) -> bytes:
        return wire.numbers(map(self.index, items))

    def location(self, location: Location) -> int:
        return self.index(location.resolved())
