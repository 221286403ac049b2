"""What the affine ops guarantee of their indices."""

from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMaxOp, AffineMinOp
from pyopt.interfaces.value_bounds import Facts, ValueBounds
from pyopt.opdef.models import implements


@implements(ValueBounds, AffineApplyOp)
def bound_application(op: AffineApplyOp, facts: Facts) -> None:
    facts.equal(op.result, facts.results(op.map, op.operands)[0])


@implements(ValueBounds, AffineMinOp)
def bound_minimum(op: AffineMinOp, facts: Facts) -> None:
    facts.equal(op.result, facts.minimum(facts.results(op.map, op.operands)))


@implements(ValueBounds, AffineMaxOp)
def bound_maximum(op: AffineMaxOp, facts: Facts) -> None:
    facts.equal(op.result, facts.maximum(facts.results(op.map, op.operands)))
