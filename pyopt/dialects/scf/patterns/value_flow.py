"""Removes the results and region arguments that are unused, repeated or always the same."""

from __future__ import annotations

from pyopt.dialects.scf.editing import set_operands, with_result_types
from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp
from pyopt.dialects.scf.ops.loops import ForOp, WhileOp
from pyopt.ir import Operation, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_KINDS = (ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp)


class _Slot:
    """Values that receive the same operands: each is given as its user and position."""

    def __init__(self, receivers: tuple[Value, ...], sources: list[tuple[Operation, int]]) -> None:
        self.receivers = receivers
        self.sources = sources
        self.passed = tuple([user.operands[position] for user, position in sources])


def _slots(op: Operation) -> list[_Slot]:
    if isinstance(op, WhileOp):
        before, after = op.before.entry, op.after.entry
        return [
            _Slot((argument,), [(op, argument.index), (after.terminator, argument.index)])
            for argument in before.arguments
        ] + [
            _Slot((after.arguments[result.index], result), [(op.condition_op, result.index + 1)])
            for result in op.results
        ]
    if isinstance(op, ForOp):
        return [
            _Slot((argument, op.results[at]), [(op, at + 3), (op.body.terminator, at)])
            for at, argument in enumerate(op.iter_args)
        ]
    ends = [block.last for region in op.regions for block in region.blocks]
    yields = [last for last in ends if isinstance(last, YieldOp)]
    return [_Slot((value,), [(last, value.index) for last in yields]) for value in op.results]


def _sole_origin(slot: _Slot, slot_of: dict[Value, _Slot]) -> Value | None:
    origin, pending, seen = None, [slot], {slot}
    while pending:
        for value in pending.pop().passed:
            earlier = slot_of.get(value)
            if earlier is None:
                if origin not in (None, value):
                    return None
                origin = value
            elif earlier not in seen:
                seen.add(earlier)
                pending.append(earlier)
    return origin


@canonicalization(*_KINDS, label="MakeRegionBranchOpSuccessorInputsDead")
def forward_sole_origins(op: Operation, rewriter: Rewriter) -> Outcome:
    slots = _slots(op)
    slot_of = {receiver: slot for slot in slots for receiver in slot.receivers}
    outcome: Outcome = NoMatch("each value in use may have several origins, or one inside the op")
    for slot in slots:
        origin = _sole_origin(slot, slot_of) if any(r.users for r in slot.receivers) else None
        if origin is not None and not op.defines(origin):
            for receiver in slot.receivers:
                rewriter.replace_uses(receiver, origin)
            outcome = REWRITTEN
    return outcome


@canonicalization(*_KINDS, label="RemoveDuplicateSuccessorInputUses")
def merge_repeated(op: Operation, rewriter: Rewriter) -> Outcome:
    firsts: dict[tuple[object, ...], _Slot] = {}
    outcome: Outcome = NoMatch("no two values in use always receive the same operands")
    for slot in _slots(op):
        first = firsts.setdefault((slot.receivers[0].parent_block, *slot.passed), slot)
        if first is not slot and slot.passed and any(value.users for value in slot.receivers):
            for receiver, kept in zip(slot.receivers, first.receivers, strict=True):
                rewriter.replace_uses(receiver, kept)
            outcome = REWRITTEN
    return outcome


@canonicalization(*_KINDS, label="RemoveDeadRegionBranchOpSuccessorInputs")
def remove_unused(op: Operation, rewriter: Rewriter) -> Outcome:
    dead = [slot for slot in _slots(op) if not any(value.users for value in slot.receivers)]
    if not dead:
        return NoMatch("every result or its region argument is used")
    receivers = {receiver for slot in dead for receiver in slot.receivers}
    sources = dict.fromkeys(source for slot in dead for source in slot.sources)
    for user in dict.fromkeys(user for user, _ in sources):
        kept = [value for at, value in enumerate(user.operands) if (user, at) not in sources]
        set_operands(rewriter, user, kept)
    for region in op.regions:
        if region.first is not None:
            region.first.set_arguments(a for a in region.first.arguments if a not in receivers)
    types = [result.type for result in op.results if result not in receivers]
    if len(types) == len(op.results):
        return REWRITTEN
    results = iter(with_result_types(rewriter, op, types).results)
    return rewriter.replace(op, [None if old in receivers else next(results) for old in op.results])
