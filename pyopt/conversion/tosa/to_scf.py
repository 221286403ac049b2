"""Lowers TOSA's branches, loops and scatters to scf."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.conversion.driver import Target, convert
from pyopt.dialects.arith.ops import IndexCastOp
from pyopt.dialects.scf.builders import loop
from pyopt.dialects.scf.ops import branches, loops
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.dialects.tosa.ops.control import IfOp, WhileOp
from pyopt.dialects.tosa.ops.layout import ScatterOp
from pyopt.ir import INDEX, Block, Operation, Region, Type, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


def _only_element(rewriter: Rewriter, condition: Value) -> Value:
    rank = condition.type.rank
    return rewriter.value(ExtractOp(condition, [rewriter.constant(0)] * rank if rank else []))


def _as_types(rewriter: Rewriter, values: Sequence[Value], types: Sequence[Type]) -> list[Value]:
    """TOSA lets types differ in what they know of a shape, where scf needs them equal."""
    return [tensor.cast(rewriter, *pair) for pair in zip(values, types, strict=True)]


def _move_body(rewriter: Rewriter, old: Region, new: Block, inputs: Sequence[Value]) -> list[Value]:
    """Returns what it yielded, and leaves the rewriter at the end of the new block."""
    block, end = old.entry, old.entry.terminator
    rewriter.at_end(new)
    for argument, value in zip(block.arguments, inputs, strict=True):
        if argument.users:  # The type of an unused one need not hold.
            argument.replace_uses(tensor.cast(rewriter, value, argument.type))
    for op in block.ops[:-1]:
        rewriter.move(op, new)
    rewriter.loc = end.loc
    return list(end.operands)


@pattern(IfOp)
def lower_branch(op: IfOp, rewriter: Rewriter) -> Outcome:
    if not op.condition.type.has_rank:
        return NoMatch("the condition is unranked")
    condition = _only_element(rewriter, op.condition)
    new = rewriter.insert(
        branches.IfOp(condition, op.result_types, Region(Block()), Region(Block()))
    )
    for old, region in zip(op.regions, new.regions, strict=True):
        values = _move_body(rewriter, old, region.entry, op.input_list)
        rewriter.insert(branches.YieldOp(_as_types(rewriter, values, op.result_types)))
    return rewriter.replace(op, new)


@pattern(WhileOp)
def lower_loop(op: WhileOp, rewriter: Rewriter) -> Outcome:
    if not op.cond_graph.entry.terminator.operands[0].type.has_rank:
        return NoMatch("the condition is unranked")
    types = op.body_graph.entry.argument_types
    test, body = Block(types), Block(types)
    inits = _as_types(rewriter, op.operands, types)
    new = rewriter.insert(loops.WhileOp(inits, types, Region(test), Region(body)))
    results = _as_types(rewriter, new.results, op.result_types)
    (condition,) = _move_body(rewriter, op.cond_graph, test, test.arguments)
    rewriter.insert(loops.ConditionOp(_only_element(rewriter, condition), test.arguments))
    values = _move_body(rewriter, op.body_graph, body, body.arguments)
    rewriter.insert(branches.YieldOp(_as_types(rewriter, values, types)))
    return rewriter.replace(op, results)


@pattern(ScatterOp)
def lower_scatter(op: ScatterOp, rewriter: Rewriter) -> Outcome:
    if not all(type_.has_rank for type_ in op.operand_types):  # type: ignore[attr-defined]
        return NoMatch("a tensor is unranked")
    batches, rows, channels = (tensor.dim_value(rewriter, op.input, axis) for axis in range(3))
    zero, one = rewriter.constant(0), rewriter.constant(1)
    sizes, strides = [one, one, channels], [one] * 3

    def each_batch(outer: Rewriter, batch: Value, so_far: Sequence[Value]) -> list[Value]:
        def each_row(inner: Rewriter, row: Value, so_far: Sequence[Value]) -> list[Value]:
            index = inner.value(
                IndexCastOp(inner.value(ExtractOp(op.indices, [batch, row])), INDEX)
            )
            part = tensor.extract_slice(inner, op.input, [batch, row, zero], sizes, strides)
            return [
                tensor.insert_slice(inner, part, so_far[0], [batch, index, zero], sizes, strides)
            ]

        return loop(outer, (zero, rows, one), so_far, each_row)

    results = loop(rewriter, (zero, batches, one), [op.values_in], each_batch)
    return rewriter.replace(op, _as_types(rewriter, results, op.result_types))


def convert_to_scf(root: Operation) -> None:
    patterns = (lower_branch, lower_loop, lower_scatter)
    illegal = {kind.name: False for each in patterns for kind in each.roots}
    convert(root, Target(illegal, others=True), patterns)
