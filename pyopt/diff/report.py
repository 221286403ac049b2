"""Turns a matching into the lines of a diff, function by function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, TypeVar

from pyopt.diff.matching import Matching
from pyopt.diff.signatures import is_constant
from pyopt.ir import Block, FunctionLike, Operation, Value, symbol_name
from pyopt.ir.attributes import spell_symbol
from pyopt.support.limits import room_to_nest
from pyopt.support.source import Position
from pyopt.syntax import Printer, PrintOptions
from pyopt.syntax.line_printer import ELIDED_REGION, op_line

Kind = Literal["same", "added", "removed", "changed", "moved", "gap"]
Item = TypeVar("Item", Operation, Block)
_TOP_LEVEL = "top level"


class Line(NamedTuple):
    """An op or a block's label. A `gap` stands for unchanged lines that are left out."""

    kind: Kind
    depth: int = 0
    before: str | None = None
    after: str | None = None
    position: Position | None = None  # In the new IR: of the op, or of the next one that is there.

    @property
    def is_change(self) -> bool:
        return self.kind not in ("same", "gap")


class Section(NamedTuple):
    name: str
    lines: list[Line]

    @property
    def changes(self) -> list[Line]:
        return [line for line in self.lines if line.is_change]


class Difference(NamedTuple):
    """`before` and `after` count the ops by name."""

    sections: Sequence[Section]
    before: Counter[str]
    after: Counter[str]

    @property
    def op_counts(self) -> dict[str, tuple[int, int]]:
        """The counts that changed."""
        counts = {name: (self.before[name], self.after[name]) for name in self.before | self.after}
        return {name: (old, new) for name, (old, new) in sorted(counts.items()) if old != new}

    @staticmethod
    def total(parts: Sequence[Difference]) -> Difference:
        return Difference(
            [section for part in parts for section in part.sections],
            sum((part.before for part in parts), Counter()),
            sum((part.after for part in parts), Counter()),
        )


class _Row(NamedTuple):
    kind: Kind
    depth: int
    old: Any
    new: Any


def _is_function(op: Operation) -> bool:
    return isinstance(op, FunctionLike)


def _section_name(op: Operation) -> str:
    names = [symbol_name(owner) for owner in (op, *op.ancestors())]
    return "::".join(spell_symbol(name) for name in reversed(names) if name is not None)


