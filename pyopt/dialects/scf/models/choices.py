"""The ops that choose one of their regions."""

from pyopt.dialects.scf.ops.branches import IfOp, IndexSwitchOp
from pyopt.interfaces.choices import Sinking
from pyopt.opdef.models import implements

implements(Sinking, IfOp, IndexSwitchOp)(lambda op: op.regions)
