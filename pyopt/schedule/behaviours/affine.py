"""Simplification of `affine.min` and `affine.max`."""

from __future__ import annotations

from pyopt.dialects.affine.ops.indices import MinMaxOp
from pyopt.dialects.transform.ops.affine import (
    SimplifyBoundedAffineOpsOp,
    SimplifyMinMaxAffineOpsOp,
)
from pyopt.ir import INDEX, Operation
from pyopt.rewrite import REWRITTEN, apply_to_ops
from pyopt.schedule.failures import Results, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour
from pyopt.transforms.affine.min_max import MinMaxPatterns, bounded_pattern, drop_losers


def _targets(op: Operation, run: Interpreter) -> list[Operation]:
    targets = list(run.ops(op.operands[0]))
    for target in targets:
        if not isinstance(target, MinMaxOp):
            error = op.plain_error("target must be affine.min or affine.max")
            raise error.note("target op", target.loc.position())
    return targets


@behaviour(SimplifyBoundedAffineOpsOp)
def simplify_bounded(op: SimplifyBoundedAffineOpsOp, run: Interpreter) -> Results:
    ranges = {}
    for handle, lower, upper in zip(
        op.bounded_values, op.lower_bounds, op.upper_bounds, strict=True
    ):
        for bounded in run.ops(handle):
            if bounded.result_types != [INDEX]:
                raise op.plain_error(
                    "expected bounded value handle to point to one or multiple single-result "
                    "index-typed ops",
                ).note("multiple/non-index result", bounded.loc.position())
            ranges[bounded.results[0]] = range(lower, upper)
    targets = _targets(op, run)
    for target in targets:
        if target.results[0] in ranges:
            error = op.plain_error("target op result must not be constrained")
            raise error.note("target/constrained op", target.loc.position())
    patterns, listener = MinMaxPatterns([bounded_pattern(ranges)]), run.rewriter.listener
    apply_to_ops(targets, patterns, strictness="existing_and_new", listener=listener)
    return []


@behaviour(SimplifyMinMaxAffineOpsOp)
def simplify_min_max(op: SimplifyMinMaxAffineOpsOp, run: Interpreter) -> Results:
    targets, listener = _targets(op, run), run.rewriter.listener
    outcomes = [drop_losers(target, run.rewriter) for target in targets]
    tidied = apply_to_ops(
        targets, MinMaxPatterns(), strictness="existing_and_new", listener=listener
    )
    if not tidied and REWRITTEN not in outcomes:
        raise silenceable(op, "the transform failed to simplify any of the target operations")
    return []
