"""Where a branch goes."""

from pyopt.dialects.cf.ops import CondBranchOp, SwitchOp
from pyopt.interfaces.choices import Branching
from pyopt.opdef.models import implements

Branching.add(CondBranchOp, lambda _, holds: 0 if holds else 1)


@implements(Branching, SwitchOp)
def matching_case(op: SwitchOp, flag: int) -> int:
    numbers = [op.flag.type.wrap(number) for number, _ in op.cases]
    return 1 + numbers.index(flag) if flag in numbers else 0
