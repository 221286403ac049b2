"""The regions that compute elements take inlined code."""

from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.interfaces.inlining import Inlining, InliningHost
from pyopt.opdef.models import implements

implements(Inlining, GenerateOp, PadOp)(InliningHost)
