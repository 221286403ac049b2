"""Builds the empty tensor that a pack writes into."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg.builders import created_sizes
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import Mixed, Value, dim_exprs
from pyopt.rewrite import Rewriter


def pack_destination(
    rewriter: Rewriter,
    source: Value,
    inner_dims_pos: Sequence[int],
    tiles: Sequence[Mixed],
    outer_dims_perm: Sequence[int] = (),
) -> Value:
    """A `tensor.empty` for `source` to be packed into."""
    sizes, (size, tile) = created_sizes(rewriter, source), dim_exprs(2)
    for dim, tile_size in zip(inner_dims_pos, tiles, strict=True):
        sizes[dim] = folded_apply(rewriter, size.ceildiv(tile), [sizes[dim], tile_size])
    outer = [sizes[dim] for dim in outer_dims_perm] or sizes
    return tensor.empty(rewriter, [*outer, *tiles], source.type.element_type)
