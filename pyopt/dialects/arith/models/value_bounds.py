"""What the arith ops guarantee of their indices."""

from pyopt.dialects.arith.ops import (
    AddIOp,
    CeilDivSIOp,
    FloorDivSIOp,
    MaxSIOp,
    MinSIOp,
    MulIOp,
    SelectOp,
    SubIOp,
)
from pyopt.interfaces.value_bounds import Facts, ValueBounds
from pyopt.opdef.models import implements


@implements(ValueBounds, AddIOp)
def bound_sum(op: AddIOp, facts: Facts) -> None:
    facts.equal(op.result, facts.of(op.lhs) + facts.of(op.rhs))


@implements(ValueBounds, SubIOp)
def bound_difference(op: SubIOp, facts: Facts) -> None:
    facts.equal(op.result, facts.of(op.lhs) - facts.of(op.rhs))


@implements(ValueBounds, MulIOp)
def bound_product(op: MulIOp, facts: Facts) -> None:
    facts.equal(op.result, facts.of(op.lhs) * facts.of(op.rhs))


@implements(ValueBounds, MinSIOp)
def bound_minimum(op: MinSIOp, facts: Facts) -> None:
    facts.equal(op.result, facts.minimum([facts.of(op.lhs), facts.of(op.rhs)]))


@implements(ValueBounds, MaxSIOp)
def bound_maximum(op: MaxSIOp, facts: Facts) -> None:
    facts.equal(op.result, facts.maximum([facts.of(op.lhs), facts.of(op.rhs)]))


@implements(ValueBounds, FloorDivSIOp, CeilDivSIOp)
def bound_quotient(op: FloorDivSIOp | CeilDivSIOp, facts: Facts) -> None:
    lhs, rhs = facts.of(op.lhs), facts.of(op.rhs)
    if (rhs.constant or 0) > 0:
        facts.equal(op.result, lhs.ceildiv(rhs) if isinstance(op, CeilDivSIOp) else lhs // rhs)


@implements(ValueBounds, SelectOp)
def bound_choice(op: SelectOp, facts: Facts) -> None:
    facts.equal(op.result, facts.one_of([facts.of(choice) for choice in op.operands[1:]]))
