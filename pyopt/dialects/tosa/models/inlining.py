"""Branches and loops take inlined code."""

from pyopt.dialects.tosa.ops.control import IfOp, WhileOp
from pyopt.interfaces.inlining import Inlining, InliningHost
from pyopt.opdef.models import implements

implements(Inlining, IfOp, WhileOp)(InliningHost)
