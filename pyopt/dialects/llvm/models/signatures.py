"""Dropping arguments and results."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.ops.functions import CallOp, FuncOp
from pyopt.interfaces.signatures import Trimming
from pyopt.ir import TypeAttr
from pyopt.opdef.models import implements


@implements(Trimming, FuncOp)
def trim_type(op: FuncOp, arguments: Sequence[int], results: Sequence[int]) -> None:
    old = op.llvm_type
    inputs = [old.inputs[at] for at in arguments]
    new = types.FunctionType(old.result if results else types.VOID, inputs, old.is_variadic)
    op.attributes["function_type"] = TypeAttr(new)


@implements(Trimming, CallOp)
def trim_operands(op: CallOp, arguments: Sequence[int], _results: Sequence[int]) -> None:
    op.callee_operands = [op.callee_operands[at] for at in arguments]
