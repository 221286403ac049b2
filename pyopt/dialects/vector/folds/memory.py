"""Folds of transfers, loads and stores."""

from __future__ import annotations

from pyopt.dialects.vector.footprints import is_unconditional, reads_back, same_place, writes_before
from pyopt.dialects.vector.known import uniform_mask
from pyopt.dialects.vector.ops.memory import LoadOp, MaskedLoadOp, MaskedStoreOp, StoreOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import DYNAMIC, Operation
from pyopt.rewrite import IN_PLACE, FoldResult, fold


@fold(TransferReadOp)
def read_after_write(op: TransferReadOp) -> FoldResult:
    writes = writes_before(op)
    return writes[-1].value_to_store if writes and reads_back(op, writes[-1]) else None


def _moves_whole_base(op: Transfer) -> bool:
    return (
        is_unconditional(op)
        and op.permutation_map.is_minor_identity
        and op.vector_type.shape == op.base.type.shape != ()
        and all(index.constant_int == 0 for index in op.indices)
    )


@fold(TransferWriteOp)
def write_after_read(op: TransferWriteOp) -> FoldResult:
    """The write puts elements back where they were, or copies a whole tensor."""
    read = op.value_to_store.defined_by(TransferReadOp)
    if op.result is None or read is None or read.base.type is not op.base.type:
        return None
    puts_back = read.base is op.base and same_place(read, op) and not (read.mask or op.mask)
    return read.base if puts_back or (_moves_whole_base(read) and _moves_whole_base(op)) else None


def _stays_inside(op: Transfer, vector_dim: int, dim: int) -> bool:
    vector, start, size = op.vector_type, op.indices[dim].constant_int, op.base.type.shape[dim]
    if start is None or size == DYNAMIC or vector.scalable[vector_dim]:
        return False
    return 0 <= start <= size - vector.shape[vector_dim]


@fold(TransferReadOp, TransferWriteOp)
def infer_in_bounds(op: Transfer) -> FoldResult:
    known, dims = list(op.in_bounds), [expr.dim for expr in op.permutation_map.results]
    for at, dim in enumerate(dims):
        known[at] = known[at] or (dim is not None and _stays_inside(op, at, dim))
    if all(inside or dim is None for inside, dim in zip(known, dims, strict=True)):
        known = [True] * len(known)
    if known == list(op.in_bounds):
        return None
    op.in_bounds = tuple(known)
    return IN_PLACE


@fold(TransferReadOp, TransferWriteOp)
def drop_full_mask(op: Transfer) -> FoldResult:
    if op.mask is None or not uniform_mask(op.mask):
        return None
    op.mask = None
    return IN_PLACE


@fold(TransferReadOp, TransferWriteOp, LoadOp, StoreOp, MaskedLoadOp, MaskedStoreOp)
def access_before_memref_cast(op: Operation) -> FoldResult:
    if not any(value.op and value.op.name == "memref.cast" for value in op.operands):
        return None
    from pyopt.dialects.memref.builders import absorb_casts  # Only with memrefs.

    return absorb_casts(op)


@fold(TransferReadOp)
def read_before_tensor_cast(op: TransferReadOp) -> FoldResult:
    from pyopt.dialects.tensor.builders import uncast  # Only with transfers.

    source = uncast(op.base)
    if source is op.base:
        return None
    op.base = source
    return IN_PLACE
