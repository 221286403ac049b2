"""Whether a nest computes the same when it runs slice by slice inside another."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from pyopt.analysis.accesses import Access
from pyopt.analysis.aliasing import is_allocation
from pyopt.analysis.dependence import (
    TOO_MANY_PAIRS,
    Run,
    conflicts,
    describe,
    earlier,
    is_local,
    meeting,
)
from pyopt.analysis.integer_points import System, implies, lexically_less, may_hold
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import AffineExpr, Block, Operation, Value
from pyopt.ir.affine_simplify import ZERO, flatten
from pyopt.support.integers import ceil_div
from pyopt.transforms.affine.coverage import is_covered
from pyopt.transforms.affine.fusion.graph import Graph, Node
from pyopt.transforms.affine.fusion.slices import Slice, loops_around
from pyopt.transforms.affine.loops import constant_trip_count


def _eliminated(rows: System, variable: AffineExpr) -> System | None:
    """The condition for an integer value of the variable to exist, unless it is inside a term."""
    lows, highs, others = System(), System(), System()
    for row in rows:
        terms = flatten(row)
        if terms is None or any(variable in term.walk() for term in terms if term is not variable):
            return None
        factor = terms.pop(variable, 0)
        rest = sum((term * n for term, n in terms.items()), ZERO)
        if factor:
            (lows if factor > 0 else highs).append(rest // abs(factor))
        else:
            others.append(row)
    return others + [low + high for low in lows for high in highs]


class Legality:
    """The source's accesses run in `one` and `other`, in the slices for `here` and `there`."""

    def __init__(self, graph: Graph, source: Node, destination: Node, slice_: Slice) -> None:
        self.graph, self.source, self.destination, self.slice = graph, source, destination, slice_
        self.one = Run(source.op)
        self.other = self.one.another()
        self.here, self.there = self.one.another(destination.op), self.one.another(destination.op)
        self._repeated: dict[Block, bool] = {}

    def _in_slice(self, op: Operation, run: Run, outer: Run) -> System:
        place = outer.domain(self.slice.outer[-1].body.terminator)
        return place + run.domain(op, self.slice.limits(outer))

    def _sooner(self, first: Run, second: Run) -> list[System]:
        return lexically_less(first.counters(self.slice.outer), second.counters(self.slice.outer))

    def is_valid(self) -> bool:
        """Whether the slices hold only iterations that the source has."""
        ends = [loop.body.terminator for loop in self.slice.bounds]
        return all(
            implies(self._in_slice(op, self.one, self.here), self.one.domain(op)) for op in ends
        )

    def _is_repeated(self, op: Operation) -> bool:
        if op.block not in self._repeated:
            twice = self._in_slice(op, self.one, self.here) + self._in_slice(
                op, self.one, self.there
            )
            self._repeated[op.block] = may_hold(twice, self._sooner(self.here, self.there))
        return self._repeated[op.block]

    def _reaches_all(self, loop: AffineForOp) -> bool:
        last = loop.body.terminator
        rows: System | None = self._in_slice(last, self.one, self.here)
        for counter in reversed(self.here.counters(self.slice.outer)):
            rows = rows and _eliminated(rows, counter)
        if rows is not None:
            return implies(self.one.domain(last), rows)
        # Slices that do not overlap are complete if they have enough iterations.
        nest = loops_around(last, self.source.op)
        whole = [constant_trip_count(each) or 0 for each in nest]
        parts = [constant_trip_count(each) or 0 for each in self.slice.outer] + [
            ceil_div(self.slice.length(each) or 0, each.step)
            if each in self.slice.bounds
            else count
            for each, count in zip(nest, whole, strict=True)
        ]
        return math.prod(parts) == math.prod(whole) > 0 and not self._is_repeated(last)

    @cached_property
    def is_complete(self) -> bool:
        """Whether each iteration of the source is in some slice."""
        return all(map(self._reaches_all, {self.slice.source, *self.slice.bounds}))

    @property
    def replaces_source(self) -> bool:
        """Of the complete slices, those that MLIR sees to be so."""
        count = len(self.slice.bounds) + len(self.slice.whole)
        return (self.slice.is_aligned or len(self.slice.outer) <= count) and self.is_complete

    def _pairs(self, others: Sequence[Access]) -> list[tuple[Access, Access]] | None:
        own = [each for each in self.source.accesses if not is_local(each, self.source.op)]
        return conflicts(own, others, self.graph.overlaps)

    def _follows(self, first: Access, second: Access, *, backwards: bool) -> bool:
        """Whether a slice with one of two dependent accesses always has the other as well."""
        runs = [(first.op, self.one), (second.op, self.other)][:: -1 if backwards else 1]
        given = meeting(first, self.one, second, self.other) + self._in_slice(*runs[0], self.here)
        wanted = self._in_slice(*runs[1], self.here)
        return all(
            implies(given + way, wanted) for way in earlier(first, self.one, second, self.other)
        )

    def _keeps_order(self, first: Access, second: Access) -> bool:
        both = meeting(first, self.one, second, self.other)
        both += self._in_slice(first.op, self.one, self.here)
        both += self._in_slice(second.op, self.other, self.there)
        swaps, ways = (
            self._sooner(self.there, self.here),
            earlier(first, self.one, second, self.other),
        )
        return not may_hold(both, (swap + way for swap in swaps for way in ways))

    def _survives(self, first: Access, second: Access, is_kept: bool) -> bool:
        if not (is_kept or self._is_repeated(first.op) or self._is_repeated(second.op)):
            is_fed = not first.writes or second.writes or self.is_complete
            return self._keeps_order(first, second) and (
                is_fed or self._follows(first, second, backwards=True)
            )
        # A slice that runs again must start from the same values, and leave the same ones.
        if first.subscripts is None or second.subscripts is None:
            return False
        if first.writes:
            return self._follows(first, second, backwards=not second.writes)
        if first.memref and self.graph.is_fresh(self.source, first.memref):
            return True
        ways = earlier(first, self.one, second, self.other)
        return is_covered(first, self.source.accesses) or not may_hold(
            meeting(first, self.one, second, self.other), ways
        )

    def _comes_in_time(self, first: Access, second: Access) -> bool:
        """The first access is the source's, and the second the destination's."""
        given = meeting(first, self.one, second, self.here)
        if not self.slice.outer[-1].contains(second.op):
            return not may_hold(given)
        if first.writes and not implies(given, self._in_slice(first.op, self.one, self.here)):
            return False
        again = given + self._in_slice(first.op, self.one, self.there)
        return not (second.writes and may_hold(again, self._sooner(self.here, self.there)))

    def miscounted(self, is_kept: bool) -> list[Operation]:
        """The ops of unknown dialects that may no longer run once in each of their iterations."""
        ops = [each.op for each in self.source.accesses if each.is_guess and each.writes]
        return [op for op in ops if is_kept or not self.is_complete or self._is_repeated(op)]

    def obstacle(self, is_kept: bool) -> str | None:
        """With `is_kept`, the whole source also runs before the slices."""
        inner = [loop for loop in self.slice.bounds if loop is not self.source.op]
        if any(is_allocation(v) for loop in inner for op in loop.block.ops for v in op.results):
            return "the slice would split the life of a buffer"
        for op in self.miscounted(is_kept):
            if not op.is_used:
                return f"{describe(op)} is there for its effects, and might run more or less often"
        tests: list[tuple[Node, Callable[[Access, Access], bool]]] = [
            (self.destination, self._comes_in_time),
            (self.source, partial(self._survives, is_kept=is_kept)),
        ]
        for node, test in tests:
            if (pairs := self._pairs(node.accesses)) is None:
                return TOO_MANY_PAIRS
            for first, second in pairs:
                if not test(first, second):
                    return f"{describe(second.op)} may depend on {describe(first.op)}"
        return None

    def is_self_contained(self, memref: Value) -> bool:
        """Whether no slice reads from the buffer what only another slice has written."""
        loads, stores = self.source.loads.get(memref, []), self.source.stores[memref]
        return all(self._follows(s, load, backwards=True) for load in loads for s in stores)
