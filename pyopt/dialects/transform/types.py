"""The types of handles, and what each may be bound to."""

from __future__ import annotations

from typing import ClassVar, Final

from pyopt.ir import (
    AffineMapAttr,
    Attribute,
    IntegerAttr,
    IntegerType,
    Operation,
    Type,
    TypeAttr,
    Value,
)
from pyopt.opdef.attribute_constraints import I64_ATTR, STRING_ATTR, TYPE_ATTR
from pyopt.opdef.parametrized import AttrDef, TypeDef, parameter
from pyopt.opdef.type_constraints import TypeConstraint, any_of
from pyopt.syntax import PrintOptions, print_op

Payload = Operation | Value | Attribute
"""One of the things that a handle is bound to."""

_WIDEST_PARAMETER: Final = 64


class HandleType(TypeDef):
    """`holds` is the class of the payload."""

    holds: ClassVar[type]

    def payload_error(self, item: Payload) -> str | None:
        """Why a handle of this type cannot be bound to `item`, which is of the right class."""
        return None


class OpHandleType(HandleType):
    holds = Operation


class ParamHandleType(HandleType):
    holds = Attribute


class AnyOpType(OpHandleType, name="transform.any_op"):
    """Any ops."""


class AnyValueType(HandleType, name="transform.any_value"):
    """Any values."""

    holds = Value


class AnyParamType(ParamHandleType, name="transform.any_param"):
    """Any attributes."""


class AffineMapParamType(ParamHandleType, name="transform.affine_map"):
    """Affine maps."""

    def payload_error(self, item: Payload) -> str | None:
        is_map = isinstance(item, AffineMapAttr)
        return None if is_map else f"expected affine map attribute, got {item}"


class TypeParamType(ParamHandleType, name="transform.type"):
    """Types."""

    def payload_error(self, item: Payload) -> str | None:
        return None if isinstance(item, TypeAttr) else f"expected type attribute, got {item}"


class OperationType(OpHandleType, name="transform.op"):
    """Ops of one name."""

    op_name = parameter(STRING_ATTR)

    syntax = "<{op_name}>"

    def payload_error(self, item: Payload) -> str | None:
        assert isinstance(item, Operation)
        if item.name == self.op_name:
            return None
        found = f"{item.name} -> {print_op(item, PrintOptions(generic=True, local_scope=True))}"
        return f"incompatible payload operation name expected {self.op_name} vs {found}"


class ParamType(ParamHandleType, name="transform.param"):
    """Integers of one type."""

    type = parameter(TYPE_ATTR)

    syntax = "<{type}>"

    def verify(self) -> None:
        if not isinstance(self.type, IntegerType) or self.type.width > _WIDEST_PARAMETER:
            raise self.error("only supports integer types with width <=64")

    def payload_error(self, item: Payload) -> str | None:
        if not isinstance(item, IntegerAttr):
            return f"expected parameter to be an integer attribute, got {item}"
        if item.type is not self.type:
            return (
                f"expected the type of the parameter attribute ('{item.type}') to match the "
                f"parameter type ('{self.type}')"
            )
        return None


class ParamOperandAttr(AttrDef, name="transform.param_operand"):
    """Stands for an operand among the options of `transform.apply_registered_pass`."""

    index = parameter(I64_ATTR.spelled("ATTRIBUTE", None))

    syntax = "<{struct}>"


OPS: Final = TypeConstraint("TransformHandleTypeInterface instance", OpHandleType)
VALUES: Final = TypeConstraint("TransformValueHandleTypeInterface instance", AnyValueType)
PARAMS: Final = TypeConstraint("TransformParamTypeInterface instance", ParamHandleType)
ANY_HANDLE: Final = TypeConstraint("any transform handle or parameter", HandleType)
OPS_OR_VALUES: Final = any_of(OPS, VALUES, description="transform operation or value handle")
OPS_OR_PARAMS: Final = any_of(
    OPS, PARAMS, description="transform any param type or any handle type"
)


def ops_named(name: str) -> TypeConstraint[OpHandleType]:
    description = f"Transform IR handle to {name} operations"
    return OPS.where(description, lambda type_: type_ is OperationType(name))


def hold_alike(first: Type, second: Type) -> bool:
    """Whether both are handles to ops, both to values, or both to parameters."""
    return (
        isinstance(first, HandleType)
        and isinstance(second, HandleType)
        and first.holds is second.holds
    )
