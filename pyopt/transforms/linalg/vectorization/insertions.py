"""Vectorizes `tensor.insert_slice` and `memref.copy`, as a read and a write."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.tensor.builders import mixed_sizes
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.slices import InsertSliceOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import Dim, vector_of
from pyopt.dialects.vector.footprints import footprint
from pyopt.dialects.vector.known import splat_source
from pyopt.dialects.vector.ops.transfers import TransferWriteOp
from pyopt.ir import DYNAMIC, I1, AffineMap, MemRefType, Mixed, Value, as_constant
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.support.permutations import permuted
from pyopt.transforms.linalg.vectorization.accesses import mask_of, origin, read_whole
from pyopt.transforms.linalg.vectorization.request import Request, element_problem


def _background(dest: Value) -> tuple[Value | None, bool]:
    """The scalar that was written into a tensor, and whether it still holds nothing else."""
    is_untouched = True
    while isinstance(dest.op, InsertSliceOp):
        dest, is_untouched = dest.op.dest, False
    op = dest.op
    if isinstance(op, FillOp) and op.inputs[0].type is dest.type.scalar:
        return op.inputs[0], is_untouched
    if isinstance(op, TransferWriteOp) and (scalar := splat_source(op.value_to_store)):
        is_whole = footprint(op) == [(size, False) for size in dest.type.shape]
        is_whole &= op.mask is None and all(index.constant_int == 0 for index in op.indices)
        return scalar, is_untouched and (is_whole or isinstance(op.base.op, EmptyOp))
    return None, is_untouched and isinstance(op, EmptyOp)


def _stays_in_slice(
    op: InsertSliceOp, kept: Sequence[int], dims: Sequence[Dim], masks: bool
) -> bool:
    """Whether no lane past the slice does harm, if only the destination limits the write."""
    _, is_blank = _background(op.dest)
    for dim, (lanes, _), size in zip(kept, dims, op.source.type.shape, strict=True):
        is_first = as_constant(op.mixed_offsets[dim]) == 0
        is_exact = lanes == size or (is_first and size == op.dest.type.shape[dim] != DYNAMIC)
        if not is_exact and (not is_blank or (masks and not is_first)):
            return False
    return True


def _has_room(offset: Mixed, lanes: int, extent: int) -> bool:
    start = as_constant(offset)
    return start is not None and extent != DYNAMIC and start + lanes <= extent


def vectorize_insertion(rewriter: Rewriter, op: InsertSliceOp, request: Request) -> Outcome:
    source, dest, masks = op.source, op.dest, bool(request.dims)
    kept = [dim for dim in range(dest.type.rank) if dim not in op.dropped_dims]
    extents, offsets = permuted(dest.type.shape, kept), permuted(op.mixed_offsets, kept)
    shape = list(source.type.shape)
    padding, _ = _background(dest)
    if padding and not masks:  # A slice is no larger than its destination.
        shape = [
            extent if size == DYNAMIC else size for size, extent in zip(shape, extents, strict=True)
        ]
    if problem := element_problem(source.type.scalar) or request.shape_problem(shape):
        return NoMatch(problem)
    if any(
        as_constant(op.mixed_strides[dim]) != 1 != size
        for dim, size in zip(kept, shape, strict=True)
    ):
        return NoMatch("the slice has a stride other than 1")
    dims, padding = request.dims_for(shape), padding or rewriter.constant(0, source.type.scalar)
    rewriter.constant(0)  # MLIR makes one that it does not use.
    value = read_whole(rewriter, source, dims, padding, masks)
    indices = [rewriter.index(offset) for offset in op.mixed_offsets] or origin(rewriter, dest)
    lanes = [size for size, _ in dims]
    in_bounds, mask = [True] * len(kept), None
    if not _stays_in_slice(op, kept, dims, masks):
        mask = mask_of(rewriter, source, dims)
    elif not masks:
        in_bounds = [
            _has_room(offset if size == DYNAMIC else 0, *pair)
            for offset, size, *pair in zip(offsets, source.type.shape, lanes, extents, strict=True)
        ]
    elif lanes != extents and not (
        dest.type.has_static_shape and all(map(_has_room, offsets, lanes, extents))
    ):
        sizes = permuted(mixed_sizes(rewriter, dest), kept)
        mask = vector.create_mask(rewriter, sizes, vector_of(dims, I1))
    along = AffineMap.of_dims(dest.type.rank, kept)
    write = vector.write_op(value, dest, indices, permutation=along, in_bounds=in_bounds)
    return rewriter.replace(op, vector.masked(rewriter, write, mask))


@pattern(CopyOp, label="CopyVectorizationPattern")
def vectorize_copy(op: CopyOp, rewriter: Rewriter) -> Outcome:
    source, target = op.operands
    if not all(
        isinstance(type_, MemRefType) and type_.has_static_shape for type_ in op.operand_types
    ):
        return NoMatch("the shapes are not static")
    shape, element = source.type.shape, source.type.element_type
    if problem := element_problem(element) or Request().shape_problem(shape):
        return NoMatch(problem)
    type_, indices = vector_of(Request().dims_for(shape), element), origin(rewriter, source)
    value = rewriter.value(vector.read_op(source, indices, type_, vector.poison(rewriter, element)))
    if not shape:
        value = vector.broadcast(rewriter, vector.extract(rewriter, value), type_)
    return rewriter.replace(op, vector.write_op(value, target, indices))
