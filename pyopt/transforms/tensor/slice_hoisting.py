"""Moves a slice above the slice or reshape that it cuts, so that fusion reaches the producer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.affine.ops.indices import AffineLinearizeIndexOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.ir import DYNAMIC, Mixed, as_constant, dim_expr, split_mixed, symbol_exprs
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern

_NOT_PLAIN = "the slice has strides or drops dimensions"
_SCATTERED = "the slice is not one box of the reshape's source"


@pattern(ExtractSliceOp, label="MergeConsecutiveExtractSlice")
def merge_slices(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    first = op.source.defined_by(ExtractSliceOp)
    if first is None:
        return NoMatch("the source is not a slice")
    offsets, sizes, strides = map(list, first.window)
    kept = [dim for dim in range(len(sizes)) if dim not in first.dropped_dims]
    count, stride, start = symbol_exprs(3)
    for dim, offset, size, step in zip(kept, *op.window, strict=True):
        place = [offset, strides[dim], offsets[dim]]
        offsets[dim], sizes[dim] = folded_apply(rewriter, count * stride + start, place), size
        strides[dim] = folded_apply(rewriter, count * stride, [step, strides[dim]])
    merged = tensor.extract_slice(rewriter, first.source, offsets, sizes, strides, op.result.type)
    return rewriter.replace(op, merged)


def _is_contiguous(op: ExtractSliceOp, group: Sequence[int]) -> bool:
    """After the first size that is not one, the slice must take whole dimensions."""
    offsets, sizes, facts = op.mixed_offsets, op.mixed_sizes, BoundSolver()
    first = next((at for at, dim in enumerate(group) if as_constant(sizes[dim]) != 1), len(group))
    return all(
        as_constant(offsets[dim]) == 0
        and facts.bound(facts.of(sizes[dim]) - facts.size(op.source, dim), "exact") == 0
        for dim in group[first + 1 :]
    )


@pattern(ExtractSliceOp, label="BubbleUpExtractSliceThroughExpandShape")
def slice_before_expanding(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    expand = op.source.defined_by(ExpandShapeOp)
    if expand is None:
        return NoMatch("the source is not a tensor.expand_shape")
    if not op.has_unit_strides or op.dropped_dims:
        return NoMatch(_NOT_PLAIN)
    groups = expand.reassociation
    if not all(_is_contiguous(op, group) for group in groups):
        return NoMatch(_SCATTERED)
    shape = tensor.mixed_sizes(rewriter, op.source)
    offsets: list[Mixed] = []
    sizes: list[Mixed] = []
    for group in groups:
        size: Mixed = 1
        for dim in group:
            size = folded_apply(rewriter, dim_expr(0) * dim_expr(1), [size, op.mixed_sizes[dim]])
        indices = [rewriter.index(op.mixed_offsets[dim]) for dim in group]
        basis = split_mixed([shape[dim] for dim in group])
        offsets.append(rewriter.value(AffineLinearizeIndexOp(indices, *basis, disjoint=True)))
        sizes.append(size)
    part = tensor.extract_slice(rewriter, expand.src, offsets, sizes)
    wanted = op.result.type
    return rewriter.replace(op, tensor.expand_shape(rewriter, part, groups, wanted, op.mixed_sizes))


def _box(offset: Mixed, size: Mixed, shape: list[int]) -> list[tuple[Mixed, Mixed]] | None:
    """The offset and size in each dimension of `shape`, for a run of its elements."""
    is_line = len(shape) - shape.count(1) == 1
    if not isinstance(offset, int) or not isinstance(size, int) or (is_line and DYNAMIC in shape):
        return [(0, 1) if n == 1 else (offset, size) for n in shape] if is_line else None
    box: list[tuple[Mixed, Mixed]] = []
    for extent in reversed(shape):
        if extent == 0 or size == 0:
            return None
        is_first_partial = [length for _, length in box] == shape[len(shape) - len(box) :]
        if extent == DYNAMIC:
            # An offset may wrap around an unknown extent, unless that is the outermost.
            if is_first_partial or (offset and len(box) + 1 < len(shape)):
                return None
            box.insert(0, (offset, 1))
            continue
        offset, start = divmod(offset, extent)
        if is_first_partial and start > 0 and start + size == extent:
            return None  # It is a box, but MLIR leaves one that ends with the dimension.
        if start + size <= extent:
            box.insert(0, (start, size))
            size = 1
        elif start == 0 and size % extent == 0:
            box.insert(0, (0, extent))
            size //= extent
        else:
            return None
    return box


@pattern(ExtractSliceOp, label="BubbleUpExtractSliceThroughCollapseShape")
def slice_before_collapsing(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    collapse = op.source.defined_by(CollapseShapeOp)
    if collapse is None:
        return NoMatch("the source is not a tensor.collapse_shape")
    if not op.has_unit_strides or op.dropped_dims:
        return NoMatch(_NOT_PLAIN)
    groups, shape = collapse.reassociation, collapse.src.type.shape
    spans = []
    for group, offset, size in zip(groups, op.mixed_offsets, op.mixed_sizes, strict=True):
        box = _box(offset, size, [shape[dim] for dim in group])
        if box is None:
            return NoMatch(_SCATTERED)
        spans += box
    if not spans:
        return NoMatch("the tensor has no dimensions")
    offsets, sizes = zip(*spans, strict=True)
    part = tensor.extract_slice(rewriter, collapse.src, offsets, sizes)
    collapsed = tensor.collapse_shape(rewriter, part, groups)
    return rewriter.replace(op, tensor.cast(rewriter, collapsed, op.result.type))


RESHAPE_PATTERNS: Final = (slice_before_expanding, slice_before_collapsing)
