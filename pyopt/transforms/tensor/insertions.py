"""Spells a concatenation out as inserted slices, and an inserted slice as a copy."""

from __future__ import annotations

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg.ops.named import CopyOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.reshapes import ConcatOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike
from pyopt.ir import Mixed, symbol_expr
from pyopt.rewrite import Outcome, Rewriter, pattern


@pattern(ConcatOp, label="DecomposeTensorConcatOp")
def decompose_concat(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    shapes, type_ = [], op.result.type
    ends: list[Mixed] = [0]
    for value in op.inputs:
        shapes.append(tensor.mixed_sizes(rewriter, value))
        size, total = shapes[-1][op.dim], symbol_expr(0) + symbol_expr(1)
        ends.append(folded_apply(rewriter, total, [ends[-1], size]) if ends[1:] else size)
    whole = [ends[-1] if dim == op.dim else size for dim, size in enumerate(shapes[0])]
    result = tensor.empty(rewriter, whole, type_.element_type)
    for value, start, sizes in zip(op.inputs, ends, shapes, strict=False):
        offsets = [start if dim == op.dim else 0 for dim in range(type_.rank)]
        result = tensor.insert_slice(rewriter, value, result, offsets, sizes)
    return rewriter.replace(op, tensor.cast(rewriter, result, type_))


def copy_before_inserting(rewriter: Rewriter, op: InsertSliceLike) -> CopyOp:
    """Copy the source into its window of the destination, unless it is a copy already."""
    if copy := op.source.defined_by(CopyOp):
        return copy
    with rewriter.before(op.place_for_operands):
        window = rewriter.value(ExtractSliceOp.of([op.dest], op.window, op.source.type))
        copy = rewriter.insert(CopyOp.build([op.source], [window]))
    with rewriter.before(op):
        rewriter.replace(op, op.of([copy.results[0], op.dest], op.window))
    return copy
