"""Spelling out a pack or an unpack as pads, reshapes, transposes and slices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.reassociation import collapsed_shape
from pyopt.interfaces.slices import rank_reduction
from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    Mixed,
    Operation,
    RankedTensorType,
    Value,
    dim_exprs,
    fold_mixed,
    static_sizes,
    symbol_expr,
)
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.support.permutations import inverted, permuted
from pyopt.transforms.linalg.packing.layout import Layout, is_like_pad
from pyopt.transforms.linalg.padding.values import candidates

_SEVERAL_TILES = NoMatch("a tiled dimension may have more than one tile")


class LoweredPack(NamedTuple):
    pad: Operation | None
    expand_shape: Operation | None = None
    transpose: Operation | None = None


class LoweredUnPack(NamedTuple):
    empty: Operation | None
    transpose: Operation | None
    collapse_shape: Operation | None
    extract_slice: Operation | None


def _corner(
    rewriter: Rewriter, source: Value, sizes: Sequence[Mixed], type_: RankedTensorType | None = None
) -> Value:
    return tensor.extract_slice(rewriter, source, [0] * len(sizes), sizes, None, type_)


def _into_corner(rewriter: Rewriter, source: Value, dest: Value, sizes: Sequence[Mixed]) -> Value:
    return tensor.insert_slice(rewriter, source, dest, [0] * len(sizes), sizes)


def _transposed(
    rewriter: Rewriter, source: Value, sizes: Sequence[Mixed], order: Sequence[int]
) -> Value:
    """`sizes` are those of the source."""
    dest = tensor.empty(rewriter, permuted(sizes, order), source.type.scalar)
    return rewriter.value(linalg.transpose(source, dest, order))


def _missing_elements(rewriter: Rewriter, op: PackOp) -> list[Mixed]:
    """How far each dimension of the source is from filling its tiles."""
    count, size = dim_exprs(2)
    shortfall = AffineMap(2, 1, [count * symbol_expr(0) - size])
    high: list[Mixed] = [0] * op.source.type.rank
    for dim, tile in op.tile_of_dim.items():
        extent = tensor.mixed_size(rewriter, op.source, dim)
        tiles = tensor.mixed_size(rewriter, op.dest, op.outer_order.index(dim))
        high[dim] = folded_apply(rewriter, shortfall, [tiles, extent, tile])
    return high


def lower_pack(rewriter: Rewriter, op: PackOp, use_slice: bool = True) -> LoweredPack | NoMatch:
    """With `use_slice`, a pack that only pads becomes a pad and a `tensor.insert_slice`."""
    layout, packed = Layout.of(op), op.dest.type
    if DYNAMIC in (*op.static_inner_tiles, *packed.shape[op.source.type.rank :]):
        return NoMatch("a tile size is dynamic")
    zeros = candidates(packed.element_type)
    if op.padding_value is None and not zeros:
        return NoMatch("the element type has no constant to pad with")
    stripped = permuted(packed.shape, layout.strip_mining)
    whole = RankedTensorType(collapsed_shape(stripped, layout.groups), packed.element_type)
    for dim, size in enumerate(op.source.type.shape):
        if dim not in layout.inner and size != DYNAMIC and whole.shape[dim] == DYNAMIC:
            return NoMatch("a static, untiled size of the source is dynamic in the result")
    high = _missing_elements(rewriter, op)
    padding = op.padding_value or rewriter.constant(zeros[0], packed.element_type)
    padded = tensor.pad(rewriter, op.source, [0] * len(high), high, padding, result_type=whole)
    if use_slice and is_like_pad(op) and rank_reduction(packed.shape, whole.shape) is not None:
        rewriter.replace(op, _into_corner(rewriter, padded, op.dest, packed.shape))
        return LoweredPack(padded.op)
    expanded = tensor.expand_shape(rewriter, padded, layout.groups, whole.with_shape(stripped))
    transpose = linalg.transpose(expanded, op.dest, inverted(layout.strip_mining))
    rewriter.replace(op, transpose)
    return LoweredPack(padded.op, expanded.op, transpose)


def lower_unpack(rewriter: Rewriter, op: UnPackOp, use_slice: bool = True) -> LoweredUnPack:
    """With `use_slice`, an unpack that only drops padding becomes a `tensor.extract_slice`."""
    layout, plain = Layout.of(op), op.dest.type
    if use_slice and is_like_pad(op) and len(layout.inner) == plain.rank:
        sizes = [1] * plain.rank + tensor.mixed_sizes(rewriter, op.dest)
        sliced = _corner(rewriter, op.source, sizes, plain)
        rewriter.replace(op, sliced)
        return LoweredUnPack(None, None, None, sliced.op)
    packed_sizes = tensor.mixed_sizes(rewriter, op.source)
    stripped = _transposed(rewriter, op.source, packed_sizes, layout.strip_mining)
    whole = tensor.collapse_shape(rewriter, stripped, layout.groups)
    sliced = _corner(rewriter, whole, tensor.mixed_sizes(rewriter, op.dest), plain)
    rewriter.replace(op, linalg.named_op("linalg.copy", [sliced], [op.dest]))
    assert stripped.op is not None
    return LoweredUnPack(stripped.op.operands[1].op, stripped.op, whole.op, sliced.op)


def _padded_to_one_tile(rewriter: Rewriter, op: PackOp) -> Value:
    if op.padding_value is None:
        return op.source
    shape = list(op.source.type.shape)
    high: list[Mixed] = [0] * len(shape)
    wanted, present = dim_exprs(2)
    for dim, tile in sorted(op.tile_of_dim.items()):
        (shape[dim],) = static_sizes([fold_mixed(tile)])
        size = tensor.mixed_size(rewriter, op.source, dim)
        high[dim] = folded_apply(rewriter, wanted - present, [tile, size])
    type_ = RankedTensorType(shape, op.source.type.element_type)
    return tensor.pad(
        rewriter, op.source, [0] * len(high), high, op.padding_value, result_type=type_
    )


@pattern(PackOp, label="DecomposeOuterUnitDimsPackOpPattern")
def decompose_pack(op: PackOp, rewriter: Rewriter) -> Outcome:
    layout, counts = Layout.of(op), op.outer_sizes
    if any(counts[dim] != 1 for dim in layout.inner):
        return _SEVERAL_TILES
    large = [dim for dim in layout.outer if counts[dim] != 1]
    if large != sorted(large):
        return NoMatch("outer dimensions that are not 1 change places")
    untiled = [dim for dim in range(len(counts)) if dim not in layout.inner]
    tiles = [fold_mixed(tile) for tile in layout.tiles]
    shape = [counts[dim] for dim in layout.outer] + static_sizes(tiles)
    kept = permuted(op.source.type.shape, untiled) + static_sizes(tiles)
    if rank_reduction(shape, kept) is None:
        return NoMatch("the untiled sizes do not appear in the result in their order")
    source = _padded_to_one_tile(rewriter, op)
    sizes = {dim: tensor.mixed_size(rewriter, source, dim) for dim in untiled}
    outer = [sizes.get(dim, 1) for dim in layout.outer]
    sizes.update(zip(layout.inner, tiles, strict=True))
    in_order = [sizes[dim] for dim in range(len(counts))]
    tile = _transposed(rewriter, source, in_order, [*untiled, *layout.inner])
    return rewriter.replace(op, _into_corner(rewriter, tile, op.dest, outer + tiles))


@pattern(UnPackOp, label="DecomposeOuterUnitDimsUnPackOpPattern")
def decompose_unpack(op: UnPackOp, rewriter: Rewriter) -> Outcome:
    layout, counts = Layout.of(op), op.outer_sizes
    if any(counts[dim] != 1 for dim in layout.inner):
        return _SEVERAL_TILES
    outer = [tensor.mixed_size(rewriter, op.source, at) for at in range(len(counts))]
    large = [at for at, dim in enumerate(layout.outer) if counts[dim] != 1]
    sizes = [*permuted(outer, large), *layout.tiles]
    dims = [*permuted(layout.outer, large), *layout.inner]
    type_ = RankedTensorType(static_sizes(sizes), op.source.type.element_type)
    tile = _corner(rewriter, op.source, [*outer, *layout.tiles], type_)
    whole = _transposed(rewriter, tile, sizes, inverted(dims))
    wanted = {dim: tensor.mixed_size(rewriter, op.dest, dim) for dim in sorted(dims)}
    part = _corner(rewriter, whole, list(wanted.values()))
    window = [wanted.get(dim, 1) for dim in range(len(counts))]
    return rewriter.replace(op, _into_corner(rewriter, part, op.dest, window))


DECOMPOSITION_PATTERNS = (decompose_pack, decompose_unpack)
