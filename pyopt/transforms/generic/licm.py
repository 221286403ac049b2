"""Loop-invariant code motion."""

from __future__ import annotations

from collections import deque

from pyopt.interfaces.loops import LoopLike
from pyopt.ir import Operation, Region, Trait, is_pure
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


def hoist_invariants(rewriter: Rewriter, loop: LoopLike) -> int:
    """Move each pure op that does not depend on the iteration before the loop. Counts them."""
    moved = 0
    for region in loop.loop_regions:
        pending = deque(op for block in region.blocks for op in block.ops)
        while pending:
            op = pending.popleft()
            if op.parent_region is not region or op.traits & Trait.TERMINATOR:
                continue
            if not _reads_from(op, region) and is_pure(op):
                rewriter.move_before(op, loop)
                moved += 1
                users = (user for result in op.results for user in reversed(result.users))
                pending.extend(user for user in users if user.parent_region is region)
    return moved


def hoist_all_invariants(rewriter: Rewriter, root: Operation) -> int:
    """Inner loops go first, so that an op can leave a whole nest."""
    loops = [op for op in root.walk_post_order() if isinstance(op, LoopLike) and op.parent]
    return sum(hoist_invariants(rewriter, loop) for loop in loops)
