"""Vectorizes packs and unpacks, whose vector sizes are those of the packed tensor."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, Dim, vector_of
from pyopt.ir import as_constant
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.support.permutations import inverted, permuted
from pyopt.transforms.linalg.packing.layout import Layout
from pyopt.transforms.linalg.vectorization.accesses import read_whole, write_whole
from pyopt.transforms.linalg.vectorization.request import Request, element_problem


def _problem(op: RelayoutOp, request: Request) -> str | None:
    packed = op.packed_type
    if problem := element_problem(packed.element_type) or request.shape_problem(packed.shape):
        return problem
    if not request.dims and not op.unpacked_type.has_static_shape:
        return "the unpacked tensor has a dynamic size, and no vector sizes are given"
    dims, rank = request.dims_for(packed.shape), op.unpacked_type.rank
    for dim, tile, lanes in zip(op.inner_dims_pos, op.mixed_tiles, dims[rank:], strict=True):
        count, size = dims[op.outer_order.index(dim)], as_constant(tile)
        if count[1] and lanes[1]:
            return "a tile and the number of tiles cannot both be scalable"
        is_alone = count == UNIT_DIM or op.outer_sizes[dim] == 1
        if size is not None and lanes != (size, False) and not is_alone:
            return (
                f"the vector size of a tile of {size} must be {size}, or the tiles would not meet"
            )
    return None


def _merged(strips: Sequence[Dim], layout: Layout) -> list[Dim]:
    groups = [permuted(strips, group) for group in layout.groups]
    return [(math.prod(n for n, _ in group), any(flag for _, flag in group)) for group in groups]


def vectorize_pack(rewriter: Rewriter, op: PackOp, request: Request) -> Outcome:
    if op.padding_value and op.padding_value.constant is None:
        return NoMatch("the padding is no constant")
    if None in map(as_constant, op.mixed_tiles):
        return NoMatch("a tile size is no constant")
    if problem := _problem(op, request):
        return NoMatch(problem)
    layout, masks = Layout.of(op), bool(request.dims)
    strips = permuted(request.dims_for(op.dest.type.shape), layout.strip_mining)
    plain = read_whole(rewriter, op.source, _merged(strips, layout), op.padding_value, masks)
    cut = vector.shape_cast(rewriter, plain, vector_of(strips, plain.type.scalar))
    packed = vector.transpose(rewriter, cut, inverted(layout.strip_mining))
    return rewriter.replace(op, write_whole(rewriter, packed, op.dest, masks))


def vectorize_unpack(rewriter: Rewriter, op: UnPackOp, request: Request) -> Outcome:
    if problem := _problem(op, request):
        return NoMatch(problem)
    layout, masks, dims = Layout.of(op), bool(request.dims), request.dims_for(op.source.type.shape)
    packed = read_whole(rewriter, op.source, dims, None, masks)
    cut = vector.transpose(rewriter, packed, layout.strip_mining)
    merged = _merged(permuted(dims, layout.strip_mining), layout)
    plain = vector.shape_cast(rewriter, cut, vector_of(merged, cut.type.scalar))
    return rewriter.replace(op, write_whole(rewriter, plain, op.dest, masks))
