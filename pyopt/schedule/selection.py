"""Picking the op, or the positions, that a transform op is about."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Operation
from pyopt.schedule.failures import silenceable
from pyopt.schedule.interpreter import Interpreter


def single_op(op: Operation, run: Interpreter) -> Operation:
    """The one payload op of a matcher's first operand."""
    targets = run.ops(op.operands[0])
    if len(targets) != 1:
        raise op.plain_error(
            "SingleOpMatchOpTrait requires the operand handle to point to a single payload op"
        )
    return targets[0]


def chosen_positions(
    op: Operation, listed: Sequence[int], count: int, target: Operation, what: str
) -> list[int]:
    """Those of `count` positions that `all`, `except(...)` or a list means. -1 is the last."""
    if "is_all" in op.attributes:
        return list(range(count))
    chosen: list[int] = []
    for written in listed:
        position = written + count if written < 0 else written
        if position >= count:
            problem = f"position overflow {position} (updated from {written}) for maximum {count}"
        elif position < 0:
            problem = f"position underflow {position} (updated from {written})"
        elif position in chosen:
            problem = f"repeated position {position} (updated from {written})"
        else:
            chosen.append(position)
            continue
        note = f"while considering {what} payload operation"
        raise silenceable(op, problem).note(note, target.loc.position())
    if "is_inverted" in op.attributes:
        return [position for position in range(count) if position not in chosen]
    return chosen
