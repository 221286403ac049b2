"""Vectorization, and the decomposition of convolutions."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.vectorizing import (
    ApplyPadVectorizationPatternsOp,
    DecomposeOp,
    VectorizeChildrenOp,
    VectorizeOp,
)
from pyopt.ir import Operation, Trait, merge_mixed
from pyopt.rewrite import NoMatch, apply_greedily
from pyopt.schedule.failures import failed_to_apply, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import constant_sizes
from pyopt.schedule.table import behaviour, for_each_target, patterns_of
from pyopt.transforms.linalg.convolution_decomposition import decompose_convolution
from pyopt.transforms.linalg.vectorization import VECTORIZABLE, vectorize
from pyopt.transforms.linalg.vectorization.pads import PAD_PATTERNS


@behaviour(VectorizeOp)
def vectorize_targets(op: VectorizeOp, run: Interpreter) -> None:
    targets = run.ops(op.target)
    given = merge_mixed(op.static_vector_sizes, op.vector_sizes)
    sizes = constant_sizes(op, given, run) if targets else []
    for target in targets:
        outcome = vectorize(
            run.rewriter,
            target,
            sizes,
            list(map(bool, op.scalable_sizes)),
            extracts_any_rank=op.vectorize_nd_extract,
            sizes_match=op.assume_dynamic_dims_match_vec_sizes,
            as_contraction=op.create_named_contraction,
        )
        if isinstance(outcome, NoMatch):
            is_known = isinstance(target, VECTORIZABLE)
            message = (
                "Attempted to vectorize, but failed"
                if is_known
                else "Unsupported Op, cannot vectorize"
            )
            raise silenceable(target, message).hint(outcome.reason)


@for_each_target(VectorizeChildrenOp)
def vectorize_children(
    op: VectorizeChildrenOp, target: Operation, run: Interpreter
) -> list[Operation]:
    # Only this op needs the patterns on vectors.
    from pyopt.transforms.linalg.vectorization.patterns import vectorization_patterns

    if not target.traits & Trait.ISOLATED:
        error = op.error("requires isolated-from-above targets")
        raise error.note("non-isolated target", target.loc.position())
    patterns = vectorization_patterns(
        pads=op.vectorize_padding,
        lowers_permutations=not op.disable_transfer_permutation_map_lowering_patterns,
        forms_contractions=not op.disable_multi_reduction_to_contract_patterns,
        folds_extensions=op.fold_type_extensions_into_contract,
        extracts_any_rank=op.vectorize_nd_extract,
        flattens_depthwise=op.flatten_1d_depthwise_conv,
    )
    if not apply_greedily(target, patterns, listener=run.handles):
        raise op.plain_error("failed to apply").note(
            "attempted to apply to this op", target.loc.position()
        )
    return [target]


@for_each_target(DecomposeOp, accepts=LinalgOp)
def decompose(op: DecomposeOp, target: LinalgOp, run: Interpreter) -> list[Operation]:
    smaller = decompose_convolution(run.rewriter, target)
    if isinstance(smaller, NoMatch):
        raise failed_to_apply(op, target, smaller.reason)
    return [smaller]


patterns_of(ApplyPadVectorizationPatternsOp)(lambda _: PAD_PATTERNS)
