"""Patterns that read sizes, strides and offsets, or that put them together again."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith.ops import IndexCastOp
from pyopt.dialects.memref.ops.access import LoadOp
from pyopt.dialects.memref.ops.metadata import CastOp, DimOp, ExtractStridedMetadataOp
from pyopt.dialects.memref.ops.views import ReinterpretCastOp, ReshapeOp
from pyopt.interfaces.slices import Window
from pyopt.ir import DYNAMIC, INDEX, Dominance, MemRefType, Mixed
from pyopt.ir.mixed import fold_mixed, static_sizes
from pyopt.ir.sizes import with_constants
from pyopt.ir.strides import known_strides, strided_like, strides_and_offset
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


def _known_window(memref: MemRefType, window: Window) -> Window:
    """The window, with numbers for constants and for what its type says."""
    strides, offset = known_strides(memref)

    def known(items: Sequence[Mixed], numbers: Sequence[int]) -> list[Mixed]:
        pairs = zip(items, numbers, strict=True)
        return [fold_mixed(item) if number == DYNAMIC else number for item, number in pairs]

    return known(window[0], [offset]), known(window[1], memref.shape), known(window[2], strides)


def _extracted_window(op: ExtractStridedMetadataOp) -> Window:
    return _known_window(op.source.type, ([op.offset], op.sizes, op.strides))


@canonicalization(ExtractStridedMetadataOp, label="FoldStaticStridedMetadata")
def use_static_metadata(op: ExtractStridedMetadataOp, rewriter: Rewriter) -> Outcome:
    outcome: Outcome = NoMatch("the type gives none of the results that are used")
    known = [item for items in _extracted_window(op) for item in items]
    for value, number in zip(op.results[1:], known, strict=True):
        if value.users and isinstance(number, int):
            rewriter.replace_uses(value, rewriter.constant(number))
            outcome = REWRITTEN
    cast = op.source.defined_by(CastOp)
    source = cast and cast.source.type
    if cast and isinstance(source, MemRefType) and strides_and_offset(source):
        op.source, outcome = cast.source, REWRITTEN
    if outcome is REWRITTEN:
        rewriter.listener.modified(op)
    return outcome


@canonicalization(ReinterpretCastOp, label="ReinterpretCastOpExtractStridedMetadataFolder")
def reinterpret_original(op: ReinterpretCastOp, rewriter: Rewriter) -> Outcome:
    metadata = op.source.defined_by(ExtractStridedMetadataOp)
    if metadata is None:
        return NoMatch("the source is not the buffer of another memref")
    original, view = metadata.source, op.result.type
    if _extracted_window(metadata) == _known_window(view, op.window):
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
