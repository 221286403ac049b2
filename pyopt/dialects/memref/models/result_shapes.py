"""The result shapes of the memref ops."""

from pyopt.dialects.memref.ops.allocation import AllocLikeOp
from pyopt.dialects.memref.ops.metadata import AssumeAlignmentOp
from pyopt.dialects.memref.ops.views import ExpandShapeOp, SubViewOp, ViewOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.interfaces.slices import without_dims
from pyopt.ir import merge_mixed
from pyopt.opdef.models import implements


@implements(ResultShapes, AllocLikeOp)
def allocated_shape(op: AllocLikeOp, sizes: Sizes) -> Shapes:
    return [merge_mixed(op.results[0].type.shape, op.dynamic_sizes)]


@implements(ResultShapes, ViewOp)
def view_shape(op: ViewOp, sizes: Sizes) -> Shapes:
    return [op.mixed_sizes]


@implements(ResultShapes, SubViewOp)
def subview_shape(op: SubViewOp, sizes: Sizes) -> Shapes:
    return [without_dims(op.mixed_sizes, op.dropped_dims)]


@implements(ResultShapes, ExpandShapeOp)
def expanded_shape(op: ExpandShapeOp, sizes: Sizes) -> Shapes:
    return [op.mixed_output_shape]


@implements(ResultShapes, AssumeAlignmentOp)
def unchanged_shape(op: AssumeAlignmentOp, sizes: Sizes) -> Shapes:
    return [sizes.shape(op.memref)]
