"""Edits to loops and branches that several patterns and transforms share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp, InParallelOp
from pyopt.dialects.scf.structured import Conditional, CountedLoop
from pyopt.ir import Block, DestinationStyle, Operation, TensorType, Type, Value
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


def set_operands(rewriter: Rewriter, op: Operation, values: Iterable[Value]) -> None:
    """Change an op's operands, and have the driver look again at what made the old ones."""
    old = list(op.operands)
    with rewriter.modifying(op):
        op.set_operands(values)
    for value in old:
        if value.op is not None and not value.users:
            rewriter.listener.modified(value.op)


def continue_in_copy(rewriter: Rewriter, loop: LoopT) -> LoopT:
    """Insert a copy after the loop, which starts from its results and takes over their uses."""
    with rewriter.after(loop):
        copy = rewriter.clone(loop)
    for old, new in zip(loop.results, copy.results, strict=True):
        rewriter.replace_uses(old, new)
    for at, result in enumerate(loop.results, len(loop.operands) - len(loop.results)):
        copy.set_operand(at, result)
    return copy


def split_loop(rewriter: Rewriter, loop: ForOp, boundary: Value) -> ForOp:
    """End the loop at `boundary`. Returns a new loop for the iterations from there on."""
    rest = continue_in_copy(rewriter, loop)
    with rewriter.modifying(loop):
        loop.upper_bound = rest.lower_bound = boundary
    return rest


def drop_empty_else(op: Conditional, rewriter: Rewriter) -> Outcome:
    block = op.else_block
    if op.results or block is None or block.first is not block.last:
        return NoMatch("there is no else block that does nothing")
    with rewriter.modifying(op):
        rewriter.erase_block(block)
    return REWRITTEN


def keeps_shape(loop: ForOp, position: int) -> bool:
    """Whether each iteration yields a tensor of the shape that it was given at this position."""
    value = loop.yielded[position]
    while value is not loop.iter_args[position]:
        op = value.op
        if isinstance(op, DestinationStyle):
            value = [init for init in op.dps_inits if isinstance(init.type, TensorType)][
                value.index
            ]
        elif isinstance(op, ForOp) and keeps_shape(op, value.index):
            value = op.init_args[value.index]
        elif op is not None and op.name == "tensor.cast":
            value = op.operands[0]
        else:
            return False
    return True


def refining_source(value: Value) -> Value | None:
    """The operand of the `tensor.cast` that makes `value`, if its type says more."""
    cast = value.op
    if cast is None or cast.name != "tensor.cast" or cast.operands[0].type is value.type:
        return None
    from pyopt.dialects.tensor.builders import preserves_static_information

    source = cast.operands[0]
    return source if preserves_static_information(value.type, source.type) else None


def retype_carried(rewriter: Rewriter, loop: ForOp | ForallOp, inits: dict[int, Value]) -> None:
    """Give a loop inits of other types at some positions, with casts for their old users."""
    from pyopt.dialects.tensor.ops.basic import CastOp

    types = [inits[old.index].type if old.index in inits else old.type for old in loop.results]
    new = with_result_types(rewriter, loop, types)
    results = list(new.results)
    rewriter.at_start(new.body)
    for at, init in inits.items():
        new.set_operand(len(new.operands) - len(types) + at, init)
        argument = new.iter_args[at]
        cast = rewriter.insert(CastOp(argument, argument.type))
        argument.type = init.type
        for user in list(argument.users):
            if user is not cast:
                set_operands(rewriter, user, _redirected(user, argument, cast.results[0]))
        with rewriter.before(loop):
            results[at] = rewriter.value(CastOp(results[at], loop.results[at].type))
    rewriter.replace(loop, results)


def _redirected(user: Operation, old: Value, new: Value) -> list[Value]:
    """The user's operands with `new` for `old`, but for the destination of a parallel update."""
    fixed = 1 if isinstance(user.parent_op, InParallelOp) else None
    return [new if v is old and at != fixed else v for at, v in enumerate(user.operands)]
