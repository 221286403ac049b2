"""Patterns of `tensor.pad`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor import builders
from pyopt.dialects.tensor.builders import can_fold_into_producer, extract_slice, uncast
from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.generating import PadOp, padded_type
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.ir import DYNAMIC, Mixed, RankedTensorType, Value, sizes_agree
from pyopt.ir.mixed import as_constant, fold_mixed
from pyopt.ir.sizes import joined_shape
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_IMPOSSIBLE_SHAPE = NoMatch("the padded shape contradicts the result's type")


def _rebuild(
    op: PadOp,
    rewriter: Rewriter,
    source: Value,
    low: Sequence[Mixed],
    high: Sequence[Mixed],
    type_: RankedTensorType,
) -> Value:
    """Another pad, which takes over the region and the attributes of `op`."""
    pad = op.of(source, low, high, op.nofold, type_)
    pad.attributes.update(op.discardable_attributes)
    rewriter.move_blocks(op.region, pad.region)
    return rewriter.value(pad)


def _refined_shape(
    op: PadOp, source: Value, low: Sequence[Mixed], high: Sequence[Mixed]
) -> list[int] | None:
    """The result's shape, with what such padding adds to it. None if they cannot both hold."""
    shape = joined_shape(padded_type(source.type, low, high).shape, op.result.type.shape)
    return None if shape is None or any(DYNAMIC < size < 0 for size in shape) else shape


@canonicalization(PadOp, label="FoldStaticZeroPadding")
def drop_zero_padding(op: PadOp, rewriter: Rewriter) -> Outcome:
    if op.nofold or op.padded_dims:
        return NoMatch("the op pads, or is marked nofold")
    if not sizes_agree(op.source.type.shape, op.result.type.shape):
        return _IMPOSSIBLE_SHAPE
    return rewriter.replace(op, CastOp(op.source, op.result.type))


@canonicalization(PadOp, label="FoldSourceTensorCast")
def pad_before_cast(op: PadOp, rewriter: Rewriter) -> Outcome:
    source = uncast(op.source)
    if source is op.source:
        return NoMatch("the source is not a cast that forgets sizes")
    shape = _refined_shape(op, source, op.mixed_low, op.mixed_high)
    if shape is None:
        return _IMPOSSIBLE_SHAPE
    padded = source.type.with_shape(shape)
    if padded is not op.result.type:
        refined = _rebuild(op, rewriter, op.source, op.mixed_low, op.mixed_high, padded)
        return rewriter.replace(op, CastOp(refined, op.result.type))
    with rewriter.modifying(op):
        op.source = source
    return REWRITTEN


@canonicalization(PadOp, label="FoldTargetTensorCast")
def pad_to_cast_type(op: PadOp, rewriter: Rewriter) -> Outcome:
    cast = next(iter(op.result.users)) if op.result.has_one_use else None
    if cast is None or not can_fold_into_producer(cast):
        return NoMatch("the only use is not a cast that adds sizes")
    refined = _rebuild(op, rewriter, op.source, op.mixed_low, op.mixed_high, cast.results[0].type)
    rewriter.replace(op, refined)
    return rewriter.replace(cast, refined)


def _constant_padding(op: PadOp) -> object:
    value = op.constant_padding_value
    return value and value.constant


@canonicalization(PadOp, label="FoldOrthogonalPaddings")
def merge_slice_and_pad_pairs(op: PadOp, rewriter: Rewriter) -> Outcome:
    """Slice, pad, slice and pad again is one slice and one pad, if no dimension is padded twice."""
    inner = op.source.defined_by(ExtractSliceOp)
    first = inner.source.defined_by(PadOp) if inner else None
    outer = first.source.defined_by(ExtractSliceOp) if first else None
    if inner is None or first is None or outer is None or first.nofold:
        return NoMatch("the source is not a slice of a foldable pad of a slice")
    if outer.source.type.rank != op.source.type.rank:
        return NoMatch("a slice drops dimensions")
    if not (inner.has_unit_strides and outer.has_unit_strides):
        return NoMatch("a slice has strides")
    if not (op.has_zero_low and first.has_zero_low):
        return NoMatch("there is low padding")
    if _constant_padding(op) is None or _constant_padding(op) is not _constant_padding(first):
        return NoMatch("the pads do not use one constant")
    padded_first, padded_last = first.padded_dims, op.padded_dims
    offsets, sizes, high = inner.mixed_offsets, inner.mixed_sizes, op.mixed_high
    for dim, outer_offset in enumerate(outer.mixed_offsets):
        if dim not in padded_last and as_constant(offsets[dim]) == 0:
            offsets[dim] = outer_offset
        elif dim in padded_first or as_constant(outer_offset) != 0:
            return NoMatch("both pairs move or pad one dimension")
        if dim in padded_first:
            if as_constant(sizes[dim]) != inner.source.type.shape[dim]:
                return NoMatch("the second slice cuts into the first padding")
            sizes[dim], high[dim] = outer.mixed_sizes[dim], first.mixed_high[dim]
        elif dim not in padded_last:
            high[dim] = 0
    source = extract_slice(rewriter, outer.source, offsets, sizes, inner.mixed_strides)
    return rewriter.replace(op, _rebuild(op, rewriter, source, op.mixed_low, high, op.result.type))


@canonicalization(PadOp, label="FoldStaticPadding")
def pad_with_static_amounts(op: PadOp, rewriter: Rewriter) -> Outcome:
    padded = op.result.type
    if padded.has_static_shape:
        return NoMatch("the result is static")
    low, high = list(map(fold_mixed, op.mixed_low)), list(map(fold_mixed, op.mixed_high))
    shape = _refined_shape(op, op.source, low, high)
    if shape is None or DYNAMIC in low + high:
        return _IMPOSSIBLE_SHAPE
    if tuple(shape) == padded.shape:
        return NoMatch("no size becomes static")
    refined = _rebuild(op, rewriter, op.source, low, high, padded.with_shape(shape))
    return rewriter.replace(op, CastOp(refined, padded))


@canonicalization(PadOp, label="FoldConsecutiveConstantPadding")
def merge_pads(op: PadOp, rewriter: Rewriter) -> Outcome:
    first = op.source.defined_by(PadOp)
    if first is None or first.nofold or op.nofold:
        return NoMatch("these are not two foldable pads")
    value = op.constant_padding_value
    if value is None or value is not first.constant_padding_value:
        return NoMatch("the pads do not use one value")
    if first.crops:
        return NoMatch("the first pad cuts elements off, which the merged one would keep")
    from pyopt.dialects.tensor.shapes import BuiltSizes  # Loads the affine dialect.

    high, low = (
        [BuiltSizes(rewriter).sum(pair) for pair in zip(*amounts, strict=True)]
        for amounts in ((op.mixed_high, first.mixed_high), (op.mixed_low, first.mixed_low))
    )
    shape = _refined_shape(op, first.source, low, high) or op.result.type.shape
    merged = _rebuild(op, rewriter, first.source, low, high, op.result.type.with_shape(shape))
    return rewriter.replace(op, builders.cast(rewriter, merged, op.result.type))
