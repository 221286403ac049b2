"""Prints values and blocks under the names that the input gave them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from pyopt.ir import Block, Operation, Region, Trait, Value
from pyopt.syntax.naming import Names


def stem_of(name: str) -> str:
    """`%a` for `%a#1`."""
    return name.partition("#")[0]


class _Renamer:
    """Goes in the order of the text, since a name is in use from there to its region's end."""

    def __init__(self, names: Names, given: Mapping[Value | Block, str]) -> None:
        self.names = names
        self.given = given
        self.done: set[Operation | Value] = set()
        self.in_use: set[str] = set()
        self.by_region: dict[Region | None, list[str]] = {}
        self.reserved: set[str] = set()  # What new values must leave to the survivors.
        self.attempts: Counter[str] = Counter()

    def _unused(self, name: str) -> str:
        prefix = name[0] if name[1].isdigit() else f"{name}_"
        while name in self.in_use or name in self.reserved:
            name = f"{prefix}{self.attempts[prefix]}"
            self.attempts[prefix] += 1
        return name

    def _claim(self, value: Value) -> str:
        name = self.given.get(value)
        if name is None or name in self.in_use:
            name = self._unused(name or stem_of(self.names.values[value]))
        block = value.parent_block
        self.in_use.add(name)
        self.by_region.setdefault(block.parent if block else None, []).append(name)
        return name

    def name(self, value: Value) -> None:
        definer = value.op or value
        if definer in self.done or value not in self.names.values:
            return
        self.done.add(definer)
        if value.op is None:
            self.names.values[value] = self._claim(value)
            return
        groups = groupby(
            value.op.results, lambda v: self.given.get(v) or stem_of(self.names.values[v])
        )
        firsts = [next(group) for _, group in groups]
        self.names.name_groups(value.op, {first.index: self._claim(first) for first in firsts})

    def _label(self, blocks: Sequence[Block]) -> None:
        kept = {self.given[block]: block for block in reversed(blocks) if block in self.given}
        self.names.labels.update({block: label for label, block in kept.items()})
        for block in blocks:
            if block not in self.names.labels:
                label = f"^bb{self.names.blocks[block]}"
                while label in kept:
                    label += "_"
                self.names.labels[block] = label

    def visit(self, op: Operation) -> None:
        outer = self.reserved, self.attempts
        if op.traits & Trait.ISOLATED or op.parent is None:
            self.reserved = {self.given[v] for v in _values_in(op) if v in self.given}
            self.attempts = Counter()
        for operand in op.operands:
            self.name(operand)
        for region in op.regions:
            self._label(region.blocks)
            for block in region.blocks:
                for argument in block.arguments:
                    self.name(argument)
                for inner in block.ops:
                    self.visit(inner)
            self.in_use.difference_update(self.by_region.pop(region, ()))
        self.reserved, self.attempts = outer
        if op.results:
            self.name(op.results[0])


def _values_in(root: Operation) -> list[Value]:
    ops = root.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    return [*(v for op in ops for v in op.results), *(v for b in blocks for v in b.arguments)]


def restore_names(names: Names, root: Operation, given: Mapping[Value | Block, str]) -> None:
    """Change `names` to the `given` ones. Where two would clash, the later one gets a suffix."""
    _Renamer(names, given).visit(root)
