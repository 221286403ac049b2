"""Edits to scf loops that several patterns and transforms share."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp, InParallelOp
from pyopt.interfaces.control_editing import continue_in_copy, with_result_types
from pyopt.interfaces.structured_control import count_steps
from pyopt.ir import DestinationStyle, Mixed, Operation, Type, Value, as_constant, same_mixed
from pyopt.rewrite import Outcome, Rewriter

Cast = Callable[[Value, Type], Operation]


def trip_count(lower: Mixed, upper: Mixed, step: Mixed) -> int | None:
    if same_mixed(lower, upper):
        return 0
    first, stop = as_constant(lower), as_constant(upper)
    return count_steps(None if first is None or stop is None else stop - first, as_constant(step))


def inline_forall(rewriter: Rewriter, op: ForallOp) -> Outcome:
    """Replace a loop without induction variables by its body."""
    updates, last, results = op.updates, op.body.terminator, op.shared_outs
    positions = [update.operands[1].index for update in updates]
    rewriter.inline_block(op.body, op, results)
    for update, at in zip(updates, positions, strict=True):
        from pyopt.dialects.tensor.ops.slices import InsertSliceOp  # Only with tensors.

        operands = [update.operands[0], results[at], *update.operands[2:]]
        insert = InsertSliceOp.create(
            operands, [results[at].type], dict(update.attributes), segments=update.segments
        )
        results[at] = rewriter.value(insert)
    rewriter.erase(last)
    return rewriter.replace(op, results)


def split_loop(rewriter: Rewriter, loop: ForOp, boundary: Value) -> ForOp:
    """End the loop at `boundary`. Returns a new loop for the iterations from there on."""
    rest = continue_in_copy(rewriter, loop)
    with rewriter.modifying(loop):
        loop.upper_bound = rest.lower_bound = boundary
    return rest


def keeps_shape(loop: ForOp, position: int) -> bool:
    """Whether each iteration yields a tensor of the shape that it was given at this position."""
    value = loop.yielded[position]
    while value is not loop.iter_args[position]:
        op = value.op
        if isinstance(op, DestinationStyle):
            value = op.init_of(value)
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
    from pyopt.dialects.tensor.builders import preserves_static_information  # Only with tensors.

    source = cast.operands[0]
    return source if preserves_static_information(value.type, source.type) else None


def _tensor_cast(value: Value, type_: Type) -> Operation:
    from pyopt.dialects.tensor.ops.basic import CastOp  # Only with tensors.

    return CastOp(value, type_)


def carry_as(
    rewriter: Rewriter, loop: ForOp, at: int, init: Value, cast: Cast = _tensor_cast
) -> None:
    """Like `retype_carried`, for one value of an `scf.for`, which also casts what it yields."""
    last = loop.body.terminator
    retype_carried(rewriter, loop, {at: init}, cast)
    with rewriter.before(last), rewriter.modifying(last):
        last.set_operand(at, rewriter.value(cast(last.operands[at], init.type)))


def retype_carried(
    rewriter: Rewriter,
    loop: ForOp | ForallOp,
    inits: dict[int, Value],
    convert: Cast = _tensor_cast,
) -> None:
    """Give a loop inits of other types at some positions, with casts for their old users."""
    types = [inits[old.index].type if old.index in inits else old.type for old in loop.results]
    new = with_result_types(rewriter, loop, types)
    results = list(new.results)
    rewriter.at_start(new.body)
    for at, init in inits.items():
        rewriter.set_operand(new, len(new.operands) - len(types) + at, init)
        argument = new.iter_args[at]
        cast = rewriter.insert(convert(argument, argument.type))
        rewriter.set_type(argument, init.type)
        for user in list(argument.users):
            if user is not cast:
                rewriter.set_operands(user, _redirected(user, argument, cast.results[0]))
        with rewriter.before(loop):
            results[at] = rewriter.value(convert(results[at], loop.results[at].type))
    rewriter.replace(loop, results)


def _redirected(user: Operation, old: Value, new: Value) -> list[Value]:
    """The user's operands with `new` for `old`, but for the destination of a parallel update."""
    fixed = 1 if isinstance(user.parent_op, InParallelOp) else None
    return [new if v is old and at != fixed else v for at, v in enumerate(user.operands)]
