"""The patterns of `scf.if`, `scf.index_switch` and `scf.execute_region`."""

from __future__ import annotations

from itertools import compress

from pyopt.dialects.arith.ops import AndIOp, SelectOp, XOrIOp
from pyopt.dialects.scf.folds import negated
from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp
from pyopt.interfaces.control_editing import (
    drop_empty_else,
    inline_body,
    replace_with_block,
    with_result_types,
)
from pyopt.ir import I1, Block, FunctionLike, Operation, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(ExecuteRegionOp, label="SingleBlockExecuteInliner")
def inline_single_block(op: ExecuteRegionOp, rewriter: Rewriter) -> Outcome:
    if op.no_inline or not op.region.has_one_block or not isinstance(op.region.entry.last, YieldOp):
        return NoMatch("the region is marked no_inline, or is not one block that yields")
    return replace_with_block(rewriter, op, op.region.entry)


@canonicalization(ExecuteRegionOp, label="MultiBlockExecuteInliner")
def inline_blocks(op: ExecuteRegionOp, rewriter: Rewriter) -> Outcome:
    region, head = op.parent_region, op.block
    if op.no_inline or region is None:
        return NoMatch("the region is marked no_inline")
    if not isinstance(op.parent_op, FunctionLike | ExecuteRegionOp):
        return NoMatch("the enclosing region may not have several blocks")
    from pyopt.dialects.cf.ops import BranchOp  # Few files need that dialect.

    tail = rewriter.split_block(op)
    rewriter.at_end(head)
    rewriter.insert(BranchOp.create([], (), {}, successors=[op.region.entry]))
    for block in op.region.blocks:
        if isinstance(last := block.last, YieldOp):
            rewriter.before(last)
            rewriter.replace(last, BranchOp.create(last.values, (), {}, successors=[tail]))
    rewriter.move_blocks(op.region, region, tail)
    return rewriter.replace(
        op, [rewriter.add_argument(tail, value.type, value.loc) for value in op.results]
    )


@canonicalization(IndexSwitchOp, label="FoldConstantCase")
def inline_chosen_case(op: IndexSwitchOp, rewriter: Rewriter) -> Outcome:
    number = op.arg.constant_int
    if number is None:
        return NoMatch("the index is not a constant")
    return replace_with_block(rewriter, op, op.region_for(number).entry)


def _yielded(block: Block | None) -> list[Value]:
    return list(block.terminator.operands) if block is not None else []


def _only_yields(block: Block | None) -> bool:
    return block is None or block.first is block.last


def _yield_pairs(op: IfOp) -> list[tuple[Value, Value]]:
    return list(zip(_yielded(op.then_block), _yielded(op.else_block), strict=True))


def _replace_inside(rewriter: Rewriter, block: Block, old: Value, new: Value) -> None:
    rewriter.replace_uses(old, new, lambda user: block.ancestor_of(user) is not None)


@canonicalization(IfOp, label="CombineIfs")
def combine_adjacent(op: IfOp, rewriter: Rewriter) -> Outcome:
    previous = op.prev
    if not isinstance(previous, IfOp):
        return NoMatch("the op before is not an scf.if")
    branches = [op.then_block, op.else_block]
    if negated(op.condition) is previous.condition or negated(previous.condition) is op.condition:
        branches.reverse()
    elif op.condition is not previous.condition:
        return NoMatch("the conditions are neither the same nor opposite")
    combined = rewriter.insert(IfOp(previous.condition, previous.result_types + op.result_types))
    for source, target, later in zip(previous.regions, combined.regions, branches, strict=True):
        earlier = source.first
        rewriter.move_blocks(source, target)
        if later is None:
            continue
        if earlier is None:
            target.append(later)
            continue
        for result, value in zip(previous.results, _yielded(earlier), strict=True):
            _replace_inside(rewriter, later, result, value)
        last = earlier.terminator
        values = inline_body(rewriter, later, last)
        rewriter.set_operands(last, last.operands + values)
    count = len(previous.results)
    rewriter.replace(previous, combined.results[:count])
    return rewriter.replace(op, combined.results[count:])


