"""Chooses the nests to fuse, and the depth, as MLIR's greedy fusion does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from pyopt.analysis.accesses import Access, Overlaps
from pyopt.analysis.dependence import Run, carried_dependence, conflicts, earlier, meeting
from pyopt.analysis.integer_points import may_hold
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp
from pyopt.dialects.memref.ops.allocation import AllocOp
from pyopt.ir import Block, Operation, Value
from pyopt.ir.strides import has_identity_layout
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import FUSED_OPS
from pyopt.transforms.affine.footprints import has_footprint
from pyopt.transforms.affine.fusion.cost import added_work
from pyopt.transforms.affine.fusion.editing import insert_slice, sink_sequential_loops
from pyopt.transforms.affine.fusion.graph import Graph, Node
from pyopt.transforms.affine.fusion.legality import Legality
from pyopt.transforms.affine.fusion.private_buffers import privatize
from pyopt.transforms.affine.fusion.slices import (
    Slice,
    common_loops,
    loops_around,
    meeting_pairs,
    slice_for,
)
from pyopt.transforms.affine.loops import perfect_nest
from pyopt.transforms.affine.parallelizing import independence


class Options(NamedTuple):
    mode: str
    is_maximal: bool
    tolerance: float
    fast_space: tuple[int, int] | None


def _is_plain(access: Access) -> bool:
    return access.memref is not None and has_identity_layout(access.memref.type)


class _Pair(NamedTuple):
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

    def choose(self, slices: Sequence[Slice], accesses: Sequence[Access]) -> Iterator[Legality]:
        """Those that are worth it, deepest first."""
        options, nodes = self.options, (self.source, self.destination)
        tests = [
            Legality(self.graph, self.source, self.destination, each)
            for each in slices
            if each.is_simple
        ]
        valid = [test for test in reversed(tests) if test.is_valid()]
        tolerance = 0 if valid and self._has_cycle() else options.tolerance
        if options.is_maximal or len(accesses) > 1:
            del valid[1:]
        elif not (_is_plain(accesses[0]) and all(has_footprint(n.op, n.accesses) for n in nodes)):
            return
        for test in valid:
            added = added_work(test.slice, self.source, self.destination)
            if (options.is_maximal and tolerance) or (added is not None and added <= tolerance):
                yield test

    def insert(self, rewriter: Rewriter, slice_: Slice, point: Operation) -> None:
        root = self.destination.op
        insert_slice(rewriter, slice_, at_end=root.is_before(self.op))
        if point is not root:
            rewriter.move_before(root, point)

    def erase_source(self, rewriter: Rewriter) -> None:
        self.graph.remove(self.op)
        rewriter.erase(self.op)


_NOT_WORTH_IT = "no depth has a slice of known size that adds little enough work"


def _depths(pair: _Pair, accesses: Sequence[Access]) -> list[list[AffineForOp]]:
    """The loops that could be around a slice: none may carry a dependence among these accesses."""
    root, overlaps = pair.destination.op, pair.graph.overlaps
    around = [op for op in root.ancestors() if isinstance(op, AffineForOp)]
    loops, found = common_loops([each.op for each in accesses], root), []
    if not any(carried_dependence(loop, overlaps, accesses) for loop in around):
        for depth, loop in enumerate(loops, 1):
            if carried_dependence(loop, overlaps, accesses):
                break
            found.append(loops[:depth])
    return found


def _is_needed(pair: _Pair) -> bool:
    """Whether more than the destination depends on the source."""
    source, graph = pair.source, pair.graph
    for memref, writes in {(access.memref, access.writes) for access in source.accesses}:
        if memref is None or graph.has_dependent(source, memref, pair.destination):
            return True
        if writes and (graph.escapes(memref) or memref.parent_block is not graph.block):
            return True
    return False


def _may_privatize(pair: _Pair, memref: Value, is_kept: bool) -> bool:
    source, destination, graph = pair.source, pair.destination, pair.graph
    writers = graph.earlier_writers(source, memref)
    if writers is None or any(memref in graph.links(source, node) for node in writers):
        return False
    if graph.has_dependent(destination, memref):
        return False
    if is_kept and memref not in destination.stores:
        return True
    if memref.parent_block is not graph.block and len(graph.touching(memref) or ()) > 2:
        return False
    is_only_reader = is_kept or not graph.has_dependent(source, memref, destination)
    return is_only_reader and not graph.escapes(memref)


@explained
def fuse_producer(rewriter: Rewriter, pair: _Pair) -> Outcome:
    source, destination, graph = pair.source, pair.destination, pair.graph
    point = pair.place()
    if isinstance(point, NoMatch):
        return point
    memrefs = [memref for memref in source.stores if memref in destination.loads]
    stores = [store for group in source.stores.values() for store in group]
    targets = [each for memref in source.stores for each in destination.on(memref)]
    pairs = meeting_pairs(stores, pair.op, targets, destination.op)
    depths = _depths(pair, [each for each in targets if each.memref in memrefs])
    if not depths:
        return NoMatch("the consumer's outermost loop carries a dependence on the buffer")
    slices = [
        slice_
        for outer in depths
        if all(outer[-1].contains(target.op) for _, target in pairs)
        and (slice_ := slice_for(pair.op, outer, pairs))
        and not any(loop.results for loop in slice_.bounds)
    ]
    reason = _NOT_WORTH_IT
    for test in pair.choose(slices, [store for store in stores if store.memref in memrefs]):
        is_kept = not test.replaces_source and _is_needed(pair)
        if obstacle := test.obstacle(is_kept):
            reason = obstacle
            continue
        private = {
            memref: graph.is_fresh(source, memref)
            and graph.earlier_writers(destination, memref) == [source]
            for memref in memrefs
            if _may_privatize(pair, memref, is_kept) and test.is_self_contained(memref)
        }
        pair.insert(rewriter, test.slice, point)
        for memref, is_fresh in private.items():
            outer, space = test.slice.outer, pair.options.fast_space
            if buffer := privatize(
                rewriter, memref, outer, graph.overlaps, is_fresh=is_fresh, fast_space=space
            ):
                graph.update(buffer)
        graph.update(destination.op)
        if not is_kept:
            pair.erase_source(rewriter)
        return REWRITTEN
    return NoMatch(reason)


def _follows_host(slice_: Slice, loop: AffineForOp) -> bool:
    """Whether a loop with results runs in step with its host, which can then carry its values."""
    host, nest = slice_.outer[-1], loops_around(loop.body.terminator, slice_.source)
    others = [slice_.bounds[each] for each in slice_.bounds if each is not loop]
    return (
        slice_.is_one_iteration
        and len(nest) > 1
        and perfect_nest(slice_.source) == nest[:-1]
        and loop.prev is None
        and not any(map(slice_.source.defines, loop.operands))
        and len(slice_.outer) > 1
        and (loop.lower, loop.upper, loop.step) == (host.lower, host.upper, host.step)
        and [each for each in slice_.bounds if slice_.leader(each) is host] == [loop]
        and all(map_.results[0].is_leaf for map_, _ in others)
    )


def _sibling_slice(pair: _Pair, slice_: Slice) -> Slice:
    """A loop whose iterations depend on each other runs whole, with all inside it."""
    bounds = {}
    for loop, bound in slice_.bounds.items():
        if isinstance(independence(loop, True, pair.graph.overlaps), NoMatch):
            break
        if loop.results and not _follows_host(slice_, loop):
            break
        bounds[loop] = bound
    whole = [loop for loop in (*slice_.bounds, *slice_.whole) if loop not in bounds]
    return slice_._replace(bounds=bounds, whole=whole)


@explained
def fuse_sibling(rewriter: Rewriter, pair: _Pair, memref: Value) -> Outcome:
    point = pair.place()
    if isinstance(point, NoMatch):
        return point
    loads, root = pair.source.loads[memref], pair.destination.op
    pairs = meeting_pairs(loads, pair.op, pair.destination.loads[memref], root)
    loops = common_loops([target.op for _, target in pairs], root)
    found = [slice_for(pair.op, loops[: depth + 1], pairs) for depth in range(len(loops))]
    test = next(pair.choose([_sibling_slice(pair, each) for each in found if each], loads), None)
    if test is None:
        return NoMatch(_NOT_WORTH_IT)
    if not test.replaces_source:
        return NoMatch("the slices may leave out some of its iterations")
    if obstacle := test.obstacle(is_kept=False):
        return NoMatch(obstacle)
    pair.insert(rewriter, test.slice, point)
    pair.graph.update(root)
    pair.erase_source(rewriter)
    return REWRITTEN


class _Fusion:
    def __init__(self, rewriter: Rewriter, block: Block, options: Options) -> None:
        self.rewriter, self.options, self.graph = rewriter, options, Graph(block, Overlaps())
        self._fused: set[tuple[Operation, Operation]] = set()

    def _pair(self, source: Operation, destination: Operation) -> _Pair:
        assert isinstance(source, AffineForOp)
        nodes = self.graph.nodes
        return _Pair(source, nodes[source], nodes[destination], self.graph, self.options)

    def _producers(self, node: Node) -> list[Operation]:
        found = [
            other.op
            for other in self.graph.neighbours(node.op, forwards=False)
            if isinstance(other.op, AffineForOp)
            and not other.stores.keys().isdisjoint(node.loads)
            and (other.op, node.op) not in self._fused
        ]
        return sorted(found, key=self.graph.numbers.__getitem__, reverse=True)

    def _has_other_consumers(self, pair: _Pair) -> bool:
        memrefs = pair.source.stores.keys() & pair.destination.loads.keys()
        return any(self.graph.has_dependent(pair.source, m, pair.destination) for m in memrefs)

    def _reordered(self, loop: AffineForOp) -> AffineForOp:
        graph = self.graph
        root = sink_sequential_loops(self.rewriter, loop, graph.overlaps)
        if root is not loop:
            graph.remove(loop)
            graph.numbers[root] = graph.numbers.pop(loop)
            graph.update(root)
        return root

    def producers(self, only_consumer: bool) -> None:
        for loop in self.graph.worklist():
            if loop not in self.graph.nodes or loop.results:
                continue
            root, changed = self._reordered(loop), True
            while changed:
                changed = False
                for source in self._producers(self.graph.nodes[root]):
                    pair = self._pair(source, root)
                    if only_consumer and self._has_other_consumers(pair):
                        continue
                    if not (
                        source.is_before(root) and self.graph.links(pair.source, pair.destination)
                    ):
                        continue
                    if fuse_producer(self.rewriter, pair) is REWRITTEN:
                        self._fused.add((source, root))
                        changed = True

    def _may_join(self, sibling: Node, node: Node, memref: Value) -> bool:
        if not isinstance(sibling.op, AffineForOp) or len(sibling.loads.get(memref, ())) != 1:
            return False
        updated = sibling.loads.keys() & sibling.stores.keys()
        writers = [w for each in updated for w in self.graph.earlier_writers(sibling, each) or ()]
        is_fed = any(self.graph.links(sibling, writer) & updated for writer in writers)
        return len(sibling.stores) <= 1 and not is_fed and not self.graph.links(sibling, node)

    def _siblings(self, node: Node) -> Iterator[tuple[Node, Value]]:
        """Those that read an argument come first, by their latest use of it."""
        graph = self.graph
        near = graph.neighbours(node.op, False)[::-1] + graph.neighbours(node.op, True)
        arguments = [
            memref
            for memref in node.loads
            if memref.op is None and memref.parent_block is graph.block
        ]
        for memref in sorted(arguments, key=lambda argument: argument.index):
            readers = [other for other in near if memref in other.loads]
            age = {user: at for at, user in enumerate(memref.users)} if readers else {}
            for other in sorted(readers, key=lambda each: -age[each.loads[memref][0].op]):
                yield other, memref
        made = [m for m in node.loads if m.op is not None and m.parent_block is graph.block]
        for memref in sorted(made, key=lambda memref: graph.numbers[memref.op or node.op]):
            yield from ((other, memref) for other in near[::-1] if memref in other.loads)
        for memref in node.loads:
            if graph.earlier_writers(node, memref):
                yield from ((other, memref) for other in near if memref in other.loads)

    def siblings(self) -> None:
        for loop in self.graph.worklist():
            seen: set[Operation] = set()
            while (node := self.graph.nodes.get(loop)) is not None:
                for other, memref in self._siblings(node):
                    if other.op not in seen and self._may_join(other, node, memref):
                        seen.add(other.op)
                        if (
                            fuse_sibling(self.rewriter, self._pair(other.op, loop), memref)
                            is REWRITTEN
                        ):
                            break
                else:
                    break


def fuse_loops(rewriter: Rewriter, root: Operation, options: Options) -> None:
    blocks = [b for op in root.walk_post_order() for region in op.regions for b in region.blocks]
    for block in blocks:
        if sum(isinstance(op, AffineForOp) for op in block.ops) < 2:
            continue
        fusion = _Fusion(rewriter, block, options)
        if options.mode == "greedy":
            fusion.producers(only_consumer=True)
        if options.mode != "producer":
            fusion.siblings()
        if options.mode != "sibling":
            fusion.producers(only_consumer=False)
        for buffer in fusion.graph.buffers:
            if isinstance(buffer.op, AllocOp) and not buffer.users and buffer.op.parent:
                rewriter.erase(buffer.op)
