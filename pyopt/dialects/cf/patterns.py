"""The canonicalization patterns of the cf dialect."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith.ops import SelectOp
from pyopt.dialects.cf.jumps import Edge
from pyopt.dialects.cf.ops import AssertOp, BranchOp, CondBranchOp, SwitchOp
from pyopt.dialects.ub.ops import UnreachableOp
from pyopt.ir import I1, Block, Operation, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_NOTHING_TO_SKIP = NoMatch("no successor merely branches on")


def _only_way_in(block: Block) -> Operation | None:
    """The branch to a block that just one edge leads to."""
    if len(block.users) != 1:
        return None
    ((branch, edges),) = block.users.items()
    return branch if edges == 1 else None


def _lone_branch(block: Block) -> BranchOp | None:
    """The block's only op, if that is a branch and nothing else needs the block's arguments."""
    branch = block.first
    if not isinstance(branch, BranchOp):
        return None
    is_local = all(argument.users.keys() <= {branch} for argument in block.arguments)
    return branch if is_local else None


def _never_ends(block: Block) -> bool:
    """Whether unconditional branches lead from the block into a loop."""
    seen = set()
    while block not in seen and isinstance(block.last, BranchOp):
        seen.add(block)
        block = block.last.dest
    return block in seen


def _shortcut(edge: Edge) -> Edge:
    """Where an edge leads past the blocks that merely branch on."""
    block, values = edge
    if _lone_branch(block) is None or _never_ends(block):
        return edge
    while (branch := _lone_branch(block)) is not None:
        passed: dict[Value, Value] = dict(zip(block.arguments, values, strict=True))
        block, values = branch.dest, [passed.get(value, value) for value in branch.operands]
    return block, values


def _shortcuts(edges: Sequence[Edge]) -> list[Edge] | None:
    shortened = [_shortcut(edge) for edge in edges]
    return None if shortened == edges else shortened


@canonicalization(AssertOp, label="AssertOfTrue")
def drop_true_assertion(op: AssertOp, rewriter: Rewriter) -> Outcome:
    if not op.arg.constant_int:
        return NoMatch("the condition is not known to hold")
    return rewriter.erase(op)


@canonicalization(BranchOp, label="SimplifyBrToBlockWithSinglePred")
def merge_with_successor(op: BranchOp, rewriter: Rewriter) -> Outcome:
    block, successor, values = op.block, op.dest, list(op.operands)
    if _only_way_in(successor) is None or successor is block:
        return NoMatch("the successor has other predecessors")
    if isinstance(_only_way_in(block), BranchOp):
        # From its head, a chain of blocks merges with one move of each op.
        return NoMatch("the block has yet to merge with its predecessor")
    if any(value.parent_block is successor for value in values):
        return NoMatch("the branch passes a value that its successor defines")
    rewriter.erase(op)
    rewriter.inline_block(successor, block, values)
    return REWRITTEN


@canonicalization(BranchOp, label="SimplifyPassThroughBr")
def branch_directly(op: BranchOp, rewriter: Rewriter) -> Outcome:
    if _only_way_in(op.dest) is not None:
        return NoMatch("the successor can be merged instead")
    edges = _shortcuts([op.edge(0)])
    return rewriter.replace(op, BranchOp.along(edges[0])) if edges else _NOTHING_TO_SKIP


def _decide(op: CondBranchOp, condition: bool, rewriter: Rewriter) -> Outcome:
    return rewriter.replace(op, BranchOp.along(op.edge(0 if condition else 1)))


@canonicalization(CondBranchOp, label="SimplifyConstCondBranchPred")
def follow_constant_condition(op: CondBranchOp, rewriter: Rewriter) -> Outcome:
    condition = op.condition.constant_int
    if condition is None:
        return NoMatch("the condition is not a constant")
    return _decide(op, bool(condition), rewriter)


@canonicalization(CondBranchOp, label="SimplifyPassThroughCondBranch")
def choose_directly(op: CondBranchOp, rewriter: Rewriter) -> Outcome:
    edges = _shortcuts([op.edge(0), op.edge(1)])
    if edges is None:
        return _NOTHING_TO_SKIP
    blocks, values = zip(*edges, strict=True)
    return rewriter.replace(op, CondBranchOp(op.condition, *values, op.branch_weights, *blocks))


@canonicalization(CondBranchOp, label="SimplifyCondBranchIdenticalSuccessors")
def select_arguments(op: CondBranchOp, rewriter: Rewriter) -> Outcome:
    if op.true_dest is not op.false_dest:
        return NoMatch("the successors differ")
    if op.forwarded(0) != op.forwarded(1) and len(op.true_dest.users) > 1:
        return NoMatch("the arguments differ, and the successor has other predecessors")
    values = [
        first if first is second else rewriter.value(SelectOp(op.condition, first, second))
        for first, second in zip(op.forwarded(0), op.forwarded(1), strict=True)
    ]
    return rewriter.replace(op, BranchOp(values, op.true_dest))


@canonicalization(CondBranchOp, label="SimplifyCondBranchFromCondBranchOnSameCondition")
def follow_earlier_choice(op: CondBranchOp, rewriter: Rewriter) -> Outcome:
    earlier = _only_way_in(op.block)
    if not isinstance(earlier, CondBranchOp) or earlier.condition is not op.condition:
        return NoMatch("the block is not reached only by a branch on the same condition")
    return _decide(op, earlier.true_dest is op.block, rewriter)


@canonicalization(CondBranchOp, label="CondBranchTruthPropagation")
def propagate_condition(op: CondBranchOp, rewriter: Rewriter) -> Outcome:
    condition = op.condition
    outcome: Outcome = NoMatch("no block that only this branch reaches uses the condition")
    if condition.has_one_use:
        return outcome
    for truth, block in ((1, op.true_dest), (0, op.false_dest)):
        users = (
            {user for user in block.ops if user in condition.users} if _only_way_in(block) else ()
        )
        if users:
            rewriter.replace_uses(condition, rewriter.constant(truth, I1), users.__contains__)
            outcome = REWRITTEN
    return outcome


@canonicalization(CondBranchOp, label="DropUnreachableCondBranch")
def avoid_unreachable(op: CondBranchOp, rewriter: Rewriter) -> Outcome:
    for avoided, block in ((True, op.true_dest), (False, op.false_dest)):
        if isinstance(block.first, UnreachableOp):
            return _decide(op, not avoided, rewriter)
    return NoMatch("neither successor starts with 'ub.unreachable'")


def _take_case(op: SwitchOp, number: int | None, rewriter: Rewriter) -> Outcome:
    edge = next((edge for case, edge in op.cases if case == number), op.edge(0))
    return rewriter.replace(op, BranchOp.along(edge))


def _keep_cases(op: SwitchOp, cases: list[tuple[int, Edge]], rewriter: Rewriter) -> Outcome:
    if len(cases) == len(op.case_destinations):
        return NoMatch("every case is needed")
    return rewriter.replace(op, SwitchOp.of(op.flag, op.edge(0), cases))


@canonicalization(SwitchOp, label="SimplifySwitchWithOnlyDefault")
def take_default(op: SwitchOp, rewriter: Rewriter) -> Outcome:
    if op.case_destinations:
        return NoMatch("the switch has cases")
    return _take_case(op, None, rewriter)


@canonicalization(SwitchOp, label="DropSwitchCasesThatMatchDefault")
def drop_default_cases(op: SwitchOp, rewriter: Rewriter) -> Outcome:
    default = op.edge(0)
    return _keep_cases(op, [case for case in op.cases if case[1] != default], rewriter)


@canonicalization(SwitchOp, label="SimplifyConstSwitchValue")
def follow_constant_flag(op: SwitchOp, rewriter: Rewriter) -> Outcome:
    if op.flag.constant_int is None:
        return NoMatch("the flag is not a constant")
    return _take_case(op, op.flag.constant_int, rewriter)


@canonicalization(SwitchOp, label="SimplifyPassThroughSwitch")
def switch_directly(op: SwitchOp, rewriter: Rewriter) -> Outcome:
    cases = op.cases
    edges = _shortcuts([op.edge(0), *[edge for _, edge in cases]])
    if edges is None:
        return _NOTHING_TO_SKIP
    shortened = [(number, edge) for (number, _), edge in zip(cases, edges[1:], strict=True)]
    return rewriter.replace(op, SwitchOp.of(op.flag, edges[0], shortened))


def _earlier_switch(op: SwitchOp) -> SwitchOp | None:
    earlier = _only_way_in(op.block)
    return earlier if isinstance(earlier, SwitchOp) and earlier.flag is op.flag else None


@canonicalization(SwitchOp, label="SimplifySwitchFromSwitchOnSameCondition")
def follow_earlier_case(op: SwitchOp, rewriter: Rewriter) -> Outcome:
    earlier = _earlier_switch(op)
    for number, (block, _) in earlier.cases if earlier else ():
        if block is op.block:
            return _take_case(op, number, rewriter)
    return NoMatch("the block is not reached only by a case of a switch on the same flag")


@canonicalization(SwitchOp, label="SimplifySwitchFromDefaultSwitchOnSameCondition")
def drop_earlier_cases(op: SwitchOp, rewriter: Rewriter) -> Outcome:
    earlier = _earlier_switch(op)
    if earlier is None or earlier is op or earlier.default_destination is not op.block:
        return NoMatch("the block is not reached only by the default of a switch on the same flag")
    taken = {number for number, _ in earlier.cases}
    return _keep_cases(op, [case for case in op.cases if case[0] not in taken], rewriter)
