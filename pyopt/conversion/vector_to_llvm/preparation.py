"""Rewrites vector ops as the simple ones that have a lowering."""

from __future__ import annotations

from typing import Final

from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.dialects.llvm.types import is_compatible
from pyopt.dialects.vector.builders import combiner, transpose
from pyopt.dialects.vector.ops.arithmetic import ContractionOp
from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.dialects.vector.ops.shapes import ShapeCastOp, TransposeOp
from pyopt.ir import Operation, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter, apply_greedily, pattern
from pyopt.rewrite.patterns import patterns_of
from pyopt.transforms.vector import (
    contractions,
    masks,
    shape_casts,
    slices,
    transfers,
    transposes,
    unrolling,
)

_SIMPLIFIED: Final = (
    "create_mask maskedload maskedstore gather scatter expandload compressstore "
    "extract_strided_slice transpose"
)
_CANONICAL: Final = {
    f"{name}Folder"
    for name in "CreateMask MaskedLoad MaskedStore Gather Scatter ExpandLoad CompressStore "
    "StridedSliceConstantMask Transpose".split()
}


def _flat(rewriter: Rewriter, matrix: Value) -> Value:
    return rewriter.value(ShapeCastOp(matrix, matrix.type.with_shape([matrix.type.element_count])))


def _fits_matrix_intrinsic(type_: object) -> bool:
    is_matrix = isinstance(type_, VectorType) and type_.scalable == (False, False)
    return is_matrix and is_compatible(type_.element_type)  # type: ignore[attr-defined]


@pattern(TransposeOp, benefit=100)
def transpose_matrix(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if not _fits_matrix_intrinsic(type_) or op.permutation != (1, 0):
        return NoMatch("it does not transpose a matrix of fixed size")
    flat = _flat(rewriter, op.vector)
    new = rewriter.value(intrinsic("matrix.transpose")(flat, flat.type, *type_.shape))
    return rewriter.replace(op, ShapeCastOp(new, type_))


@pattern(ContractionOp, benefit=100)
def multiply_matrices(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    dims = [tuple([expr.value for expr in map_.results]) for map_ in op.indexing_maps]
    is_matmul = [sorted(each) for each in dims] == [[0, 2], [1, 2], [0, 1]] and op.kind == "add"
    if not is_matmul or isinstance(op.parent_op, MaskOp):
        return NoMatch("it is not a matrix product without a mask")
    types = op.operand_types
    if not all(map(_fits_matrix_intrinsic, types)) or len({t.scalar for t in types}) > 1:
        return NoMatch("the matrices are scalable, or differ in their elements")

    def oriented(matrix: Value, is_right: bool) -> Value:
        return matrix if is_right else transpose(rewriter, matrix, (1, 0))

    lhs, rhs = oriented(op.lhs, dims[0] == (0, 2)), oriented(op.rhs, dims[1] == (2, 1))
    (rows, inner), columns = lhs.type.shape, rhs.type.shape[1]
    flat = lhs.type.with_shape([rows * columns])
    factors = _flat(rewriter, lhs), _flat(rewriter, rhs)
    product = rewriter.value(intrinsic("matrix.multiply")(*factors, flat, rows, inner, columns))
    product = rewriter.value(ShapeCastOp(product, flat.with_shape([rows, columns])))
    return rewriter.replace(op, combiner("add", op.acc, oriented(product, dims[2] == (0, 1))))


def prepare_vectors(root: Operation, contraction: str, transposition: str, narrow: bool) -> None:
    """The first two say how to lower those ops. With `narrow`, masks compare 32-bit indices."""
    canonical = patterns_of(*[f"vector.{name}" for name in _SIMPLIFIED.split()])
    patterns = [
        *[found for found in canonical if found.label in _CANONICAL],
        *unrolling.BITCAST_PATTERNS,
        *unrolling.BROADCAST_PATTERNS,
        *contractions.contraction_patterns(contraction),
        *contractions.OUTER_PRODUCT_PATTERNS,
        *[multiply_matrices] * (contraction == "llvmintr"),
        *masks.MASK_PATTERNS,
        *shape_casts.SHAPE_CAST_PATTERNS,
        *unrolling.INTERLEAVE_PATTERNS,
        *transposes.transpose_patterns(transposition.replace("shuffle", "shuffle_")),
        *[transpose_matrix] * (transposition == "llvmintr"),
        *transfers.transfer_patterns(max_rank=1),
        *masks.mask_materialization_patterns(narrow),
        *slices.STRIDED_SLICE_PATTERNS,
        *unrolling.STEP_PATTERNS,
        *unrolling.FMA_PATTERNS,
        *unrolling.GATHER_PATTERNS,
        *unrolling.FROM_ELEMENTS_PATTERNS,
        *unrolling.TO_ELEMENTS_PATTERNS,
    ]
    apply_greedily(root, patterns)
