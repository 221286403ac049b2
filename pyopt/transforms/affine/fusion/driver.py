"""Chooses the nests to fuse, in the order of MLIR's greedy fusion."""

from __future__ import annotations

from collections.abc import Iterator

from pyopt.analysis.accesses import Overlaps
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.memref.ops.allocation import AllocOp
from pyopt.ir import Block, Operation, Value
from pyopt.rewrite import REWRITTEN, Rewriter
from pyopt.transforms.affine.fusion.editing import sink_sequential_loops
from pyopt.transforms.affine.fusion.graph import Graph, Node
from pyopt.transforms.affine.fusion.pairs import Options, Pair
from pyopt.transforms.affine.fusion.producers import fuse_producer
from pyopt.transforms.affine.fusion.siblings import fuse_sibling


class _Fusion:
    def __init__(self, rewriter: Rewriter, block: Block, options: Options) -> None:
        self.rewriter, self.options, self.graph = rewriter, options, Graph(block, Overlaps())
        self._fused: set[tuple[Operation, Operation]] = set()

    def _pair(self, source: Operation, destination: Operation) -> Pair:
        assert isinstance(source, AffineForOp)
        nodes = self.graph.nodes
        return Pair(source, nodes[source], nodes[destination], self.graph, self.options)

    def _producers(self, node: Node) -> list[Operation]:
        found = [
            other.op
            for other in self.graph.neighbours(node.op, forwards=False)
            if isinstance(other.op, AffineForOp)
            and not other.stores.keys().isdisjoint(node.loads)
            and (other.op, node.op) not in self._fused
        ]
        return sorted(found, key=self.graph.numbers.__getitem__, reverse=True)

    def _has_other_consumers(self, pair: Pair) -> bool:
        """Of those that MLIR sees. This only decides which pairs are tried first."""
        memrefs = pair.source.stores.keys() & pair.destination.loads.keys()
        return any(
            self.graph.has_dependent(pair.source, memref, pair.destination, views=False)
            for memref in memrefs
        )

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
        if len(sibling.stores) > 1 or is_fed:
            return False
        # MLIR sees no dependence through a view. `Legality` judges one that runs forwards.
        links = self.graph.links(sibling, node)
        is_seen = any(each is None or node.on(each) for each in links)
        return not links or (not is_seen and sibling.op.is_before(node.op))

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
