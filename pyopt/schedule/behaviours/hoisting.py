"""Hoisting of transfers, broadcasts and subsets."""

from __future__ import annotations

from pyopt.dialects.func.function import FunctionOp
from pyopt.dialects.transform.ops.hoisting import (
    HoistBroadcastsOp,
    HoistSubsetsOp,
    HoistTransfersOp,
)
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import Operation
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import for_each_target
from pyopt.transforms.generic.subset_hoisting import hoist_subsets
from pyopt.transforms.vector.hoisting import hoist_broadcasts, hoist_transfers


@for_each_target(HoistTransfersOp, accepts=FunctionOp)
def transfers(op: HoistTransfersOp, target: Operation, run: Interpreter) -> list[Operation]:
    hoist_transfers(run.rewriter, target, only_if_run=op.verify_non_zero_trip)
    return [target]


@for_each_target(HoistBroadcastsOp)
def broadcasts(_op: Operation, target: Operation, run: Interpreter) -> list[Operation]:
    hoist_broadcasts(run.rewriter, target, run.context.warn)
    return [target]


@for_each_target(HoistSubsetsOp, accepts=LoopLike)
def subsets(_op: Operation, target: LoopLike, run: Interpreter) -> None:
    hoist_subsets(run.rewriter, target)
