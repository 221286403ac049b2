"""Moves a pack above a pad or a reshape, and an unpack below one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.destinations import pack_destination
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp, packed_shape
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.dialects.tensor.shapes import dynamic_sizes, result_shape
from pyopt.interfaces.reassociation import collapsed_shape, groups_of_lengths
from pyopt.ir import DYNAMIC, Mixed, Value, static_sizes
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.support.permutations import permuted
from pyopt.transforms.linalg.packing.generic_propagation import replace_with_source
from pyopt.transforms.linalg.packing.layout import Layout
from pyopt.transforms.linalg.packing.structured import may_be_partial

_TILED_PAD = NoMatch("the padding varies, or is in a tiled dimension")
_CUT_TILE = NoMatch("a tile is not known to lie within one dimension of the expanded tensor")


def _packed(
    rewriter: Rewriter, source: Value, layout: Layout, padding: Value | None = None
) -> Value:
    inner, outer = (layout.inner, layout.tiles), layout.stated_outer
    dest = pack_destination(rewriter, source, *inner, outer)
    return rewriter.value(linalg.pack(source, dest, *inner, padding, outer))


def _padded_tiles(rewriter: Rewriter, pad: PadOp, packed: Value, layout: Layout) -> Value:
    value = tensor.padding_outside(rewriter, pad)
    low, high = (
        [*permuted(amounts, layout.outer), *[0] * len(layout.inner)]
        for amounts in (pad.mixed_low, pad.mixed_high)
    )
    return tensor.pad(rewriter, packed, low, high, value, pad.nofold)


def _unpack(
    rewriter: Rewriter, op: PadOp | ExpandShapeOp, packed: Value, layout: Layout
) -> Outcome:
    dest = rewriter.value(EmptyOp(dynamic_sizes(rewriter, op.result), op.result.type))
    return rewriter.replace(
        op, linalg.unpack(packed, dest, layout.inner, layout.tiles, layout.stated_outer)
    )


def _commute(pad: PadOp, op: RelayoutOp) -> bool:
    return pad.constant_padding_value is not None and not {*pad.padded_dims} & {*op.inner_dims_pos}


@pattern(PackOp, label="BubbleUpPackThroughPadOp")
def _pack_before_pad(op: PackOp, rewriter: Rewriter) -> Outcome:
    pad, layout = op.source.defined_by(PadOp), Layout.of(op)
    if pad is None or not op.source.has_one_use or op.padding_value is not None:
        return NoMatch("the source is not a pad with no other use, or the pack pads")
    if not _commute(pad, op):
        return _TILED_PAD
    padded = _padded_tiles(rewriter, pad, _packed(rewriter, pad.source, layout), layout)
    return replace_with_source(rewriter, op, padded)


@pattern(PadOp, label="PushDownUnPackThroughPadOp")
def _unpack_after_pad(op: PadOp, rewriter: Rewriter) -> Outcome:
    unpack = op.source.defined_by(UnPackOp)
    if unpack is None:
        return NoMatch("the source is not an unpack")
    if not _commute(op, unpack):
        return _TILED_PAD
    layout = Layout.of(unpack)
    return _unpack(rewriter, op, _padded_tiles(rewriter, op, unpack.source, layout), layout)


def _expanded(
    op: RelayoutOp, groups: Sequence[Sequence[int]], shape: Sequence[int]
) -> Layout | None:
    """The op's layout once its plain tensor is expanded to `shape`, if the tiles stay the same."""
    inner = [
        next((dim for dim in reversed(groups[at]) if shape[dim] != 1), groups[at][-1])
        for at in op.inner_dims_pos
    ]
    pairs = zip(permuted(shape, inner), op.static_inner_tiles, strict=True)
    if any(DYNAMIC in pair or pair[0] % pair[1] for pair in pairs):
        return None
    return Layout([dim for at in op.outer_order for dim in groups[at]], inner, op.mixed_tiles)


def _packed_groups(groups: Sequence[Sequence[int]], layout: Layout) -> list[list[int]]:
    """For a layout of the collapsed tensor."""
    return groups_of_lengths([*(len(groups[at]) for at in layout.outer), *[1] * len(layout.inner)])


def _expand(
    rewriter: Rewriter, value: Value, groups: list[list[int]], sizes: Sequence[Mixed]
) -> Value:
    """The value's type may know other sizes than these."""
    shape = static_sizes(sizes)
    value = tensor.cast(rewriter, value, value.type.with_shape(collapsed_shape(shape, groups)))
    return tensor.expand_shape(rewriter, value, groups, value.type.with_shape(shape), sizes)


@pattern(PackOp, label="BubbleUpPackOpThroughReshapeOp")
def _pack_before_reshape(op: PackOp, rewriter: Rewriter) -> Outcome:
    reshape = op.source.op
    if not isinstance(reshape, CollapseShapeOp | ExpandShapeOp) or not reshape.reassociation:
        return NoMatch("the source is not a reshape")
    if not op.source.has_one_use:
        return NoMatch("the reshape has other uses")
    groups, old = reshape.reassociation, Layout.of(op)
    if isinstance(reshape, CollapseShapeOp):
        if (layout := _expanded(op, groups, reshape.src.type.shape)) is None:
            return _CUT_TILE
        packed = _packed(rewriter, reshape.src, layout)
        collapsed = tensor.collapse_shape(rewriter, packed, _packed_groups(groups, old))
        return replace_with_source(rewriter, op, collapsed)
    lasts = [group[-1] for group in groups]
    if old.stated_outer or not set(old.inner) <= set(lasts):
        return _CUT_TILE
    if any(
        [dim] not in map(list, groups) and may_be_partial(op.source.type.shape[dim], tile)
        for dim, tile in zip(old.inner, old.tiles, strict=True)
    ):
        return _CUT_TILE
    layout = Layout(range(len(groups)), [lasts.index(dim) for dim in old.inner], old.tiles)
    packed = _packed(rewriter, reshape.src, layout, op.padding_value)
    sizes = tensor.mixed_sizes(rewriter, op.dest)
    expanded = _expand(rewriter, packed, _packed_groups(groups, layout), sizes)
    return replace_with_source(rewriter, op, expanded)


@pattern(ExpandShapeOp, label="PushDownUnPackOpThroughReshapeOp")
def _unpack_after_expanding(op: ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    unpack, type_, groups = op.src.defined_by(UnPackOp), op.result.type, op.reassociation
    if unpack is None or not op.src.has_one_use or not groups:
        return NoMatch("the source is not an unpack with no other use")
    if (layout := _expanded(unpack, groups, type_.shape)) is None:
        return _CUT_TILE
    shape = packed_shape(type_.shape, layout.inner, unpack.static_inner_tiles, layout.outer)
    given = permuted(result_shape(rewriter, op.result), layout.outer)
    sizes = [given[dim] if size == DYNAMIC else size for dim, size in enumerate(shape)]
    merged = _packed_groups(groups, Layout.of(unpack))
    return _unpack(rewriter, op, _expand(rewriter, unpack.source, merged, sizes), layout)


SHAPE_PATTERNS: Final = (
    _pack_before_pad,
    _pack_before_reshape,
    _unpack_after_pad,
    _unpack_after_expanding,
)
