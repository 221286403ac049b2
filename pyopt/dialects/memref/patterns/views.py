"""Patterns that make subviews, reshapes and views static, from constants and from casts."""

from __future__ import annotations

from pyopt.dialects.arith.ops import MulIOp
from pyopt.dialects.memref import layouts
from pyopt.dialects.memref.builders import uncast
from pyopt.dialects.memref.ops.metadata import CastOp, can_cast
from pyopt.dialects.memref.ops.views import CollapseShapeOp, ExpandShapeOp, SubViewOp, ViewOp
from pyopt.interfaces.reassociation import ReassociativeReshape, collapsed_shape
from pyopt.interfaces.shaped_rewrites import merge_collapse_of_expand
from pyopt.interfaces.slices import Window, bounds_error
from pyopt.ir import MemRefType, Operation, Value
from pyopt.ir.mixed import split_mixed, static_sizes
from pyopt.ir.sizes import with_constants
from pyopt.ir.strides import has_identity_layout
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_NO_CAST = NoMatch("the source is not a cast that forgets sizes or strides")


def _replace_with_cast_of(op: Operation, refined: Operation, rewriter: Rewriter) -> Outcome:
    view = op.results[0].type
    if not can_cast(refined.results[0].type, view):
        refined.erase()
        return NoMatch("the more static type contradicts the result's")
    return rewriter.replace(op, CastOp(rewriter.value(refined), view))


def _refine_subview(op: SubViewOp, source: Value, window: Window, rewriter: Rewriter) -> Outcome:
    if bounds_error(source.type.shape, window):
        return NoMatch("the subview would be visibly out of bounds")
    view = layouts.subview_type(source.type, window, op.dropped_dims)
    return _replace_with_cast_of(op, op.of([source], window, view), rewriter)


@canonicalization(CollapseShapeOp, label="ComposeCollapseOfExpandOp")
def collapse_of_expand(op: CollapseShapeOp, rewriter: Rewriter) -> Outcome:
    return merge_collapse_of_expand(op, rewriter, CastOp, MulIOp)


@canonicalization(SubViewOp, label="OpWithOffsetSizesAndStridesConstantArgumentFolder")
def subview_with_static_window(op: SubViewOp, rewriter: Rewriter) -> Outcome:
    window = op.window_with_constants()
    if window is None:
        return NoMatch("no offset, size or stride is a valid constant")
    return _refine_subview(op, op.source, window, rewriter)


@canonicalization(SubViewOp, label="SubViewOpMemRefCastFolder")
def subview_before_cast(op: SubViewOp, rewriter: Rewriter) -> Outcome:
    source = uncast(op.source)
    if source is op.source:
        return _NO_CAST
    if op.has_constant_operand:
        return NoMatch("constant operands are made static first")
    return _refine_subview(op, source, op.window, rewriter)


@canonicalization(SubViewOp, label="TrivialSubViewOpFolder")
def drop_whole_subview(op: SubViewOp, rewriter: Rewriter) -> Outcome:
    source, view = op.source, op.result.type
    if source.type.rank != view.rank or not op.covers(source.type.shape):
        return NoMatch("the subview is not known to be the whole source")
    return rewriter.replace(op, source if source.type is view else CastOp(source, view))


def _refine_reshape(op: ReassociativeReshape, refined: Operation, rewriter: Rewriter) -> Outcome:
    if refined.result_types != op.result_types:
        return _replace_with_cast_of(op, refined, rewriter)
    with rewriter.modifying(op):
        op.src = refined.operands[0]
    refined.erase()
    return REWRITTEN


@canonicalization(ExpandShapeOp, label="ExpandShapeOpMemRefCastFolder")
def expand_before_cast(op: ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    source = uncast(op.src)
    if source is op.src:
        return _NO_CAST
    sizes, groups = with_constants(op.mixed_output_shape), op.reassociation
    shape = static_sizes(sizes)
    if tuple(collapsed_shape(shape, groups)) != source.type.shape:
        return NoMatch("the constant sizes do not give the shape of the cast's source")
    view = layouts.expanded_type(source.type, shape, groups)
    return _refine_reshape(op, op.of(source, groups, sizes, view), rewriter)


@canonicalization(CollapseShapeOp, label="CollapseShapeOpMemRefCastFolder")
def collapse_before_cast(op: CollapseShapeOp, rewriter: Rewriter) -> Outcome:
    source = uncast(op.src)
    if source is op.src:
        return _NO_CAST
    view = layouts.collapsed_type(source.type, op.reassociation)
    if view is None:
        return NoMatch("the cast's source is not contiguous")
    return _refine_reshape(op, CollapseShapeOp(source, op.reassociation, view), rewriter)


@canonicalization(ViewOp, label="ViewOpShapeFolder")
def view_with_static_sizes(op: ViewOp, rewriter: Rewriter) -> Outcome:
    values, shape = split_mixed(with_constants(op.mixed_sizes))
    if len(values) == len(op.sizes):
        return NoMatch("no size is a valid constant")
    refined = ViewOp(op.source, op.byte_shift, values, op.result.type.with_shape(shape))
    return _replace_with_cast_of(op, refined, rewriter)


@canonicalization(ViewOp, label="ViewOpMemrefCastFolder")
def view_before_cast(op: ViewOp, rewriter: Rewriter) -> Outcome:
    cast = op.source.defined_by(CastOp)
    source = cast and cast.source.type
    if cast is None or not isinstance(source, MemRefType) or not has_identity_layout(source):
        return NoMatch("the source is not a cast of a contiguous buffer")
    with rewriter.modifying(op):
        op.source = cast.source
    return REWRITTEN
