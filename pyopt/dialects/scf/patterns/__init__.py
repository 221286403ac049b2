"""The canonicalization patterns of the scf dialect."""

# MLIR tries an op's own patterns before those on the values that its regions pass along.
from pyopt.dialects.scf.patterns import branches, loops, parallel, value_flow

__all__ = ["branches", "loops", "parallel", "value_flow"]
