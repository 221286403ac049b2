"""Lets loads and stores reach through a view to its source, or moves their indices into a view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.affine.ops.indices import AffineDelinearizeIndexOp, AffineLinearizeIndexOp
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.memref.ops.views import CollapseShapeOp, ExpandShapeOp, SubViewOp
from pyopt.dialects.vector.builders import outer_and_mask
from pyopt.dialects.vector.ops import memory as vector
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.ir import AffineMap, MemRefType, Mixed, Operation, Value, symbol_exprs
from pyopt.ir.mixed import fold_mixed
from pyopt.ir.strides import strides_and_offset
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.memref.strided_metadata import metadata_of
from pyopt.transforms.tensor.subset_folding import outer_indices, outer_map

View = SubViewOp | ExpandShapeOp | CollapseShapeOp
_SCALARS: Final = (LoadOp, StoreOp)
_TRANSFERS: Final = (TransferReadOp, TransferWriteOp)
_VECTORS: Final = (vector.LoadOp, vector.StoreOp, vector.MaskedLoadOp, vector.MaskedStoreOp)


def _buffer_field(op: Operation) -> str:
    return "memref" if isinstance(op, _SCALARS) else "base"


def source_indices(
    rewriter: Rewriter, view: View, indices: Sequence[Value], in_bounds: bool
) -> list[Value]:
    """Where an element of a view lies in its source."""
    if isinstance(view, SubViewOp):
        return outer_indices(rewriter, view, indices)
    outer: list[Value] = []
    if isinstance(view, ExpandShapeOp):
        for group in view.reassociation:
            inner = [indices[dim] for dim in group]
            if len(group) > 1:
                basis = [view.mixed_output_shape[dim] for dim in group]
                inner = [rewriter.value(AffineLinearizeIndexOp.build(inner, basis, in_bounds))]
            outer += inner
        return outer
    sizes = metadata_of(rewriter, view.src)[1][1]
    for group, index in zip(view.reassociation, indices, strict=True):
        if len(group) == 1:
            outer.append(index)
        else:
            split = AffineDelinearizeIndexOp.build(index, [sizes[dim] for dim in group])
            outer += rewriter.insert(split).results
    return outer or [rewriter.constant(0) for _ in sizes]


def vector_obstacle(view: View, vector_rank: int) -> NoMatch | None:
    """Why a vector along the last dimensions of the view may not lie along those of its source."""
    if isinstance(view, SubViewOp):
        rank = len(view.static_sizes)
        spanned = range(rank)[rank - min(vector_rank, view.result.type.rank) :]
        for dim in spanned:
            if fold_mixed(view.mixed_strides[dim]) != 1 or dim in view.dropped_dims:
                return NoMatch("the view skips elements or dimensions that the vector spans")
    elif vector_rank > 1 and any(len(group) > 1 for group in view.reassociation[1 - vector_rank :]):
        return NoMatch("the view regroups dimensions that the vector spans")
    return None


def _spanned_rank(op: Any) -> int:
    """How many of the last dimensions the access moves along."""
    value = op.results[0] if op.results else op.value_to_store
    if value.type is op.base.type.element_type:
        return 0
    shape = value.type.shape
    fixed = [
        size == 1 and not scales for size, scales in zip(shape, value.type.scalable, strict=True)
    ]
    return len(fixed) - [*fixed, False].index(False)


def _transfer_map(op: TransferReadOp | TransferWriteOp, view: View) -> AffineMap | NoMatch:
    """The transfer's map on the source."""
    permutation = op.permutation_map
    if isinstance(view, SubViewOp):
        if not all(op.in_bounds) or not view.has_unit_strides:
            return NoMatch("the transfer may reach past the view, or the view has strides")
        return outer_map(view, permutation)
    if isinstance(view, CollapseShapeOp) or not op.results:
        return NoMatch("only a read passes through a reshape, which must be an expansion")
    groups, rank = view.reassociation, len(permutation.results)
    if not permutation.is_minor_identity or rank > len(groups):
        return NoMatch("the transfer is not along the last dimensions")
    if rank and not op.in_bounds[0] and len(groups[-rank]) > 1:
        return NoMatch("the transfer may cross from one part of a split dimension to the next")
    dims = range(len(groups))
    return vector_obstacle(view, rank) or AffineMap.of_dims(len(dims), dims[len(dims) - rank :])


@pattern(*_SCALARS, *_VECTORS, *_TRANSFERS, label="AccessOfViewFolder")
def access_source(op: Any, rewriter: Rewriter) -> Outcome:
    view = getattr(op, _buffer_field(op)).op
    if not isinstance(view, View) or strides_and_offset(view.operands[0].type) is None:
        return NoMatch("the memref is not a subview or a reshape of a strided one")
    permutation = _transfer_map(op, view) if isinstance(op, _TRANSFERS) else None
    obstacle = vector_obstacle(view, _spanned_rank(op)) if isinstance(op, _VECTORS) else permutation
    if isinstance(obstacle, NoMatch):
        return obstacle
    with rewriter.before(outer_and_mask(op)[0]):
        indices = source_indices(rewriter, view, op.indices, isinstance(op, _SCALARS))
    with rewriter.modifying(op):
        setattr(op, _buffer_field(op), view.operands[0])
        op.indices = indices
        for key in ("alignment", *op.discardable_attributes):
            op.attributes.pop(key, None)
        if permutation is not None:
            op.permutation_map = permutation
    rewriter.listener.modified(view)
    return REWRITTEN


@pattern(SubViewOp, label="SubViewOfSubViewFolder")
def subview_of_source(op: SubViewOp, rewriter: Rewriter) -> Outcome:
    outer = op.source.defined_by(SubViewOp)
    if outer is None:
        return NoMatch("the source is not a subview")
    if not (op.has_unit_strides and outer.has_unit_strides):
        return NoMatch("a subview has strides")
    inner, dropped = iter(op.mixed_sizes), outer.dropped_dims
    sizes = [size if dim in dropped else next(inner) for dim, size in enumerate(outer.mixed_sizes)]
    offsets = list(map(fold_mixed, outer_indices(rewriter, outer, op.mixed_offsets)))
    window = offsets, sizes, outer.mixed_strides
    return rewriter.replace(op, SubViewOp.of([outer.source], window, op.result.type))


@pattern(*_SCALARS, *_TRANSFERS, label="LoadStoreLikeOpRewriter")
def access_start_of_view(op: Any, rewriter: Rewriter) -> Outcome:
    memref = getattr(op, _buffer_field(op))
    if not isinstance(memref.type, MemRefType) or strides_and_offset(memref.type) is None:
        return NoMatch("the access is not to a strided memref")
    offsets = list(map(fold_mixed, op.indices))
    if all(offset == 0 for offset in offsets):
        return NoMatch("the indices are all zero")
    sizes: list[Mixed] = [1] * len(offsets)
    with rewriter.before(outer_and_mask(op)[0]):
        if isinstance(op, _TRANSFERS):
            size, offset = symbol_exprs(2)
            pairs = zip(metadata_of(rewriter, memref)[1][1], offsets, strict=True)
            sizes = [folded_apply(rewriter, size - offset, pair) for pair in pairs]
        view = subview(rewriter, memref, offsets, sizes)
        zeros = [rewriter.constant(0)] * len(offsets)
    with rewriter.modifying(op):
        setattr(op, _buffer_field(op), view)
        op.indices = zeros
    return REWRITTEN


VIEW_FOLDING_PATTERNS: Final = (access_source, subview_of_source)
