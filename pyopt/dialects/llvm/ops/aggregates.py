"""The elements of vectors, and the members of arrays and structs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from pyopt.dialects.llvm.constraints import AGGREGATE, COMPATIBLE, PRIMITIVE, VECTOR
from pyopt.dialects.llvm.types import is_scalable, member_type
from pyopt.ir import Trait, Type, VectorType
from pyopt.opdef import Derived, Op, SameType, attribute, element_type, operand, result
from pyopt.opdef.attribute_constraints import DENSE_I32S, DENSE_I64S
from pyopt.opdef.rules import KnownTypes
from pyopt.opdef.type_constraints import SIGNLESS_INTEGER
from pyopt.support.diagnostics import InvalidValueError

_AT_POSITION = "{vector}[{position} : {position.type}] {attrs} : {vector.type}"


class ExtractElementOp(Op, name="llvm.extractelement", traits=Trait.PURE):
    """One element of a vector."""

    vector = operand(VECTOR)
    position = operand(SIGNLESS_INTEGER)
    result = result(COMPATIBLE)

    syntax = _AT_POSITION
    rules = (Derived("result", "vector", element_type, "result type matches vector element type"),)


class InsertElementOp(Op, name="llvm.insertelement", traits=Trait.PURE):
    """A vector with one element replaced."""

    vector = operand(VECTOR)
    value = operand(PRIMITIVE)
    position = operand(SIGNLESS_INTEGER)
    result = result(VECTOR)

    syntax = "{value}, " + _AT_POSITION
    rules = (
        Derived("value", "vector", element_type, "argument type matches vector element type"),
        SameType("result", "vector"),
    )


class ShuffleVectorOp(Op, name="llvm.shufflevector", traits=Trait.PURE):
    """Chosen elements of two vectors."""

    v1 = operand(VECTOR)
    v2 = operand(VECTOR)
    mask = attribute(DENSE_I32S)
    result = result(VECTOR)

    syntax = "{v1}, {v2} {mask} {attrs} : {v1.type}~"
    rules = (SameType("v1", "v2"),)

    def infer_result_types(self) -> Sequence[Type]:
        return [VectorType([len(self.mask)], self.v1.type.element_type, self.v1.type.scalable[:1])]

    def verify_signature(self) -> None:
        if is_scalable(self.v1.type) and any(self.mask):
            raise self.error("expected a splat operation for scalable vectors")


class MemberOp(Op, traits=Trait.PURE):
    """`member` names the field that has the type at `position` in the `container`."""

    member: ClassVar[str]

    @classmethod
    def infer_types(cls, known: KnownTypes, attributes: dict[str, Any]) -> None:
        given = known["container"]
        container = given if isinstance(given, Type) else given[0]
        known.setdefault(cls.member, member_type(container, attributes["position"].values))
        super().infer_types(known, attributes)

    def member_type(self) -> Type:
        try:
            return member_type(
                self.operands[0].type, DENSE_I64S.unwrap(self.attributes["position"])
            )
        except InvalidValueError as error:
            raise self.error(error) from None


class ExtractValueOp(MemberOp, name="llvm.extractvalue"):
    """A member of an array or struct."""

    container = operand(AGGREGATE)
    position = attribute(DENSE_I64S)
    result = result(COMPATIBLE)

    syntax = "{container}{position} {attrs} : {container.type}~"
    member = "result"

    def verify_signature(self) -> None:
        if self.member_type() is not self.result.type:
            raise self.error(
                f"Type mismatch: extracting from '{self.container.type}' should produce "
                f"'{self.member_type()}' but this op returns '{self.result.type}'"
            )


class InsertValueOp(MemberOp, name="llvm.insertvalue"):
    """An array or struct with one member replaced."""

    container = operand(AGGREGATE)
    value = operand(PRIMITIVE)
    position = attribute(DENSE_I64S)
    result = result(AGGREGATE)

    syntax = "{value}, {container}{position} {attrs} : {container.type}~"
    rules = (SameType("container", "result"),)
    member = "value"

    def verify_signature(self) -> None:
        if self.member_type() is not self.value.type:
            raise self.error(
                f"Type mismatch: cannot insert '{self.value.type}' into '{self.container.type}'"
            )
