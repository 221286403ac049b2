"""Constants, reshapes and placements of whole tensors."""

from pyopt.dialects.iree_tensor_ext.sized import RESULT, SOURCE, SameBytesOp, SameTensorOp, SizedOp
from pyopt.ir import Trait
from pyopt.opdef import (
    Op,
    SameType,
    attribute,
    dialect_named,
    operand,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import ANY_ATTR, TYPED_ATTR
from pyopt.opdef.rules import Derived, element_type
from pyopt.opdef.type_constraints import ANY, INDEX, RANKED_TENSOR

dialect_named("flow").pass_the_rest_through()


class ConstantOp(Op, name="flow.tensor.constant", traits=Trait.PURE):
    """A constant tensor, or a parameter that is loaded from a file."""

    value = attribute(TYPED_ATTR)
    result = result(RANKED_TENSOR)

    syntax = "{attrs} {value}"
    rules = (SameType("value", "result"),)


class DynamicConstantOp(Op, name="flow.tensor.dynamic_constant"):
    """A constant tensor whose type hides its sizes."""

    value = attribute(TYPED_ATTR)
    result = result(RANKED_TENSOR)

    syntax = "{attrs} {value} -> {result.type}"


class EmptyOp(SizedOp, name="flow.tensor.empty", traits=Trait.NO_EFFECTS):
    """A tensor of undefined contents."""

    result_dims = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)

    syntax = f": {RESULT} {{attributes}}"


class SplatOp(SizedOp, name="flow.tensor.splat", traits=Trait.NO_EFFECTS):
    """A tensor of one value."""

    value = operand(ANY)
    result_dims = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)

    syntax = f"{{value}} : {RESULT} {{attributes}}"
    rules = (Derived("value", "result", element_type, "the value is an element of the result"),)


class ReshapeOp(SameBytesOp, name="flow.tensor.reshape"):
    """The same elements, with another shape."""


class BitcastOp(SameBytesOp, name="flow.tensor.bitcast"):
    """The same bytes, with another shape and element type."""


class TieShapeOp(SameTensorOp, name="flow.tensor.tie_shape", traits=Trait.NO_EFFECTS):
    """State the dynamic sizes of a tensor."""

    syntax = f"{{source}} : {SOURCE} {{attributes}}"


class CloneOp(SameTensorOp, name="flow.tensor.clone", traits=Trait.NO_EFFECTS):
    """A copy of a tensor."""

    syntax = TieShapeOp.syntax


class TransferOp(SameTensorOp, name="flow.tensor.transfer", traits=Trait.NO_EFFECTS):
    """Move a tensor to a device."""

    target = attribute(ANY_ATTR)

    syntax = f"{{source}} : {SOURCE} to {{target}} {{attributes}}"


class BarrierOp(SameTensorOp, name="flow.tensor.barrier", traits=Trait.NO_EFFECTS):
    """Keep a tensor on a device, and fuse nothing across it."""

    target = attribute(ANY_ATTR)

    syntax = f"{{source}} : {SOURCE} on {{target}} {{attributes}}"
