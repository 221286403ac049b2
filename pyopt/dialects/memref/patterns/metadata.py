"""Patterns that read sizes, strides and offsets, or that put them together again."""

from __future__ import annotations

from pyopt.dialects.arith.ops import IndexCastOp
from pyopt.dialects.memref.builders import extracted_window, known_window
from pyopt.dialects.memref.ops.access import LoadOp
from pyopt.dialects.memref.ops.metadata import CastOp, DimOp, ExtractStridedMetadataOp
from pyopt.dialects.memref.ops.views import ReinterpretCastOp, ReshapeOp
from pyopt.ir import DYNAMIC, INDEX, Dominance
from pyopt.ir.mixed import fold_mixed, static_sizes
from pyopt.ir.sizes import with_constants
from pyopt.ir.strides import strided_like
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(DimOp, label="DimOfMemRefReshape")
def dim_from_shape_operand(op: DimOp, rewriter: Rewriter) -> Outcome:
    reshape = op.source.defined_by(ReshapeOp)
    if reshape is None:
        return NoMatch("the source is not a memref.reshape")
    if not Dominance().is_available(op.index, reshape):
        return NoMatch("the index is not known where the shape is read")
    # The shape may be overwritten later, so it is read right where the reshape reads it.
    with rewriter.after(reshape):
        size = rewriter.value(LoadOp(reshape.shape, [op.index]))
        return rewriter.replace(op, size if size.type is INDEX else IndexCastOp(size, INDEX))


@canonicalization(ReinterpretCastOp, label="ReinterpretCastOpExtractStridedMetadataFolder")
def reinterpret_original(op: ReinterpretCastOp, rewriter: Rewriter) -> Outcome:
    metadata = op.source.defined_by(ExtractStridedMetadataOp)
    if metadata is None:
        return NoMatch("the source is not the buffer of another memref")
    original, view = metadata.source, op.result.type
    if extracted_window(metadata) == known_window(view, op.window):
        return rewriter.replace(op, original if original.type is view else CastOp(original, view))
    with rewriter.modifying(op):
        op.source = original
    return REWRITTEN


@canonicalization(ReinterpretCastOp, label="ReinterpretCastOpConstantFolder")
def reinterpret_with_static_window(op: ReinterpretCastOp, rewriter: Rewriter) -> Outcome:
    if not op.has_constant_operand:
        return NoMatch("no offset, size or stride is a constant")
    view = op.result.type
    offsets, sizes, strides = op.window
    window = with_constants(offsets), with_constants(sizes), list(map(fold_mixed, strides))
    if window == op.window or DYNAMIC in window[2]:
        return NoMatch("no constant could stand in a type")
    (offset,), shape, steps = map(static_sizes, window)
    refined = op.of([op.source], window, strided_like(view, shape, steps, offset))
    return rewriter.replace(op, CastOp(rewriter.value(refined), view))
