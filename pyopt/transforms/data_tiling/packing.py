"""Rewrites one contraction to work on packed operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.contraction import ContractionDims
from pyopt.dialects.linalg.destinations import pack_destination
from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import DYNAMIC, AffineMap, Value, regions_equivalent
from pyopt.rewrite import Rewriter
from pyopt.transforms.data_tiling.contractions import widening_of, zero


class TileSizes(NamedTuple):
    m: int
    n: int
    k: int


class _Layout(NamedTuple):
    """How one operand is packed. Its dimensions are given by position."""

    order: list[int]
    tiled: list[int]
    tiles: list[int]

    @property
    def permutation(self) -> list[int]:
        return [] if self.order == sorted(self.order) else self.order


def _pack(rewriter: Rewriter, value: Value, layout: _Layout, is_accumulator: bool) -> Value:
    if not layout.tiled and not layout.permutation:
        return value
    if not is_accumulator and (widening := widening_of(value)):
        return widening.applied_to(
            rewriter, _pack(rewriter, widening.source, layout, is_accumulator)
        )
    # An accumulator's padding is thrown away, so it may as well hold the value of the fill.
    fill = value.defined_by(FillOp) if is_accumulator else None
    shaped = fill.output if fill else value
    dest = pack_destination(rewriter, shaped, layout.tiled, layout.tiles, layout.permutation)
    if fill:
        return rewriter.value(linalg.fill(fill.value, dest))
    sizes = [value.type.shape[dim] for dim in layout.tiled]
    is_whole = all(
        tile == 1 or (size != DYNAMIC and size % tile == 0)
        for size, tile in zip(sizes, layout.tiles, strict=True)
    )
    padding = None if is_whole else zero(rewriter, value.type.scalar)
    return rewriter.value(
        linalg.pack(value, dest, layout.tiled, layout.tiles, padding, layout.permutation)
    )


def _as_mmt4d(op: LinalgOp, dims: ContractionDims, operands: Sequence[Value]) -> LinalgOp | None:
    if (len(dims.m), len(dims.n), len(dims.k)) != (1, 1, 1) or len(dims.batch) > 1:
        return None
    if op.num_loops != sum(map(len, dims)):
        return None
    named = linalg.named_op(
        "linalg.batch_mmt4d" if dims.batch else "linalg.mmt4d", operands[:2], operands[2:]
    )
    if regions_equivalent(op.regions[0], named.regions[0]):
        return named
    named.erase()  # The body reads its operands another way, such as unsigned.
    return None


def _as_generic(
    op: LinalgOp, tiled_loops: list[int], layouts: list[_Layout], operands: Sequence[Value]
) -> LinalgOp:
    """Each tiled loop gets a second one, for the position inside the tile."""
    inner = {loop: op.num_loops + at for at, loop in enumerate(tiled_loops)}
    maps = []
    for map_, layout in zip(op.indexing_maps, layouts, strict=True):
        loops = [map_.dims[dim] for dim in layout.order] + [
            inner[map_.dims[dim]] for dim in layout.tiled
        ]
        maps.append(AffineMap.of_dims(op.num_loops + len(inner), loops))
    iterators = [*op.iterator_types, *(op.iterator_types[loop] for loop in tiled_loops)]
    return linalg.generic(operands[:2], operands[2:], maps, iterators, op.regions[0].clone())


def pack_contraction(
    rewriter: Rewriter, op: LinalgOp, dims: ContractionDims, sizes: TileSizes
) -> None:
    """Tile the innermost M, N and K loops, with every operand laid out as for `linalg.mmt4d`."""
    tiles = {
        loops[-1]: size
        for loops, size in zip((dims.m, dims.n, dims.k), sizes, strict=True)
        if loops
    }
    rank = {loop: at for at, loop in enumerate(loop for group in dims for loop in group)}
    layouts = []
    for loops in (map_.dims for map_ in op.indexing_maps):
        order = [loops.index(loop) for loop in sorted(loops, key=lambda loop: rank.get(loop, -1))]
        tiled = [dim for dim in order if loops[dim] in tiles]
        layouts.append(_Layout(order, tiled, [tiles[loops[dim]] for dim in tiled]))
    rewriter.before(op)
    init, layout = op.outputs[0], layouts[-1]
    operands = [
        _pack(rewriter, value, own, own is layout)
        for value, own in zip(op.operands, layouts, strict=True)
    ]
    packed = _as_mmt4d(op, dims, operands) or _as_generic(op, list(tiles), layouts, operands)
    packed.attributes.update(op.discardable_attributes)
    result = rewriter.value(packed)
    if operands[-1] is not init:
        fill = init.defined_by(FillOp)
        dest = tensor.empty(
            rewriter, tensor.mixed_sizes(rewriter, fill.output if fill else init), init.type.scalar
        )
        result = rewriter.value(
            linalg.unpack(result, dest, layout.tiled, layout.tiles, layout.permutation)
        )
    rewriter.replace(op, result)
