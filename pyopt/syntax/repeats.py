"""Builds an op without parsing it, when its text repeats an earlier op's but for value names.

A model is the same few hundred ops over and over. As with types, a cheap probe guesses where an op
ends, and the guess is trusted only once the grammar has read such text and ended there.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING, Final

from pyopt.ir import Location, Type
from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.ir.locations import OffsetLoc
from pyopt.support.expressions import expression
from pyopt.syntax.lexer import Token
from pyopt.syntax.lexicon import PHRASES, STRING, VALUE

if TYPE_CHECKING:
    from pyopt.support.source import Source
    from pyopt.syntax.parser import Parser

# A line with its indentation.
_LINE: Final = expression(r"\n([ \t]*+)([^\n]{1,2000}+)(?=\n)")
_NAME: Final = expression(r"(%(?:[0-9]++|[a-zA-Z_$.\-][a-zA-Z0-9_$.\-]*+))")
_LONGEST_BODY: Final = 2_000
_OP_OPENERS: Final = PHRASES["operations"].openers

# A location as it is, or as the number of a piece of the text and a distance into that piece.
_Place = Location | tuple[int, int]


class _Recipe:
    """How to build one op. Values are given by their position among those made or found so far."""

    __slots__ = ("attributes", "blocks", "kind", "operands", "place", "result_types", "segments")

    def __init__(self, op: Operation, slots: dict[Value, int], starts: list[int]) -> None:
        self.kind = type(op)
        self.operands = [slots[operand] for operand in op.operands]
        self.result_types = op.result_types
        self.attributes = dict(op.attributes)
        self.segments = op.segments
        self.place = _place(op.loc, starts)
        self.blocks: list[tuple[list[tuple[Type, _Place]], list[_Recipe]]] = []
        for region in op.regions:
            arguments = region.entry.arguments
            slots.update(
                zip(arguments, range(len(slots), len(slots) + len(arguments)), strict=True)
            )
            typed = [(argument.type, _place(argument.location, starts)) for argument in arguments]
            self.blocks.append(
                (typed, [_Recipe(inner, slots, starts) for inner in region.entry.ops])
            )
        for result in op.results:
            slots[result] = len(slots)

    def build(self, values: list[Value], starts: list[int], source: Source) -> Operation:
        regions = []
        operands = [values[slot] for slot in self.operands][:]  # With no room to spare.
        op: Operation = self.kind.__new__(self.kind)
        op._assemble(operands, self.result_types, self.attributes.copy(), (), (), self.segments)
        for arguments, recipes in self.blocks:
            block = Block()
            for type_, at in arguments:
                location = OffsetLoc(source, starts[at[0]] + at[1]) if isinstance(at, tuple) else at
                values.append(block.add_argument(type_, location))
            recipe: _Recipe
            for recipe in recipes:
                block.insert(recipe.build(values, starts, source), None)
            regions.append(region := Region(block))
            region.parent, op.regions = op, regions
        at = self.place
        op.loc = OffsetLoc(source, starts[at[0]] + at[1]) if isinstance(at, tuple) else at
        values += op.results
        return op


def _place(location: Location, starts: list[int]) -> _Place:
    if not isinstance(location, OffsetLoc):
        return location
    piece = bisect_right(starts, location.offset) - 1
    return piece, location.offset - starts[piece]


def _is_simple(root: Operation, outside: list[Value]) -> bool:
    """Whether the op is all that its text says, with each `%` the start of a value's name."""
    known, unused = set(outside), set(outside)
    for op in root.walk():
        if op.successors or len(op.results) > 1 or not all(r.has_one_block for r in op.regions):
            return False
        arguments = [argument for region in op.regions for argument in region.entry.arguments]
        spelled = (
            *op.attributes.items(),
            *(v.type for v in (*op.operands, *op.results, *arguments)),
        )
        if not known.issuperset(op.operands) or "%" in "".join(map(str, spelled)):
            return False
        known.update(arguments, () if op is root or op.regions else op.results)
        unused.difference_update(op.operands)
    return not unused


def _types_of(values: list[Value | None]) -> list[Type | None]:
    return [None if value is None else value.type for value in values]


class _Example:
    """An op that was parsed: which of its names were defined outside it, and with what types."""

    __slots__ = ("is_named", "recipe", "types")

    def __init__(
        self, op: Operation, found: list[Value | None], starts: list[int], is_named: bool
    ) -> None:
        outside = [value for value in found if value is not None]
        self.types = _types_of(found)
        self.recipe = _Recipe(op, {value: slot for slot, value in enumerate(outside)}, starts)
        self.is_named = is_named


class Repeats:
    """The examples of one chunk."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._seen: set[int] = set()
        self._examples: dict[tuple[object, ...], _Example | None] = {}

    def forget(self) -> None:
        self._examples.clear()

    def read(self) -> None:
        """Read one op, and any more that follow it and repeat earlier ones."""
        parser = self._parser
        text, limit, defined = parser.text, parser.end, parser.defined_values
        while line := _LINE.match(text, parser.position, limit):
            start, end = line.span(2)
            if text[end - 1] == "{":
                closing = text.find(f"\n{line[1]}}}", end, end + _LONGEST_BODY)
                line = _LINE.match(text, closing, limit) if closing > 0 else None
                if line is None:
                    break
                end = line.end(2)
            pieces = _NAME.split(text[start:end])
            names, before = pieces[1::2], parser.position
            parser.position = end
            parser.scan()
            kind = parser.kind
            # Where an op ends depends on the next token, but not on which value or string it is.
            following = kind if kind in (VALUE, STRING) else parser.word
            key = (parser.default_dialect, following, *pieces[::2], *map(names.index, names))
            found: list[Value | None] = list(map(defined.get, dict.fromkeys(names)))
            example = self._examples.get(key)
            if example is None or _types_of(found) != example.types:
                parser.position = before
                self._read_and_learn(key, pieces, found, start, end)
                return
            starts = list(accumulate(map(len, pieces), initial=start))
            op = example.recipe.build(list(filter(None, found)), starts, parser.source)
            parser.add_operation(op)
            if example.is_named:
                parser.define(Token(names[0], starts[2]), op.results[0])
            if kind not in _OP_OPENERS:
                return
        parser.parse_operation()

    def _read_and_learn(
        self,
        key: tuple[object, ...],
        pieces: list[str],
        found: list[Value | None],
        start: int,
        end: int,
    ) -> None:
        parser = self._parser
        in_doubt = len(parser.may_keep_as_text)
        op = parser.parse_operation()
        if len(parser.may_keep_as_text) > in_doubt:  # Each such op needs its own entry there.
            return
        # Text that comes only once is not worth an example.
        if hash(key) not in self._seen:
            self._seen.add(hash(key))
        elif key not in self._examples and parser.position == end:
            starts = list(accumulate(map(len, pieces), initial=start))
            is_usable = self._is_cut_at_values(starts) and _is_simple(op, list(filter(None, found)))
            self._examples[key] = _Example(op, found, starts, not pieces[0]) if is_usable else None

    def _is_cut_at_values(self, starts: list[int]) -> bool:
        """Whether the lexer finds just the same names, and no location or comment before the op."""
        parser, position = self._parser, starts[0]
        cuts: list[int] = []
        while position < starts[-1]:
            token = parser.peek(position)
            position = token.end
            if parser.kind == VALUE:
                cuts += token.offset, position
            elif token.text == "loc":
                return False
        return cuts == starts[1:-1] and parser.peek(starts[0]).offset == starts[0]