@canonicalization(IfOp, label="CombineNestedIfs")
def combine_nested(op: IfOp, rewriter: Rewriter) -> Outcome:
    inner = op.then_block.first
    if not isinstance(inner, IfOp) or inner.next is not op.then_block.last:
        return NoMatch("the then block holds more than one scf.if")
    if not (_only_yields(op.else_block) and _only_yields(inner.else_block)):
        return NoMatch("an else block does more than yield")
    pairs = _yield_pairs(op)
    nested = dict(zip(inner.results, _yield_pairs(inner), strict=True))
    if any(then in nested and nested[then][1] is not otherwise for then, otherwise in pairs):
        return NoMatch("the two else blocks yield different values")
    both = rewriter.value(AndIOp(op.condition, inner.condition))
    combined = rewriter.insert(IfOp(both, op.result_types))
    rewriter.before(combined)
    results = [
        result if pair[0] in nested else rewriter.value(SelectOp(op.condition, *pair))
        for result, pair in zip(combined.results, pairs, strict=True)
    ]
    rewriter.move_blocks(inner.then_region, combined.then_region)
    yielded = [nested.get(then, (then,))[0] for then, _ in pairs]
    rewriter.set_operands(combined.then_block.terminator, yielded)
    if results:
        rewriter.move_blocks(op.else_region, combined.else_region)
    return rewriter.replace(op, results)


@canonicalization(IfOp, label="ConditionPropagation")
def propagate_condition(op: IfOp, rewriter: Rewriter) -> Outcome:
    condition = op.condition
    if condition.constant is not None:
        return NoMatch("the condition is a constant")
    known: dict[bool, Value] = {}
    for user in _users_inside(op, condition):
        holds = op.then_block.ancestor_of(user) is not None
        if holds not in known:
            known[holds] = rewriter.constant(int(holds), I1)
        with rewriter.modifying(user):
            user.replace_operand(condition, known[holds])
    return REWRITTEN if known else NoMatch("neither branch uses the condition")


def _users_inside(op: IfOp, value: Value) -> list[Operation]:
    """Newest first. It searches the op or the users, whichever are fewer, to stay linear."""
    found: set[Operation] = set()
    pending = op.children()
    for _ in range(len(value.users)):
        if not pending:
            return [user for user in reversed(value.users) if user in found] if found else []
        inner = pending.pop()
        pending += inner.children()
        if inner in value.users:
            found.add(inner)
    return [user for user in reversed(value.users) if user is not op and op.contains(user)]


@canonicalization(IfOp, label="ConvertTrivialIfToSelect")
def select_outside_values(op: IfOp, rewriter: Rewriter) -> Outcome:
    pairs, blocks = _yield_pairs(op), (op.then_block, op.else_block)
    inside = [any(value.parent_block in blocks for value in pair) for pair in pairs]
    if all(inside):
        return NoMatch("each result is computed in a branch")
    kept = list(compress(pairs, inside))
    new = with_result_types(rewriter, op, [then.type for then, _ in kept])
    rewriter.before(new)
    results, remaining = [], iter(new.results)
    for (then, otherwise), stays in zip(pairs, inside, strict=True):
        if stays or then is otherwise:
            results.append(next(remaining) if stays else then)
        else:
            results.append(rewriter.value(SelectOp(op.condition, then, otherwise)))
    for side, region in enumerate(new.regions):
        rewriter.set_operands(region.entry.terminator, [pair[side] for pair in kept])
    return rewriter.replace(op, results)


canonicalization(IfOp, label="RemoveEmptyElseBranch")(drop_empty_else)


@canonicalization(IfOp, label="RemoveStaticCondition")
def inline_chosen_branch(op: IfOp, rewriter: Rewriter) -> Outcome:
    holds = op.condition.constant_int
    if holds is None:
        return NoMatch("the condition is not a constant")
    block = op.then_block if holds else op.else_block
    return rewriter.erase(op) if block is None else replace_with_block(rewriter, op, block)


@canonicalization(IfOp, label="ReplaceIfYieldWithConditionOrValue")
def forward_condition_or_value(op: IfOp, rewriter: Rewriter) -> Outcome:
    outcome: Outcome = NoMatch("no result in use is one value, the condition or its negation")
    for result, (then, otherwise) in zip(op.results, _yield_pairs(op), strict=True):
        truths = (then.constant_int, otherwise.constant_int) if result.type is I1 else None
        if not result.users or (then is not otherwise and truths not in ((1, 0), (0, 1))):
            continue
        value = then if then is otherwise else op.condition
        if truths == (0, 1):
            value = rewriter.value(XOrIOp(value, rewriter.constant(1, I1)))
        rewriter.replace_uses(result, value)
        outcome = REWRITTEN
    return outcome
