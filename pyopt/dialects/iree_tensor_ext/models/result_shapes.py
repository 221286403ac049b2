"""The result shapes of the ops of IREE that name their sizes."""

from pyopt.dialects.iree_tensor_ext.sized import SizedOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.ir import merge_mixed
from pyopt.opdef.models import implements


@implements(ResultShapes, SizedOp)
def given_shape(op: SizedOp, sizes: Sizes) -> Shapes:
    return [merge_mixed(op.results[0].type.shape, op.result_sizes)]
