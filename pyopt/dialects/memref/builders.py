"""Shorthands that insert memref ops, and the test that decides when a cast can be absorbed."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.memref.layouts import subview_type
from pyopt.dialects.memref.ops.metadata import CastOp, ExtractStridedMetadataOp
from pyopt.dialects.memref.ops.views import SubViewOp
from pyopt.interfaces.slices import Window, window_in
from pyopt.ir import DYNAMIC, MemRefType, Mixed, Operation, Type, Value, fold_mixed
from pyopt.ir.sizes import knows_as_much
from pyopt.ir.strides import known_strides, strides_and_offset
from pyopt.rewrite import IN_PLACE, FoldResult, Rewriter


def subview(
    rewriter: Rewriter,
    source: Value,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed] | None = None,
    result_type: Type | None = None,
) -> Value:
    window = window_in(rewriter, source, offsets, sizes, strides)
    result_type = result_type or subview_type(source.type, window)
    return rewriter.value(SubViewOp.of([source], window, result_type))


def can_fold_into_consumer(cast: Operation | None) -> bool:
    """Whether this is a `memref.cast` that only forgets sizes, strides or the offset."""
    if not isinstance(cast, CastOp):
        return False
    source, dest = cast.source.type, cast.dest.type
    if not (isinstance(source, MemRefType) and isinstance(dest, MemRefType)):
        return False
    before, after = strides_and_offset(source), strides_and_offset(dest)
    if before is None or after is None:
        return False
    return knows_as_much([*source.shape, *before[0], before[1]], [*dest.shape, *after[0], after[1]])


def absorb_casts(op: Operation, keep: Value | None = None) -> FoldResult:
    """A fold: use the ranked source of each `memref.cast` among the operands, but for `keep`."""
    outcome = None
    for position, value in enumerate(op.operands):
        cast = value.op
        if isinstance(cast, CastOp) and value is not keep and cast.source.type.has_rank:
            op.set_operand(position, cast.source)
            outcome = IN_PLACE
    return outcome


def uncast(value: Value) -> Value:
    """The source of a cast that only forgets things; any other value as it is."""
    op = value.op
    return op.operands[0] if op is not None and can_fold_into_consumer(op) else value


def known_window(memref: MemRefType, window: Window) -> Window:
    """The window, with numbers for constants and for what its type says."""
    strides, offset = known_strides(memref)

    def known(items: Sequence[Mixed], numbers: Sequence[int]) -> list[Mixed]:
        pairs = zip(items, numbers, strict=True)
        return [fold_mixed(item) if number == DYNAMIC else number for item, number in pairs]

    return known(window[0], [offset]), known(window[1], memref.shape), known(window[2], strides)


def extracted_window(op: ExtractStridedMetadataOp) -> Window:
    return known_window(op.source.type, ([op.offset], op.sizes, op.strides))
