"""Named sequences, and the op that runs one."""

from pyopt.dialects.transform.ops.control import IncludeOp, NamedSequenceOp
from pyopt.interfaces.calls import Call, Callee, Calling

Callee.add(NamedSequenceOp, lambda op: op.function_body)
Calling.add(IncludeOp, lambda op: Call(op.target, op.values))
