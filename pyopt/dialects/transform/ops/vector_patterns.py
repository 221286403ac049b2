"""The ops inside `apply_patterns` that stand for patterns on vectors."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp
from pyopt.ir import I32
from pyopt.opdef import attribute, integer_enum
from pyopt.opdef.attribute_constraints import BOOL_ATTR, I64_ATTR, AttrConstraint
from pyopt.support.strings import quote

_PREFIX = "transform.apply_patterns.vector."


def _strategies(cases: str, subject: str) -> AttrConstraint[str]:
    enum = integer_enum(cases.split(), I32, f"control the {subject}")
    return enum.spelled("keyword", lambda case, _: quote(case) if "-" in case else case)


class ApplyCastAwayVectorLeadingOneDimPatternsOp(
    PatternOp, name=_PREFIX + "cast_away_vector_leading_one_dim"
):
    """Do ops without the unit dimensions that their vectors start with."""


class ApplyRankReducingSubviewPatternsOp(
    PatternOp, name=_PREFIX + "rank_reducing_subview_patterns"
):
    """Transfer through a view that lacks the memref's unit dimensions."""


class ApplyDropUnitDimWithShapeCastPatternsOp(
    PatternOp, name=_PREFIX + "drop_unit_dims_with_shape_cast"
):
    """Drop the unit dimensions of elementwise ops, transposes and the values that loops carry."""


class ApplyDropInnerMostUnitDimsFromXferOpsPatternsOp(
    PatternOp, name=_PREFIX + "drop_inner_most_unit_dims_from_xfer_ops"
):
    """Transfer through a view that lacks the memref's last unit dimensions."""


class ApplyTransferPermutationPatternsOp(PatternOp, name=_PREFIX + "transfer_permutation_patterns"):
    """Turn the permutation map of a transfer into a transpose and a broadcast."""


class ApplyLowerBitCastPatternsOp(PatternOp, name=_PREFIX + "lower_bitcast"):
    """Cast each row on its own."""


class ApplyLowerBroadcastPatternsOp(PatternOp, name=_PREFIX + "lower_broadcast"):
    """Lower broadcasts of vectors to inserts, and broadcasts of scalars."""


class ApplyLowerCreateMaskPatternsOp(PatternOp, name=_PREFIX + "lower_create_mask"):
    """Build masks from masks of one row."""


class ApplyLowerMasksPatternsOp(PatternOp, name=_PREFIX + "lower_masks"):
    """The same as `lower_create_mask`."""


class ApplyLowerMaskedTransfersPatternsOp(PatternOp, name=_PREFIX + "lower_masked_transfers"):
    """Move the mask of a `vector.mask` into the transfer or gather inside it."""


class ApplyMaterializeMasksPatternsOp(PatternOp, name=_PREFIX + "materialize_masks"):
    """Compute masks of one row, and the bounds of transfers, with comparisons."""


class ApplyLowerOuterProductPatternsOp(PatternOp, name=_PREFIX + "lower_outerproduct"):
    """Compute an outer product row by row."""


class ApplyLowerGatherPatternsOp(PatternOp, name=_PREFIX + "lower_gather"):
    """Gather each row on its own."""


class ApplyUnrollFromElementsPatternsOp(PatternOp, name=_PREFIX + "unroll_from_elements"):
    """Put each row together on its own."""


class ApplyUnrollToElementsPatternsOp(PatternOp, name=_PREFIX + "unroll_to_elements"):
    """Take each row apart on its own."""


class ApplyLowerScanPatternsOp(PatternOp, name=_PREFIX + "lower_scan"):
    """Lower a scan to arithmetic on slices."""


class ApplyLowerShapeCastPatternsOp(PatternOp, name=_PREFIX + "lower_shape_cast"):
    """Lower a shape cast to extracts and inserts."""


class ApplyLowerInterleavePatternsOp(PatternOp, name=_PREFIX + "lower_interleave"):
    """Interleave or deinterleave each row on its own."""


