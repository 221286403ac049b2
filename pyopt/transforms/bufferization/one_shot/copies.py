"""Gives a buffer of its own to each operand that cannot be used in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from pyopt.analysis.region_flow import Use
from pyopt.dialects.bufferization.ops import ToBufferOp
from pyopt.interfaces.bufferization import tensor_positions
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import Operation, Value
from pyopt.transforms.bufferization.one_shot.building import Builder, explain_copy
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow
from pyopt.transforms.bufferization.one_shot.in_place import Obstacle
from pyopt.transforms.bufferization.one_shot.reporting import reason


def insert_copies(
    ops: Iterable[Operation],
    flow: TensorFlow,
    builder: Builder,
    obstacles: Mapping[Use, Obstacle] | None,
) -> None:
    """Without the `obstacles` that an analysis found, every write is one."""
    for op in ops:
        model, copies_all = flow.model(op), obstacles is None and not isinstance(op, ToBufferOp)
        for position in tensor_positions(op):
            obstacle = obstacles.get((op, position)) if obstacles else None
            if obstacle or (copies_all and model.writes(position)):
                _separate(op, position, flow, builder, obstacle)
            elif obstacles is None:
                flow.use_in_place(op, position)
        # Only an op that writes in place all the same needs more, once every write has a copy.
        if obstacles is not None or not model.takes_copies:
            model.add_copies(builder)


def _separate(
    op: Operation, position: int, flow: TensorFlow, builder: Builder, obstacle: Obstacle | None
) -> None:
    model, rewriter, operand = flow.model(op), builder.rewriter, op.operands[position]
    if not model.takes_copies:
        return
    model.check_room_for_copy()
    is_empty = obstacle is not None and operand.op is not None and not flow.definitions(operand)
    keeps_contents = not is_empty and flow.needs_contents(op, position)
    explain_copy(op, partial(_explanation, operand, keeps_contents, obstacle))

    def fresh(value: Value) -> Value:
        if keeps_contents or not value.type.has_rank:
            return builder.copied_tensor(op, value, "")
        return builder.new_tensor(value)

    views = [] if model.writes(position) else [each.value for each in model.aliases(position)]
    view = views[0] if len(views) == 1 and views[0].op and views[0].type.has_rank else None
    if view is None or len(flow.sources(view)) > 1:
        with rewriter.before(op):
            rewriter.set_operand(op, position, fresh(operand))
        return
    # A view may be much smaller than what it is a view of.
    users = {user for user in view.users if not isinstance(user, DimLike)}
    with rewriter.after(op):
        rewriter.replace_uses(view, fresh(view), users.__contains__)


def _explanation(
    operand: Value, keeps_contents: bool, obstacle: Obstacle | None, name_of: Callable[[Value], str]
) -> str:
    why = reason(obstacle, name_of) if obstacle else "it is written, and there is no analysis"
    return f"{name_of(operand)} {'is copied' if keeps_contents else 'gets a new buffer'}: {why}"
