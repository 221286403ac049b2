"""Splitting the loops of a structured op, with its operands packed to match."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.builders import composed_apply, folded_apply, folded_max
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.contraction import infer_contraction_dims
from pyopt.dialects.linalg.destinations import pack_destination
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.ir import DYNAMIC, AffineMap, Mixed, Region, Value, as_constant, dim_expr, symbol_expr
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.support.permutations import permuted
from pyopt.transforms.linalg.generalize import generalize, interchange
from pyopt.transforms.linalg.packing.layout import Layout
from pyopt.transforms.linalg.padding.values import Assignment, choose_values


class UnsafePadding(NoMatch):
    """The op could be packed, but the padding might change its result."""


class Transposed(NamedTuple):
    op: GenericOp
    pack: PackOp
    unpack: UnPackOp | None


def _insert_generic(
    rewriter: Rewriter,
    op: LinalgOp,
    operands: Sequence[Value],
    maps: Iterable[AffineMap],
    iterators: Iterable[str],
) -> GenericOp:
    """The new op takes the body of `op`."""
    count, body = op.num_inputs, Region()
    rewriter.move_blocks(op.regions[0], body)
    return rewriter.insert(
        linalg.generic(operands[:count], operands[count:], maps, iterators, body)
    )


def tiled_dims(map_: AffineMap, loops: Iterable[int]) -> dict[int, int]:
    """The dimension of an operand that each of these loops indexes, if any."""
    return {
        loop: dim for loop in loops for dim, expr in enumerate(map_.results) if expr.dim == loop
    }


def may_be_partial(size: int, tile: Mixed) -> bool:
    known = as_constant(tile)
    return known != 1 and (known is None or size == DYNAMIC or size % known != 0)


def _padding_values(op: LinalgOp, tiles: Mapping[int, Mixed]) -> Assignment | NoMatch:
    """The value for each operand that gets one, or why the op cannot have these tiles."""
    if not op.has_tensor_semantics:
        return NoMatch("the op does not work on tensors")
    if any((as_constant(tile) or 0) < 0 for tile in tiles.values()):
        return NoMatch("a packed size is negative")
    padded = []
    for position, (value, map_) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        for loop in tiles:
            uses = [expr for expr in map_.results if loop in expr.positions("dim")]
            if uses not in ([], [dim_expr(loop)]):
                return NoMatch(f"loop {loop} is not one plain index of operand {position}")
        if any(
            not value.type.has_static_shape or may_be_partial(value.type.shape[dim], tiles[loop])
            for loop, dim in tiled_dims(map_, tiles).items()
        ):
            padded.append(position)
    extents = op.static_loop_ranges
    growing = [loop for loop, tile in tiles.items() if may_be_partial(extents[loop], tile)]
    values = choose_values(op, growing, {}, padded)
    if values is None:
        return UnsafePadding("no padding value provably leaves the result as it is")
    return values


def _packed_operand(
    rewriter: Rewriter, op: LinalgOp, position: int, tiles: Mapping[int, Mixed], values: Assignment
) -> PackOp | None:
    source, dims = op.operands[position], tiled_dims(op.indexing_maps[position], tiles)
    if not dims:
        return None
    layout = list(dims.values()), [tiles[loop] for loop in dims]
    dest = pack_destination(rewriter, source, *layout)
    padding = (
        rewriter.constant(values[position], source.type.scalar) if position in values else None
    )
    return rewriter.insert(linalg.pack(source, dest, *layout, padding))


def _rejoin_indices(
    rewriter: Rewriter, op: GenericOp, tiles: Mapping[int, Mixed], inner_loops: Mapping[int, int]
) -> None:
    """Make each `linalg.index` of a split loop count elements again, not tiles."""
    joined = AffineMap(2, 1, [dim_expr(0) * symbol_expr(0) + dim_expr(1)])
    for index in op.index_ops:
        if index.dim in tiles:
            with rewriter.before(index):
                loops = index.dim, inner_loops[index.dim]
                parts = [rewriter.value(IndexOp(loop)) for loop in loops]
                rewriter.replace(
                    index, composed_apply(rewriter, joined, [*parts, tiles[index.dim]])
                )


def _nonzero(sizes: Iterable[tuple[int, Mixed]]) -> dict[int, Mixed]:
    return {loop: size for loop, size in sizes if as_constant(size) != 0}


def pack_loops(rewriter: Rewriter, op: LinalgOp, sizes: Sequence[Mixed]) -> GenericOp | NoMatch:
    """Give each loop whose size is not 0 a new innermost loop of that size."""
    tiles = _nonzero(enumerate(sizes))
    values = _padding_values(op, tiles)
    if isinstance(values, NoMatch):
        return values
    rewriter.before(op)
    inner_loops = {loop: op.num_loops + number for number, loop in enumerate(tiles)}
    maps = [
        AffineMap(
            op.num_loops + len(tiles),
            0,
            [*map_.results, *(dim_expr(inner_loops[loop]) for loop in tiled_dims(map_, tiles))],
        )
        for map_ in op.indexing_maps
    ]
    iterators = [*op.iterator_types, *permuted(op.iterator_types, list(tiles))]
    packs = [_packed_operand(rewriter, op, at, tiles, values) for at in range(len(op.operands))]
    operands = [pack.result if pack else old for pack, old in zip(packs, op.operands, strict=True)]
    packed = _insert_generic(rewriter, op, operands, maps, iterators)
    _rejoin_indices(rewriter, packed, tiles, inner_loops)
    results = [
        rewriter.value(linalg.unpack(result, pack.source, pack.inner_dims_pos, pack.mixed_tiles))
        if pack
        else result
        for result, pack in zip(packed.results, packs[op.num_inputs :], strict=True)
    ]
    rewriter.replace(op, results)
    return packed


def _whole_tile(rewriter: Rewriter, extent: Mixed, multiple: int) -> Mixed:
    """The size of one tile that holds a loop. It is positive even if the loop is empty."""
    rounded = dim_expr(0).ceildiv(multiple) * multiple
    if provably_at_most(1, extent):
        return folded_apply(rewriter, rounded, [extent])
    return folded_max(rewriter, AffineMap(1, 0, [rounded, multiple]), [extent])


def pack_matmul(
    rewriter: Rewriter,
    op: LinalgOp,
    sizes: Sequence[Mixed],
    multiples: Sequence[int],
    order: Sequence[int],
) -> GenericOp | NoMatch:
    """Move the last M, N and K loops innermost, to the places that `order` gives, and pack them.

    A loop whose entry in `multiples` is not 0 gets one tile, rounded up to a multiple of that.
    """
    dims = infer_contraction_dims(op)
    if dims is None or not (dims.m and dims.n and dims.k):
        return NoMatch("the op does not have an M, an N and a K loop")
    loops = dims.m[-1], dims.n[-1], dims.k[-1]
    multiple_of = dict(zip(loops, multiples or (0, 0, 0), strict=True))
    size_of = dict(zip(loops, sizes, strict=True))
    # Rounding up to a multiple pads exactly when tiles of that size would.
    values = _padding_values(op, _nonzero((at, multiple_of[at] or size_of[at]) for at in loops))
    if isinstance(values, NoMatch):
        return values
    others = [loop for loop in range(op.num_loops) if loop not in loops]
    innermost = [loops[order.index(place)] for place in range(len(loops))]
    rewriter.before(op)
    generic = generalize(rewriter, op)
    interchange(rewriter, generic, others + innermost)
    rewriter.before(generic)
    extents = linalg.loop_ranges(rewriter, generic)[len(others) :]
    tiles = [
        _whole_tile(rewriter, extent, multiple_of[loop]) if multiple_of[loop] else size_of[loop]
        for loop, extent in zip(innermost, extents, strict=True)
    ]
    return pack_loops(rewriter, generic, [0] * len(others) + tiles)


def transpose_packing(
    rewriter: Rewriter, op: LinalgOp, pack: PackOp, outer: Sequence[int], inner: Sequence[int]
) -> Transposed | NoMatch:
    """Permute the layout of a pack that only `op` uses. An empty permutation is the identity."""
    position, rank = op.operands.index(pack.result), pack.source.type.rank
    unpack = None
    if position >= op.num_inputs:
        result = op.results[position - op.num_inputs]
        user = next(iter(result.users)) if result.has_one_use else None
        if not isinstance(user, UnPackOp) or user.source is not result:
            return NoMatch("the packed result is used by something other than one unpack")
        if user.dest.type.rank != rank:
            return NoMatch("the pack and the unpack have different numbers of tiles")
        unpack = user
    inner = inner or range(len(pack.inner_dims_pos))
    order = [*(outer or range(rank)), *(rank + at for at in inner)]

    def new_layout(old: PackOp | UnPackOp) -> Layout:
        layout = Layout.of(old).after_transposing_packed(order)
        assert layout is not None
        return layout

    rewriter.before(pack)
    new_pack = new_layout(pack).pack(rewriter, pack.source, pack.padding_value)
    operands, maps = list(op.operands), list(op.indexing_maps)
    operands[position] = new_pack.result
    maps[position] = maps[position].with_results(permuted(maps[position].results, order))
    rewriter.before(op)
    generic = _insert_generic(rewriter, op, operands, maps, op.iterator_types)
    new_unpack = None
    if unpack is not None:
        rewriter.before(unpack)
        result = generic.results[position - op.num_inputs]
        new_unpack = new_layout(unpack).unpack(rewriter, result, unpack.dest)
        rewriter.replace(unpack, new_unpack)
    rewriter.replace(op, generic)
    rewriter.replace(pack, new_pack)
    return Transposed(generic, new_pack, new_unpack)
