"""The groups of patterns for pads, packs and the operands of generics."""

from __future__ import annotations

from pyopt.dialects.transform.ops.tensor_patterns import (
    ApplyDecomposeTensorPackUnpackPatternsOp,
    ApplyDecomposeTensorPadPatternsOp,
    ApplyEraseUnnecessaryInputsPatternsOp,
    ApplyFoldIntoPackAndUnpackPatternsOp,
    ApplyFoldPackUnpackIntoEmptyPatternsOp,
)
from pyopt.schedule.table import patterns_of
from pyopt.transforms.linalg.packing import lowering
from pyopt.transforms.linalg.packing.absorbing import ABSORBING_PATTERNS
from pyopt.transforms.linalg.unused_operands import UNNECESSARY_INPUT_PATTERNS
from pyopt.transforms.tensor.empty_folding import relayout_of_empty
from pyopt.transforms.tensor.pad_decomposition import decompose_pad

patterns_of(ApplyDecomposeTensorPackUnpackPatternsOp)(lambda _: lowering.DECOMPOSITION_PATTERNS)
patterns_of(ApplyDecomposeTensorPadPatternsOp)(lambda _: [decompose_pad])
patterns_of(ApplyEraseUnnecessaryInputsPatternsOp)(lambda _: UNNECESSARY_INPUT_PATTERNS)
patterns_of(ApplyFoldIntoPackAndUnpackPatternsOp)(lambda _: ABSORBING_PATTERNS)
patterns_of(ApplyFoldPackUnpackIntoEmptyPatternsOp)(lambda _: [relayout_of_empty])
