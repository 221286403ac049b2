"""The folds of the scf dialect."""

from __future__ import annotations

from pyopt.dialects.scf.ops.branches import IfOp
from pyopt.ir import Value
from pyopt.rewrite import IN_PLACE, FoldResult, fold


def negated(condition: Value) -> Value | None:
    """`x`, if the condition is `not x`."""
    op = condition.op
    is_not = op is not None and op.name == "arith.xori" and op.operands[1].constant_int == 1
    return op.operands[0] if op is not None and is_not else None


@fold(IfOp)
def swap_negated_branches(op: IfOp) -> FoldResult:
    positive, then, otherwise = negated(op.condition), op.then_block, op.else_block
    if positive is None or otherwise is None:
        return None
    op.condition = positive
    op.then_region.append(otherwise)
    op.else_region.append(then)
    return IN_PLACE
