"""The patterns that vectorize whatever has static sizes, and simplify what comes of it."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.rewrite import Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.patterns import patterns_of
from pyopt.transforms.linalg.vectorization import VECTORIZABLE, vectorize
from pyopt.transforms.linalg.vectorization.insertions import vectorize_copy
from pyopt.transforms.linalg.vectorization.pads import PAD_PATTERNS
from pyopt.transforms.tensor.pad_decomposition import decompose_pad
from pyopt.transforms.tensor.subset_folding import TRANSFER_PATTERNS
from pyopt.transforms.vector.contraction_forming import (
    EXTENSION_PATTERNS,
    REDUCTION_TO_CONTRACT_PATTERNS,
)
from pyopt.transforms.vector.forwarding import FORWARDING_PATTERNS
from pyopt.transforms.vector.sinking import SINK_PATTERNS
from pyopt.transforms.vector.transfers import TRANSFER_PERMUTATION_PATTERNS
from pyopt.transforms.vector.unrolling import STEP_PATTERNS


def vectorization_patterns(
    *,
    pads: bool = False,
    lowers_permutations: bool = True,
    forms_contractions: bool = True,
    folds_extensions: bool = False,
    **options: bool,
) -> list[Pattern]:
    """The further options are those of `vectorize`."""

    @pattern(*VECTORIZABLE, label="VectorizationPattern")
    def vectorize_op(op: Operation, rewriter: Rewriter) -> Outcome:
        return vectorize(rewriter, op, (), (), **options)

    return [
        *(TRANSFER_PERMUTATION_PATTERNS if lowers_permutations else ()),
        *(REDUCTION_TO_CONTRACT_PATTERNS if forms_contractions else ()),
        *SINK_PATTERNS,
        *FORWARDING_PATTERNS,
        *patterns_of("vector.transfer_read", "vector.transfer_write"),
        *TRANSFER_PATTERNS,
        vectorize_copy,
        *(EXTENSION_PATTERNS if folds_extensions else ()),
        *((*PAD_PATTERNS, decompose_pad) if pads else ()),
        *STEP_PATTERNS,
        vectorize_op,
    ]
