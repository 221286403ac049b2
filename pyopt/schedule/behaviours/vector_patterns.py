"""The groups of patterns on vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Final

from pyopt.conversion.vector_to_scf.lowering import scf_patterns
from pyopt.conversion.vector_to_scf.rows import Options
from pyopt.dialects.transform.ops import vector_patterns as ops
from pyopt.ir import Operation
from pyopt.rewrite import Pattern
from pyopt.schedule.table import patterns_of
from pyopt.transforms.vector import (
    contraction_forming,
    contractions,
    leading_units,
    masks,
    reductions,
    shape_casts,
    sinking,
    splitting,
    transfers,
    transposes,
    unit_dims,
    unrolling,
)

_GROUPS: Final[dict[type[Operation], Callable[[Any], Iterable[Pattern]]]] = {
    ops.ApplyCastAwayVectorLeadingOneDimPatternsOp: lambda _: leading_units.LEADING_UNIT_PATTERNS,
    ops.ApplyRankReducingSubviewPatternsOp: lambda _: unit_dims.SUBVIEW_UNIT_PATTERNS,
    ops.ApplyDropUnitDimWithShapeCastPatternsOp: lambda _: unit_dims.SHAPE_CAST_UNIT_PATTERNS,
    ops.ApplyDropInnerMostUnitDimsFromXferOpsPatternsOp: lambda _: (
        unit_dims.INNERMOST_UNIT_PATTERNS
    ),
    ops.ApplyTransferPermutationPatternsOp: lambda _: transfers.TRANSFER_PERMUTATION_PATTERNS,
    ops.ApplyLowerBitCastPatternsOp: lambda _: unrolling.BITCAST_PATTERNS,
    ops.ApplyLowerBroadcastPatternsOp: lambda _: unrolling.BROADCAST_PATTERNS,
    ops.ApplyLowerCreateMaskPatternsOp: lambda _: masks.MASK_PATTERNS,
    ops.ApplyLowerMasksPatternsOp: lambda _: masks.MASK_PATTERNS,
    ops.ApplyLowerMaskedTransfersPatternsOp: lambda _: masks.MASKED_ACCESS_PATTERNS,
    ops.ApplyMaterializeMasksPatternsOp: lambda _: masks.mask_materialization_patterns(),
    ops.ApplyLowerOuterProductPatternsOp: lambda _: contractions.OUTER_PRODUCT_PATTERNS,
    ops.ApplyLowerGatherPatternsOp: lambda _: unrolling.GATHER_PATTERNS,
    ops.ApplyUnrollFromElementsPatternsOp: lambda _: unrolling.FROM_ELEMENTS_PATTERNS,
    ops.ApplyUnrollToElementsPatternsOp: lambda _: unrolling.TO_ELEMENTS_PATTERNS,
    ops.ApplyLowerScanPatternsOp: lambda _: reductions.SCAN_PATTERNS,
    ops.ApplyLowerShapeCastPatternsOp: lambda _: shape_casts.SHAPE_CAST_PATTERNS,
    ops.ApplyLowerInterleavePatternsOp: lambda _: unrolling.INTERLEAVE_PATTERNS,
    ops.ApplyInterleaveToShufflePatternsOp: lambda _: unrolling.INTERLEAVE_TO_SHUFFLE_PATTERNS,
    ops.ApplyFoldArithExtensionPatternsOp: lambda _: contraction_forming.EXTENSION_PATTERNS,
    ops.ApplyFoldElementwiseToVectorPatternsOp: lambda _: (
        contraction_forming.ELEMENTWISE_TO_VECTOR_PATTERNS
    ),
    ops.ApplyVectorReductionToContractPatternsOp: lambda _: [
        *contraction_forming.REDUCTION_TO_CONTRACT_PATTERNS,
        *sinking.SINK_PATTERNS,
    ],
    ops.ApplySinkVectorPatternsOp: lambda _: sinking.SINK_PATTERNS,
    ops.ApplySinkVectorMemPatternsOp: lambda _: sinking.SINK_MEMORY_PATTERNS,
    ops.ApplyLowerContractionPatternsOp: lambda op: contractions.contraction_patterns(
        op.lowering_strategy
    ),
    ops.ApplyLowerMultiReductionPatternsOp: lambda op: reductions.multi_reduction_patterns(
        op.lowering_strategy == "innerreduction"
    ),
    ops.ApplyLowerTransferPatternsOp: lambda op: transfers.transfer_patterns(op.max_transfer_rank),
    ops.ApplyLowerTransposePatternsOp: lambda op: transposes.transpose_patterns(
        op.lowering_strategy, op.avx2_lowering_strategy
    ),
    ops.ApplySplitTransferFullPartialPatternsOp: lambda op: splitting.splitting_patterns(
        op.split_transfer_strategy
    ),
    ops.ApplyTransferToScfPatternsOp: lambda op: scf_patterns(
        Options(op.full_unroll, max(op.max_transfer_rank, 0))
    ),
}

for kind, group in _GROUPS.items():
    patterns_of(kind)(group)
