"""An encoding cast traps if it claims a size that its source lacks."""

from __future__ import annotations

from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.dialects.iree_encoding.ops import UnsetEncodingOp
from pyopt.interfaces.trapping import Trapping
from pyopt.ir.sizes import knows_as_much
from pyopt.opdef.models import implements


@implements(Trapping, EncodingCast)
def claims_a_size(op: EncodingCast) -> bool:
    is_given = isinstance(op, UnsetEncodingOp) and bool(op.result_dims)
    return is_given or not knows_as_much(op.source.type.shape, op.result.type.shape)
