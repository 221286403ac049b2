"""What the type of an operand or result may be. Descriptions are those of MLIR's errors."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from pyopt.ir import types as ir
from pyopt.ir.types import Type

TypeT_co = TypeVar("TypeT_co", bound=Type, covariant=True)
TypeT = TypeVar("TypeT", bound=Type)

_KIND_NAMES: dict[type[Type], str] = {
    ir.IndexType: "builtin.index",
    ir.IntegerType: "builtin.integer",
    ir.ComplexType: "builtin.complex",
    ir.FunctionType: "builtin.function",
    ir.RankedTensorType: "builtin.tensor",
    ir.MemRefType: "builtin.memref",
    ir.VectorType: "builtin.vector",
}


class TypeConstraint(Generic[TypeT_co]):
    """Types of class `kind` that pass `test`. `only` is set when just one type does."""

    def __init__(
        self,
        description: str,
        kind: type[TypeT_co],
        test: Callable[[TypeT_co], bool] | None = None,
        only: Type | None = None,
    ) -> None:
        self.description = description
        self.kind = kind
        self.only = only
        self._test = test

    def accepts(self, type_: Type) -> bool:
        return isinstance(type_, self.kind) and (self._test is None or self._test(type_))

    def where(self, description: str, test: Callable[[TypeT_co], bool]) -> TypeConstraint[TypeT_co]:
        """A narrower constraint. `{}` in the description stands for this one's."""
        text = description.format(self.description)
        return TypeConstraint(text, self.kind, lambda t: self.accepts(t) and test(t))

    def wrong_kind_message(self, found: Type) -> str:
        name = _KIND_NAMES.get(self.kind)
        details = f": expected {name}, but found '{found}'" if name else ""
        return "invalid kind of type specified" + details


def exactly(type_: TypeT, description: str) -> TypeConstraint[TypeT]:
    return TypeConstraint(description, type(type_), lambda t: t is type_, only=type_)


def any_of(*choices: TypeConstraint[Type], description: str = "") -> TypeConstraint[Any]:
    text = description or " or ".join(choice.description for choice in choices)
    return TypeConstraint(text, Type, lambda t: any(choice.accepts(t) for choice in choices))


ShapedT = TypeVar("ShapedT", bound=ir.ShapedType)


def container(
    noun: str, kind: type[ShapedT], element: TypeConstraint[Type]
) -> TypeConstraint[ShapedT]:
    description = f"{noun} of {element.description} values"
    return TypeConstraint(description, kind, lambda t: element.accepts(t.element_type))


def like(scalar: TypeConstraint[Type], description: str) -> TypeConstraint[Any]:
    """The scalar, or a vector or tensor of it."""
    return TypeConstraint(
        description,
        Type,
        lambda t: not isinstance(t, ir.BaseMemRefType) and scalar.accepts(t.scalar),
    )


ANY: TypeConstraint[Any] = TypeConstraint("any type", Type)
INDEX = exactly(ir.INDEX, "index")
BOOL = exactly(ir.I1, "1-bit signless integer")
INTEGER = TypeConstraint("integer", ir.IntegerType)
SIGNLESS_INTEGER = INTEGER.where("signless integer", lambda t: t.signedness == "i")
SIGNLESS_INTEGER_OR_INDEX = any_of(SIGNLESS_INTEGER, INDEX)
FLOAT = TypeConstraint("floating-point", ir.FloatType)
COMPLEX = TypeConstraint("complex-type", ir.ComplexType)
FUNCTION = TypeConstraint("function type", ir.FunctionType)

BOOL_LIKE = like(BOOL, "bool-like")
INTEGER_LIKE = like(SIGNLESS_INTEGER_OR_INDEX, "signless-integer-like")
FIXED_INTEGER_LIKE = like(SIGNLESS_INTEGER, "signless-fixed-width-integer-like")
FLOAT_LIKE = like(FLOAT, "floating-point-like")

SHAPED = container("shaped", ir.ShapedType, ANY)
TENSOR = container("tensor", ir.TensorType, ANY)
RANKED_TENSOR = container("ranked tensor", ir.RankedTensorType, ANY)
MEMREF = container("memref", ir.MemRefType, ANY)
ANY_MEMREF = container("ranked or unranked memref", ir.BaseMemRefType, ANY)
VECTOR = container("vector", ir.VectorType, ANY)