class ApplyInterleaveToShufflePatternsOp(PatternOp, name=_PREFIX + "interleave_to_shuffle"):
    """Turn an interleave of two rows into a shuffle."""


class ApplyFoldArithExtensionPatternsOp(PatternOp, name=_PREFIX + "fold_arith_extension"):
    """Let a contraction extend its own operands."""


class ApplyFoldElementwiseToVectorPatternsOp(PatternOp, name=_PREFIX + "elementwise_to_vector"):
    """Turn the product of a repeated column and a repeated row into an outer product."""


class ApplyVectorReductionToContractPatternsOp(PatternOp, name=_PREFIX + "reduction_to_contract"):
    """Turn sums of products into contractions, which absorb broadcasts and transposes."""


class ApplySinkVectorPatternsOp(PatternOp, name=_PREFIX + "sink_ops"):
    """Move broadcasts and transposes after elementwise ops, and extracts before them."""


class ApplySinkVectorMemPatternsOp(PatternOp, name=_PREFIX + "sink_mem_ops"):
    """Load only the part that is extracted, and store a single element without a broadcast."""


class ApplyLowerContractionPatternsOp(PatternOp, name=_PREFIX + "lower_contraction"):
    """Lower a contraction to outer products, dot products or elementwise arithmetic."""

    lowering_strategy = attribute(
        _strategies(
            "dot llvmintr outerproduct parallelarith", "lowering of `vector.contract` operations."
        ),
        default="outerproduct",
    )

    syntax = "[?lowering_strategy = {lowering_strategy}?] {attrs}"


class ApplyLowerMultiReductionPatternsOp(PatternOp, name=_PREFIX + "lower_multi_reduction"):
    """Lower a multi_reduction to arithmetic on rows, or to a reduction of each."""

    lowering_strategy = attribute(
        _strategies("innerparallel innerreduction", "lowering of `vector.multi_reduction`."),
        default="innerparallel",
    )

    syntax = "[?lowering_strategy = {lowering_strategy}?] {attrs}"


class ApplyLowerTransferPatternsOp(PatternOp, name=_PREFIX + "lower_transfer"):
    """Turn contiguous transfers that stay in bounds into loads and stores."""

    max_transfer_rank = attribute(I64_ATTR, default=1)

    syntax = "[?max_transfer_rank = {max_transfer_rank}?] {attrs}"


class ApplyLowerTransposePatternsOp(PatternOp, name=_PREFIX + "lower_transpose"):
    """Lower a transpose to moves of elements, or to shuffles."""

    lowering_strategy = attribute(
        _strategies(
            "eltwise llvmintr shuffle_1d shuffle_16x16",
            "lowering of `vector.transpose` operations.",
        ),
        default="eltwise",
    )
    avx2_lowering_strategy = attribute(BOOL_ATTR, default=False)

    syntax = "{settings(lowering_strategy, avx2_lowering_strategy)} {attrs}"


class ApplySplitTransferFullPartialPatternsOp(
    PatternOp, name=_PREFIX + "split_transfer_full_partial"
):
    """Send a transfer through a buffer whenever it would leave its memref."""

    split_transfer_strategy = attribute(
        _strategies(
            "none vector-transfer linalg-copy force-in-bounds",
            "splitting of `vector.transfer` operations into in-bounds and out-of-bounds variants.",
        ),
        default="linalg-copy",
    )

    syntax = "[?split_transfer_strategy = {split_transfer_strategy}?] {attrs}"


class ApplyTransferToScfPatternsOp(PatternOp, name=_PREFIX + "transfer_to_scf"):
    """Lower transfers of several dimensions to loops, or unroll them."""

    max_transfer_rank = attribute(I64_ATTR, default=1)
    full_unroll = attribute(BOOL_ATTR, default=False)

    syntax = "{settings(max_transfer_rank, full_unroll)} {attrs}"
