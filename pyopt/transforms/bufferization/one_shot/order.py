"""Which ops run before which, and an index of stretches of a program."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import Final, Generic, TypeVar

from pyopt.analysis.region_flow import are_exclusive, may_repeat
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.ir import Block, Dominance, Operation, Region, Trait, Value
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow

T = TypeVar("T")
Span = tuple[int, int]
"""The first and the last place of a stretch of the text."""

_FEW: Final = 8


class Spans(Generic[T]):
    """Items that each cover a span. Finding those that meet another takes logarithmic time."""

    def __init__(self) -> None:
        self.entries: list[tuple[Span, T]] = []
        self._starts: list[tuple[int, int]] = []
        # A span is cut into aligned runs of 2**level places, and listed under each.
        self._runs: dict[tuple[int, int], list[T]] = {}

    def _index_new_entries(self) -> None:
        for number in range(len(self._starts), len(self.entries)):
            (first, last), item = self.entries[number]
            insort(self._starts, (first, number))
            level, low, high = 0, first + 1, last + 1
            while low < high:
                for run in (low,) * (low & 1) + (high - 1,) * (high & 1):
                    self._runs.setdefault((level, run), []).append(item)
                level, low, high = level + 1, (low + 1) >> 1, high >> 1

    def meeting(self, span: Span) -> Iterator[T]:
        first, last = span
        if len(self.entries) <= _FEW:
            yield from [item for (low, high), item in self.entries if low <= last and first <= high]
            return
        self._index_new_entries()
        for level in range(first.bit_length()):
            yield from self._runs.get((level, first >> level), ())
        starts = self._starts
        for at in range(bisect_left(starts, (first,)), bisect_left(starts, (last + 1,))):
            yield self.entries[starts[at][1]][1]


def reaches(start: Block, goal: Block, avoided: Block | None) -> bool:
    """Whether branches lead from one block to another without entering a third."""
    pending, seen = [start], {avoided}
    while pending:
        for block in pending.pop().successors:
            if block not in seen:
                if block is goal:
                    return True
                seen.add(block)
                pending.append(block)
    return False


class Order:
    """Numbers the ops and blocks in `root`. It holds until the IR changes."""

    def __init__(self, root: Operation, flow: TensorFlow) -> None:
        self.spans: dict[Operation | Block, Span] = {}
        self.dominance = Dominance()
        self._root = root
        self._flow = flow
        self._places = count(1)
        self._number(root)
        self.repeats = cache(self._repeats)
        self._has_unordered_siblings = cache(self._find_unordered_siblings)

    def _number(self, op: Operation) -> None:
        first = last = next(self._places)
        for region in op.regions:
            for block in region.blocks:
                start = next(self._places)
                for inner in block.ops:
                    self._number(inner)
                last = next(self._places)
                self.spans[block] = start, last
        self.spans[op] = first, last

    def start(self, value: Value) -> int:
        """Where it is defined, or 0 if that is outside."""
        return self.spans.get(value.op or value.parent_block, (0, 0))[0]  # type: ignore[arg-type]

    def holds(self, outer: Operation | Block, inner: Operation) -> bool:
        first, last = self.spans[outer]
        return first <= self.spans[inner][0] <= last

    def around(self, op: Operation) -> Iterator[tuple[Block, Region, Operation]]:
        """The blocks that hold the op, innermost first, each with its region and its owner."""
        while op is not self._root:
            block = op.block
            assert block.parent is not None and block.parent.parent is not None
            op = block.parent.parent
            yield block, block.parent, op

    def _repeats(self, region: Region) -> bool:
        op = region.parent
        assert op is not None
        if (answer := self._flow.model(op).repeats(region)) is not None:
            return answer
        if isinstance(op, RegionBranch):
            return may_repeat(op, region)
        return not op.traits & Trait.ISOLATED

    def _find_unordered_siblings(self, region: Region) -> bool:
        op = region.parent
        assert op is not None
        others = [other for other in op.regions if other is not region]
        if not isinstance(op, RegionBranch):
            return bool(others) or not region.has_one_block
        is_alone = all(are_exclusive(op, region, other) for other in others)
        return not (is_alone and region.has_one_block)

    def exposure(self, reader: Operation, definitions: Sequence[Value]) -> list[Span]:
        """Spans that hold every write that may come between a definition and the reader."""
        starts = list(map(self.start, definitions))
        earliest, latest = min(starts), max(starts)
        (first, last), others = self.spans[reader], []
        for block, region, owner in self.around(reader):
            (begin, end), (outer_begin, outer_end) = self.spans[block], self.spans[owner]
            is_inherited = earliest < begin or latest > end
            if is_inherited and (self.repeats(region) or not region.has_one_block):
                first, last = outer_begin, outer_end
            elif self._has_unordered_siblings(region):
                others += [(outer_begin, begin), (end, outer_end)]
        return [(min(first, earliest), last), *others]

    def happens_before(self, first: Operation, second: Operation) -> bool:
        """Whether `first`, or an op around it, is sure to have ended when `second` starts."""
        for block, region, owner in self.around(first):
            if self.holds(block, second):
                # The updates in a terminator all read before any of them writes.
                is_at_once = bool(owner.traits & Trait.TERMINATOR) and region.is_graph
                return is_at_once or self.spans[first][1] < self.spans[second][0]
            if self.holds(owner, second):
                other = region.ancestor_block(second.parent)
                return other is not None and self.dominance.tree(region).dominates(block, other)
        return False

    def are_exclusive(self, first: Operation, second: Operation) -> bool:
        """Whether they are in regions of an op that runs one or the other."""
        for _, region, owner in self.around(first):
            if self.holds(owner, second):
                other = next((r for _, r, op in self.around(second) if op is owner), region)
                return isinstance(owner, RegionBranch) and are_exclusive(owner, region, other)
        return False

    def may_alternate(self, reader: Operation, writer: Operation, definition: Value) -> bool:
        """Whether a loop may run both again and again, while the value stays the same."""
        start = self.start(definition)
        for block, region, owner in self.around(reader):
            begin, end = self.spans[block]
            if begin <= start <= end:
                return False
            if not self.holds(owner, writer):
                continue
            home = region.ancestor_block(definition.parent_block)
            if home is None and self.repeats(region):
                return True
            other = None if region.has_one_block else region.ancestor_block(writer.parent)
            if other and reaches(block, other, home) and reaches(other, block, home):
                return True
        return False
