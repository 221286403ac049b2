"""Fuses a nest into one that reads what it writes."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import carried_dependence
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.affine.fusion.pairs import NOT_WORTH_IT, Pair
from pyopt.transforms.affine.fusion.private_buffers import privatize
from pyopt.transforms.affine.fusion.slices import common_loops, meeting_pairs, slice_for


def _depths(pair: Pair, accesses: Sequence[Access]) -> list[list[AffineForOp]]:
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


def _is_needed(pair: Pair) -> bool:
    """Whether more than the destination depends on the source."""
    source, graph = pair.source, pair.graph
    for memref, writes in {(a.memref, a.writes) for a in source.accesses if not a.is_guess}:
        if memref is None or graph.has_dependent(source, memref, pair.destination):
            return True
        if writes and (graph.escapes(memref) or memref.parent_block is not graph.block):
            return True
    return False


def _may_privatize(pair: Pair, memref: Value, is_kept: bool) -> bool:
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
def fuse_producer(rewriter: Rewriter, pair: Pair) -> Outcome:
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
    reason = NOT_WORTH_IT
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
        pair.insert(rewriter, test, point, is_kept)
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
