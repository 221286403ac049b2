"""Zero to a negative power divides by zero."""

from __future__ import annotations

from pyopt.dialects.math.ops import IPowIOp
from pyopt.interfaces.trapping import Trapping
from pyopt.opdef.models import implements


@implements(Trapping, IPowIOp)
def may_divide_by_zero(op: IPowIOp) -> bool:
    base, exponent = (value.constant_int for value in op.operands)
    return not base and (exponent is None or exponent < 0)
