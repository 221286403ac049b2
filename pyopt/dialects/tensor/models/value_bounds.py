"""What the tensor ops guarantee beyond their result shapes."""

from pyopt.dialects.tensor.ops.basic import CastOp, DimOp
from pyopt.interfaces.value_bounds import Facts, ValueBounds
from pyopt.opdef.models import implements


@implements(ValueBounds, DimOp)
def bound_dim(op: DimOp, facts: Facts) -> None:
    if op.index.constant_int is not None:
        facts.equal(op.result, facts.size(op.source, op.index.constant_int))


@implements(ValueBounds, CastOp)
def bound_cast(op: CastOp, facts: Facts) -> None:
    facts.same_shape(op.dest, op.source)
