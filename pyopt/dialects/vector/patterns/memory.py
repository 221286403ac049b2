"""Canonicalizations of transfers, and of loads and stores under a mask."""

from __future__ import annotations

from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import dims_of
from pyopt.dialects.vector.footprints import footprint, is_unconditional, overwrites, writes_before
from pyopt.dialects.vector.known import uniform_mask
from pyopt.dialects.vector.lanes import numbers_of
from pyopt.dialects.vector.ops.memory import (
    CompressStoreOp,
    ExpandLoadOp,
    GatherOp,
    LoadOp,
    LoadUnderMaskOp,
    MaskedLoadOp,
    MaskedStoreOp,
    ScatterOp,
    StoreOp,
    StoreUnderMaskOp,
    has_unit_last_stride,
)
from pyopt.dialects.vector.ops.shapes import StepOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.ir import MemRefType, same_mixed
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization
from pyopt.support.permutations import inverted


@canonicalization(TransferReadOp, label="TransferReadAfterWriteToBroadcast")
def read_as_broadcast(op: TransferReadOp, rewriter: Rewriter) -> Outcome:
    write = op.base.defined_by(TransferWriteOp)
    if write is None:
        return NoMatch("the tensor does not come from a transfer_write")
    if not (is_unconditional(op) and is_unconditional(write)):
        return NoMatch("a lane may be masked off or out of bounds")
    if op.indices != write.indices or footprint(op) != footprint(write):
        return NoMatch("it reads other elements than were written")
    written, read = write.permutation_map.dims, [expr.dim for expr in op.permutation_map.results]
    if (
        not set(written) <= set(read)
        or not op.base.type.scalar is op.vector_type.scalar is write.vector_type.scalar
    ):
        return NoMatch("a written dimension is not read, or the element types differ")
    order = inverted([written.index(dim) if dim in written else -1 for dim in read])
    wide = vector.transposed_type(op.vector_type, order)
    value = vector.broadcast(rewriter, write.value_to_store, wide)
    return rewriter.replace(op, vector.transpose(rewriter, value, inverted(order)))


@canonicalization(TransferWriteOp, label="FoldWaw")
def skip_overwritten(op: TransferWriteOp, rewriter: Rewriter) -> Outcome:
    *readers, earliest = op, *writes_before(op)
    if not readers or not overwrites(op, earliest):
        return NoMatch("it overwrites no earlier write")
    if not all(between.results[0].has_one_use for between in readers[1:]):
        return NoMatch("a write between the two has another user")
    rewriter.set_operand(readers[-1], 1, earliest.base)
    return REWRITTEN


@canonicalization(
    InsertSliceOp, label="SwapExtractSliceOfTransferWrite", owner=TransferWriteOp.name
)
def write_into_slice(op: InsertSliceOp, rewriter: Rewriter) -> Outcome:
    """Writes to a slice of the destination, so that the chain can be bufferized in place."""
    cut = op.source.defined_by(ExtractSliceOp)
    write = cut and cut.source.defined_by(TransferWriteOp)
    if not (cut and write and op.source.has_one_use and cut.source.has_one_use):
        return NoMatch("the source is not the only slice of a transfer_write")
    if not (op.has_unit_strides and cut.has_unit_strides and cut.has_zero_offsets):
        return NoMatch("a slice has strides or an offset")
    ranks = {op.source.type.rank, len(write.in_bounds), len(op.mixed_sizes), len(cut.mixed_sizes)}
    if len(ranks) > 1 or not all(map(same_mixed, op.mixed_sizes, cut.mixed_sizes)):
        return NoMatch("the slices differ in rank or size")
    is_whole = footprint(write) == [(size, False) for size in write.base.type.shape]
    if write.mask or not is_whole or any(index.constant_int != 0 for index in write.indices):
        return NoMatch("the write may leave part of the tensor as it was")
    with rewriter.modifying(op):
        rewriter.loc = cut.loc
        part = tensor.extract_slice(rewriter, op.dest, *op.window, op.source.type)
        rewriter.loc = write.loc
        op.source = rewriter.value(
            vector.write_op(
                write.value_to_store, part, write.indices, permutation=write.permutation_map
            )
        )
    return REWRITTEN


def uniformly_masked(
    op: LoadUnderMaskOp | StoreUnderMaskOp | GatherOp | ScatterOp, rewriter: Rewriter
) -> Outcome:
    is_set = uniform_mask(op.mask)
    if is_set is False:
        if isinstance(op, StoreUnderMaskOp | ScatterOp):
            return rewriter.replace(op, [op.base] * len(op.results))
        outer, _ = vector.outer_and_mask(op)
        if outer is op or len(outer.operands) == 1:
            return rewriter.replace(outer, op.pass_thru)
    if not is_set or isinstance(op, GatherOp | ScatterOp):
        return NoMatch("the mask is needed")
    if op.mask.type.rank > op.base.type.rank or not has_unit_last_stride(op.base.type):
        return NoMatch("a plain load or store cannot take this memref")
    if isinstance(op, LoadUnderMaskOp):
        return rewriter.replace(op, LoadOp(op.base, op.indices, result=op.result.type))
    return rewriter.replace(op, StoreOp(op.value_to_store, op.base, op.indices))


for kind in (MaskedLoadOp, MaskedStoreOp, GatherOp, ScatterOp, ExpandLoadOp, CompressStoreOp):
    canonicalization(kind, label=kind.__name__.removesuffix("Op") + "Folder")(uniformly_masked)


def _scattering(op: GatherOp | ScatterOp) -> NoMatch | None:
    if not isinstance(op.base.type, MemRefType) or not has_unit_last_stride(op.base.type):
        return NoMatch("the base is not a memref with contiguous rows")
    (_, scalable), *others = dims_of(op.indices.type)
    if others or scalable or not (op.indices.defined_by(StepOp) or _counts_up(op)):
        return NoMatch("the indices are not 0, 1, 2 and so on")
    return None


def _counts_up(op: GatherOp | ScatterOp) -> bool:
    numbers = numbers_of(op.indices)
    return numbers is not None and numbers == list(range(len(numbers)))


@canonicalization(GatherOp, label="FoldContiguousGather")
def contiguous_gather(op: GatherOp, rewriter: Rewriter) -> Outcome:
    if refusal := NoMatch("it is inside a vector.mask") if op.is_masked else _scattering(op):
        return refusal
    load = MaskedLoadOp(op.base, op.offsets, op.mask, op.pass_thru, result=op.result.type)
    return rewriter.replace(op, load)


@canonicalization(ScatterOp, label="FoldContiguousScatter")
def contiguous_scatter(op: ScatterOp, rewriter: Rewriter) -> Outcome:
    if refusal := _scattering(op):
        return refusal
    return rewriter.replace(op, MaskedStoreOp(op.base, op.offsets, op.mask, op.value_to_store))
