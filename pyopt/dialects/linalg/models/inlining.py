"""The body of a structured op takes inlined code."""

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.interfaces.inlining import Inlining, InliningHost

Inlining.add(LinalgOp, InliningHost)
