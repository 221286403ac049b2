"""The result shapes of the linalg ops."""

from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.linalg.ops.relayout import RelayoutOp
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.ir import DYNAMIC, Mixed
from pyopt.opdef.models import implements


@implements(ResultShapes, LinalgOp)
def output_shapes(op: LinalgOp, sizes: Sizes) -> Shapes:
    """The sizes of each output, taken from the inputs where those determine them."""
    # MLIR measures every operand, needed or not, which shows in its output.
    measured = [sizes.shape(value) if operand_shape(value.type) else [] for value in op.operands]
    shapes, sources = [], op.loop_sources
    for output, map_ in zip(op.outputs, op.output_maps, strict=True):
        shape: list[Mixed] = list(output.type.shape)
        for dim, expr in enumerate(map_.results):
            if shape[dim] != DYNAMIC:
                continue
            # Under any other map, the output may be larger than the part that the loops reach.
            if expr.dim is not None and sources[expr.dim][0] < op.num_inputs:
                position, source_dim = sources[expr.dim]
                shape[dim] = sizes.index(measured[position][source_dim])
            else:
                shape[dim] = sizes.dim(output, dim)
        shapes.append(shape)
    return shapes


@implements(ResultShapes, RelayoutOp)
def destination_shape(op: RelayoutOp, sizes: Sizes) -> Shapes:
    return [sizes.shape(op.dest)]


@implements(ResultShapes, SoftmaxOp)
def input_shape(op: SoftmaxOp, sizes: Sizes) -> Shapes:
    static = enumerate(op.output.type.shape)
    return [[sizes.dim(op.input, dim) if size == DYNAMIC else size for dim, size in static]]
