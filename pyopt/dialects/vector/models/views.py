"""`vector.type_cast` gives a view of its operand."""

from pyopt.dialects.vector.ops.memory import TypeCastOp
from pyopt.interfaces.views import Viewing
from pyopt.opdef.models import implements

implements(Viewing, TypeCastOp)(lambda op, _: op.memref)
