"""Two nests that may be fused: where the result would go, and which slices are worth it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import TOO_MANY_PAIRS, Run, conflicts, earlier, is_too_deep, meeting
from pyopt.analysis.integer_points import may_hold
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp
from pyopt.ir import Operation
from pyopt.ir.strides import has_identity_layout
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.support.limits import FUSED_OPS
from pyopt.transforms.affine.footprints import has_footprint
from pyopt.transforms.affine.fusion.cost import added_work
from pyopt.transforms.affine.fusion.editing import insert_slice
from pyopt.transforms.affine.fusion.graph import Graph, Node
from pyopt.transforms.affine.fusion.legality import Legality
from pyopt.transforms.affine.fusion.slices import Slice, loops_around


class Options(NamedTuple):
    mode: str
    is_maximal: bool
    tolerance: float
    fast_space: tuple[int, int] | None
    warn: Callable[[Operation, str], None]


def _is_plain(access: Access) -> bool:
    return access.memref is not None and has_identity_layout(access.memref.type)


class Pair(NamedTuple):
    """Two nests that may be fused. `--explain` names the source, as `op`."""

    op: AffineForOp
    source: Node
    destination: Node
    graph: Graph
    options: Options

    def place(self) -> Operation | NoMatch:
        """Where the fused nest would go."""
        ops = self.source.ops + self.destination.ops
        if len(ops) > FUSED_OPS:
            return NoMatch(f"the fused nest would have more than {FUSED_OPS} ops")
        if is_too_deep(self.source.accesses + self.destination.accesses):
            return NoMatch(TOO_MANY_PAIRS)
        if self.op.results or self.destination.op.results:
            return NoMatch("a nest has results")
        if any(isinstance(op, AffineIfOp) for op in ops):
            return NoMatch("a nest holds an affine.if")
        step = 1 if self.op.is_before(self.destination.op) else -1
        point = self.graph.meeting_point(*(self.source, self.destination)[::step])
        return point or NoMatch("an op between the nests must follow one and precede the other")

    def _has_cycle(self) -> bool:
        """Whether accesses of the source depend on themselves, as a sum in memory does."""
        affine = [each for each in self.source.accesses if each.subscripts]
        pairs, order = conflicts(affine, affine, self.graph.overlaps), TopologicalSorter[Access]()
        one = Run(self.op)
        other = one.another()
        for first, second in pairs or ():
            if may_hold(meeting(first, one, second, other), earlier(first, one, second, other)):
                order.add(second, first)
        try:
            order.prepare()
        except CycleError:
            return True
        return pairs is None

    def _can_weigh(self, access: Access) -> bool:
        """MLIR's cost model has no size for what moves with a loop around both nests."""
        run, nodes = Run(), (self.source, self.destination)
        around = [op for op in self.op.ancestors() if isinstance(op, AffineForOp)]
        counters = run.counters(loop for loop in around if loop.trip_count != 1)
        exprs = [start for start, _ in run.window(access) or ()]
        for loop in loops_around(access.op, self.op):
            exprs += run.bounds(loop.lower) + run.bounds(loop.upper)
        if any(part in counters for expr in exprs for part in expr.walk()):
            return False
        return _is_plain(access) and all(has_footprint(n.op, n.accesses) for n in nodes)

    def choose(self, slices: Sequence[Slice], accesses: Sequence[Access]) -> Iterator[Legality]:
        """Those that are worth it, deepest first."""
        options = self.options
        tests = [
            Legality(self.graph, self.source, self.destination, each)
            for each in slices
            if each.is_simple
        ]
        valid = [test for test in reversed(tests) if test.is_valid()]
        tolerance = 0 if valid and self._has_cycle() else options.tolerance
        if options.is_maximal or len(accesses) > 1:
            del valid[1:]
        elif not self._can_weigh(accesses[0]):
            return
        for test in valid:
            added = added_work(test.slice, self.source, self.destination)
            if (options.is_maximal and tolerance) or (added is not None and added <= tolerance):
                yield test

    def insert(self, rewriter: Rewriter, test: Legality, point: Operation, is_kept: bool) -> None:
        for op in test.miscounted(is_kept):
            self.options.warn(op, f"after fusion, '{op.name}' may run more or less often")
        root = self.destination.op
        insert_slice(rewriter, test.slice, at_end=root.is_before(self.op))
        if point is not root:
            rewriter.move_before(root, point)

    def erase_source(self, rewriter: Rewriter) -> None:
        self.graph.remove(self.op)
        rewriter.erase(self.op)


NOT_WORTH_IT = "no depth has a slice of known size that adds little enough work"
