"""Gives values and blocks the names that MLIR prints them under."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from sys import intern

from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.ir.interned import Interned
from pyopt.ir.locations import NameLoc
from pyopt.opdef import Op
from pyopt.support.strings import to_bytes

_UNSAFE = r"[^a-zA-Z0-9$._-]"


def _sanitized(name: str) -> str:
    safe = re.sub(
        _UNSAFE,
        lambda found: "".join([f"{byte:X}" for byte in to_bytes(found[0])]),
        name.replace(" ", "_"),
    )
    return safe if re.match(r"[a-zA-Z$._ -]", name) else "_" + safe


def _name_in(location: Interned) -> str | None:
    if isinstance(location, NameLoc):
        return location.name
    return next(filter(None, map(_name_in, location.children())), None)


class Names:
    """Sibling regions count on from the same numbers, unless names are to be `unique`."""

    def __init__(
        self,
        root: Operation,
        unique: bool,
        takes_hints: Callable[[Op], bool],
        uses_locations: bool = False,
        numbers_ops: bool = False,
    ) -> None:
        self.values: dict[Value, str] = {}
        self.blocks: dict[Block, int] = {}
        self.labels: dict[Block, str] = {}  # For blocks that do not go by their number.
        # What stands before the `=` of an op that has several results.
        self.result_lists: dict[Operation, str] = {}
        self.op_ids: dict[Operation, str] = {}  # With `numbers_ops`, for ops that have no results.
        self._uses_locations, self._numbers_ops = uses_locations, numbers_ops
        self._unique = unique
        self._takes_hints = takes_hints
        self._next_value = self._next_argument = self._next_suffix = 0
        self._taken: set[str] = set()
        self._taken_here: list[str] = []
        self._name_results(root)
        self._next_value += unique and numbers_ops and not root.results  # The root's own id.
        self._name_regions(root.regions)

    def _name_regions(self, regions: Sequence[Region]) -> None:
        counters = self._next_value, self._next_argument, self._next_suffix
        for region in reversed(regions):
            if not self._unique:
                self._next_value, self._next_argument, self._next_suffix = counters
            taken: list[str] = []
            self._taken_here = taken
            self._name_regions(self._name_region(region))
            self._taken.difference_update(taken)

    def _name_region(self, region: Region) -> list[Region]:
        """Name what is directly in the region, and return the regions inside it."""
        nested: list[Region] = []
        owner = region.parent
        if region.first is not None and isinstance(owner, Op) and self._takes_hints(owner):
            hints = owner.argument_names(region)
            for argument, hint in zip(region.first.arguments, hints, strict=False):
                self.values[argument] = self._fresh(hint, argument)
        blocks: list[Block] = region.blocks
        for number, block in enumerate(blocks):
            self.blocks[block] = number
            for argument in block.arguments:
                if argument not in self.values:
                    self.values[argument] = self._fresh(
                        None if number else f"arg{self._next_argument}", argument
                    )
                    self._next_argument += not number
            op = block.first
            while op is not None:
                if op.results:
                    self._name_results(op)
                elif self._numbers_ops:
                    self.op_ids[op] = self._fresh(None, None)
                if op.regions:
                    nested += op.regions
                op = op.next
        return nested

    def _name_results(self, op: Operation) -> None:
        results = op.results
        hints = (
            op.result_names() if results and isinstance(op, Op) and self._takes_hints(op) else ()
        )
        if len(results) == 1:
            self.values[results[0]] = self._fresh(hints[0] if hints else None, results[0])
        elif results:
            named = enumerate(hints[: len(results)])
            groups = {at: self._fresh(hint, results[at]) for at, hint in named if hint is not None}
            if 0 not in groups:
                groups[0] = self._fresh(None, results[0])
            self.name_groups(op, groups)

    def name_groups(self, op: Operation, groups: dict[int, str]) -> None:
        starts, heads = sorted(groups), []
        for start, stop in zip(starts, [*starts[1:], len(op.results)], strict=True):
            name, size = groups[start], stop - start
            heads.append(name if size == 1 else f"{name}:{size}")
            for index, result in enumerate(op.results[start:stop]):
                self.values[result] = name if size == 1 else f"{name}#{index}"
        self.result_lists[op] = ", ".join(heads)

    def _fresh(self, hint: str | None, value: Value | None) -> str:
        if self._uses_locations and value is not None:
            hint = _name_in(value.loc) or hint
        if not hint:
            self._next_value += 1
            return intern(f"%{self._next_value - 1}")  # Each function has the same names.
        name = stem = "%" + (hint if hint.isascii() and hint.isidentifier() else _sanitized(hint))
        while name in self._taken:
            name = f"{stem}_{self._next_suffix}"
            self._next_suffix += 1
        name = intern(name)
        self._taken.add(name)
        self._taken_here.append(name)
        return name
