"""The tosa ops that are undefined on some inputs, though MLIR calls them pure."""

from pyopt.dialects.tosa.base import PureOp, kinds
from pyopt.interfaces.trapping import Trapping
from pyopt.ir import Operation, TensorType
from pyopt.opdef.models import implements

_PARTIAL = tuple(
    kinds("intdiv gather scatter slice table div_ceil_shape div_floor_shape mod_shape")
)


@implements(Trapping, PureOp)
def may_trap(op: Operation) -> bool:
    """Sizes that are not static may disagree."""
    tensors = [type_ for type_ in op.operand_types if isinstance(type_, TensorType)]
    return isinstance(op, _PARTIAL) or not all(tensor.has_static_shape for tensor in tensors)
