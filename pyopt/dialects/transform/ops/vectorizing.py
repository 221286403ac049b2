"""Ops that vectorize, and that prepare for it."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp
from pyopt.dialects.transform.directives import verify_mixed
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS
from pyopt.opdef import attribute, flag, result, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_BOOLS, DENSE_I64S


class VectorizeOp(RewritingOp, name="transform.structured.vectorize"):
    """Replace each op by ops on vectors: of its own shape, or masked ones of the given sizes."""

    vector_sizes = variadic_operand(OPS_OR_PARAMS)
    static_vector_sizes = attribute(DENSE_I64S, default=(), stored=False)
    vectorize_nd_extract = flag()
    assume_dynamic_dims_match_vec_sizes = flag()
    create_named_contraction = flag()
    scalable_sizes = attribute(DENSE_BOOLS, default=(), stored=False)

    syntax = (
        "{target} [?vector_sizes "
        "{scalable_sizes(vector_sizes, static_vector_sizes, scalable_sizes)}?] "
        "{attrs} : {target.type}[?, {vector_sizes.type}?]"
    )

    def verify_signature(self) -> None:
        sizes = self.static_vector_sizes
        verify_mixed(self, self.vector_sizes, sizes)
        if len(sizes) != len(self.scalable_sizes):
            raise self.error(
                f"expected same number of vector sizes ({len(sizes)}) and scalable sizes "
                f"({len(self.scalable_sizes)})"
            )


class VectorizeChildrenOp(
    RewritingOp, name="transform.structured.vectorize_children_and_apply_patterns"
):
    """Vectorize what has static sizes inside each function or module, and simplify the result."""

    fold_type_extensions_into_contract = flag()
    vectorize_padding = flag()
    vectorize_nd_extract = flag()
    flatten_1d_depthwise_conv = flag()
    disable_multi_reduction_to_contract_patterns = flag()
    disable_transfer_permutation_map_lowering_patterns = flag()
    transformed = result(OPS)

    syntax = giving("transformed")


class DecomposeOp(RewritingOp, name="transform.structured.decompose"):
    """Drop a dimension of size 1 from each convolution or pooling of two dimensions."""

    transformed = result(OPS)

    syntax = giving("transformed")


class ApplyPadVectorizationPatternsOp(
    PatternOp, name="transform.apply_patterns.linalg.pad_vectorization"
):
    """Fold a pad into the transfer or the `tensor.insert_slice` that uses it."""
