"""Loop-invariant code motion."""

from __future__ import annotations

from collections import deque
from typing import TypeGuard

from pyopt.analysis.extents import has_window_inside
from pyopt.analysis.value_bounds import provably_at_most
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.slices import SliceLike
from pyopt.interfaces.trapping import may_trap
from pyopt.interfaces.views import viewed_by
from pyopt.ir import (
    DestinationStyle,
    Operation,
    Region,
    TensorType,
    Trait,
    Value,
    all_effects,
    is_pure,
)
from pyopt.rewrite import Rewriter


def _reads_from(root: Operation, region: Region) -> bool:
    """Whether `root`, or an op inside it, uses a value that is defined directly in `region`."""
    pending = [root]
    while pending:
        op = pending.pop()
        for value in op.operands:
            block = value.parent_block
            if block is not None and block.parent is region:
                return True
        pending += op.children()
    return False


def surely_runs(loop: Operation) -> bool:
    """Whether the loop enters its first region at least once."""
    ranges = [each.plain_range for each in loop.counters] if isinstance(loop, LoopLike) else []
    if ranges and all(each and provably_at_most(*each[:2], margin=1) for each in ranges):
        return True
    return isinstance(loop, RegionBranch) and all(
        edge.target is loop.regions[0]
        for edge in loop.edges()
        if edge.source is loop and loop.may_take(edge, lambda value: value.constant_int)
    )


def _surely_reached(loop: LoopLike, region: Region) -> set[Operation]:
    """The ops that run whenever the loop does: those up to the first that may end the program."""
    reached = set()
    for op in region.entry.ops if region is loop.regions[0] and surely_runs(loop) else ():
        reached.add(op)
        effects = all_effects(op)
        if effects is None or any(effect.value is None for effect in effects):
            break
    return reached


def _takes_slice(op: Operation | None) -> TypeGuard[SliceLike]:
    return isinstance(op, SliceLike) and not isinstance(op, DestinationStyle)


def may_lack_elements(value: Value) -> bool:
    """A slice moves even if it may be out of bounds, so its type does not show what is there."""
    seen = set()  # Code that is never reached may have a cycle.
    while value not in seen:
        seen.add(value)
        if not _takes_slice(cut := value.op):
            value = viewed_by(value) or value
        elif not has_window_inside(cut, value := cut.operands[0]):
            return True
    return False


def _is_safe_anywhere(root: Operation) -> bool:
    read = (value for op in root.walk() if not _takes_slice(op) for value in op.operands)
    tensors = (value for value in read if isinstance(value.type, TensorType))
    return not may_trap(root) and not any(map(may_lack_elements, tensors))


def hoist_invariants(rewriter: Rewriter, loop: LoopLike) -> int:
    """Move each pure op that does not depend on the iteration before the loop. Counts them.

    An op that may trap moves only if it was sure to run.
    """
    moved = 0
    for region in loop.loop_regions:
        pending = deque(op for block in region.blocks for op in block.ops)
        reached = _surely_reached(loop, region)
        while pending:
            op = pending.popleft()
            if op.parent_region is not region or op.traits & Trait.TERMINATOR:
                continue
            if (
                not _reads_from(op, region)
                and is_pure(op)
                and (op in reached or _is_safe_anywhere(op))
            ):
                rewriter.move_before(op, loop)
                moved += 1
                users = (user for result in op.results for user in reversed(result.users))
                pending.extend(user for user in users if user.parent_region is region)
    return moved


def hoist_all_invariants(rewriter: Rewriter, root: Operation) -> int:
    """Inner loops go first, so that an op can leave a whole nest."""
    loops = [op for op in root.walk_post_order() if isinstance(op, LoopLike) and op.parent]
    return sum(hoist_invariants(rewriter, loop) for loop in loops)
