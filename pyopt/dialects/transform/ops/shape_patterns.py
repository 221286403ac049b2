"""The ops inside `apply_patterns` that stand for patterns on shapes, layouts and sums."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp
from pyopt.opdef import attribute, flag
from pyopt.opdef.attribute_constraints import BOOL_ATTR


class FoldUnitDimsViaReshapesOp(
    PatternOp, name="transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes"
):
    """Drop the unit dimensions of generics and pads, with reshapes."""


class FoldUnitDimsViaSlicesOp(
    PatternOp, name="transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices"
):
    """Drop the unit dimensions of generics and pads, with slices."""


class FoldAddIntoDestOp(PatternOp, name="transform.apply_patterns.linalg.fold_add_into_dest"):
    """Let a contraction accumulate into the tensor that its result is added to."""


class PropagateLayoutsOp(PatternOp, name="transform.apply_patterns.linalg.data_layout_propagation"):
    """Move packs above, and unpacks below, generics, pads and reshapes."""

    poison_padding = attribute(BOOL_ATTR, default=False)


class DecomposeConcatOp(PatternOp, name="transform.apply_patterns.tensor.decompose_concat"):
    """Turn a concatenation into inserted slices."""


class DropRankExpansionOp(
    PatternOp, name="transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion"
):
    """Drop an inserted slice that only adds the unit dimensions which a slice next to it drops."""


class MergeConsecutiveSlicesOp(
    PatternOp, name="transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice"
):
    """Merge a slice of a slice, and an insertion of an insertion."""


class FoldUnitReshapesOp(
    PatternOp, name="transform.apply_patterns.tensor.reassociative_reshape_folding"
):
    """Fold a reshape that only adds or drops unit dimensions into the slice next to it."""


class RewriteAsConstantOp(PatternOp, name="transform.apply_patterns.tensor.rewrite_as_constant"):
    """Turn a pad or generate whose elements are all known into a constant."""

    aggressive = flag()

    syntax = "{aggressive} {attrs}"
