"""Removing the operands and results that a generic does not need."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import YieldOp, block_for, tensor_types
from pyopt.dialects.linalg.patterns.structured import is_sparse
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.ir import Value, is_effect_free
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.linalg.elementwise_fusion.producers import determine_loops


@pattern(GenericOp, label="RemoveOutsDependency")
def detach_overwritten_outputs(op: GenericOp, rewriter: Rewriter) -> Outcome:
    positions = [
        at
        for at in (op.dps_init_positions if op.results else ())
        if not (op.reads_operand(at) or isinstance(op.operands[at].op, EmptyOp))
        and op.overwrites(at)
        and not is_sparse(op.operands[at].type)
    ]
    if not positions:
        return NoMatch("each output is already empty, or its elements may be needed")
    with rewriter.modifying(op):
        for at in positions:
            value = op.operands[at]
            sizes = tensor.mixed_sizes(rewriter, value)
            op.set_operand(
                at, tensor.empty(rewriter, sizes, value.type.scalar, value.type.encoding)
            )
    return REWRITTEN


def _is_dead(op: GenericOp, at: int) -> bool:
    """Whether nothing depends on the elements of an operand."""
    argument = op.body.arguments[at]
    if at < op.num_inputs:
        return not argument.users
    number = at - op.num_inputs
    if not op.results or op.results[number].users:
        return False
    return not argument.users or (argument.has_one_use and op.yielded[number] is argument)


def _stand_ins(op: GenericOp, keep_outputs: bool) -> dict[int, int]:
    """For each operand that matters, the first that is the same to the op."""
    maps, stand_ins = dict(enumerate(op.indexing_maps)), {}
    first: dict[tuple[object, ...], int] = {}
    for at, value in enumerate(op.operands):
        if keep_outputs and at >= op.num_inputs:
            stand_ins[at] = at
            continue
        map_ = maps.pop(at)
        if _is_dead(op, at) and determine_loops(list(maps.values()), op.num_loops):
            continue
        key: tuple[object, ...] = (value, map_)
        if at >= op.num_inputs:
            key += (op.yielded[at - op.num_inputs],)
            if not op.results or op.reads_operand(at):
                first[key] = at
        stand_ins[at] = first.setdefault(key, at)
        if stand_ins[at] == at:
            maps[at] = map_
    return stand_ins


@pattern(GenericOp, label="DeduplicateAndRemoveDeadOperandsAndResults")
def drop_unneeded_operands(op: GenericOp, rewriter: Rewriter) -> Outcome:
    return _keep_only(op, _stand_ins(op, keep_outputs=False), rewriter)


@pattern(GenericOp, label="DeduplicateAndRemoveDeadOperandsAndResults")
def drop_unneeded_inputs(op: GenericOp, rewriter: Rewriter) -> Outcome:
    return _keep_only(op, _stand_ins(op, keep_outputs=True), rewriter)


def _keep_only(op: GenericOp, stand_ins: dict[int, int], rewriter: Rewriter) -> Outcome:
    count = op.num_inputs
    kept = [at for at, stand_in in stand_ins.items() if at == stand_in]
    if len(kept) == len(op.operands):
        return NoMatch("every operand is needed")
    outputs = [at for at in kept if at >= count]
    operands = [op.operands[at] for at in kept]
    new = op.rebuilt(operands, tensor_types([op.operands[at] for at in outputs]))
    new.segments = (len(kept) - len(outputs), len(outputs))
    new.indexing_maps = tuple(op.indexing_maps[at] for at in kept)
    block = new.region.append(block_for(operands))
    rewriter.insert(new)
    old = op.body
    if len(outputs) != len(op.outputs):
        with rewriter.before(old.terminator):
            rewriter.replace(old.terminator, YieldOp([op.yielded[at - count] for at in outputs]))
    arguments: list[Value] = [
        block.arguments[kept.index(stand_ins[at])] if at in stand_ins else argument
        for at, argument in enumerate(old.arguments)
    ]
    rewriter.inline_block(old, block, arguments)
    positions = range(count, count + len(op.results))
    results = [
        new.results[outputs.index(stand_ins[at])] if at in stand_ins else None for at in positions
    ]
    return rewriter.replace(op, results)


@pattern(GenericOp, label="RemoveUnusedCycleInGenericOp")
def break_dead_accumulators(op: GenericOp, rewriter: Rewriter) -> Outcome:
    outcome: Outcome = NoMatch("no unused result is accumulated by an op that serves only it")
    for result, argument in zip(op.results, op.output_arguments, strict=False):
        total = op.yielded[result.index]
        step = total.op
        if result.users or step is None or not (argument.has_one_use and step in argument.users):
            continue
        if total.has_one_use and len(step.results) == 1 and is_effect_free(step):
            outcome = rewriter.replace(step, argument)
            rewriter.listener.modified(op)
    return outcome
