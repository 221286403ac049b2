"""The patterns that tidy up after tiling."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.pattern_groups import (
    ApplyBubbleUpExtractSlicePatternsOp,
    ApplyFoldTensorEmptyPatternsOp,
    ApplyFoldTensorSubsetOpsIntoVectorTransfersPatternsOp,
    ApplyFoldTensorSubsetOpsPatternsOp,
    ApplyForLoopCanonicalizationPatternsOp,
    ApplyTilingCanonicalizationPatternsOp,
)
from pyopt.ir import Operation
from pyopt.rewrite import Pattern
from pyopt.rewrite.patterns import patterns_of as canonical_patterns
from pyopt.schedule.table import patterns_of
from pyopt.transforms.loops.canonicalization import LOOP_CANONICALIZATION_PATTERNS
from pyopt.transforms.tensor.empty_folding import empty_tensor_patterns
from pyopt.transforms.tensor.slice_hoisting import RESHAPE_PATTERNS
from pyopt.transforms.tensor.subset_folding import SUBSET_PATTERNS, TRANSFER_PATTERNS

_MADE_BY_TILING = (
    "affine.apply affine.for affine.min affine.max memref.subview memref.view scf.for scf.parallel "
    "tensor.cast tensor.empty tensor.extract_slice tensor.insert_slice tensor.pad linalg"
).split()


def _structured_names(kind: type[Operation] = LinalgOp) -> list[str]:
    own = [kind.name] if kind.name else []
    return own + [name for child in kind.__subclasses__() for name in _structured_names(child)]


@patterns_of(ApplyTilingCanonicalizationPatternsOp)
def tiling_canonicalization(_op: Operation) -> Iterable[Pattern]:
    return canonical_patterns(*_MADE_BY_TILING, *dict.fromkeys(_structured_names()))


@patterns_of(ApplyFoldTensorEmptyPatternsOp)
def fold_tensor_empty(op: ApplyFoldTensorEmptyPatternsOp) -> Iterable[Pattern]:
    return empty_tensor_patterns(op.fold_single_use_only)


patterns_of(ApplyForLoopCanonicalizationPatternsOp)(lambda _: LOOP_CANONICALIZATION_PATTERNS)
patterns_of(ApplyFoldTensorSubsetOpsPatternsOp)(lambda _: SUBSET_PATTERNS)
patterns_of(ApplyFoldTensorSubsetOpsIntoVectorTransfersPatternsOp)(lambda _: TRANSFER_PATTERNS)
patterns_of(ApplyBubbleUpExtractSlicePatternsOp)(lambda _: RESHAPE_PATTERNS)
