"""Merging, reordering, outlining and removing loops and branches."""

from __future__ import annotations

from itertools import count

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.scf.ops.branches import IfOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ParallelOp
from pyopt.dialects.transform.ops import loop_nests as ops
from pyopt.interfaces.control_editing import replace_with_block
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import Operation, SymbolTables, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import Results, failed_to_apply, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.transforms.affine import coalescing, jamming
from pyopt.transforms.affine.loops import perfect_nest
from pyopt.transforms.loops import nests
from pyopt.transforms.loops.forall_lowering import parallel_to_nested_fors
from pyopt.transforms.loops.lowering import inline_if_trivial
from pyopt.transforms.loops.merging import fuse_siblings
from pyopt.transforms.loops.outlining import outline
from pyopt.transforms.loops.pipelining import pipeline

_NO_LOOP = NoMatch("it is not an scf.for or an affine.for")


@behaviour(ops.ParallelForToNestedForsOp)
def lower_parallel(op: Operation, run: Interpreter) -> Results:
    targets = run.ops(op.operands[0])
    if len(targets) != 1:
        raise silenceable(op, "expected a single payload op")
    if not isinstance(loop := targets[0], ParallelOp):
        error = silenceable(op, "expected the payload to be scf.parallel")
    elif len(op.results) != 1:
        error = silenceable(op, f"op expects one result, given {len(op.results)}")
    elif loop.results:
        raise silenceable(op, "failed to convert parallel into nested fors").hint(
            "it has reductions"
        )
    else:
        return [parallel_to_nested_fors(run.rewriter, loop)[:1]]
    raise error.note("payload op", loop.loc.position())


@behaviour(ops.LoopOutlineOp)
def outline_each(op: ops.LoopOutlineOp, run: Interpreter) -> Results:
    functions, calls, symbols, suffixes = [], [], SymbolTables(), count()
    for target in run.ops(op.target):
        table = nearest_symbol_table(target)
        taken, name = symbols.symbols(table) if table else {}, op.func_name
        while name in taken:
            name = f"{op.func_name}_{next(suffixes)}"
        if isinstance(made := outline(run.rewriter, target, name), NoMatch):
            raise refused(op, "failed to outline", target).hint(made.reason)
        taken[name] = made[0]
        functions.append(made[0])
        calls.append(made[1])
    return [functions, calls]


@for_each_target(ops.LoopPipelineOp, accepts=ForOp)
def pipeline_each(op: ops.LoopPipelineOp, target: ForOp, run: Interpreter) -> Operation:
    kernel = pipeline(run.rewriter, target, op.iteration_interval, op.read_latency)
    if isinstance(kernel, NoMatch):
        raise failed_to_apply(op, target, kernel.reason)
    return kernel


@for_each_target(ops.LoopPromoteIfOneIterationOp, accepts=LoopLike)
def promote(_: Operation, target: Operation, run: Interpreter) -> None:
    inline_if_trivial(run.rewriter, target)


@for_each_target(ops.LoopUnrollAndJamOp)
def unroll_and_jam(op: ops.LoopUnrollAndJamOp, target: Operation, run: Interpreter) -> None:
    if isinstance(target, ForOp):
        outcome = nests.unroll_and_jam(run.rewriter, target, op.factor)
    elif isinstance(target, AffineForOp):
        outcome = jamming.unroll_and_jam(run.rewriter, target, op.factor)
    else:
        raise silenceable(op, "failed to unroll and jam, incorrect type of payload")
    if isinstance(outcome, NoMatch):
        raise silenceable(op, "failed to unroll and jam").hint(outcome.reason)


@for_each_target(ops.LoopCoalesceOp)
def coalesce(op: Operation, target: Operation, run: Interpreter) -> Operation:
    if isinstance(target, AffineForOp):
        if len(perfect_nest(target)) == 1:
            return target  # As in MLIR, only a lone `scf.for` is a failure.
        outcome = coalescing.coalesce_nest(run.rewriter, target)
    else:
        outcome = (
            nests.coalesce_nest(run.rewriter, target) if isinstance(target, ForOp) else _NO_LOOP
        )
    if isinstance(outcome, NoMatch):
        raise silenceable(op, "failed to coalesce").hint(outcome.reason)
    return target


@for_each_target(ops.TakeAssumedBranchOp, accepts=IfOp)
def take_branch(op: ops.TakeAssumedBranchOp, target: IfOp, run: Interpreter) -> None:
    block = target.else_block if op.take_else_branch else target.then_block
    if block is None:
        raise op.plain_error("requires an scf.if op with a single-block `else` region")
    replace_with_block(run.rewriter, target, block)


def _require_siblings(target: Operation, source: Operation) -> None:
    if target is source:
        raise silenceable(source, "target and source need to be different loops")
    if target.parent is not source.parent:
        raise silenceable(source, "target and source are not in the same block")
    dominance, rule = Dominance(), "should be properly dominated by source"
    if target.is_before(source):
        if not all(dominance.precedes(source, user) for r in target.results for user in r.users):
            raise silenceable(target, f"user of results of target {rule}")
        return

    def is_late(value: Value) -> bool:
        return not target.defines(value) and not dominance.is_available(value, source)

    if any(map(is_late, target.operands)):
        raise silenceable(target, f"operands of target {rule}")
    for user in reversed(target.walk_post_order()):
        if any(map(is_late, user.operands)):
            raise silenceable(user, f"values used inside regions of target {rule}")


@behaviour(ops.LoopFuseSiblingOp)
def fuse_sibling(op: ops.LoopFuseSiblingOp, run: Interpreter) -> Results:
    targets, sources = run.ops(op.target), run.ops(op.source)
    if len(targets) != 1 or len(sources) != 1:
        raise op.plain_error(
            f"requires exactly one target handle (got {len(targets)}) and exactly one source "
            f"handle (got {len(sources)})"
        )
    _require_siblings(targets[0], sources[0])
    fused = fuse_siblings(run.rewriter, targets[0], sources[0])
    if isinstance(fused, NoMatch):
        raise silenceable(targets[0], "operations cannot be fused").hint(fused.reason)
    return [[fused]]
