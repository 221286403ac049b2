"""Where an op came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final, Self

from pyopt.ir.attributes import Attribute
from pyopt.ir.interned import Speller
from pyopt.support.source import Position, Source
from pyopt.support.strings import quote


class Location(Attribute):
    def resolved(self) -> Location:
        """The interned location that this stands for."""
        return self

    def position(self) -> Position | None:
        """The place in a file at which to report a diagnostic."""
        for child in self.children():
            if isinstance(child, Location) and (position := child.position()):
                return position
        return None

    def spell_inner(self, speller: Speller) -> str:
        """The text between `loc(` and `)`."""
        raise NotImplementedError

    def spell(self, speller: Speller) -> str:
        return f"loc({self.spell_inner(speller)})"

    def alias_name(self) -> str | None:
        return "loc"


def spell_nested(speller: Speller, location: Location) -> str:
    """A location inside `loc(...)`: its alias, or its own inner text."""
    text = speller.attribute(location.resolved())
    return text if text.startswith("#") else text[len("loc(") : -1]


class UnknownLoc(Location):
    def __new__(cls) -> Self:
        return cls._intern()

    def spell_inner(self, speller: Speller) -> str:
        return "unknown"


class FileLoc(Location):
    """A point in a file, or a range when `end` gives a line and column."""

    parameters = ("file", "line", "column", "end")
    file: str
    line: int
    column: int
    end: tuple[int, int]

    def __new__(cls, file: str, line: int, column: int, end: tuple[int, int] | None = None) -> Self:
        return cls._intern(file, line, column, end or (line, column))

    def position(self) -> Position | None:
        return Position(self.file, self.line, self.column)

    def spell_inner(self, speller: Speller) -> str:
        text = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end == (self.line, self.column):
            return text
        return f"{text} to {'' if self.end[0] == self.line else self.end[0]}:{self.end[1]}"


class OffsetLoc(Location):
    """A place in parsed text. Its line and column are worked out only on demand."""

    __slots__ = ("offset", "source")

    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset

    def resolved(self) -> FileLoc:
        return FileLoc(self.source.name, *self.source.line_and_column(self.offset))

    def position(self) -> Position | None:
        return Position(self.source.name, *self.source.line_and_column(self.offset), self.source)

    def spell_inner(self, speller: Speller) -> str:
        return self.resolved().spell_inner(speller)


class NameLoc(Location):
    parameters = ("name", "child")
    name: str
    child: Location

    def __new__(cls, name: str, child: Location | None = None) -> Self:
        return cls._intern(name, (child or UNKNOWN_LOC).resolved())

    def children(self) -> Iterator[Location]:
        """An unknown child is not printed, so it needs no alias before this one."""
        return iter(() if self.child is UNKNOWN_LOC else (self.child,))

    def spell_inner(self, speller: Speller) -> str:
        if self.child is UNKNOWN_LOC:
            return quote(self.name)
        return f"{quote(self.name)}({spell_nested(speller, self.child)})"


class CallSiteLoc(Location):
    parameters = ("callee", "caller")
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> Self:
        return cls._intern(callee.resolved(), caller.resolved())

    def spell_inner(self, speller: Speller) -> str:
        callee, caller = spell_nested(speller, self.callee), spell_nested(speller, self.caller)
        return f"callsite({callee} at {caller})"


class FusedLoc(Location):
    """Made by `fuse_locations`."""

    parameters = ("metadata", "locations")
    metadata: Attribute | None
    locations: tuple[Location, ...]

    def spell_inner(self, speller: Speller) -> str:
        metadata = f"<{speller.attribute(self.metadata)}>" if self.metadata else ""
        parts = ", ".join([spell_nested(speller, location) for location in self.locations])
        return f"fused{metadata}[{parts}]"


def fuse_locations(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
    parts: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLoc) and location.metadata is metadata:
            parts.update(dict.fromkeys(location.locations))
        elif location is not UNKNOWN_LOC:
            parts[location.resolved()] = None
    if metadata is None and len(parts) <= 1:
        return next(iter(parts), UNKNOWN_LOC)
    return FusedLoc._intern(metadata, tuple(parts) or (UNKNOWN_LOC,))


UNKNOWN_LOC: Final = UnknownLoc()
