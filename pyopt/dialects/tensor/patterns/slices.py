"""Patterns that make slices static, from constants and from casts."""

from __future__ import annotations

from pyopt.dialects.tensor.builders import can_fold_into_producer, cast, uncast
from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike
from pyopt.interfaces.slices import bounds_error, with_known_sizes, without_dims
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.mixed import static_sizes
from pyopt.ir.sizes import with_constants
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization

_NO_CONSTANTS = NoMatch("no offset, size or stride is a valid constant")
_CONSTANTS_FIRST = NoMatch("constant operands are made static first")
_OUT_OF_BOUNDS = NoMatch("the slice would be visibly out of bounds")


@canonicalization(CastOp, label="TensorCastExtractSlice")
def refine_slice_by_cast(op: CastOp, rewriter: Rewriter) -> Outcome:
    extract = op.source.defined_by(ExtractSliceOp)
    if extract is None or not can_fold_into_producer(op) or op.source.type is op.dest.type:
        return NoMatch("the cast does not add sizes to a slice")
    offsets, sizes, strides = extract.window
    window = offsets, with_known_sizes(sizes, extract.dropped_dims, op.dest.type.shape), strides
    if bounds_error(extract.source.type.shape, window):
        return _OUT_OF_BOUNDS
    return rewriter.replace(op, extract.of([extract.source], window, op.dest.type))


@canonicalization(ExtractSliceOp, label="OpWithOffsetSizesAndStridesConstantArgumentFolder")
def extract_with_static_window(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    window, whole = op.window_with_constants(), op.source.type
    if window is None:
        return _NO_CONSTANTS
    if bounds_error(whole.shape, window):
        return _OUT_OF_BOUNDS
    part = whole.with_shape(without_dims(static_sizes(window[1]), op.dropped_dims))
    refined = rewriter.value(op.of([op.source], window, part))
    return rewriter.replace(op, cast(rewriter, refined, op.result.type))


@canonicalization(ExtractSliceOp, label="ExtractSliceOpCastFolder")
def extract_before_cast(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    source = uncast(op.source)
    if source is op.source:
        return NoMatch("the source is not a cast that forgets sizes")
    if op.has_constant_operand:
        return _CONSTANTS_FIRST
    if bounds_error(source.type.shape, op.window):
        return _OUT_OF_BOUNDS
    return rewriter.replace(op, op.of([source], op.window, op.result.type))


def _cast_source(op: InsertSliceLike, rewriter: Rewriter, type_: Type) -> Value:
    with rewriter.before(op.place_for_operands):
        return cast(rewriter, op.source, type_)


@canonicalization(InsertSliceLike, label="InsertSliceOpConstantArgumentFolder")
def insert_with_static_window(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    window = op.window_with_constants()
    if window is None:
        return _NO_CONSTANTS
    if bounds_error(op.dest.type.shape, window):
        return _OUT_OF_BOUNDS
    part = op.source.type.with_shape(without_dims(static_sizes(window[1]), op.dropped_dims))
    return rewriter.replace(op, op.of([_cast_source(op, rewriter, part), op.dest], window))


@canonicalization(InsertSliceLike, label="InsertSliceOpCastFolder")
def insert_before_casts(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    source, dest = uncast(op.source), uncast(op.dest)
    if source is op.source and dest is op.dest:
        return NoMatch("neither tensor is a cast that forgets sizes")
    if op.has_constant_operand:
        return _CONSTANTS_FIRST
    shape = source.type.shape
    if (
        DYNAMIC in shape
        and shape[(first := shape.index(DYNAMIC)) :] != op.source.type.shape[first:]
    ):
        return NoMatch(
            "as in MLIR, sizes are taken from the source only up to its first dynamic one"
        )
    offsets, sizes, strides = op.window
    window = offsets, with_known_sizes(sizes, op.dropped_dims, shape), strides
    if bounds_error(dest.type.shape, window):
        return _OUT_OF_BOUNDS
    refined = rewriter.insert(op.of([source, dest], window))
    return rewriter.replace(op, [cast(rewriter, value, op.dest.type) for value in refined.results])


@canonicalization(InsertSliceLike, label="InsertSliceOpSourceCastInserter")
def insert_with_static_sizes(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    offsets, sizes, strides = op.window
    window = offsets, with_constants(sizes), strides
    shape = tuple(static_sizes(window[1]))
    if op.source.type.rank != len(shape) or shape == op.source.type.shape:
        return NoMatch("the slice is rank-reducing, or no size becomes static")
    if bounds_error(op.dest.type.shape, op.window_with_constants() or window):
        return _OUT_OF_BOUNDS
    source = _cast_source(op, rewriter, op.source.type.with_shape(shape))
    return rewriter.replace(op, op.of([source, op.dest], window))
