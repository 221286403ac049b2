"""Spells out the offset, sizes and strides of views, as arithmetic on those of their sources."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, Final

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.memref.builders import extracted_window
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocOp, GetGlobalOp
from pyopt.dialects.memref.ops.metadata import (
    AssumeAlignmentOp,
    ExtractAlignedPointerAsIndexOp,
    ExtractStridedMetadataOp,
    MemorySpaceCastOp,
)
from pyopt.dialects.memref.ops.views import (
    CollapseShapeOp,
    ExpandShapeOp,
    ReinterpretCastOp,
    SubViewOp,
)
from pyopt.interfaces.slices import Window, without_dims
from pyopt.ir import DYNAMIC, MemRefType, Mixed, Operation, Value, constant_expr, symbol_exprs
from pyopt.ir.strides import has_identity_layout, known_strides, strides_and_offset
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern


def _is_strided(value: Value) -> bool:
    return isinstance(value.type, MemRefType) and strides_and_offset(value.type) is not None


def metadata_of(rewriter: Rewriter, memref: Value) -> tuple[Value, Window]:
    """The buffer, with numbers for whatever the type says of the offset, sizes and strides."""
    op = rewriter.insert(ExtractStridedMetadataOp(memref))
    return op.base_buffer, extracted_window(op)


def _product(rewriter: Rewriter, factors: Sequence[Mixed]) -> Mixed:
    product = math.prod(symbol_exprs(len(factors)), start=constant_expr(1))
    return folded_apply(rewriter, product, factors)


def _of_subview(rewriter: Rewriter, op: SubViewOp, source: Window) -> Window:
    (start,), _, steps = source
    strides = [_product(rewriter, pair) for pair in zip(op.mixed_strides, steps, strict=True)]
    first, *rest = symbol_exprs(1 + 2 * len(steps))
    expr = sum((index * step for index, step in zip(rest[::2], rest[1::2], strict=True)), first)
    pairs = zip(op.mixed_offsets, steps, strict=True)
    offset = folded_apply(rewriter, expr, [start, *[item for pair in pairs for item in pair]])
    dropped = op.dropped_dims
    return [offset], without_dims(op.mixed_sizes, dropped), without_dims(strides, dropped)


def _of_expansion(rewriter: Rewriter, op: ExpandShapeOp, source: Window) -> Window:
    shape, given = op.result.type.shape, op.mixed_output_shape
    if not op.reassociation:
        return source[0], [1] * len(shape), [1] * len(shape)
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    total, step = symbol_exprs(2)
    for group, whole, stride in zip(op.reassociation, *source[1:], strict=True):
        static = math.prod([shape[dim] for dim in group if shape[dim] != DYNAMIC])
        dynamic = [dim for dim in group if shape[dim] == DYNAMIC]
        if len(dynamic) > 1 or not static:
            sizes += [given[dim] for dim in group]
            strides += [_product(rewriter, [*sizes[dim + 1 :], stride]) for dim in group]
            continue
        for dim in group:
            is_free = dim in dynamic
            sizes += [folded_apply(rewriter, total // static, [whole]) if is_free else shape[dim]]
        for dim in group:
            inner = math.prod([size for size in shape[dim + 1 : group[-1] + 1] if size != DYNAMIC])
            if dynamic and dim < dynamic[0]:
                strides += [folded_apply(rewriter, total * inner // static * step, [whole, stride])]
            else:
                strides += [folded_apply(rewriter, total * inner, [stride])]
    return source[0], sizes, strides


def _of_collapse(rewriter: Rewriter, op: CollapseShapeOp, source: Window) -> Window:
    offset, extents, steps = source
    view = op.result.type
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    for group, size, stride in zip(
        op.reassociation, view.shape, known_strides(view)[0], strict=True
    ):
        sizes.append(
            _product(rewriter, [extents[dim] for dim in group]) if size == DYNAMIC else size
        )
        # The stride of a dimension of size one may be anything.
        moving = [steps[dim] for dim in group if extents[dim] != 1]
        dynamic = [steps[dim] for dim in group if isinstance(steps[dim], Value)]
        strides.append(moving[-1] if moving else dynamic[0] if stride == DYNAMIC else stride)
    return offset, sizes, strides


_VIEWS: Final[dict[type[Operation], Callable[[Rewriter, Any, Window], Window]]] = {
    SubViewOp: _of_subview,
    ExpandShapeOp: _of_expansion,
    CollapseShapeOp: _of_collapse,
}


def _of_view(rewriter: Rewriter, view: Operation) -> tuple[Value, Window]:
    buffer, source = metadata_of(rewriter, view.operands[0])
    return buffer, _VIEWS[type(view)](rewriter, view, source)


@pattern(*_VIEWS, label="ViewFolder")
def view_of_buffer(op: Operation, rewriter: Rewriter) -> Outcome:
    if not (_is_strided(op.operands[0]) and _is_strided(op.results[0])):
        return NoMatch("the layout is not strided")
    buffer, window = _of_view(rewriter, op)
    return rewriter.replace(op, ReinterpretCastOp.of([buffer], window, op.results[0].type))


def _answer(rewriter: Rewriter, op: Operation, buffer: Value | None, window: Window) -> Outcome:
    numbers = [rewriter.index(item) for items in window for item in items]
    return rewriter.replace(op, [buffer, *numbers])


def _of_allocation(rewriter: Rewriter, op: ExtractStridedMetadataOp, made: Operation) -> Outcome:
    memref, type_ = op.source, op.base_buffer.type
    if not has_identity_layout(memref.type):
        return NoMatch("the allocation has a layout")
    sizes: Sequence[Mixed] = getattr(made, "mixed_sizes", memref.type.shape)
    strides = [_product(rewriter, sizes[dim + 1 :]) for dim in reversed(range(len(sizes)))]
    buffer: Value | None = memref
    if not op.base_buffer.users:
        buffer = None
    elif memref.type is not type_:
        buffer = rewriter.value(ReinterpretCastOp.of([memref], ([0], [], []), type_))
    return _answer(rewriter, op, buffer, ([0], sizes, strides[::-1]))


@pattern(ExtractStridedMetadataOp, label="ExtractStridedMetadataOpFolder")
def metadata_from_producer(op: ExtractStridedMetadataOp, rewriter: Rewriter) -> Outcome:
    producer = op.source.op
    if isinstance(producer, AllocOp | AllocaOp | GetGlobalOp):
        return _of_allocation(rewriter, op, producer)
    if isinstance(producer, ExtractStridedMetadataOp):
        return _answer(rewriter, op, op.source, ([0], [], []))
    if producer is None or not producer.operands or not _is_strided(producer.operands[0]):
        return NoMatch("the source is neither an allocation nor a view of a strided memref")
    if type(producer) in _VIEWS:
        return _answer(rewriter, op, *_of_view(rewriter, producer))
    if not isinstance(producer, ReinterpretCastOp | AssumeAlignmentOp | MemorySpaceCastOp):
        return NoMatch("nothing says how the source is laid out")
    buffer, *rest = rewriter.insert(ExtractStridedMetadataOp(producer.operands[0])).results
    if isinstance(producer, ReinterpretCastOp):
        return _answer(rewriter, op, buffer, producer.window)
    if op.base_buffer.users and isinstance(producer, MemorySpaceCastOp):
        buffer = rewriter.value(MemorySpaceCastOp(buffer, op.base_buffer.type))
    return rewriter.replace(op, [buffer, *rest])


@pattern(ExtractAlignedPointerAsIndexOp, label="RewriteExtractAlignedPointerAsIndexOfViewLikeOp")
def pointer_of_source(op: ExtractAlignedPointerAsIndexOp, rewriter: Rewriter) -> Outcome:
    view = op.source.op
    if not isinstance(view, SubViewOp | ReinterpretCastOp):
        return NoMatch("the source is not a view that keeps the pointer")
    rewriter.set_operand(op, 0, view.source)
    return REWRITTEN


STRIDED_METADATA_PATTERNS: Final = (view_of_buffer, metadata_from_producer, pointer_of_source)
