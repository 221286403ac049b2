"""Moves allocations out of branches and loops or onto the stack, and frees buffers sooner."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from pyopt.analysis.buffer_flow import aliases_of, frees, is_new_buffer
from pyopt.analysis.region_flow import may_repeat
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocLikeOp, AllocOp
from pyopt.dialects.memref.ops.metadata import RankOp
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.structured_control import CountedLoop, SingleBodyLoop
from pyopt.ir import (
    BaseMemRefType,
    Block,
    Dominance,
    FloatType,
    IntegralType,
    Operation,
    Region,
    Trait,
    Value,
)
from pyopt.ir.sizes import byte_size
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained


def _is_loop(op: Operation) -> bool:
    return isinstance(op, LoopLike) or (
        isinstance(op, RegionBranch) and any(may_repeat(op, region) for region in op.regions)
    )


def _is_stored(aliases: Sequence[Value]) -> bool:
    """Whether the buffer may become an element of another, where its uses cannot be followed."""
    return any(
        isinstance(type_, BaseMemRefType) and type_.element_type is alias.type
        for alias in aliases
        for user in alias.users
        for type_ in user.operand_types
    )


def _why_fixed(aliases: Sequence[Value]) -> NoMatch | None:
    """What keeps a buffer from being made elsewhere."""
    if any(frees(user, alias) for alias in aliases for user in alias.users):
        return NoMatch("the buffer is freed")
    return NoMatch("the buffer is stored in another") if _is_stored(aliases) else None


class _Blocks:
    """Dominance between blocks, of one region or of nested ones."""

    def __init__(self) -> None:
        self._dominance = Dominance()
        self._parents = cache(self._find_parents)

    def _find_parents(self, region: Region) -> dict[Block, Block]:
        tree = self._dominance.tree(region)
        return {child: block for block, children in tree.children.items() for child in children}

    def above(self, block: Block) -> Block | None:
        """Its immediate dominator, or else the block around it."""
        assert block.parent is not None
        if block.is_entry:
            return block.parent_op.parent if block.parent_op is not None else None
        return self._parents(block.parent).get(block)

    def dominates(self, first: Block, second: Block) -> bool:
        assert first.parent is not None
        level = first.parent.ancestor_block(second)
        return level is first or bool(
            level and self._dominance.tree(first.parent).dominates(first, level)
        )

    def common_dominator(self, aliases: Sequence[Value]) -> Block | None:
        """Of the blocks that define or use the values."""
        common = aliases[0].parent_block
        for value in aliases:
            for block in (value.parent_block, *[user.parent for user in value.users]):
                while common is not None and block and not self.dominates(common, block):
                    common = self.above(common)
        return common

    def is_in_reach(self, op: Operation, block: Block) -> bool:
        """Whether the op's operands are known at the end of the block."""
        homes = [value.parent_block for value in op.operands]
        return all(home is not None and self.dominates(home, block) for home in homes)


def _move_up(rewriter: Rewriter, op: Operation, block: Block) -> Outcome:
    rewriter.move_before(op, block.ancestor_of(op) or block.terminator)
    return REWRITTEN


@explained
def hoist_buffer(rewriter: Rewriter, op: AllocLikeOp, blocks: _Blocks) -> Outcome:
    aliases = aliases_of(op.memref)
    goal, block = blocks.common_dominator(aliases), op.block
    while block is not goal and (above := blocks.above(block)) and blocks.is_in_reach(op, above):
        owner = block.parent_op
        if block.is_entry and (not isinstance(owner, RegionBranch) or _is_loop(owner)):
            break
        block = above
    if block is op.block:
        return NoMatch("it is needed in no earlier block, or cannot be made there")
    return _why_fixed(aliases) or _move_up(rewriter, op, block)


