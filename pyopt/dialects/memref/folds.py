"""The folds of the memref ops."""

from __future__ import annotations

from pyopt.dialects.memref.builders import absorb_casts, can_fold_into_consumer, extracted_window
from pyopt.dialects.memref.ops.access import (
    AtomicRMWOp,
    CopyOp,
    DmaStartOp,
    DmaWaitOp,
    LoadOp,
    PrefetchOp,
    StoreOp,
)
from pyopt.dialects.memref.ops.allocation import AllocLikeOp, DeallocOp
from pyopt.dialects.memref.ops.metadata import (
    AssumeAlignmentOp,
    CastOp,
    DimOp,
    ExtractStridedMetadataOp,
    MemorySpaceCastOp,
    RankOp,
    can_cast,
)
from pyopt.dialects.memref.ops.views import ReinterpretCastOp, SubViewOp, TransposeOp, ViewOp
from pyopt.interfaces.shaped_rewrites import known_rank
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, MemRefType, Operation, shapes_agree
from pyopt.ir.strides import strides_and_offset
from pyopt.rewrite import IN_PLACE, FoldResult, Rewriter, add_folds, fold

add_folds(
    {
        RankOp: (known_rank,),
        StoreOp: (lambda op: absorb_casts(op, keep=op.value),),
        **dict.fromkeys(
            (
                AtomicRMWOp,
                DeallocOp,
                DmaStartOp,
                DmaWaitOp,
                LoadOp,
                PrefetchOp,
            ),
            (absorb_casts,),
        ),
    }
)


def _use_source_of(op: Operation, earlier: Operation | None) -> FoldResult:
    """Skip `earlier`, which made the first operand."""
    if earlier is None or earlier is op:
        return None
    op.set_operand(0, earlier.operands[0])
    return IN_PLACE


def _is_fully_static(memref: MemRefType) -> bool:
    """Whether all views of one buffer that have this type are the same."""
    layout = strides_and_offset(memref)
    return layout is not None and DYNAMIC not in (*memref.shape, *layout[0], layout[1])


@fold(CastOp)
def merge_casts(op: CastOp) -> FoldResult:
    earlier = op.source.defined_by(CastOp)
    if earlier is None or earlier is op or not can_cast(earlier.source.type, op.dest.type):
        return None
    return absorb_casts(op)


@fold(MemorySpaceCastOp)
def merge_space_casts(op: MemorySpaceCastOp) -> FoldResult:
    return _use_source_of(op, op.source.defined_by(MemorySpaceCastOp))


@fold(AssumeAlignmentOp)
def repeated_assumption(op: AssumeAlignmentOp) -> FoldResult:
    earlier = op.memref.defined_by(AssumeAlignmentOp)
    return op.memref if earlier and earlier.alignment == op.alignment else None


@fold(CopyOp)
def copy_before_cast(op: CopyOp) -> FoldResult:
    for position, value in enumerate(op.operands):
        if value.op is not None and can_fold_into_consumer(value.op):
            source = value.op.operands[0]
            if shapes_agree(source.type, op.operands[1 - position].type):
                op.set_operand(position, source)
                return IN_PLACE
    return None


@fold(DimOp)
def size_from_producer(op: DimOp) -> FoldResult:
    position, producer = op.position, op.source.op
    if position is None:
        return None
    if isinstance(producer, SubViewOp):
        return without_dims(producer.mixed_sizes, producer.dropped_dims)[position]
    if isinstance(producer, AllocLikeOp | ViewOp):
        return producer.mixed_sizes[position]
    return absorb_casts(op)


@fold(ExtractStridedMetadataOp)
def use_static_metadata(op: ExtractStridedMetadataOp) -> FoldResult:
    """The one fold that builds: only some results are known, and every driver must find them."""
    outcome, rewriter = None, Rewriter()
    known = [item for items in extracted_window(op) for item in items]
    for value, number in zip(op.results[1:], known, strict=True):
        if value.users and isinstance(number, int):
            rewriter.before(op)
            value.replace_uses(rewriter.constant(number))
            outcome = IN_PLACE
    cast = op.source.defined_by(CastOp)
    source = cast and cast.source.type
    if cast and isinstance(source, MemRefType) and strides_and_offset(source):
        op.source, outcome = cast.source, IN_PLACE
    return outcome


@fold(ReinterpretCastOp)
def needless_reinterpretation(op: ReinterpretCastOp) -> FoldResult:
    earlier, view = op.source.op, op.result.type
    if isinstance(earlier, ReinterpretCastOp | CastOp) or (
        isinstance(earlier, SubViewOp) and earlier.has_zero_offsets
    ):
        return _use_source_of(op, earlier)
    is_same = op.source.type is view and _is_fully_static(view) and op.static_offsets == (0,)
    return op.source if is_same else None


@fold(SubViewOp)
def subview_of_whole(op: SubViewOp) -> FoldResult:
    source = op.source
    if source.type is not op.result.type:
        return None
    if _is_fully_static(source.type):
        return source
    earlier = source.defined_by(SubViewOp)
    has_same_sizes = earlier is not None and earlier.mixed_sizes == op.mixed_sizes
    return source if has_same_sizes and op.has_zero_offsets and op.has_unit_strides else None


@fold(TransposeOp)
def merge_transposes(op: TransposeOp) -> FoldResult:
    if op.permutation.is_identity and op.source.type is op.result.type:
        return op.source
    earlier = op.source.defined_by(TransposeOp)
    if earlier is not None and earlier is not op:
        op.permutation = op.permutation.compose(earlier.permutation)
    return _use_source_of(op, earlier)


@fold(ViewOp)
def view_of_whole(op: ViewOp) -> FoldResult:
    view = op.result.type
    is_whole = op.source.type is view and view.has_static_shape and op.byte_shift.constant_int == 0
    return op.source if is_whole else None
