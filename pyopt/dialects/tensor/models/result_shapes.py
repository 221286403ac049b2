"""The result shapes of the tensor ops."""

from pyopt.dialects.tensor.ops.basic import EmptyOp, SplatOp
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.interfaces.shapes import SizedByOperands
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, Mixed
from pyopt.opdef.models import implements


@implements(ResultShapes, EmptyOp, SplatOp, GenerateOp)
def given_shape(op: SizedByOperands, sizes: Sizes) -> Shapes:
    return [op.mixed_sizes]


@implements(ResultShapes, ExtractSliceOp)
def slice_shape(op: ExtractSliceOp, sizes: Sizes) -> Shapes:
    return [without_dims(op.mixed_sizes, op.dropped_dims)]


@implements(ResultShapes, InsertSliceOp)
def destination_shape(op: InsertSliceOp, sizes: Sizes) -> Shapes:
    return [sizes.shape(op.dest)]


@implements(ResultShapes, PadOp)
def padded_shape(op: PadOp, sizes: Sizes) -> Shapes:
    rows = zip(op.result.type.shape, op.mixed_low, op.mixed_high, strict=True)
    return [
        [
            sizes.sum([sizes.dim(op.source, dim), low, high]) if size == DYNAMIC else size
            for dim, (size, low, high) in enumerate(rows)
        ]
    ]


@implements(ResultShapes, ExpandShapeOp)
def expanded_shape(op: ExpandShapeOp, sizes: Sizes) -> Shapes:
    return [op.mixed_output_shape]


@implements(ResultShapes, CollapseShapeOp)
def collapsed_shape(op: CollapseShapeOp, sizes: Sizes) -> Shapes:
    return [
        [
            sizes.product([sizes.dim(op.src, dim) for dim in group]) if size == DYNAMIC else size
            for size, group in zip(op.result.type.shape, op.reassociation, strict=True)
        ]
    ]


@implements(ResultShapes, ConcatOp)
def concatenated_shape(op: ConcatOp, sizes: Sizes) -> Shapes:
    shape: list[Mixed] = list(op.result.type.shape)
    for dim, inferred in enumerate(op.inferred_type.shape):
        if dim != op.dim and shape[dim] == DYNAMIC:
            is_known = inferred != DYNAMIC
            shape[dim] = sizes.index(inferred) if is_known else sizes.of(op.inputs[0], dim)
    if shape[op.dim] == DYNAMIC:
        shape[op.dim] = sizes.sum([sizes.dim(part, op.dim) for part in op.inputs])
    return [shape]
