"""Dropping arguments and results."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.func.ops import CallOp, FuncOp
from pyopt.interfaces.signatures import Trimming
from pyopt.ir import FunctionType
from pyopt.opdef.models import implements

Trimming.add(CallOp, lambda op, kept, _: op.set_operands([op.operands[at] for at in kept]))


@implements(Trimming, FuncOp)
def trim_type(op: FuncOp, arguments: Sequence[int], results: Sequence[int]) -> None:
    old = op.signature
    op.function_type = FunctionType(
        [old.inputs[at] for at in arguments], [old.results[at] for at in results]
    )
