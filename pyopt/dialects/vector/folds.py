"""The vector folds that show in the output of passes on tensors and buffers."""

from __future__ import annotations

from pyopt.dialects.vector.ops.memory import LoadOp, MaskedLoadOp, MaskedStoreOp, StoreOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.rewrite import IN_PLACE, FoldResult, fold

Transfer = TransferReadOp | TransferWriteOp


def _vector(op: Transfer) -> Value:
    return op.vector if isinstance(op, TransferReadOp) else op.value_to_store


def _stays_inside(op: Transfer, vector_dim: int, dim: int) -> bool:
    vector, start, size = _vector(op).type, op.indices[dim].constant_int, op.base.type.shape[dim]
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


@fold(
    TransferReadOp,
    TransferWriteOp,
    LoadOp,
    StoreOp,
    MaskedLoadOp,
    MaskedStoreOp,
)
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
