"""Removes the results and region arguments that are unused, repeated or always the same."""

from __future__ import annotations

from pyopt.analysis.region_flow import Slot, ValueFlow
from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp
from pyopt.dialects.scf.ops.loops import ForOp, WhileOp
from pyopt.interfaces.control_editing import with_result_types
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_KINDS = (ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp)


@canonicalization(*_KINDS, label="MakeRegionBranchOpSuccessorInputsDead")
def forward_sole_origins(op: RegionBranch, rewriter: Rewriter) -> Outcome:
    flow = ValueFlow(op)
    outcome: Outcome = NoMatch("each value in use may have several origins, or one inside the op")
    for slot in flow.slots:
        origins = flow.origins(slot, most=2) if slot.is_used else []
        if len(origins) == 1 and not op.defines(origins[0]):
            for receiver in slot.receivers:
                rewriter.replace_uses(receiver, origins[0])
            outcome = REWRITTEN
    return outcome


@canonicalization(*_KINDS, label="RemoveDuplicateSuccessorInputUses")
def merge_repeated(op: RegionBranch, rewriter: Rewriter) -> Outcome:
    firsts: dict[tuple[object, ...], Slot] = {}
    outcome: Outcome = NoMatch("no two values in use always receive the same operands")
    for slot in ValueFlow(op).slots:
        first = firsts.setdefault((slot.receivers[0].parent_block, *slot.passed), slot)
        if first is not slot and slot.passed and slot.is_used:
            for receiver, kept in zip(slot.receivers, first.receivers, strict=True):
                rewriter.replace_uses(receiver, kept)
            outcome = REWRITTEN
    return outcome


@canonicalization(*_KINDS, label="RemoveDeadRegionBranchOpSuccessorInputs")
def remove_unused(op: RegionBranch, rewriter: Rewriter) -> Outcome:
    dead = [slot for slot in ValueFlow(op).slots if not slot.is_used]
    if not dead:
        return NoMatch("every result or its region argument is used")
    receivers = {receiver for slot in dead for receiver in slot.receivers}
    sources = dict.fromkeys(source for slot in dead for source in slot.sources)
    for user in dict.fromkeys(user for user, _ in sources):
        kept = [value for at, value in enumerate(user.operands) if (user, at) not in sources]
        rewriter.set_operands(user, kept)
    for region in op.regions:
        if region.first is not None:
            rewriter.set_arguments(
                region.first, [a for a in region.first.arguments if a not in receivers]
            )
    types = [result.type for result in op.results if result not in receivers]
    if len(types) == len(op.results):
        return REWRITTEN
    results = iter(with_result_types(rewriter, op, types).results)
    return rewriter.replace(op, [None if old in receivers else next(results) for old in op.results])
