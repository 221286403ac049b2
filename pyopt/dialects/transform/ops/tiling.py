"""Ops that tile and fuse."""

from __future__ import annotations

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.directives import verify_mixed
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS
from pyopt.ir import DYNAMIC
from pyopt.opdef import (
    attribute,
    flag,
    operand,
    optional_attribute,
    optional_operand,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import (
    ARRAY_ATTR,
    DENSE_BOOLS,
    DENSE_I64S,
)


class TileUsingForOp(RewritingOp, name="transform.structured.tile_using_for"):
    """Tile each op with a nest of `scf.for` loops."""

    dynamic_sizes = variadic_operand(OPS_OR_PARAMS)
    static_sizes = attribute(DENSE_I64S, default=(), stored=False)
    interchange = attribute(DENSE_I64S, default=(), stored=False)
    scalable_sizes = attribute(DENSE_BOOLS, default=(), stored=False)
    tiled_linalg_op = result(OPS)
    loops = variadic_result(OPS)

    syntax = (
        "{target} tile_sizes {scalable_sizes(dynamic_sizes, static_sizes, scalable_sizes)} "
        "[?interchange = {interchange}?] {attrs} : "
        "{signature(target, dynamic_sizes, tiled_linalg_op, loops)}"
    )

    def verify_signature(self) -> None:
        sizes = self.static_sizes
        verify_mixed(self, self.dynamic_sizes, sizes)
        if len(sizes) != len(self.scalable_sizes):
            raise self.error(
                f"expected same number of sizes ({len(sizes)}) and scalable sizes "
                f"({len(self.scalable_sizes)})"
            )
        count = len(sizes) - sizes.count(0)
        if count != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({count}) to match number of `loops` results "
                f"({len(self.loops)})"
            )


class TileUsingForallOp(RewritingOp, name="transform.structured.tile_using_forall"):
    """Tile each op with one `scf.forall`, by tile sizes or by numbers of threads."""

    num_threads = variadic_operand(OPS_OR_PARAMS)
    tile_sizes = variadic_operand(OPS_OR_PARAMS)
    packed_num_threads = optional_operand(OPS_OR_PARAMS)
    packed_tile_sizes = optional_operand(OPS_OR_PARAMS)
    static_num_threads = attribute(DENSE_I64S, default=(), stored=False)
    static_tile_sizes = attribute(DENSE_I64S, default=(), stored=False)
    mapping = optional_attribute(ARRAY_ATTR.where("Device Mapping {}", lambda _: True))
    tiled_op = result(OPS)
    forall_op = result(OPS)

    syntax = (
        "{target} "
        "[?num_threads {packed_sizes(packed_num_threads, num_threads, static_num_threads)}?] "
        "[?tile_sizes {packed_sizes(packed_tile_sizes, tile_sizes, static_tile_sizes)}?]"
        "[?(mapping = {mapping})?] {attrs} : {signature(target, num_threads, tile_sizes, "
        "packed_num_threads, packed_tile_sizes, tiled_op, forall_op)}"
    )

    def verify_signature(self) -> None:
        verify_mixed(self, self.num_threads, self.static_num_threads)
        verify_mixed(self, self.tile_sizes, self.static_tile_sizes)
        if self.static_num_threads and self.packed_num_threads:
            raise self.error("num_threads and packed_num_threads are mutually exclusive")
        if self.static_tile_sizes and self.packed_tile_sizes:
            raise self.error("tile_sizes and packed_tile_sizes are mutually exclusive")
        has_threads = self.static_num_threads or self.packed_num_threads
        if not (has_threads or self.static_tile_sizes or self.packed_tile_sizes):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class ScalarizeOp(RewritingOp, name="transform.structured.scalarize"):
    """Tile each dynamic loop by one."""

    result = result(OPS)

    syntax = giving("result")


class FuseOp(RewritingOp, name="transform.structured.fuse"):
    """Tile each op, and compute its producers tile by tile inside the loops."""

    tile_sizes = variadic_operand(OPS_OR_PARAMS)
    tile_interchange = variadic_operand(OPS_OR_PARAMS)
    static_tile_sizes = attribute(DENSE_I64S, default=(), stored=False)
    static_tile_interchange = attribute(DENSE_I64S, default=(), stored=False)
    apply_cleanup = flag()
    use_forall = flag()
    transformed = result(OPS)
    loops = variadic_result(OPS)

    syntax = (
        "{target} {fusion_clauses(tile_sizes, static_tile_sizes, tile_interchange, "
        "static_tile_interchange)} {attrs} : "
        "{signature(target, tile_sizes, tile_interchange, transformed, loops)}"
    )

    def verify_signature(self) -> None:
        sizes, order = self.static_tile_sizes, self.static_tile_interchange
        verify_mixed(self, self.tile_sizes, sizes)
        verify_mixed(self, self.tile_interchange, order)
        if len(order) > len(sizes):
            raise self.error(
                "interchange length exceeds iteration space dimensions "
                f"({len(sizes)}), found {len(order)}"
            )
        for position, loop in enumerate(order):
            if loop != DYNAMIC and not 0 <= loop < len(sizes):
                raise self.error(
                    f"expects interchange values to be in range [0, {len(sizes)}), found: {loop}"
                )
            if loop != DYNAMIC and loop in order[:position]:
                raise self.error(f"found duplicate interchange value: {loop}")
        count = 1 if self.use_forall else len(sizes) - sizes.count(0)
        if count != len(self.loops):
            raise self.error(f"expects {count} loop results")


class FuseIntoContainingOp(TransformOp, name="transform.structured.fuse_into_containing_op"):
    """Compute producers inside the op that uses them, only as far as it needs them."""

    producer_op = operand(OPS)
    containing_op = operand(OPS)
    fused_op = result(OPS)
    new_containing_op = result(OPS)

    syntax = (
        "{producer_op} into {containing_op} {attrs} : "
        "{signature(producer_op, containing_op, fused_op, new_containing_op)}"
    )
    consumes = ("producer_op",)
    allows_repeats = True
