"""The ops that choose one of their regions."""

from pyopt.dialects.scf.ops.branches import IfOp, IndexSwitchOp
from pyopt.interfaces.choices import Guarding
from pyopt.opdef.models import implements

implements(Guarding, IfOp, IndexSwitchOp)(lambda op: op.regions)
