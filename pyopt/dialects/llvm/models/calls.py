"""Functions, and calls by name or through a pointer."""

from pyopt.dialects.llvm.ops.functions import CallOp, FuncOp
from pyopt.interfaces.calls import Call, Callee, Calling

Callee.add(FuncOp, lambda op: op.function_body)
Calling.add(CallOp, lambda op: Call(op.attributes.get("callee") or op.operands[0], op.arguments))
