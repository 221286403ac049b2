"""The groups of patterns for shapes, layouts and sums."""

from __future__ import annotations

from pyopt.dialects.transform.ops import shape_patterns as ops
from pyopt.schedule.table import patterns_of
from pyopt.transforms.linalg.add_folding import fold_add_into_dest
from pyopt.transforms.linalg.packing.generic_propagation import generic_patterns
from pyopt.transforms.linalg.packing.shape_propagation import SHAPE_PATTERNS
from pyopt.transforms.linalg.unit_dims import unit_dim_patterns
from pyopt.transforms.tensor import slice_merging
from pyopt.transforms.tensor.constants import constant_patterns
from pyopt.transforms.tensor.insertions import decompose_concat

patterns_of(ops.FoldUnitDimsViaReshapesOp)(lambda _: unit_dim_patterns(by_slices=False))
patterns_of(ops.FoldUnitDimsViaSlicesOp)(lambda _: unit_dim_patterns(by_slices=True))
patterns_of(ops.FoldAddIntoDestOp)(lambda _: [fold_add_into_dest])
patterns_of(ops.DecomposeConcatOp)(lambda _: [decompose_concat])
patterns_of(ops.DropRankExpansionOp)(lambda _: slice_merging.RANK_EXPANSION_PATTERNS)
patterns_of(ops.MergeConsecutiveSlicesOp)(lambda _: slice_merging.CONSECUTIVE_PATTERNS)
patterns_of(ops.FoldUnitReshapesOp)(lambda _: slice_merging.UNIT_RESHAPE_PATTERNS)
patterns_of(ops.RewriteAsConstantOp)(lambda op: constant_patterns(op.aggressive))
patterns_of(ops.PropagateLayoutsOp)(
    lambda op: [*generic_patterns(op.poison_padding), *SHAPE_PATTERNS]
)
