"""Forwards vector transfers to their readers, and erases the stores that nothing reads."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pyopt.analysis.aliasing import is_allocation, may_access
from pyopt.analysis.subsets import are_disjoint
from pyopt.dialects.vector.builders import outer_and_mask
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.subsets import subset_of
from pyopt.interfaces.views import viewed_by
from pyopt.ir import MemRefType, Operation, Value, same_mixed
from pyopt.rewrite import Rewriter
from pyopt.support.limits import TRANSFER_REACH


def _is_plain(op: Operation) -> bool:
    is_transfer = isinstance(op, Transfer) and isinstance(op.base.type, MemRefType)
    return is_transfer and outer_and_mask(op)[1] is None


def _same_elements(first: Transfer, second: Transfer) -> bool:
    return (
        (first.base, first.vector_type, first.mask)
        == (second.base, second.vector_type, second.mask)
        and first.permutation_map == second.permutation_map
        and all(map(same_mixed, first.indices, second.indices))
    )


def _interferes(op: Operation, transfer: Transfer, kind: str) -> bool:
    if not may_access(op, transfer.base, (kind,)):
        return False
    ours, theirs = subset_of(transfer), subset_of(op) if isinstance(op, Transfer) else None
    return not (ours and theirs and are_disjoint(ours, theirs))


def _earlier(op: Operation) -> Iterator[tuple[Operation, bool]]:
    """The ops that may run before this one, nearest first, and whether each is sure to."""
    while True:
        while op.prev is not None:
            op = op.prev
            yield op, True
        outer = op.parent_op
        if not isinstance(outer, RegionBranch) or not op.block.is_entry:
            return
        if isinstance(op := outer, LoopLike):
            yield op, False


def _written_vector(read: TransferReadOp) -> Value | None:
    if read.mask is None and all(read.in_bounds):
        for op, has_run in islice(_earlier(read), TRANSFER_REACH):
            if has_run and isinstance(op, TransferWriteOp) and _same_elements(op, read):
                return op.value_to_store
            if _interferes(op, read, "write"):
                break
    return None


def _is_overwritten(write: TransferWriteOp) -> bool:
    op = write.next
    for _ in range(TRANSFER_REACH):
        if op is None or _interferes(op, write, "read"):
            break
        if isinstance(op, TransferWriteOp) and _same_elements(op, write):
            return True
        op = op.next
    return False


def _only_writers(memref: Value) -> list[Operation] | None:
    """The users of the memref and of its views, users first, if they only write or free it."""
    found: list[Operation] = []
    for user in memref.users:
        if len(user.results) == 1 and viewed_by(user.results[0]) is memref:
            inner = _only_writers(user.results[0])
            if inner is None:
                return None
            found += inner
        else:
            effects = user.own_effects() or ()
            changed = [effect.value for effect in effects if effect.kind in ("write", "free")]
            if user.results or changed != [memref] * memref.users[user]:
                return None
        found.append(user)
    return found


def erase_dead_stores(rewriter: Rewriter, root: Operation) -> None:
    transfers = list(filter(_is_plain, root.walk()))
    for op in transfers:
        if isinstance(op, TransferReadOp) and (vector := _written_vector(op)):
            rewriter.replace(op, vector)
    for op in transfers:
        if isinstance(op, TransferWriteOp) and _is_overwritten(op):
            rewriter.erase(op)
    for op in root.walk():
        is_buffer = len(op.results) == 1 and isinstance(op.results[0].type, MemRefType)
        if is_buffer and op.parent and not op.regions and is_allocation(op.results[0]):
            writers = _only_writers(op.results[0])
            for dead in () if writers is None else (*writers, op):
                if dead.parent is not None:
                    rewriter.erase(dead)
