"""Edits to the loops and branches of any dialect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pyopt.interfaces.structured_control import Conditional, CountedLoop
from pyopt.ir import Block, Operation, Type, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter

OpT = TypeVar("OpT", bound=Operation)
LoopT = TypeVar("LoopT", bound=CountedLoop)


def inline_body(
    rewriter: Rewriter, block: Block, target: Block | Operation, arguments: Sequence[Value] = ()
) -> list[Value]:
    """Move a block's ops but for its terminator. Returns the values that the terminator had."""
    last = block.terminator
    rewriter.inline_block(block, target, arguments)
    values = list(last.operands)
    rewriter.erase(last)
    return values


def replace_with_block(
    rewriter: Rewriter, op: Operation, block: Block, arguments: Sequence[Value] = ()
) -> Outcome:
    return rewriter.replace(op, inline_body(rewriter, block, op, arguments))


def with_result_types(rewriter: Rewriter, op: OpT, types: Iterable[Type]) -> OpT:
    """Insert a copy of `op` with other results, which takes over its regions."""
    with rewriter.before(op):
        new = rewriter.insert(op.rebuilt(None, types))
    for old_region, new_region in zip(op.regions, new.regions, strict=True):
        rewriter.move_blocks(old_region, new_region)
    return new


def also_carrying(
    rewriter: Rewriter, loop: LoopT, init: Value, consumer: Operation, position: int
) -> LoopT:
    """A new loop that also carries what starts as `init` and ends as an operand of `consumer`.

    The caller then moves the op that makes `init` before the loop, and `consumer` after it.
    """
    new = with_result_types(rewriter, loop, [*loop.result_types, init.type])
    rewriter.replace_uses(init, rewriter.add_argument(new.body, init.type, init.loc))
    last = new.body.terminator
    rewriter.set_operands(last, [*last.operands, consumer.operands[position]])
    rewriter.set_operand(consumer, position, new.results[-1])
    with rewriter.modifying(new):
        new.layout.operands[-1].set(new, [*new.initial_values, init])
    rewriter.replace(loop, new.results[:-1])
    return new


def continue_in_copy(rewriter: Rewriter, loop: LoopT) -> LoopT:
    """Insert a copy after the loop, which starts from its results and takes over their uses."""
    with rewriter.after(loop):
        copy = rewriter.clone(loop)
    for old, new in zip(loop.results, copy.results, strict=True):
        rewriter.replace_uses(old, new)
    for at, result in zip(loop.init_positions, loop.results, strict=True):
        rewriter.set_operand(copy, at, result)
    return copy


def drop_empty_else(op: Conditional, rewriter: Rewriter) -> Outcome:
    block = op.else_block
    if op.results or block is None or block.first is not block.last:
        return NoMatch("there is no else block that does nothing")
    with rewriter.modifying(op):
        rewriter.erase_block(block)
    return REWRITTEN
