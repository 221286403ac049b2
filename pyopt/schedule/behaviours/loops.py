"""Peeling, unrolling and lowering of loops."""

from __future__ import annotations

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp
from pyopt.dialects.transform.ops.loops import (
    ForallToForOp,
    ForallToParallelOp,
    LoopPeelOp,
    LoopUnrollOp,
)
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import Results, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.transforms.loops.forall_lowering import forall_to_for, forall_to_parallel
from pyopt.transforms.loops.peeling import peel_first, peel_last
from pyopt.transforms.loops.unrolling import unroll


@for_each_target(LoopPeelOp, accepts=ForOp)
def peel(op: LoopPeelOp, target: ForOp, run: Interpreter) -> list[Operation]:
    peeled = (peel_first if op.peel_front else peel_last)(run.rewriter, target)
    if isinstance(peeled, NoMatch):
        which = "first" if op.peel_front else "last"
        raise silenceable(op, f"failed to peel the {which} iteration").hint(peeled.reason)
    return [target, peeled]


@for_each_target(LoopUnrollOp)
def unroll_loop(op: LoopUnrollOp, target: Operation, run: Interpreter) -> None:
    if not isinstance(target, ForOp | AffineForOp):
        raise silenceable(op, "failed to unroll, incorrect type of payload")
    outcome = unroll(run.rewriter, target, op.factor)
    if isinstance(outcome, NoMatch):
        raise silenceable(op, "failed to unroll").hint(outcome.reason)


def _bufferized_forall(op: Operation, run: Interpreter) -> ForallOp:
    targets = run.ops(op.operands[0])
    if len(targets) != 1:
        raise silenceable(op, "expected a single payload op")
    if not isinstance(loop := targets[0], ForallOp):
        error = silenceable(op, "expected the payload to be scf.forall")
        raise error.note("payload op", loop.loc.position())
    if loop.results:
        raise silenceable(op, "unsupported shared outputs (didn't bufferize?)")
    return loop


@behaviour(ForallToForOp)
def lower_to_for(op: Operation, run: Interpreter) -> Results:
    loop = _bufferized_forall(op, run)
    if len(op.results) != loop.rank:
        raise silenceable(
            op,
            f"op expects as many results ({len(op.results)}) as payload has induction variables "
            f"({loop.rank})",
        ).note("payload op", loop.loc.position())
    nest = forall_to_for(run.rewriter, loop)
    if isinstance(nest, NoMatch):
        raise refused(op, "failed to convert forall into for", loop, nest.reason)
    return [[inner] for inner in nest]


@behaviour(ForallToParallelOp)
def lower_to_parallel(op: Operation, run: Interpreter) -> Results:
    loop = _bufferized_forall(op, run)
    if len(op.results) != 1:
        error = silenceable(op, f"op expects one result, given {len(op.results)}")
        raise error.note("payload op", loop.loc.position())
    parallel = forall_to_parallel(run.rewriter, loop)
    if isinstance(parallel, NoMatch):
        raise refused(op, "failed to convert forall into parallel", loop, parallel.reason)
    return [[parallel]]
