"""Lowers a structured op on memrefs as its tiling interface does, with no folding on the way."""

from __future__ import annotations

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.dialects.linalg.tiling.structured import StructuredTiler
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.ir import AffineMap, MemRefType, Operation, Value
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained


@explained
def lower_to_scalar_loops(rewriter: Rewriter, op: Operation) -> list[Operation] | NoMatch:
    """Gives the loops, outermost first."""
    if not isinstance(op, LinalgOp) or not op.has_buffer_semantics:
        return NoMatch("the op is not a structured op on memrefs")
    loops: list[Operation] = []
    counters: list[Value] = []

    def place(map_: AffineMap) -> list[Value]:
        each = [map_.with_results([expr]) for expr in map_.results]
        return [rewriter.value(AffineApplyOp(index, counters)) for index in each]

    with rewriter.before(op):
        for extent in StructuredTiler(op).extents(rewriter):
            lower, upper, step = map(rewriter.index, (0, extent, 1))
            loop = rewriter.insert(ForOp.build(lower, upper, step))
            loops.append(loop)
            counters.append(loop.body.arguments[0])
            rewriter.at_start(loop.body)
        mapping = {index.result: counters[index.dim] for index in op.index_ops}
        for argument, value, map_ in zip(
            op.body.arguments, op.operands, op.indexing_maps, strict=True
        ):
            is_read = argument.users and isinstance(value.type, MemRefType)
            mapping[argument] = rewriter.value(LoadOp(value, place(map_))) if is_read else value
        for inner in op.body.ops[:-1]:
            if not isinstance(inner, IndexOp):
                rewriter.clone(inner, mapping)
        for value, buffer, map_ in zip(op.yielded, op.outputs, op.output_maps, strict=True):
            rewriter.insert(StoreOp(mapping.get(value, value), buffer, place(map_)))
    rewriter.erase(op)
    return loops
