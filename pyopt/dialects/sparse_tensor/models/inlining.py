"""A function with sparse ops is not inlined, as in MLIR."""

from pyopt.interfaces.inlining import Immovable, Inlining
from pyopt.opdef.models import implements
from pyopt.opdef.registry import DIALECTS

implements(Inlining, *DIALECTS["sparse_tensor"].load().all_ops())(Immovable)
