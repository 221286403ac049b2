"""Which elements a transfer touches, and how two transfers on one tensor or buffer relate."""

from __future__ import annotations

from pyopt.dialects.vector.common import UNIT_DIM, Dim, dims_of
from pyopt.dialects.vector.known import is_poison
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import Value
from pyopt.rewrite import scalar_constant
from pyopt.support.limits import TRANSFER_REACH


def footprint(op: Transfer) -> list[Dim]:
    """How far it runs along each dimension of its base."""
    pairs = zip(op.permutation_map.results, dims_of(op.vector_type), strict=False)
    along = {expr.dim: dim for expr, dim in pairs}
    return [along.get(dim, UNIT_DIM) for dim in range(len(op.indices))]


def is_unconditional(op: Transfer) -> bool:
    """Whether it moves every lane: nothing is masked, and nothing is checked against a bound."""
    return all(op.in_bounds) and op.mask is None and not op.is_masked


def same_place(first: Transfer, second: Transfer) -> bool:
    return (
        first.indices == second.indices
        and first.vector_type is second.vector_type
        and first.permutation_map is second.permutation_map
    )


def writes_before(op: Transfer) -> list[TransferWriteOp]:
    """The writes that made its tensor, latest first. All but the last are sure to miss its part."""
    write = op.base.defined_by(TransferWriteOp)
    if write is None:
        return []
    type_, mapping, sizes = op.vector_type, op.permutation_map, footprint(op)
    starts, found = [index.constant_int for index in op.indices], [write]
    while len(found) <= TRANSFER_REACH and write.vector_type is type_:
        theirs = sizes if write.permutation_map is mapping else footprint(write)
        if not any(map(_are_apart, starts, sizes, write.indices, theirs)):
            break
        if (write := write.base.defined_by(TransferWriteOp)) is None:
            break
        found.append(write)
    return found


def _are_apart(start: int | None, size: Dim, index: Value, other_size: Dim) -> bool:
    if start is None or (other := index.constant_int) is None:
        return False
    length, scalable = size if start < other else other_size
    return not scalable and length <= abs(other - start)


def reads_back(read: TransferReadOp, write: TransferWriteOp) -> bool:
    """Whether a read right after a write gives the vector that was written."""
    if not same_place(read, write) or not all(write.in_bounds) or write.is_masked:
        return False
    if read.mask is None and (not read.is_masked or is_poison(read.padding)):
        return write.mask is None
    splat = scalar_constant(write.value_to_store)
    return write.mask in (None, read.mask) and splat is not None and splat is read.padding.constant


def overwrites(later: TransferWriteOp, earlier: TransferWriteOp) -> bool:
    return same_place(later, earlier) and later.mask is earlier.mask and not later.is_masked
