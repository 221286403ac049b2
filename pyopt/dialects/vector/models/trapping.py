"""A transfer traps if it leaves its tensor along a dimension that it does not check."""

from __future__ import annotations

from pyopt.analysis.extents import is_inside
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.interfaces.trapping import Trapping
from pyopt.opdef.models import implements


@implements(Trapping, TransferReadOp, TransferWriteOp)
def may_be_outside(op: TransferReadOp | TransferWriteOp) -> bool:
    vector = op.vector_type
    lengths = [1] * len(op.indices)
    spans = zip(op.permutation_map.results, vector.shape, op.in_bounds, strict=False)
    for expr, length, is_unchecked in spans:
        if expr.dim is not None:
            lengths[expr.dim] = length if is_unchecked else 0
    runs = enumerate(zip(op.indices, lengths, strict=True))
    return any(vector.scalable) or not all(is_inside(op.base, dim, *run) for dim, run in runs)
