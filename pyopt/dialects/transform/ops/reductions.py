"""Ops that split or tile a reduction into partial results."""

from __future__ import annotations

from pyopt.dialects.scf.ops.parallel import DEVICE_MAPPING
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS
from pyopt.opdef import attribute, flag, optional_attribute, result, variadic_result
from pyopt.opdef.attribute_constraints import DENSE_I64S, I64_ARRAY_ATTR, I64_ATTR


class SplitReductionOp(RewritingOp, name="transform.structured.split_reduction"):
    """Split the reduction loop of each op into a parallel loop and a shorter reduction."""

    split_factor = attribute(I64_ATTR, default=0)
    insert_split_dimension = attribute(I64_ATTR, default=0)
    inner_parallel = flag()
    use_scaling_algorithm = flag()
    use_alloc = flag()
    init_or_alloc_op = result(OPS)
    fill_op = result(OPS)
    split_linalg_op = result(OPS)
    combining_linalg_op = result(OPS)

    syntax = giving("init_or_alloc_op, fill_op, split_linalg_op, combining_linalg_op")


class TileReductionOp(RewritingOp):
    reduction_dims = attribute(I64_ARRAY_ATTR, default=())
    fill_op = variadic_result(OPS)
    split_op = result(OPS)
    combining_op = result(OPS)


_HEAD = "{target} [?reduction_dims = {reduction_dims}?] by "


class TileReductionUsingForOp(
    TileReductionOp, name="transform.structured.tile_reduction_using_for"
):
    """Tile reductions with `scf.for`, keeping a partial result for each position in a tile."""

    tile_sizes = attribute(I64_ARRAY_ATTR, default=())
    for_op = result(OPS)

    syntax = (
        _HEAD + "tile_sizes = {tile_sizes} {attrs} : "
        "{signature(target, fill_op, split_op, combining_op, for_op)}"
    )


class TileReductionUsingForallOp(
    TileReductionOp, name="transform.structured.tile_reduction_using_forall"
):
    """Tile reductions with `scf.forall`, keeping a partial result for each thread."""

    num_threads = attribute(DENSE_I64S, default=())
    tile_sizes = attribute(DENSE_I64S, default=())
    mapping = optional_attribute(DEVICE_MAPPING)
    forall_op = result(OPS)

    syntax = (
        _HEAD + "[?num_threads = {num_threads}?] [?tile_sizes = {tile_sizes}?] "
        "[?mapping = {mapping}?] {attrs} : "
        "{signature(target, fill_op, split_op, combining_op, forall_op)}"
    )
