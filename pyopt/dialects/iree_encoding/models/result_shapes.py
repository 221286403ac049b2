"""The result shapes of the iree_encoding ops."""

from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.dialects.iree_encoding.ops import SetEncodingOp, UnsetEncodingOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.ir import merge_mixed
from pyopt.opdef.models import implements


@implements(ResultShapes, SetEncodingOp)
def source_shape(op: EncodingCast, sizes: Sizes) -> Shapes:
    return [sizes.shape_before(op, op.source)]


@implements(ResultShapes, UnsetEncodingOp)
def given_shape(op: UnsetEncodingOp, sizes: Sizes) -> Shapes:
    return [merge_mixed(op.result.type.shape, op.result_dims)]
