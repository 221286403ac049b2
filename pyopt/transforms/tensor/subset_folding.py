"""Merges tensor slices into the vector transfers and the other slices that use them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.memref.ops.views import SubViewOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike, InsertSliceOp
from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.interfaces.slices import without_dims
from pyopt.ir import AffineMap, Mixed, Value
from pyopt.ir.affine_expr import dim_expr, symbol_exprs
from pyopt.ir.mixed import fold_mixed
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern

Slice = ExtractSliceOp | InsertSliceLike | SubViewOp


def outer_indices(rewriter: Rewriter, window: Slice, indices: Sequence[Mixed]) -> list[Value]:
    """Where a place within a slice lies in the whole tensor or buffer."""
    offset, index, stride = symbol_exprs(3)
    inner, dropped = iter(indices), window.dropped_dims
    outer = []
    for dim, (start, step) in enumerate(
        zip(window.mixed_offsets, window.mixed_strides, strict=True)
    ):
        operands = [start, 0 if dim in dropped else next(inner), step]
        outer.append(rewriter.index(folded_apply(rewriter, offset + index * stride, operands)))
    return outer


def outer_map(window: Slice, permutation: AffineMap) -> AffineMap:
    rank = len(window.static_sizes)
    kept = without_dims(map(dim_expr, range(rank)), window.dropped_dims)
    return permutation.substitute(kept, (), rank, 0)


def _obstacle(transfer: TransferReadOp | TransferWriteOp, window: Slice) -> NoMatch | None:
    if not all(transfer.in_bounds):
        return NoMatch("the transfer may reach past the slice")
    if transfer.mask is not None:
        return NoMatch("the transfer has a mask")
    return None if window.has_unit_strides else NoMatch("the slice has strides")


@pattern(TransferReadOp, label="TransferReadOfExtractSliceOpFolder")
def read_from_whole(op: TransferReadOp, rewriter: Rewriter) -> Outcome:
    extract = op.base.defined_by(ExtractSliceOp)
    if extract is None:
        return NoMatch("the source is not a slice")
    if obstacle := _obstacle(op, extract):
        return obstacle
    with rewriter.before(op.parent_op if isinstance(op.parent_op, MaskOp) else op):
        indices = outer_indices(rewriter, extract, op.indices)
    with rewriter.modifying(op):
        op.base, op.indices = extract.source, indices
        op.permutation_map = outer_map(extract, op.permutation_map)
    return REWRITTEN


def _overwrites_everything(write: TransferWriteOp) -> bool:
    tensor, vector, dims = write.base.type, write.value_to_store.type, write.permutation_map.dims
    is_whole = len(dims) == tensor.rank and not any(vector.scalable)
    return is_whole and vector.shape == tuple(tensor.shape[dim] for dim in dims)


@pattern(InsertSliceOp, label="InsertSliceOfTransferWriteOpFolder")
def write_to_whole(op: InsertSliceOp, rewriter: Rewriter) -> Outcome:
    write = op.source.defined_by(TransferWriteOp)
    if write is None:
        return NoMatch("the source is not a vector.transfer_write")
    if obstacle := _obstacle(write, op):
        return obstacle
    if not _overwrites_everything(write):
        return NoMatch("the write may leave part of the slice as it was")
    indices = outer_indices(rewriter, op, write.indices)
    permutation = outer_map(op, write.permutation_map)
    return rewriter.replace(
        op,
        TransferWriteOp(write.value_to_store, op.dest, indices, permutation, None, write.in_bounds),
    )


@pattern(InsertSliceLike, label="InsertSliceOfInsertSliceFolder")
def insert_into_whole(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    inner = op.source.defined_by(InsertSliceOp)
    if inner is None:
        return NoMatch("the source is not a tensor.insert_slice")
    if not (op.has_unit_strides and inner.has_unit_strides):
        return NoMatch("a slice has strides")
    if without_dims(op.mixed_sizes, op.dropped_dims) != inner.mixed_sizes:
        return NoMatch("the inner slice may leave part of the outer one as it was")
    with rewriter.before(op.place_for_operands):
        offsets = outer_indices(rewriter, op, inner.mixed_offsets)
    window = list(map(fold_mixed, offsets)), op.mixed_sizes, op.mixed_strides
    return rewriter.replace(op, op.of([inner.source, op.dest], window))


TRANSFER_PATTERNS = (read_from_whole, write_to_whole)
SUBSET_PATTERNS = (*TRANSFER_PATTERNS, insert_into_whole)
