"""Changes to the form of one structured op."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.structured import (
    DecomposeInterfaceOp,
    GeneralizeOp,
    InterchangeOp,
)
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import failed_to_apply, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import for_each_target
from pyopt.transforms.linalg.generalize import generalize, interchange
from pyopt.transforms.linalg.softmax import decompose_softmax


@for_each_target(GeneralizeOp, accepts=LinalgOp)
def generalize_target(_op: Operation, target: LinalgOp, run: Interpreter) -> list[Operation]:
    return [generalize(run.rewriter, target)]


@for_each_target(InterchangeOp, accepts=GenericOp)
def interchange_loops(op: InterchangeOp, target: GenericOp, run: Interpreter) -> list[Operation]:
    if order := op.iterator_interchange:
        if len(order) != target.num_loops:
            raise silenceable(
                op,
                f'"iterator_interchange" has length ({len(order)}) different from the number of '
                f"loops in the target operation ({target.num_loops})",
            )
        interchange(run.rewriter, target, order)
    return [target]


@for_each_target(DecomposeInterfaceOp)
def decompose_target(op: Operation, target: Operation, run: Interpreter) -> Operation:
    if not isinstance(target, SoftmaxOp):
        raise failed_to_apply(op, target, "the op is not a linalg.softmax")
    outcome = decompose_softmax(run.rewriter, target)
    if isinstance(outcome, NoMatch):
        raise failed_to_apply(op, target, outcome.reason)
    return outcome