class _Differ:
    def __init__(self, old: Operation, new: Operation, given: Mapping[Value | Block, str]) -> None:
        self.matching = Matching(old, new)
        self.old_names, self.new_names = _names(old, given), _names(new, given)
        self.new_spellings: set[str] = set()
        self.sections: list[tuple[Operation | None, list[_Row]]] = [(None, [])]
        self._hides_regions: dict[tuple[str, ...], bool] = {}
        self._add_op(self.sections[0][1], 0, old, new)

    def new_name(self, item: Value | Block) -> str:
        return self.new_names.get(item, "%outer")

    def old_name(self, item: Value | Block) -> str:
        """What survives goes by its new name, so that a renumbering shows nowhere."""
        if item in self.matching.forward:
            return self.new_name(self.matching.forward[item])
        name = self.old_names.get(item, "%outer")
        return f"{name}.old" if name in self.new_spellings else name

    def hides_regions(self, op: Operation) -> bool:
        """Whether the syntax leaves the body out, as that of `linalg.matmul` does."""
        if all(region.is_empty for region in op.regions):
            return False
        # Some ops have a short form for only some bodies, so the answer is not one for the kind.
        key = op.name, *(inner.name for inner in op.children())
        if key not in self._hides_regions:
            self._hides_regions[key] = ELIDED_REGION not in op_line(op, self.new_name)
        return self._hides_regions[key]

    def count_ops(self, root: Operation) -> Counter[str]:
        pending = [root]
        for op in pending:
            pending += [] if self.hides_regions(op) else op.children()
        return Counter(op.name for op in pending[1:])

    def _merged(
        self, old: Sequence[Item], new: Sequence[Item]
    ) -> Iterator[tuple[Item | None, Item | None]]:
        """In the new order, with each removed item after the survivor that it followed."""
        removed: dict[Item | None, list[Item]] = {}
        survivor: Item | None = None
        for item in old:
            if item not in self.matching.forward:
                removed.setdefault(survivor, []).append(item)
            elif isinstance(item, Block) or not is_constant(item):
                survivor = item
        pending = removed.pop(None, [])
        for item in new:
            partner = self.matching.backward.get(item)
            if partner is None or isinstance(item, Block) or not is_constant(item):
                yield from ((gone, None) for gone in pending)
                pending = removed.pop(partner, [])
            yield partner, item
        yield from ((gone, None) for gone in pending)

    def _op_kind(self, old: Operation | None, new: Operation | None) -> Kind:
        if old is None or new is None:
            return "added" if old is None else "removed"
        if not self.matching.same_op(old, new):
            return "changed"
        return "moved" if new in self.matching.moved else "same"

    def _add_op(
        self, rows: list[_Row], depth: int, old: Operation | None, new: Operation | None
    ) -> None:
        op = new or old
        assert op is not None
        if _is_function(op):
            rows, depth = [], 0
            self.sections.append((op, rows))
        kind = self._op_kind(old, new)
        rows.append(_Row(kind, depth, old, new))
        start = len(rows)
        for ours, theirs in zip_longest(old.regions if old else (), new.regions if new else ()):
            for pair in self._merged(ours.blocks if ours else (), theirs.blocks if theirs else ()):
                self._add_block(rows, depth, *pair)
        if all(self.hides_regions(side) for side in (old, new) if side) and (
            kind != "same" or all(row.kind == "same" for row in rows[start:])
        ):
            del rows[start:]

    def _add_block(
        self, rows: list[_Row], depth: int, old: Block | None, new: Block | None
    ) -> None:
        block = new or old
        assert block is not None
        kind: Kind = "added" if old is None else "removed"
        if old and new:
            kind = "same" if self.matching.same_label(old, new) else "changed"
        owner = block.parent_op
        is_in_head = block.is_entry and owner is not None and _is_function(owner)
        is_plain = block.is_entry and not block.arguments and kind != "changed"
        if not ((is_in_head or is_plain) and (block.first or kind == "same")):
            rows.append(_Row(kind, depth, old, new))
        for pair in self._merged(old.ops if old else (), new.ops if new else ()):
            self._add_op(rows, depth + 1, *pair)

    def _texts(self, row: _Row) -> list[str | None]:
        sides = (row.old, self.old_name), (row.new, self.new_name)
        if isinstance(row.new or row.old, Block):
            return [block and _label(block, name_of) for block, name_of in sides]
        texts = [op and op_line(op, name_of) for op, name_of in sides]
        if row.kind == "changed" and texts[0] == texts[1]:
            old, new = self.matching.old.of[row.old], self.matching.new.of[row.new]
            keys = sorted({key for key, _ in set(old.attributes) ^ set(new.attributes)})
            texts = [op_line(op, name_of, generic=not keys) for op, name_of in sides]
            texts[1] += f"  // the data of '{keys[0]}' differs" if keys else ""
        return texts

    def lines(self, rows: list[_Row], context: int) -> list[Line]:
        changed = [at for at, row in enumerate(rows) if row.kind != "same"]
        shown = {at + step for at in changed for step in range(-context, context + 1)}
        survivors = [row.new for row in rows if isinstance(row.new, Operation)]
        self.new_spellings = {
            self.new_name(value)
            for row in rows
            if row.new is not None
            for value in (row.new.arguments if isinstance(row.new, Block) else row.new.results)
        }
        lines: list[Line] = []
        passed = 0
        for at, row in enumerate(rows):
            if at in shown:
                if lines and at - 1 not in shown:
                    lines.append(Line("gap"))
                before, after = self._texts(row)
                near = survivors[min(passed, len(survivors) - 1)] if survivors else None
                position = near.loc.position() if near else None
                lines.append(Line(row.kind, row.depth, before, after, position))
            passed += isinstance(row.new, Operation)
        return lines


def _label(block: Block, name_of: Callable[[Value | Block], str]) -> str:
    arguments = ", ".join(f"{name_of(value)}: {value.type}" for value in block.arguments)
    return f"{name_of(block)}({arguments}):" if arguments else f"{name_of(block)}:"


def _names(root: Operation, given: Mapping[Value | Block, str]) -> dict[Value | Block, str]:
    printer = Printer(root, PrintOptions(local_scope=True, given_names=given))
    labels = {block: printer.block_name(block) for block in printer.names.blocks}
    return dict([*printer.names.values.items(), *labels.items()])


def compare(
    old: Operation,
    new: Operation,
    given_names: Mapping[Value | Block, str] | None = None,
    context: int = 2,
) -> Difference:
    """There are no sections if the two are equal. `context` lines are shown around a change."""
    with room_to_nest():
        differ = _Differ(old, new, given_names or {})
        sections = [
            Section(_section_name(op) if op else _TOP_LEVEL, differ.lines(rows, context))
            for op, rows in differ.sections
            if any(row.kind != "same" for row in rows)
        ]
    return Difference(sections, differ.count_ops(old), differ.count_ops(new))
