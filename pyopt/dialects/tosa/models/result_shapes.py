"""The result shapes of the tosa ops."""

from pyopt.dialects.tosa.ops.layout import TransposeOp
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.opdef.models import implements


@implements(ResultShapes, TransposeOp)
def transposed_shape(op: TransposeOp, sizes: Sizes) -> Shapes | None:
    if not op.input.type.has_rank:
        return None
    made = {dim: sizes.of(op.input, op.perms[dim]) for dim in op.perms}  # In MLIR's order.
    return [[made[dim] for dim in sorted(made)]]
