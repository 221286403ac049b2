"""The patterns of `scf.parallel` and `scf.forall`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

from pyopt.dialects.scf.editing import inline_forall, refining_source, retype_carried, trip_count
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.interfaces.control_editing import inline_body
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import DYNAMIC, Mixed, Region, Value, as_constant, fold_mixed, split_mixed
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization


def _pin_counters(rewriter: Rewriter, op: ParallelOp | ForallOp, counts: list[int | None]) -> None:
    """Use the lower bound for the variable of each loop that runs once."""
    for counter, lower, count in zip(op.induction_vars, op.bounds[0], counts, strict=True):
        if count == 1 and counter.users:
            rewriter.replace_uses(counter, rewriter.index(lower))


def _drop_counters(rewriter: Rewriter, op: ParallelOp | ForallOp, kept: list[bool]) -> None:
    rewriter.set_arguments(op.body, compress(op.body.arguments, kept + [True] * len(op.results)))


@canonicalization(ParallelOp, label="ParallelOpSingleOrZeroIterationDimsFolder")
def drop_trivial_parallel_dims(op: ParallelOp, rewriter: Rewriter) -> Outcome:
    counts = list(map(trip_count, *op.bounds))
    if 0 in counts:
        return rewriter.replace(op, op.init_vals)
    if 1 not in counts:
        return NoMatch("no loop is known to run at most once")
    _pin_counters(rewriter, op, counts)
    kept = [count != 1 for count in counts]
    _drop_counters(rewriter, op, kept)
    if any(kept):
        bounds = [list(compress(group, kept)) for group in op.bounds]
        new = rewriter.insert(ParallelOp(*bounds, op.init_vals, op.result_types))
        rewriter.move_blocks(op.region, new.region)
        return rewriter.replace(op, new)
    reduce = op.body.terminator
    rewriter.inline_block(op.body, op)
    results = [
        inline_body(rewriter, region.entry, op, [init, value])[0]
        for region, init, value in zip(reduce.regions, op.init_vals, reduce.operands, strict=True)
    ]
    rewriter.erase(reduce)
    return rewriter.replace(op, results)


@canonicalization(ParallelOp, label="MergeNestedParallelLoops")
def merge_nested_parallel(op: ParallelOp, rewriter: Rewriter) -> Outcome:
    inner = op.body.first
    if not isinstance(inner, ParallelOp) or inner.next is not op.body.last:
        return NoMatch("the body holds more than one scf.parallel")
    if op.results or inner.results:
        return NoMatch("a loop has reductions")
    if any(value.parent_block is op.body for value in inner.operands):
        return NoMatch("the inner bounds depend on the outer loop")
    lower, upper, steps = [a + b for a, b in zip(op.bounds, inner.bounds, strict=True)]
    new = rewriter.insert(ParallelOp.build(lower, upper, steps))
    for old, counter in zip(op.induction_vars, new.induction_vars, strict=False):
        rewriter.replace_uses(old, counter)
    inline_body(rewriter, inner.body, new.body.terminator, new.induction_vars[len(op.step) :])
    return rewriter.erase(op)


@canonicalization(DimLike, label="DimOfForallOp", owner="scf.forall")
def dim_of_shared_out(op: DimLike, rewriter: Rewriter) -> Outcome:
    source = op.operands[0]
    loop = source.defined_by(ForallOp)
    if loop is None:
        return NoMatch("the tensor does not come from scf.forall")
    rewriter.set_operand(op, 0, loop.shared_outs[source.index])
    return REWRITTEN


@canonicalization(ForallOp, label="FoldTensorCastOfOutputIntoForallOp")
def share_uncast_tensors(op: ForallOp, rewriter: Rewriter) -> Outcome:
    sources = {at: s for at, s in enumerate(map(refining_source, op.shared_outs)) if s is not None}
    if not sources:
        return NoMatch("no shared output is a cast of a more static tensor")
    retype_carried(rewriter, op, sources)
    return REWRITTEN


def _reshaped(
    rewriter: Rewriter, op: ForallOp, bounds: Sequence[Sequence[Mixed]], inits: Sequence[Value]
) -> ForallOp:
    """A loop with other bounds or inits that takes over the body, whose arguments must fit."""
    lower, upper, steps = bounds
    new = ForallOp.build(lower, upper, steps, inits, op.mapping, Region())
    new.attributes.update(op.discardable_attributes)
    rewriter.move_blocks(op.region, rewriter.insert(new).region)
    return new


@canonicalization(ForallOp, label="ForallOpControlOperandsFolder")
def make_bounds_static(op: ForallOp, rewriter: Rewriter) -> Outcome:
    bounds = [
        [item if as_constant(item) == DYNAMIC else fold_mixed(item) for item in group]
        for group in op.bounds
    ]
    if bounds == op.bounds:
        return NoMatch("no bound or step is a constant value")
    values, numbers = zip(*map(split_mixed, bounds), strict=True)
    with rewriter.modifying(op):
        op.dynamic_lower_bound, op.dynamic_upper_bound, op.dynamic_step = values
        op.static_lower_bound, op.static_upper_bound, op.static_step = numbers
    return REWRITTEN


@canonicalization(ForallOp, label="ForallOpIterArgsFolder")
def drop_idle_outputs(op: ForallOp, rewriter: Rewriter) -> Outcome:
    updated, inits = {update.operands[1] for update in op.updates}, op.shared_outs
    kept = [bool(op.results[at].users) and arg in updated for at, arg in enumerate(op.iter_args)]
    if all(kept):
        return NoMatch("each shared output is updated and used")
    idle = {arg: inits[at] for at, arg in enumerate(op.iter_args) if not kept[at]}
    for update in op.updates:
        if update.operands[1] in idle:
            rewriter.erase(update)
    for argument, init in idle.items():
        rewriter.replace_uses(argument, init)
    rewriter.set_arguments(
        op.body, [argument for argument in op.body.arguments if argument not in idle]
    )
    results = iter(_reshaped(rewriter, op, op.bounds, list(compress(inits, kept))).results)
    return rewriter.replace(op, [next(results) if kept[at] else v for at, v in enumerate(inits)])


@canonicalization(ForallOp, label="ForallOpSingleOrZeroIterationDimsFolder")
def drop_trivial_forall_dims(op: ForallOp, rewriter: Rewriter) -> Outcome:
    if op.mapping:
        return NoMatch("the loops are mapped to processing units")
    counts = list(map(trip_count, *op.bounds))
    if 0 in counts:
        return rewriter.replace(op, op.shared_outs)
    if counts and 1 not in counts:
        return NoMatch("no loop is known to run at most once")
    _pin_counters(rewriter, op, counts)
    kept = [count != 1 for count in counts]
    _drop_counters(rewriter, op, kept)
    if not any(kept):
        return inline_forall(rewriter, op)
    bounds = [list(compress(group, kept)) for group in op.bounds]
    return rewriter.replace(op, _reshaped(rewriter, op, bounds, op.shared_outs))


@canonicalization(ForallOp, label="ForallOpReplaceConstantInductionVar")
def pin_single_iteration_counters(op: ForallOp, rewriter: Rewriter) -> Outcome:
    counts = list(map(trip_count, *op.bounds))
    if not any(c == 1 and v.users for c, v in zip(counts, op.induction_vars, strict=True)):
        return NoMatch("no variable in use belongs to a loop that runs once")
    _pin_counters(rewriter, op, counts)
    return REWRITTEN
