"""Loading the module calls an initializer, so it is a root of the call graph."""

from pyopt.dialects.util.ops.functions import InitializerOp
from pyopt.interfaces.calls import Callee

Callee.add(InitializerOp, lambda op: op.body)
