"""Moves allocations out of branches and loops or onto the stack, and frees buffers sooner."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from pyopt.analysis.buffer_flow import alias_search, aliases_of, frees, is_new_buffer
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
    TensorType,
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


def _is_stored(alias: Value) -> bool:
    """Whether it may become an element of another buffer, where its uses cannot be followed."""
    if not isinstance(alias.type, BaseMemRefType | TensorType):  # An address.
        return any(e.kind == "write" for user in alias.users for e in user.own_effects() or ())
    types = [type_ for user in alias.users for type_ in user.operand_types]
    return any(isinstance(t, BaseMemRefType) and t.element_type is alias.type for t in types)


class _Lifetimes:
    """How far buffers reach. It holds while only allocations move."""

    def __init__(self) -> None:
        self._dominance = Dominance()
        self._parents = cache(self._find_parents)
        self._is_freed = alias_search(lambda v: any(frees(user, v) for user in v.users))
        self._is_stored = alias_search(_is_stored)
        self.leaving = cache(self._search_beyond)
        self.returned_by = cache(self._search_exits)

    def why_fixed(self, buffer: Value) -> NoMatch | None:
        """What keeps a buffer from being made elsewhere."""
        if self._is_freed(buffer):
            return NoMatch("the buffer is freed")
        return NoMatch("the buffer is stored in another") if self._is_stored(buffer) else None

    def _search_beyond(self, block: Block) -> Callable[[Value], bool]:
        """Finds an alias that is made or used where the block does not dominate."""

        def is_beyond(alias: Value) -> bool:
            homes = (alias.parent_block, *[user.parent for user in alias.users])
            return not all(self.dominates(block, home) for home in homes)

        return alias_search(is_beyond)

    def _search_exits(self, scope: Operation) -> Callable[[Value], bool]:
        def is_exit(op: Operation) -> bool:
            return (
                bool(op.traits & Trait.TERMINATOR) and not op.successors and op.parent_op is scope
            )

        return alias_search(lambda alias: any(map(is_exit, alias.users)))

    def _find_parents(self, region: Region) -> dict[Block, Block]:
        tree = self._dominance.tree(region)
        return {child: block for block, children in tree.children.items() for child in children}

    def above(self, block: Block) -> Block | None:
        """Its immediate dominator; or the block around it, if it is a branch of an op there."""
        owner = block.parent_op
        if block.parent is not None and not block.is_entry:
            return self._parents(block.parent).get(block)
        return owner.parent if isinstance(owner, RegionBranch) and not _is_loop(owner) else None

    def dominates(self, first: Block | None, second: Block | None) -> bool:
        assert first is not None and first.parent is not None
        level = first.parent.ancestor_block(second)
        return level is first or bool(
            level and self._dominance.tree(first.parent).dominates(first, level)
        )


def _move_up(rewriter: Rewriter, op: Operation, block: Block) -> Outcome:
    rewriter.move_before(op, block.ancestor_of(op) or block.terminator)
    return REWRITTEN


@explained
def hoist_buffer(rewriter: Rewriter, op: AllocLikeOp, lifetimes: _Lifetimes) -> Outcome:
    block = op.block
    while (
        (above := lifetimes.above(block))
        and lifetimes.leaving(block)(op.memref)
        and all(lifetimes.dominates(size.parent_block, above) for size in op.operands)
    ):
        block = above
    if block is op.block:
        return NoMatch("it is needed in no earlier block, or cannot be made there")
    return lifetimes.why_fixed(op.memref) or _move_up(rewriter, op, block)


@explained
def hoist_buffer_from_loops(rewriter: Rewriter, op: AllocLikeOp, lifetimes: _Lifetimes) -> Outcome:
    block, why = op.block, None
    while not why and (loop := block.parent_op) and loop.parent is not None and _is_loop(loop):
        if isinstance(loop, SingleBodyLoop) and not isinstance(loop, CountedLoop):
            why = "each thread needs its own"
        elif any(map(loop.defines, op.operands)):
            why = "its size is computed in the loop"
        elif lifetimes.leaving(block)(op.memref):
            why = "the buffer outlives its iteration"
        else:
            block = loop.block
    if block is op.block:
        return NoMatch(why or "it is not directly in a loop")
    return lifetimes.why_fixed(op.memref) or _move_up(rewriter, op, block)


def hoist_buffers(rewriter: Rewriter, root: Operation, from_loops: bool) -> None:
    lifetimes, ops = _Lifetimes(), root.walk()
    for kind in (AllocOp, AllocaOp) if from_loops else (AllocOp,):
        for op in [op for op in ops if isinstance(op, kind)]:
            (hoist_buffer_from_loops if from_loops else hoist_buffer)(rewriter, op, lifetimes)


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
def promote_to_stack(
    rewriter: Rewriter, op: AllocOp, limits: tuple[int, int], lifetimes: _Lifetimes
) -> Outcome:
    if not _is_small(op, *limits):
        return NoMatch("the buffer may be too large")
    inner: Operation = op
    while (scope := inner.parent_op) and not scope.traits & Trait.ALLOCATION_SCOPE:
        if _is_loop(scope) or not isinstance(scope, RegionBranch):
            return NoMatch(f"'{scope.name}' around it does not free its stack")
        inner = scope
    if scope is None or lifetimes.returned_by(scope)(op.memref):
        return NoMatch("the buffer outlives its scope")
    if refusal := lifetimes.why_fixed(op.memref):
        return refusal
    rewriter.before(op)
    on_stack = rewriter.insert(AllocaOp(op.dynamic_sizes, op.symbol_operands, None, op.memref.type))
    on_stack.attributes.update(op.attributes)
    return rewriter.replace(op, on_stack)


def promote_buffers(rewriter: Rewriter, root: Operation, most_bytes: int, most_rank: int) -> None:
    lifetimes = _Lifetimes()
    for op in root.walk():
        if isinstance(op, AllocOp):
            promote_to_stack(rewriter, op, (most_bytes, most_rank), lifetimes)


@explained
def free_after_last_use(rewriter: Rewriter, op: Operation, buffer: Value) -> Outcome:
    releases = [user for user in buffer.users if frees(user, buffer)]
    if len(releases) != 1 or releases[0].parent is not op.parent or releases[0].results:
        return NoMatch("the buffer is not freed just once, in its own block")
    if any(map(_is_stored, aliases := aliases_of(buffer))):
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
