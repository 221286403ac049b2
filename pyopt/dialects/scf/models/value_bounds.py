"""What the scf loops guarantee of the tensors that they carry."""

from pyopt.dialects.scf.editing import keeps_shape
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp
from pyopt.interfaces.value_bounds import Facts, ValueBounds
from pyopt.ir import TensorType
from pyopt.opdef.models import implements


@implements(ValueBounds, ForOp)
def bound_carried_tensors(op: ForOp, facts: Facts) -> None:
    for at, carried in enumerate(op.carried):
        if isinstance(carried.init.type, TensorType) and keeps_shape(op, at):
            facts.same_shape(carried.argument, carried.init)
            facts.same_shape(carried.result, carried.init)


@implements(ValueBounds, ForallOp)
def bound_shared_outputs(op: ForallOp, facts: Facts) -> None:
    for carried in op.carried:
        facts.same_shape(carried.argument, carried.init)
