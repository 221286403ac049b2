"""A transfer through a padded scratch buffer goes straight to the memref that is copied."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from pyopt.analysis.aliasing import buffer_of, is_allocation, may_access
from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import AllocOp, DeallocOp
from pyopt.dialects.memref.ops.views import SubViewOp, ViewOp
from pyopt.dialects.vector.builders import read_op, write_op
from pyopt.dialects.vector.footprints import footprint
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.ir import Operation, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


def _scratch_copy(
    op: TransferReadOp | TransferWriteOp,
) -> tuple[SubViewOp, CopyOp, list[Operation]] | NoMatch:
    """The corner of the op's buffer, the one copy that uses it, and the buffer's other users."""
    scratch, root = op.base, buffer_of(op.base)
    if op.mask is not None or op.is_masked:
        return NoMatch("the transfer has a mask")
    if not isinstance(scratch.op, AllocOp | ViewOp) or not is_allocation(root):
        return NoMatch("the transfer is not on a new buffer, or on a memref.view of one")
    users = {user for value in (root, scratch) for user in value.users}
    users = {user for user in users - {op, scratch.op} if not isinstance(user, DeallocOp)}
    corners = [user for user in users if isinstance(user, SubViewOp) and user.source is scratch]
    if len(corners) != 1 or not corners[0].has_zero_offsets or not corners[0].has_unit_strides:
        return NoMatch("the buffer does not have one subview, at its start")
    (corner,), copy = corners, next(iter(corners[0].result.users), None)
    if corner.dropped_dims or not corner.result.has_one_use or not isinstance(copy, CopyOp):
        return NoMatch("the subview drops a dimension, or its only user is no copy")
    pairs = enumerate(zip(op.indices, corner.result.type.shape, strict=True))
    if any(
        dim not in op.permutation_map.dims and (index.constant_int != 0 or size < 1)
        for dim, (index, size) in pairs
    ):
        return NoMatch(
            "the transfer does not run along a dimension in which it may leave the subview"
        )
    return corner, copy, list(users - {corner})


def _in_order(ops: Sequence[Operation]) -> bool:
    return all(a.parent is b.parent and a.is_before(b) for a, b in pairwise(ops))


def _changes_between(first: Operation, last: Operation, buffer: Value) -> bool:
    op = first.next
    while op is not None and op is not last:
        if may_access(op, buffer, ("write", "free")):
            return True
        op = op.next
    return False


@pattern(TransferReadOp, label="LinalgCopyVTRForwardingPattern", benefit=2)
def read_copied(op: TransferReadOp, rewriter: Rewriter) -> Outcome:
    found = _scratch_copy(op)
    if isinstance(found, NoMatch):
        return found
    corner, copy, fills = found
    source, target = copy.operands
    if target is not corner.result or not _in_order([*fills, copy, op]):
        return NoMatch("the buffer is not copied into, with nothing else up to the read")
    if not all(
        isinstance(fill, FillOp) and fill.operands == [op.padding, op.base] for fill in fills
    ):
        return NoMatch("the buffer has another user than a fill with the read's padding")
    if not source.type.has_rank or _changes_between(copy, op, source):
        return NoMatch("the copy's source has no rank, or may change before the read")
    direct = read_op(source, op.indices, op.vector.type, op.padding, permutation=op.permutation_map)
    rewriter.insert(direct)
    # As in MLIR, a fill that comes before the subview stays.
    for spent in (*[fill for fill in fills if _in_order([corner, fill])], copy):
        rewriter.erase(spent)
    return rewriter.replace(op, direct)


@pattern(TransferWriteOp, label="LinalgCopyVTWForwardingPattern", benefit=2)
def write_copied(op: TransferWriteOp, rewriter: Rewriter) -> Outcome:
    found = _scratch_copy(op)
    if isinstance(found, NoMatch):
        return found
    corner, copy, others = found
    source, target = copy.operands
    if source is not corner.result or not _in_order([op, copy]) or not target.type.has_rank:
        return NoMatch("the buffer is not copied to a ranked memref after the write")
    # What the write leaves out would come from an earlier iteration, or from another op.
    is_whole = footprint(op) == [(size, False) for size in op.base.type.shape]
    is_whole &= all(index.constant_int == 0 for index in op.indices)
    allocation = buffer_of(op.base).op
    is_fresh = not others and allocation is not None and allocation.parent is op.parent
    if not (
        is_fresh
        or (is_whole and all(isinstance(user, FillOp) and _in_order([user, op]) for user in others))
    ):
        return NoMatch("the buffer may hold more than is written, or has another user")
    rewriter.before(copy)
    rewriter.replace(
        copy, write_op(op.value_to_store, target, op.indices, permutation=op.permutation_map)
    )
    return rewriter.erase(op)


FORWARDING_PATTERNS: Final = (read_copied, write_copied)
