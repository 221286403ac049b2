"""A function takes any inlined code."""

from pyopt.dialects.func.ops import FuncOp
from pyopt.interfaces.inlining import Inlining, InliningHost
from pyopt.opdef.models import implements


@implements(Inlining, FuncOp)
class FunctionHost(InliningHost[FuncOp]):
    takes_many_blocks = True
