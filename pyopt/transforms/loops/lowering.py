"""Rewrites one scf loop as a simpler one, or as its body."""

from __future__ import annotations

from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.ops.indices import AffineMinOp
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.arith.integer_arithmetic import fits
from pyopt.dialects.scf.editing import inline_forall, trip_count
from pyopt.dialects.scf.ops.branches import IfOp, YieldOp
from pyopt.dialects.scf.ops.loops import ConditionOp, ForOp, WhileOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.interfaces.control_editing import replace_with_block
from pyopt.ir import INDEX, Block, Operation, Region, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import UNROLLED_OPS


@explained
def inline_if_trivial(rewriter: Rewriter, loop: Operation) -> Outcome:
    """Replace an `scf.for` that runs at most once, or an `scf.forall` that runs once."""
    if isinstance(loop, ForOp) and loop.trip_count == 0:
        return rewriter.replace(loop, loop.init_args)
    if isinstance(loop, ForOp) and loop.trip_count == 1:
        return replace_with_block(rewriter, loop, loop.body, [loop.lower_bound, *loop.init_args])
    if not isinstance(loop, ForallOp) or set(map(trip_count, *loop.bounds)) - {1}:
        return NoMatch("it is not an scf.for or scf.forall that is known to run once")
    with rewriter.before(loop):
        for counter, lower in zip(loop.induction_vars, loop.bounds[0], strict=True):
            rewriter.replace_uses(counter, rewriter.index(lower))
        rewriter.set_arguments(loop.body, loop.body.arguments[loop.rank :])
        return inline_forall(rewriter, loop)


def _may_wrap(loop: ForOp) -> bool:
    """Whether the step after the last iteration may overflow. Unknown wide numbers do not."""
    lower, upper, step = map(loop.number, loop.operands[:3])
    if step == 1:
        return False
    if upper is None or step is None:
        return bool(loop.step.type.width < 32)
    end = upper - 1 + step if lower is None else lower + (loop.trip_count or 0) * step
    return not fits(end, loop.step.type.width, not loop.unsigned_cmp)


@pattern(ForOp, label="ForLoopLoweringPattern")
def for_to_while(loop: ForOp, rewriter: Rewriter) -> Outcome:
    if _may_wrap(loop):
        return NoMatch("its induction variable may wrap around after the last iteration")
    inits, last = [loop.lower_bound, *loop.init_args], loop.body.terminator
    types = [init.type for init in inits]
    new = WhileOp(inits, types, Region(Block(types)), Region())
    new.attributes.update(loop.attributes)
    rewriter.insert(new)
    rewriter.at_end(new.before.entry)
    state = new.before.entry.arguments
    test = arith.CmpIOp("ult" if loop.unsigned_cmp else "slt", state[0], loop.upper_bound)
    rewriter.insert(ConditionOp(rewriter.value(test), state))
    rewriter.at_start(loop.body)
    rewriter.set_operands(
        last, [rewriter.value(arith.AddIOp(loop.induction_var, loop.step)), *last.operands]
    )
    rewriter.move_blocks(loop.region, new.after)
    return rewriter.replace(loop, new.results[1:])


def _why_not_fold(loop: ForOp, op: Operation, other: Value) -> str | None:
    amount, type_ = loop.number(other), other.type
    is_product = isinstance(op, arith.MulIOp)
    if is_product and not (provably_at_most(1, other) if amount is None else amount > 0):
        return "the factor may be zero or negative"
    numbers = [loop.number(value) for value in loop.operands[:3]]
    if amount is None or None in numbers:
        return None if type_ is INDEX and not loop.unsigned_cmp else "the new bounds may overflow"
    lower, upper, step = (number or 0 for number in numbers)
    ends = (lower, upper, upper + step, step) if is_product else (lower, upper, upper + step)
    moved = [end * amount if is_product else end + amount for end in ends]
    is_safe = all(fits(end, type_.width, not loop.unsigned_cmp) for end in moved)
    return None if is_safe else "the new bounds overflow"


@explained
def fold_into_range(rewriter: Rewriter, loop: ForOp) -> Outcome:
    """Apply to the bounds the sum or product that is the only use of the induction variable."""
    counter = loop.induction_var
    op = next(iter(counter.users)) if counter.has_one_use else None
    if not isinstance(op, arith.AddIOp | arith.MulIOp):
        return NoMatch("its induction variable is not used by just one sum or product")
    other = op.operands[op.lhs is counter]
    if loop.defines(other):
        return NoMatch("the other operand is computed in the loop")
    if reason := _why_not_fold(loop, op, other):
        return NoMatch(reason)
    rewriter.before(loop)
    # A bound is no value of the counter, and was checked only as the loop reads it.
    op.overflow = [flag for flag in op.overflow if flag == ("nuw" if loop.unsigned_cmp else "nsw")]
    for position in range(3 if isinstance(op, arith.MulIOp) else 2):
        moved = rewriter.clone(op, {counter: loop.operands[position]})
        rewriter.set_operand(loop, position, moved.result)
    return rewriter.replace(op, counter)


def _constant_cap(bound: Value) -> int | None:
    minimum = bound.defined_by(AffineMinOp)
    results = minimum.map.results if minimum else ()
    return min((each.value for each in results if each.kind == "constant"), default=None)


@explained
def specialize(rewriter: Rewriter, loop: ForOp | ParallelOp) -> Outcome:
    """Add a copy with constant bounds, for when each `affine.min` takes its constant."""
    bounds = [loop.upper_bound] if isinstance(loop, ForOp) else loop.upper_bound
    caps = [cap for cap in map(_constant_cap, bounds) if cap is not None]
    if len(caps) < len(bounds):
        return NoMatch("an upper bound is not an affine.min with a constant")
    if len(loop.walk()) > UNROLLED_OPS // 8:
        return NoMatch(f"it has more than {UNROLLED_OPS // 8} ops")
    rewriter.before(loop)
    constants: dict[Value, Value] = {}
    condition = None
    for bound, cap in zip(bounds, caps, strict=True):
        constants[bound] = rewriter.constant(cap)
        is_full = rewriter.value(arith.CmpIOp("eq", bound, constants[bound]))
        condition = rewriter.value(arith.AndIOp(condition, is_full)) if condition else is_full
    types = loop.result_types if loop.is_used else []
    choice = rewriter.insert(IfOp(condition, types, Region(Block()), Region(Block())))
    for region, mapping in zip(choice.regions, (constants, {}), strict=True):
        rewriter.at_end(region.entry)
        rewriter.insert(YieldOp(rewriter.clone(loop, mapping).results[: len(types)]))
    return rewriter.replace(loop, choice) if types else rewriter.erase(loop)
