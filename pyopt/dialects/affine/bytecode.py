"""The one affine property that bytecode does not hold as an attribute."""

from pyopt.bytecode.properties import STORAGE
from pyopt.dialects.affine.ops.indices import AffineLinearizeIndexOp

STORAGE[AffineLinearizeIndexOp, "disjoint"] = "unit"
