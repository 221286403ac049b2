"""Structured control flow: loops and branches whose bodies are regions."""

from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp
from pyopt.dialects.scf.ops.loops import ConditionOp, ForOp, WhileOp
from pyopt.dialects.scf.ops.parallel import (
    ForallOp,
    InParallelOp,
    ParallelOp,
    ReduceOp,
    ReduceReturnOp,
)

__all__ = [
    "ConditionOp",
    "ExecuteRegionOp",
    "ForOp",
    "ForallOp",
    "IfOp",
    "InParallelOp",
    "IndexSwitchOp",
    "ParallelOp",
    "ReduceOp",
    "ReduceReturnOp",
    "WhileOp",
    "YieldOp",
]
