"""A copy replaces the whole of its output."""

from pyopt.dialects.linalg.ops.named import CopyOp
from pyopt.interfaces.subsets import Insertion, Subsetting

Subsetting.add(CopyOp, Insertion)
