"""The groups of patterns that tidy up after tiling."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp
from pyopt.opdef import attribute
from pyopt.opdef.attribute_constraints import BOOL_ATTR


class ApplyTilingCanonicalizationPatternsOp(
    PatternOp, name="transform.apply_patterns.linalg.tiling_canonicalization"
):
    """The canonicalization patterns of the ops that tiling creates."""


class ApplyFoldTensorEmptyPatternsOp(
    PatternOp, name="transform.apply_patterns.tensor.fold_tensor_empty"
):
    """Turn a slice, reshape or concatenation of `tensor.empty` into another."""

    fold_single_use_only = attribute(BOOL_ATTR, default=False)


class ApplyForLoopCanonicalizationPatternsOp(
    PatternOp, name="transform.apply_patterns.scf.for_loop_canonicalization"
):
    """Simplify sizes and minima from what the loops around them show."""


class ApplyFoldTensorSubsetOpsPatternsOp(
    PatternOp, name="transform.apply_patterns.tensor.fold_tensor_subset_ops"
):
    """Fold slices into the transfers and insertions next to them."""


class ApplyFoldTensorSubsetOpsIntoVectorTransfersPatternsOp(
    PatternOp, name="transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers"
):
    """Fold slices into vector transfers."""


class ApplyBubbleUpExtractSlicePatternsOp(
    PatternOp, name="transform.apply_patterns.tensor.bubble_up_extract_slice"
):
    """Move a slice above the reshape that it cuts."""
