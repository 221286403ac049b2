"""A select gives one of its operands."""

from pyopt.dialects.arith.ops import SelectOp
from pyopt.interfaces.views import Selecting

Selecting.add(SelectOp, lambda op: (op.condition, op.true_value, op.false_value))
