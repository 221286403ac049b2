"""Ops that pack operands, and lower packs."""

from __future__ import annotations

from pyopt.dialects.transform.base import TransformOp, is_permutation
from pyopt.dialects.transform.directives import verify_mixed
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, ops_named
from pyopt.opdef import (
    attribute,
    operand,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import (
    BOOL_ATTR,
    DENSE_I64S,
)

_THREE_NUMBERS = DENSE_I64S.where("{} with exactly 3 elements", lambda numbers: len(numbers) == 3)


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

    syntax = giving("pad_op, expand_shape_op, transpose_op")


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

    syntax = giving("empty_op, transpose_op, collapse_shape_op, extract_slice_op")
