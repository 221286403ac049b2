"""Constants."""

from __future__ import annotations

from typing import ClassVar

from pyopt import ir
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.attributes import POISON, UNDEF, ZERO
from pyopt.dialects.llvm.constraints import COMPATIBLE, TOKEN
from pyopt.dialects.llvm.types import ArrayType, StructType
from pyopt.ir import Attribute, FloatAttr, IntegerAttr, Trait, Type
from pyopt.ir.dense import number_attr
from pyopt.opdef import Op, attribute, result
from pyopt.opdef.attribute_constraints import ANY_ATTR


def string_type(text: str) -> ArrayType:
    return ArrayType(len(text.encode("utf-8", "surrogateescape")), ir.I8)


class ConstantOp(Op, name="llvm.mlir.constant", traits=Trait.PURE | Trait.CONSTANT):
    """A number or a string, or a vector, array or struct of numbers."""

    value = attribute(ANY_ATTR)
    result = result(COMPATIBLE)

    syntax = "({value}) {attrs} : {result.type}"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        is_number = isinstance(value, IntegerAttr | FloatAttr | ir.ElementsAttr)
        fits = is_number and getattr(value, "type", None) is type_ and types.is_compatible(type_)
        return cls(value, type_) if fits else None

    def verify_signature(self) -> None:
        if problem := _constant_error(self.value, self.result.type):
            raise self.error(problem)


def _constant_error(value: Attribute, type_: Type) -> str | None:
    if isinstance(value, ir.StringAttr):
        wanted = string_type(value.value)
        problem = f"expected array type of {wanted.size} i8 elements for the string constant"
        return None if type_ is wanted else problem
    if isinstance(type_, StructType):
        return _struct_error(value, type_)
    if isinstance(type_, types.TargetType):
        return "does not support target extension type."
    if isinstance(value, IntegerAttr):
        return None if isinstance(type_, ir.IntegerType) else "expected integer type"
    if isinstance(value, FloatAttr):
        return _float_error(value.type, type_)
    if isinstance(value, ir.ElementsAttr):
        return _elements_error(value, type_)
    if not isinstance(value, ir.ArrayAttr):
        return "only supports integer, float, string or elements attributes"
    if not isinstance(type_, ArrayType):
        return "expected array or struct type for array attribute"
    return _array_error(value, type_, 0)


def _struct_error(value: Attribute, struct: StructType) -> str | None:
    if not isinstance(value, ir.ArrayAttr):
        return "expected array attribute for struct type"
    if len(value.elements) != len(struct.members):
        return f"expected array attribute of size {len(struct.members)}"
    for at, (element, member) in enumerate(zip(value.elements, struct.members, strict=True)):
        if not isinstance(member, ir.IntegralType | ir.FloatType):
            return "expected struct element types to be floating point type or integer type"
        if not isinstance(element, IntegerAttr | FloatAttr):
            return "expected element of array attribute to be floating point or integer"
        if element.type is not member:
            return f"struct element at index {at} is of wrong type"
    return None


def _float_error(given: ir.FloatType, type_: Type) -> str | None:
    """An integer holds the bits of a float that LLVM lacks."""
    if (isinstance(type_, ir.FloatType) or type_ is types.PPC_FP128) and type_ is not given:
        return "attribute and type have different float semantics"
    if isinstance(type_, ir.IntegerType) and type_.width != given.width:
        return f"expected integer type of width {given.width}"
    return None


def _elements_error(value: ir.ElementsAttr, type_: Type) -> str | None:
    count, inner, given = 1, type_, value.type.element_type
    while isinstance(inner, ArrayType):
        count, inner = count * inner.size, inner.element_type
    if types.is_scalable(inner):
        is_splat = getattr(value, "is_splat", False)
        return None if is_splat else "scalable vector type requires a splat attribute"
    if not isinstance(type_, ir.VectorType | ArrayType):
        return "expected vector or array type"
    count *= inner.element_count if isinstance(inner, ir.VectorType) else 1
    if count != value.type.element_count:
        counts = f"{count} vs. {value.type.element_count}"
        return f"type and attribute have a different number of elements: {counts}"
    if isinstance(given, ir.IntegerType) and not isinstance(inner.scalar, ir.IntegerType):
        return "expected integer element type for integer elements attribute"
    return _float_error(given, inner.scalar) if isinstance(given, ir.FloatType) else None


def _array_error(value: ir.ArrayAttr, array: ArrayType, dim: int) -> str | None:
    inner = array.element_type
    if len(value.elements) != array.size:
        return (
            f"array attribute size does not match array type size in dimension {dim}: "
            f"{len(value.elements)} vs. {array.size}"
        )
    if not isinstance(inner, ArrayType | StructType):
        return "for array with an array attribute must have a struct element type"
    for at, element in enumerate(value.elements):
        if element in (ZERO, UNDEF):
            continue
        if not isinstance(element, ir.ArrayAttr):
            is_array = isinstance(inner, ArrayType)
            place = f"sub-array in dimension {dim}" if is_array else "struct element"
            return (
                f"nested attribute for {place} at index {at} must be a zero, or undef, or array "
                "attribute"
            )
        if isinstance(inner, ArrayType):
            if problem := _array_error(element, inner, dim + 1):
                return problem
        elif len(element.elements) != len(inner.members):
            return (
                f"nested array attribute size for struct element at index {at} must match struct "
                f"size: {len(element.elements)} vs. {len(inner.members)}"
            )
    return None


class FixedConstantOp(Op, traits=Trait.PURE | Trait.CONSTANT):
    """A constant that has no attribute, since its kind says what it is."""

    result = result(COMPATIBLE)

    syntax = "{attrs} : {result.type}"
    stands_for: ClassVar[Attribute]

    def implied_constant(self) -> Attribute:
        return self.stands_for

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return cls(type_) if value is cls.stands_for else None


class UndefOp(FixedConstantOp, name="llvm.mlir.undef"):
    """An undefined value."""

    stands_for = UNDEF


class PoisonOp(FixedConstantOp, name="llvm.mlir.poison"):
    """A value whose use may be undefined behaviour."""

    stands_for = POISON


class ZeroOp(FixedConstantOp, name="llvm.mlir.zero"):
    """The zero of a type, such as the null pointer."""

    stands_for = ZERO

    def implied_constant(self) -> Attribute:
        type_ = self.result.type
        if not isinstance(type_.scalar, ir.IntegerType | ir.FloatType):
            return ZERO
        if isinstance(type_, ir.VectorType):
            return ir.DenseElementsAttr.from_numbers(type_, [0])
        return number_attr(0, type_)

    def verify_signature(self) -> None:
        type_ = self.result.type
        if isinstance(type_, types.TargetType) and not type_.has_zero:
            raise self.error("target extension type does not support zero-initializer")


class NoneTokenOp(Op, name="llvm.mlir.none", traits=Trait.PURE):
    """The empty token."""

    result = result(TOKEN)

    syntax = "{attrs} : {result.type}"
