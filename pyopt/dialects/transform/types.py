"""The types of handles, and what each may be bound to."""

from __future__ import annotations

from typing import ClassVar, Final, Self

from pyopt.ir import (
    AffineMapAttr,
    Attribute,
    DialectAttr,
    DialectType,
    IntegerAttr,
    IntegerType,
    Operation,
    Speller,
    Type,
    TypeAttr,
    Value,
)
from pyopt.opdef import dialect_named
from pyopt.opdef.type_constraints import TypeConstraint, any_of
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.strings import quote
from pyopt.syntax import Parser, PrintOptions, print_op

Payload = Operation | Value | Attribute
"""One of the things that a handle is bound to."""

_DIALECT: Final = dialect_named("transform")
_WIDEST_PARAMETER: Final = 64


class HandleType(DialectType):
    """`holds` is the class of the payload. A subclass with a `mnemonic` has no parameters."""

    holds: ClassVar[type]
    mnemonic: ClassVar[str]

    def __init_subclass__(cls, mnemonic: str = "") -> None:
        if mnemonic:
            cls.mnemonic = mnemonic
            _DIALECT.add_type(mnemonic, lambda _: cls._intern(), generated_rule="")

    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, speller: Speller) -> str:
        return f"!transform.{self.mnemonic}"

    def payload_error(self, item: Payload) -> str | None:
        """Why a handle of this type cannot be bound to `item`, which is of the right class."""
        return None


class OpHandleType(HandleType):
    holds = Operation


class ParamHandleType(HandleType):
    holds = Attribute


class AnyOpType(OpHandleType, mnemonic="any_op"):
    """Any ops."""


class AnyValueType(HandleType, mnemonic="any_value"):
    """Any values."""

    holds = Value


class AnyParamType(ParamHandleType, mnemonic="any_param"):
    """Any attributes."""


class AffineMapParamType(ParamHandleType, mnemonic="affine_map"):
    """Affine maps."""

    def payload_error(self, item: Payload) -> str | None:
        is_map = isinstance(item, AffineMapAttr)
        return None if is_map else f"expected affine map attribute, got {item}"


class TypeParamType(ParamHandleType, mnemonic="type"):
    """Types."""

    def payload_error(self, item: Payload) -> str | None:
        return None if isinstance(item, TypeAttr) else f"expected type attribute, got {item}"


class OperationType(OpHandleType):
    """Ops of one name."""

    parameters = ("op_name",)
    op_name: str

    def __new__(cls, op_name: str) -> Self:
        return cls._intern(op_name)

    def spell(self, speller: Speller) -> str:
        return f"!transform.op<{quote(self.op_name)}>"

    def payload_error(self, item: Payload) -> str | None:
        assert isinstance(item, Operation)
        if item.name == self.op_name:
            return None
        found = f"{item.name} -> {print_op(item, PrintOptions(generic=True, local_scope=True))}"
        return f"incompatible payload operation name expected {self.op_name} vs {found}"


class ParamType(ParamHandleType):
    """Integers of one type."""

    parameters = ("type",)
    type: IntegerType

    def __new__(cls, type: Type) -> Self:
        if not isinstance(type, IntegerType) or type.width > _WIDEST_PARAMETER:
            raise InvalidValueError("only supports integer types with width <=64")
        return cls._intern(type)

    def spell(self, speller: Speller) -> str:
        return f"!transform.param<{self.type}>"

    def payload_error(self, item: Payload) -> str | None:
        if not isinstance(item, IntegerAttr):
            return f"expected parameter to be an integer attribute, got {item}"
        if item.type is not self.type:
            return (
                f"expected the type of the parameter attribute ('{item.type}') to match the "
                f"parameter type ('{self.type}')"
            )
        return None


class ParamOperandAttr(DialectAttr):
    """Stands for an operand among the options of `transform.apply_registered_pass`."""

    parameters = ("index",)
    index: int

    def __new__(cls, index: int) -> Self:
        return cls._intern(index)

    def spell(self, speller: Speller) -> str:
        return f"#transform.param_operand<index = {self.index} : i64>"


def _parse_param_operand(_: Parser, index: Attribute) -> Attribute:
    if not isinstance(index, IntegerAttr):
        raise InvalidValueError("expected an integer index")
    return ParamOperandAttr(index.value)


_DIALECT.add_type("op", lambda _, name: OperationType(name), '"<" string ">"')
_DIALECT.add_type("param", lambda _, type_: ParamType(type_), '"<" TYPE ">"')
_DIALECT.add_attribute("param_operand", _parse_param_operand, '"<" "index" "=" ATTRIBUTE ">"')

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
