"""Patterns that merge and reorder transposes and broadcasts."""

from __future__ import annotations

from pyopt.dialects.linalg.builders import broadcast, created_sizes, transpose
from pyopt.dialects.linalg.ops.primitives import BroadcastOp, TransposeOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(TransposeOp, label="FoldTransposeWithTranspose")
def merge_transposes(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    inner = op.input.defined_by(TransposeOp)
    if inner is None:
        return NoMatch("the input is not a transpose")
    order = [inner.permutation[dim] for dim in op.permutation]
    return rewriter.replace(op, transpose(inner.input, op.init, order))


@canonicalization(TransposeOp, label="SwapTransposeWithBroadcast")
def transpose_before_broadcast(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    inner = op.input.defined_by(BroadcastOp)
    if inner is None or not op.input.has_one_use:
        return NoMatch("the input is not a broadcast that only this op uses")
    kept, source = inner.kept_dims, inner.input
    order = [kept.index(dim) for dim in op.permutation if dim in kept]
    sizes = created_sizes(rewriter, source)
    dest = tensor.empty(rewriter, [sizes[dim] for dim in order], source.type.element_type)
    transposed = rewriter.value(transpose(source, dest, order))
    added = [op.permutation.index(dim) for dim in inner.dimensions]
    return rewriter.replace(op, broadcast(transposed, op.init, added))


@canonicalization(BroadcastOp, label="FoldBroadcasts")
def merge_broadcasts(op: BroadcastOp, rewriter: Rewriter) -> Outcome:
    inner = op.input.defined_by(BroadcastOp)
    if inner is None:
        return NoMatch("the input is not a broadcast")
    added = sorted([*op.dimensions, *[op.kept_dims[dim] for dim in inner.dimensions]])
    return rewriter.replace(op, broadcast(inner.input, op.init, added))
