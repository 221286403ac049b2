"""Patterns of allocations, allocation scopes and copies."""

from __future__ import annotations

from pyopt.dialects.memref.ops.access import CopyOp, StoreOp
from pyopt.dialects.memref.ops.allocation import (
    AllocaOp,
    AllocaScopeOp,
    AllocLikeOp,
    DeallocOp,
    ReallocOp,
)
from pyopt.dialects.memref.ops.metadata import CastOp
from pyopt.ir import Operation, Trait
from pyopt.ir.mixed import split_mixed
from pyopt.ir.sizes import with_constants
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(AllocLikeOp, label="SimplifyAllocConst")
def allocate_with_static_sizes(op: AllocLikeOp, rewriter: Rewriter) -> Outcome:
    values, shape = split_mixed(with_constants(op.mixed_sizes))
    if len(values) == len(op.dynamic_sizes):
        return NoMatch("no size is a valid constant")
    refined = type(op)(values, op.symbol_operands, op.alignment, op.memref.type.with_shape(shape))
    return rewriter.replace(op, CastOp(rewriter.value(refined), op.memref.type))


@canonicalization(AllocLikeOp, ReallocOp, label="SimplifyDeadAlloc")
def drop_unread_buffer(op: Operation, rewriter: Rewriter) -> Outcome:
    buffer = op.results[0]
    for user in buffer.users:
        is_store = isinstance(user, StoreOp) and user.value is not buffer
        if not is_store and not isinstance(user, DeallocOp):
            return NoMatch("the buffer may be read")
    for user in list(reversed(buffer.users)):
        rewriter.erase(user)
    return rewriter.erase(op)


def _is_scope(op: Operation | None) -> bool:
    return op is not None and bool(op.traits & Trait.ALLOCATION_SCOPE)


def _is_last_in_region(op: Operation) -> bool:
    """Whether only a terminator follows it, in a region of one block."""
    region = op.parent_region
    is_last = op.next is not None and op.next.next is None
    return is_last and region is not None and region.has_one_block


def _may_use_stack(scope: Operation) -> bool:
    return any(
        isinstance(op, AllocaOp)
        or op.own_effects() is None
        or (not _is_scope(op) and _may_use_stack(op))
        for op in scope.children()
    )


@canonicalization(AllocaScopeOp, label="AllocaScopeInliner")
def inline_scope(op: AllocaScopeOp, rewriter: Rewriter) -> Outcome:
    if not (_is_scope(op.parent_op) and _is_last_in_region(op)) and _may_use_stack(op):
        return NoMatch("stack buffers would live longer")
    block = op.body_region.entry
    terminator = block.terminator
    rewriter.inline_block(block, op)
    rewriter.replace(op, list(terminator.operands))
    return rewriter.erase(terminator)


@canonicalization(AllocaScopeOp, label="AllocaScopeHoister")
def hoist_stack_buffers(op: AllocaScopeOp, rewriter: Rewriter) -> Outcome:
    inside: Operation = op
    outermost: Operation = op
    while not _is_scope(parent := outermost.parent_op):
        if parent is None or parent.traits & Trait.ISOLATED:
            return NoMatch("there is no scope around this one")
        inside, outermost = outermost, parent
        if not (_is_last_in_region(inside) and _is_last_in_region(outermost)):
            return NoMatch("stack buffers would live longer")
    region = inside.parent_region
    if outermost is op or region is None:
        return NoMatch("the op lies directly in a scope")
    movable = [
        alloca
        for alloca in op.walk_post_order()
        if isinstance(alloca, AllocaOp) and not any(map(region.defines, alloca.operands))
    ]
    if not movable:
        return NoMatch("no stack buffer has sizes that are known outside")
    with rewriter.before(outermost):
        for alloca in movable:
            rewriter.replace(alloca, rewriter.clone(alloca))
    return REWRITTEN


@canonicalization(CopyOp, label="FoldEmptyCopy")
def drop_empty_copy(op: CopyOp, rewriter: Rewriter) -> Outcome:
    if any(value.type.has_rank and 0 in value.type.shape for value in op.operands):
        return rewriter.erase(op)
    return NoMatch("there may be elements to copy")


@canonicalization(CopyOp, label="FoldSelfCopy")
def drop_self_copy(op: CopyOp, rewriter: Rewriter) -> Outcome:
    return rewriter.erase(op) if op.source is op.target else NoMatch("the memrefs differ")
