"""Whether a vector can stay in a register, where a write and a read would reset some lanes."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.footprints import is_unconditional
from pyopt.dialects.vector.known import is_poison
from pyopt.dialects.vector.ops.arithmetic import ContractionOp, MultiDimReductionOp, OuterProductOp
from pyopt.dialects.vector.ops.masks import YieldOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp
from pyopt.interfaces.structured_control import CountedLoop
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import Operation, Trait, Value
from pyopt.opdef.op import UnregisteredOp


def _same_lanes(user: Operation, position: int) -> Sequence[Value] | None:
    """The values that an operand reaches lane by lane; None if it may matter in another way."""
    parent = user.parent_op
    if isinstance(user, UnregisteredOp):
        return ()  # It has no meaning to keep, and MLIR looks no further either.
    if isinstance(user, ContractionOp | OuterProductOp | MultiDimReductionOp):
        is_total = user.acc is not None and position == len(user.operands) - 1
        return user.results if is_total else None
    if isinstance(user, YieldOp) and parent is not None:
        return parent.results
    if isinstance(user, CountedLoop):
        carried = user.carried[position - user.init_positions.start]
        return carried.argument, carried.result
    if isinstance(parent, CountedLoop) and user is parent.body.terminator:
        return parent.iter_args[position], parent.results[position]
    return user.results if user.traits & Trait.ELEMENTWISE and not may_trap(user) else None


def ignores_padding(read: TransferReadOp, write: Operation) -> bool:
    """Whether the lanes that the read pads reach nothing but the write, which drops them."""
    if is_unconditional(read) or is_poison(read.padding):
        return True
    pending: list[Value] = [read.vector]
    seen = set(pending)
    for value in pending:
        for user, position in value.uses():
            reached = () if user is write else _same_lanes(user, position)
            if reached is None or (user.traits & Trait.TERMINATOR and user.parent is read.parent):
                return False
            pending += [each for each in reached if each not in seen]
            seen.update(reached)
    return True
