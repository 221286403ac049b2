"""Functions, and the two ways to call one."""

from pyopt.dialects.func.ops import CallIndirectOp, CallOp, FuncOp
from pyopt.interfaces.calls import Call, Callee, Calling
from pyopt.ir import SymbolRefAttr

Callee.add(FuncOp, lambda op: op.function_body)
Calling.add(CallOp, lambda op: Call(SymbolRefAttr(op.callee), op.arguments))
Calling.add(CallIndirectOp, lambda op: Call(op.callee, op.arguments))
