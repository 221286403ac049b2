"""The patterns of `scf.for` and `scf.while`."""

from __future__ import annotations

from pyopt.dialects.arith.ops import CmpIOp
from pyopt.dialects.scf.editing import carry_as, keeps_shape, refining_source
from pyopt.dialects.scf.ops.branches import IfOp
from pyopt.dialects.scf.ops.loops import ForOp, WhileOp
from pyopt.interfaces.control_editing import (
    inline_body,
    replace_with_block,
    with_result_types,
)
from pyopt.ir import I1
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_OPPOSITES = ({"eq", "ne"}, {"slt", "sge"}, {"sle", "sgt"}, {"ult", "uge"}, {"ule", "ugt"})


@canonicalization(ForOp, label="SimplifyTrivialLoops")
def remove_trivial_loop(op: ForOp, rewriter: Rewriter) -> Outcome:
    count = op.trip_count
    if count is None:
        return NoMatch("the number of iterations is not known")
    if count == 0:
        return rewriter.replace(op, op.init_args)
    if count == 1:
        return replace_with_block(rewriter, op, op.body, [op.lower_bound, *op.init_args])
    if op.body.first is not op.body.last or any(map(op.defines, op.yielded)):
        return NoMatch("the body does more than yield values from outside")
    return rewriter.replace(op, op.yielded)


@canonicalization(ForOp, label="ForOpTensorCastFolder")
def carry_uncast_tensor(op: ForOp, rewriter: Rewriter) -> Outcome:
    for at, init in enumerate(op.init_args):
        source = refining_source(init)
        if source is None or not op.results[at].has_one_use:
            continue
        yielded = refining_source(op.yielded[at])
        if keeps_shape(op, at) or (yielded is not None and yielded.type is source.type):
            carry_as(rewriter, op, at, source)
            return REWRITTEN
    return NoMatch("no carried tensor comes from a cast and is known to keep its shape")


@canonicalization(WhileOp, label="WhileConditionTruth")
def assume_condition(op: WhileOp, rewriter: Rewriter) -> Outcome:
    branch = op.condition_op
    pairs = zip(branch.args, op.after.entry.arguments, strict=True)
    copies = [argument for value, argument in pairs if value is branch.condition and argument.users]
    if not copies:
        return NoMatch("the body does not use the condition")
    true = rewriter.constant(1, I1)
    for argument in copies:
        rewriter.replace_uses(argument, true)
    return REWRITTEN


@canonicalization(WhileOp, label="WhileCmpCond")
def assume_comparison(op: WhileOp, rewriter: Rewriter) -> Outcome:
    branch = op.condition_op
    test = branch.condition.defined_by(CmpIOp)
    if test is None:
        return NoMatch("the condition is not an integer comparison")
    outcome: Outcome = NoMatch("the body does not repeat the comparison")
    for value, argument in zip(branch.args, op.after.entry.arguments, strict=True):
        for user in list(reversed(argument.users)):
            operands = [value if operand is argument else operand for operand in user.operands]
            if not isinstance(user, CmpIOp) or operands != test.operands:
                continue
            predicates = {user.predicate, test.predicate}
            if len(predicates) == 1 or predicates in _OPPOSITES:
                outcome = rewriter.replace(user, rewriter.constant(int(len(predicates) == 1), I1))
    return outcome


@canonicalization(WhileOp, label="WhileOpAlignBeforeArgs")
def align_forwarded(op: WhileOp, rewriter: Rewriter) -> Outcome:
    branch, arguments, after = op.condition_op, op.before.entry.arguments, op.after.entry
    passed = branch.args
    if passed == arguments or len(passed) != len(arguments) or set(passed) != set(arguments):
        return NoMatch("the condition does not pass on the arguments in another order")
    rewriter.set_operands(branch, [branch.condition, *arguments])
    rewriter.set_arguments(
        after, sorted(after.arguments, key=lambda argument: passed[argument.index].index)
    )
    new = with_result_types(rewriter, op, after.argument_types)
    return rewriter.replace(op, [new.results[value.index] for value in passed])


@canonicalization(WhileOp, label="WhileMoveIfDown")
def move_guarded_work_to_body(op: WhileOp, rewriter: Rewriter) -> Outcome:
    branch, before, after = op.condition_op, op.before.entry, op.after.entry
    guard = branch.prev
    if not isinstance(guard, IfOp) or guard.condition is not branch.condition:
        return NoMatch("no scf.if on the loop's condition comes just before it")
    otherwise, then = guard.else_block, guard.then_block
    if otherwise is not None and otherwise.first is not otherwise.last:
        return NoMatch("the else block does more than yield")
    passed, work = branch.args, guard.then_region.walk()
    extra = list(
        dict.fromkeys(v for user in work for v in user.operands if v.parent_block is before)
    )
    inside = {value: rewriter.add_argument(after, value.type, value.loc) for value in extra}
    for user in work:
        if any(value in inside for value in user.operands):
            rewriter.set_operands(user, [inside.get(value, value) for value in user.operands])
    assert after.first is not None
    yielded = inline_body(rewriter, then, after.first)
    for value, argument in zip(passed, after.arguments, strict=False):
        if value.op is guard:
            rewriter.replace_uses(argument, yielded[value.index])
    rewriter.set_operands(branch, branch.operands + extra)
    rewriter.replace(guard, otherwise.terminator.operands if otherwise is not None else ())
    new = with_result_types(rewriter, op, after.argument_types)
    return rewriter.replace(op, new.results[: len(op.results)])
