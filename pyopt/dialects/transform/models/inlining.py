"""A script's ops stay in their sequence."""

from pyopt.interfaces.inlining import Immovable, Inlining
from pyopt.opdef.models import implements
from pyopt.opdef.registry import DIALECTS

implements(Inlining, *DIALECTS["transform"].load().all_ops())(Immovable)
