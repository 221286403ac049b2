"""Merges slices with the slices and reshapes next to them that only add or drop unit dimensions."""

from __future__ import annotations

from typing import Final

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike, InsertSliceOp
from pyopt.interfaces.slices import rank_reduction, without_dims
from pyopt.ir import Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.tensor.slice_hoisting import merge_slices


def _fills_dest(op: InsertSliceOp) -> bool:
    """Whether the result is the source with more dimensions of size one."""
    facts, shape = BoundSolver(), op.dest.type.shape
    kept = without_dims(range(len(shape)), op.dropped_dims)
    return all(shape[dim] == 1 for dim in op.dropped_dims) and all(
        facts.bound(facts.size(op.source, at) - facts.size(op.result, dim), "exact") == 0
        for at, dim in enumerate(kept)
    )


def _holds(op: ExtractSliceOp | InsertSliceLike, value: Value) -> bool:
    """Whether the value's type would suit the op's window."""
    return rank_reduction(op.static_sizes, value.type.shape) is not None


@pattern(InsertSliceLike, label="MergeConsecutiveInsertSlice")
def _merge_insertions(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    first = op.source.defined_by(InsertSliceOp)
    if first is None or not (first.has_unit_strides and op.has_unit_strides):
        return NoMatch("the source is not an inserted slice, or one of the two has strides")
    if not (first.dest.type.has_static_shape and _fills_dest(first) and _holds(op, first.source)):
        return NoMatch("the first slice does not fill a static tensor")
    return rewriter.replace(op, op.of([first.source, op.dest], op.window))


@pattern(ExtractSliceOp, label="DropRedundantRankExpansionOnExtractSliceOfInsertSlice")
def _extract_before_widening(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    insert = op.source.defined_by(InsertSliceOp)
    if insert is None or not op.source.has_one_use or not _fills_dest(insert):
        return NoMatch("the source is not a slice that fills a tensor, and has no other use")
    added = insert.dropped_dims
    if not op.dropped_dims or set(added) != set(op.dropped_dims):
        return NoMatch("the op does not drop just the dimensions that the insertion adds")
    offsets, sizes, strides = (without_dims(items, added) for items in op.window)
    rewriter.replace(op, op.of([insert.source], (offsets, sizes, strides), op.result.type))
    return rewriter.erase(insert)


@pattern(InsertSliceOp, label="DropRedundantRankExpansionOnInsertSliceOfExtractSlice")
def _extract_wide(op: InsertSliceOp, rewriter: Rewriter) -> Outcome:
    extract = op.source.defined_by(ExtractSliceOp)
    if extract is None or not op.source.has_one_use:
        return NoMatch("the source is not a slice that has no other use")
    if not (_fills_dest(op) and _holds(extract, op.result)):
        return NoMatch("the op does more than restore dimensions that the slice dropped")
    rewriter.replace(op, extract.of([extract.source], extract.window, op.result.type))
    return rewriter.erase(extract)


def _keeps_sizes(reshape: CollapseShapeOp | ExpandShapeOp) -> bool:
    """Whether it only adds or drops dimensions of size one."""
    narrow, wide = sorted((reshape.src.type.shape, reshape.result.type.shape), key=len)
    return rank_reduction(wide, narrow) is not None and all(
        sum(wide[dim] != 1 for dim in group) <= 1 for group in reshape.reassociation
    )


@pattern(ExpandShapeOp, CollapseShapeOp, label="FoldReshapeOfExtractSlice")
def _extract_reshaped(op: ExpandShapeOp | CollapseShapeOp, rewriter: Rewriter) -> Outcome:
    extract, type_ = op.src.defined_by(ExtractSliceOp), op.result.type
    if extract is None or not _keeps_sizes(op) or not _holds(extract, op.result):
        return NoMatch("the op does more than add or drop unit dimensions of a slice")
    if (
        type_.shape != extract.static_sizes
        if isinstance(op, ExpandShapeOp)
        else len(op.src.uses()) > 1
    ):
        return NoMatch("some dimension stays dropped, or the slice has other uses")
    return rewriter.replace(op, extract.of([extract.source], extract.window, type_))


@pattern(InsertSliceLike, label="FoldReshapeIntoInsertSlice")
def _insert_unreshaped(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    reshape = op.source.op
    if not isinstance(reshape, ExpandShapeOp | CollapseShapeOp) or not _keeps_sizes(reshape):
        return NoMatch("the source is not a reshape that only adds or drops unit dimensions")
    is_whole = reshape.src.type.shape == op.static_sizes
    if not (is_whole if isinstance(reshape, CollapseShapeOp) else _holds(op, reshape.src)):
        return NoMatch("the reshape's source does not have the shape of the window")
    rewriter.set_operand(op, 0, reshape.src)
    return REWRITTEN


CONSECUTIVE_PATTERNS: Final = (merge_slices, _merge_insertions)
RANK_EXPANSION_PATTERNS: Final = (_extract_before_widening, _extract_wide)
UNIT_RESHAPE_PATTERNS: Final = (_extract_reshaped, _insert_unreshaped)
