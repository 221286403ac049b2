"""What is known of `vector.vscale`."""

from __future__ import annotations

from pyopt.dialects.vector.ops.shapes import VectorScaleOp
from pyopt.interfaces.value_bounds import Facts, ValueBounds
from pyopt.opdef.models import implements


@implements(ValueBounds, VectorScaleOp)
def bound_scale(op: VectorScaleOp, facts: Facts) -> None:
    facts.at_most(1, facts.of(op.res))
