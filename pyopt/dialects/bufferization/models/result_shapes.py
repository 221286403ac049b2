"""The result shapes of the bufferization ops."""

from pyopt.dialects.bufferization.ops import AllocTensorOp, MaterializeInDestinationOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.ir import merge_mixed
from pyopt.opdef.models import implements


@implements(ResultShapes, AllocTensorOp)
def allocated_shape(op: AllocTensorOp, sizes: Sizes) -> Shapes | None:
    if not op.result.type.has_rank:
        return None
    if op.copy is not None:
        return [sizes.shape(op.copy)]
    return [merge_mixed(op.result.type.shape, op.dynamic_sizes)]


@implements(ResultShapes, MaterializeInDestinationOp)
def destination_shape(op: MaterializeInDestinationOp, sizes: Sizes) -> Shapes | None:
    return [sizes.shape(op.dest) for _ in op.results] if op.dest.type.has_rank else None