@explained
def hoist_buffer_from_loops(rewriter: Rewriter, op: AllocLikeOp, blocks: _Blocks) -> Outcome:
    aliases = aliases_of(op.memref)
    reach, block, why = blocks.common_dominator(aliases), op.block, "it is in no loop"
    while (loop := block.parent_op) is not None and loop.parent is not None and _is_loop(loop):
        if isinstance(loop, SingleBodyLoop) and not isinstance(loop, CountedLoop):
            why = "each thread needs its own"
        elif reach is None or blocks.dominates(reach, loop.block):
            why = "the buffer outlives its iteration"
        elif any(map(loop.defines, op.operands)):
            why = "its size is computed in the loop"
        else:
            block = loop.block
            continue
        break
    if block is op.block:
        return NoMatch(why)
    return _why_fixed(aliases) or _move_up(rewriter, op, block)


def hoist_buffers(rewriter: Rewriter, root: Operation, from_loops: bool) -> None:
    blocks, ops = _Blocks(), root.walk()
    for kind in (AllocOp, AllocaOp) if from_loops else (AllocOp,):
        for op in [op for op in ops if isinstance(op, kind)]:
            (hoist_buffer_from_loops if from_loops else hoist_buffer)(rewriter, op, blocks)


def _is_small(op: AllocOp, most_bytes: int, most_dynamic_rank: int) -> bool:
    type_ = op.memref.type
    if not type_.has_static_shape:
        return type_.rank <= most_dynamic_rank and all(v.defined_by(RankOp) for v in op.operands)
    element = type_.element_type
    if isinstance(element, IntegralType | FloatType):
        return type_.element_count * element.width <= 8 * most_bytes
    size = byte_size(element)
    return size is not None and type_.element_count * size <= most_bytes


@explained
def promote_to_stack(rewriter: Rewriter, op: AllocOp, most_bytes: int, most_rank: int) -> Outcome:
    if not _is_small(op, most_bytes, most_rank):
        return NoMatch("the buffer may be too large")
    inner: Operation = op
    while (scope := inner.parent_op) and not scope.traits & Trait.ALLOCATION_SCOPE:
        if _is_loop(scope) or not isinstance(scope, RegionBranch):
            return NoMatch(f"'{scope.name}' around it does not free its stack")
        inner = scope
    aliases = aliases_of(op.memref)
    exits = [user for alias in aliases for user in alias.users if user.traits & Trait.TERMINATOR]
    if scope is None or any(not last.successors and last.parent_op is scope for last in exits):
        return NoMatch("the buffer outlives its scope")
    if refusal := _why_fixed(aliases):
        return refusal
    rewriter.before(op)
    on_stack = rewriter.insert(AllocaOp(op.dynamic_sizes, op.symbol_operands, None, op.memref.type))
    on_stack.attributes.update(op.attributes)
    return rewriter.replace(op, on_stack)


def promote_buffers(rewriter: Rewriter, root: Operation, most_bytes: int, most_rank: int) -> None:
    for op in root.walk():
        if isinstance(op, AllocOp):
            promote_to_stack(rewriter, op, most_bytes, most_rank)


@explained
def free_after_last_use(rewriter: Rewriter, op: Operation, buffer: Value) -> Outcome:
    aliases, releases = aliases_of(buffer), [user for user in buffer.users if frees(user, buffer)]
    if len(releases) != 1 or releases[0].parent is not op.parent or releases[0].results:
        return NoMatch("the buffer is not freed just once, in its own block")
    if _is_stored(aliases):
        return NoMatch("the buffer is stored in another")
    users = [op.block.ancestor_of(u) for v in aliases for u in v.users if u is not releases[0]]
    if not users or not all(user and user.is_before(releases[0]) for user in users):
        return NoMatch("it has no use, or one that is not before its release")
    rewriter.move_after(releases[0], max(filter(None, users), key=lambda user: user.order))
    return REWRITTEN


def shorten_lifetimes(rewriter: Rewriter, root: Operation) -> None:
    for op in root.walk_post_order():
        if len(buffers := list(filter(is_new_buffer, op.results))) == 1:
            free_after_last_use(rewriter, op, buffers[0])
