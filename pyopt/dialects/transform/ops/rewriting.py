"""Ops that tile, fuse, pad, pack and otherwise restructure linalg ops and loops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.transform.base import TransformOp, is_permutation
from pyopt.dialects.transform.directives import verify_mixed
from pyopt.dialects.transform.ops.handles import POSITIVE_I64
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS, ops_named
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
    BOOL_ATTR,
    DENSE_BOOLS,
    DENSE_I64S,
    I64_ARRAY_ATTR,
    I64_ATTR,
    STRING_ATTR,
    array_of,
)

COPY_BACK_OPS = ("bufferization.materialize_in_destination", "linalg.copy", "none")

_THREE_NUMBERS = DENSE_I64S.where("{} with exactly 3 elements", lambda numbers: len(numbers) == 3)


def _giving(results: str) -> str:
    return f"{{target}} {{attrs}} : {{signature(target, {results})}}"


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


class RewritingOp(TransformOp):
    target = operand(OPS)

    consumes = ("target",)


# Tiling and fusion.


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

    syntax = _giving("result")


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


# The form of one op.


class GeneralizeOp(RewritingOp, name="transform.structured.generalize"):
    """Turn each named linalg op into a `linalg.generic`."""

    transformed = result(OPS)

    syntax = _giving("transformed")


class InterchangeOp(RewritingOp, name="transform.structured.interchange"):
    """Reorder the loops of each `linalg.generic`."""

    iterator_interchange = attribute(
        DENSE_I64S.where("{} whose value is non-negative", lambda order: min((0, *order)) == 0),
        default=(),
        stored=False,
    )
    transformed = result(OPS)

    syntax = (
        "{target} [?iterator_interchange = {iterator_interchange}?] {attrs} : "
        "{signature(target, transformed)}"
    )

    def verify_signature(self) -> None:
        if not is_permutation(self.iterator_interchange):
            raise self.error(
                "expects iterator_interchange to be a permutation, found "
                + _listed(self.iterator_interchange)
            )


# Padding.


class PadOp(RewritingOp, name="transform.structured.pad"):
    """Pad the operands of each op to static sizes."""

    padding_values = attribute(ARRAY_ATTR, default=())
    padding_dimensions = attribute(I64_ARRAY_ATTR, default=())
    pad_to_multiple_of = variadic_operand(OPS_OR_PARAMS)
    static_pad_to_multiple_of = attribute(DENSE_I64S, default=(), stored=False)
    nofold_flags = attribute(I64_ARRAY_ATTR, default=())
    transpose_paddings = attribute(array_of(I64_ARRAY_ATTR, "array of arrays of i64"), default=())
    copy_back_op = attribute(STRING_ATTR, default=COPY_BACK_OPS[0])
    use_prescribed_tensor_shapes = flag()
    padded = result(OPS)
    pad = result(OPS)
    copy = result(OPS)

    syntax = (
        "{target} [?pad_to_multiple_of {mixed(pad_to_multiple_of, static_pad_to_multiple_of)}?] "
        "{use_prescribed_tensor_shapes} {attrs} : "
        "{signature(target, pad_to_multiple_of, padded, pad, copy)}"
    )

    def verify_signature(self) -> None:
        dims, multiples = self.padding_dimensions, self.static_pad_to_multiple_of
        verify_mixed(self, self.pad_to_multiple_of, multiples)
        if set(self.nofold_flags) - {0, 1}:
            raise self.error(
                "expects nofold_flags to contain booleans (0/1), found "
                f"[{_listed(self.nofold_flags)}]"
            )
        if any(dim < 0 for dim in dims):
            raise self.error(
                f"expects padding_dimensions to contain positive integers, found [{_listed(dims)}]"
            )
        if multiples and len(multiples) != len(dims):
            raise self.error("expects as many multiples as padding_dimensions")
        for order in self.transpose_paddings:
            if not is_permutation(order):
                raise self.error(
                    f"expects transpose_paddings to be a permutation, found [{_listed(order)}]"
                )
        if self.copy_back_op not in COPY_BACK_OPS:
            raise self.error("invalid copy_back_op")


def _verify_transpose(op: TransformOp, order: Sequence[int]) -> None:
    if not is_permutation(order):
        raise op.error(f"expects transpose to be a permutation, found {_listed(order)}")


class HoistPadOp(RewritingOp, name="transform.structured.hoist_pad"):
    """Compute all the tiles of a `tensor.pad` ahead of some loops."""

    num_loops = attribute(I64_ATTR)
    transpose = attribute(DENSE_I64S, default=())
    transformed = result(OPS)

    syntax = (
        "{target} by {num_loops} loops[?, transpose by {transpose}?] {attrs} : "
        "{signature(target, transformed)}"
    )

    def verify_signature(self) -> None:
        _verify_transpose(self, self.transpose)


class HoistPadBuildPackingLoopNestOp(
    TransformOp, name="transform.structured.hoist_pad.build_packing_loop_nest"
):
    """Compute all the tiles of a `tensor.pad` ahead of a loop, without using them yet."""

    target = operand(OPS)
    loop = operand(OPS)
    transpose = attribute(DENSE_I64S, default=())
    packing_loop = result(OPS)

    syntax = (
        "{target} above {loop}[?, transpose by {transpose}?] {attrs} : "
        "{signature(target, loop, packing_loop)}"
    )

    def verify_signature(self) -> None:
        _verify_transpose(self, self.transpose)


# Packing.


class PackOp(RewritingOp, name="transform.structured.pack"):
    """Split the loops of an op, and lay out its operands in tiles to match."""

    packed_sizes = variadic_operand(OPS)
    static_packed_sizes = attribute(DENSE_I64S, default=())
    packed_op = result(OPS)

    syntax = (
        "{target} packed_sizes = {mixed(packed_sizes, static_packed_sizes)} {attrs} : "
        "{signature(target, packed_sizes, packed_op)}"
    )

    def verify_signature(self) -> None:
        verify_mixed(self, self.packed_sizes, self.static_packed_sizes)


class PackGreedilyOp(RewritingOp, name="transform.structured.pack_greedily"):
    """Find a matmul among the loops of each op, and pack those loops."""

    matmul_packed_sizes = variadic_operand(OPS)
    static_matmul_packed_sizes = attribute(_THREE_NUMBERS, default=())
    matmul_padded_sizes_next_multiple_of = attribute(
        DENSE_I64S.where("{} with 0 or 3 elements", lambda numbers: len(numbers) in (0, 3)),
        default=(),
    )
    matmul_inner_dims_order = attribute(_THREE_NUMBERS, default=())
    packed_op = result(OPS)

    syntax = (
        "{target} matmul_packed_sizes = {mixed(matmul_packed_sizes, static_matmul_packed_sizes)} "
        "[?matmul_padded_sizes_next_multiple_of = {matmul_padded_sizes_next_multiple_of}?] "
        "matmul_inner_dims_order = {matmul_inner_dims_order} {attrs} : "
        "{signature(target, matmul_packed_sizes, packed_op)}"
    )

    def verify_signature(self) -> None:
        sizes = self.static_matmul_packed_sizes
        verify_mixed(self, self.matmul_packed_sizes, sizes)
        if not is_permutation(self.matmul_inner_dims_order):
            raise self.error('"matmul_inner_dims_order" is not a valid permutation')
        pairs = zip(sizes, self.matmul_padded_sizes_next_multiple_of, strict=False)
        if any(size and multiple for size, multiple in pairs):
            raise self.error(
                "at most one of the packed_size and the padded_sizes_next_multiple_of can be "
                "nonzero for the matmul strategy"
            )


class PackTransposeOp(TransformOp, name="transform.structured.pack_transpose"):
    """Permute the tiled layout of one operand of a packed op."""

    target_pack_or_un_pack_op = operand(OPS)
    target_linalg_op = operand(OPS)
    outer_perm = attribute(DENSE_I64S, default=(), stored=False)
    inner_perm = attribute(DENSE_I64S, default=(), stored=False)
    packed_op = result(OPS)
    pack_op = result(OPS)
    un_pack_op = result(OPS)

    syntax = (
        "{target_pack_or_un_pack_op} with_compute_op({target_linalg_op}) "
        "[?outer_perm = {outer_perm}?] [?inner_perm = {inner_perm}?] {attrs} : "
        "{signature(target_pack_or_un_pack_op, target_linalg_op, packed_op, pack_op, un_pack_op)}"
    )
    consumes = ("target_pack_or_un_pack_op", "target_linalg_op")

    def verify_signature(self) -> None:
        for key, order in (("inner_perm", self.inner_perm), ("outer_perm", self.outer_perm)):
            if not is_permutation(order):
                raise self.error(f'"{key}" is not a valid permutation')
        if not self.inner_perm and not self.outer_perm:
            raise self.error(' at least one of "inner_perm" or "outer_perm" must be specified')


class LowerPackOp(RewritingOp, name="transform.structured.lower_pack"):
    """Turn each `linalg.pack` into a pad, a reshape and a transpose."""

    target = operand(ops_named("linalg.pack"))
    lower_pad_like_with_insert_slice = attribute(
        BOOL_ATTR, key="lowerPadLikeWithInsertSlice", default=True
    )
    pad_op = result(ops_named("tensor.pad"))
    expand_shape_op = result(ops_named("tensor.expand_shape"))
    transpose_op = result(ops_named("linalg.transpose"))

    syntax = _giving("pad_op, expand_shape_op, transpose_op")


class LowerUnPackOp(RewritingOp, name="transform.structured.lower_unpack"):
    """Turn each `linalg.unpack` into a transpose, a reshape and a slice."""

    target = operand(ops_named("linalg.unpack"))
    lower_unpad_like_with_extract_slice = attribute(
        BOOL_ATTR, key="lowerUnpadLikeWithExtractSlice", default=True
    )
    empty_op = result(ops_named("tensor.empty"))
    transpose_op = result(ops_named("linalg.transpose"))
    collapse_shape_op = result(ops_named("tensor.collapse_shape"))
    extract_slice_op = result(ops_named("tensor.extract_slice"))

    syntax = _giving("empty_op, transpose_op, collapse_shape_op, extract_slice_op")


# Loops.


class LoopPeelOp(RewritingOp, name="transform.loop.peel"):
    """Split off the partial last iteration of each `scf.for`, or its first one."""

    target = operand(ops_named("scf.for"))
    peel_front = attribute(BOOL_ATTR, default=False)
    fail_if_already_divisible = attribute(BOOL_ATTR, default=False)
    peeled_loop = result(OPS)
    remainder_loop = result(OPS)

    syntax = _giving("peeled_loop, remainder_loop")


class LoopUnrollOp(RewritingOp, name="transform.loop.unroll"):
    """Repeat the body of each loop."""

    factor = attribute(POSITIVE_I64)

    syntax = "{target} {attrs} : {target.type}"


class ForallToForOp(RewritingOp, name="transform.loop.forall_to_for"):
    """Turn an `scf.forall` into a nest of `scf.for` loops."""

    transformed = variadic_result(OPS)

    syntax = _giving("transformed")


class ForallToParallelOp(RewritingOp, name="transform.loop.forall_to_parallel"):
    """Turn an `scf.forall` into an `scf.parallel`."""

    transformed = variadic_result(OPS)

    syntax = _giving("transformed")
