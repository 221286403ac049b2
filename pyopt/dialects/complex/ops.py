"""Complex numbers, and arithmetic on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from pyopt import ir
from pyopt.dialects.arith.enums import FASTMATH
from pyopt.dialects.arith.ops import FASTMATH_SYNTAX
from pyopt.ir import Attribute, ComplexType, FloatAttr, IntegerAttr, Speller, Trait, Type
from pyopt.opdef import (
    Derived,
    Op,
    SameType,
    attribute,
    dialect_named,
    operand,
    optional_attribute,
    result,
)
from pyopt.opdef.attribute_constraints import ARRAY_ATTR
from pyopt.opdef.rules import TypeRule
from pyopt.opdef.type_constraints import ANY, BOOL, COMPLEX, FLOAT, SIGNLESS_INTEGER
from pyopt.support.diagnostics import InvalidValueError
from pyopt.syntax import Parser

FLOAT_COMPLEX = COMPLEX.where(
    "complex type with floating-point elements", lambda t: FLOAT.accepts(t.element_type)
)


class NumberAttr(ir.DialectAttr, ir.TypedAttr):
    """`#complex.number<:f32 1.0, 0.0>`."""

    parameters = ("real", "imaginary", "type")
    real: FloatAttr
    imaginary: FloatAttr

    def __new__(cls, real: FloatAttr, imaginary: FloatAttr) -> Self:
        return cls._intern(real, imaginary, ComplexType(real.type))

    def spell(self, speller: Speller) -> str:
        parts = f"{self.real.spell(speller)}, {self.imaginary.spell(speller)}"
        return f"#complex.number<:{self.real.type} {parts}>"


def _parse_number(_: Parser, type_: Type, *parts: Attribute) -> NumberAttr:
    if not isinstance(type_, ir.FloatType):
        raise InvalidValueError("element type of the complex attribute must be float like type")
    numbers = []
    for part in parts:
        if isinstance(part, IntegerAttr):  # The bits, in hexadecimal.
            fits = part.unsigned >> type_.width == 0 or type_ is ir.F64
            part = FloatAttr.from_bits(part.unsigned, type_ if fits else ir.F64)
        if not isinstance(part, FloatAttr):
            raise InvalidValueError("expected floating point literal")
        numbers.append(part if part.type is type_ else FloatAttr(part.value, type_))
    return NumberAttr(*numbers)


dialect_named("complex").add_attribute(
    "number", _parse_number, expansion='"<" ":" TYPE ATTRIBUTE "," ATTRIBUTE ">"'
)


class ConstantOp(Op, name="complex.constant", traits=Trait.PURE | Trait.CONSTANT):
    """A known complex number."""

    value = attribute(ARRAY_ATTR)
    complex = result(COMPLEX)

    syntax = "{value} {attrs} : {complex.type}"
    result_name = "cst"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        if not isinstance(value, ir.ArrayAttr) or not isinstance(type_, ComplexType):
            return None
        types = [getattr(part, "type", None) for part in value.elements]
        return cls(value, type_) if types == [type_.element_type] * 2 else None

    def verify_signature(self) -> None:
        if len(self.value) != 2:
            raise self.error(
                "requires 'value' to be a complex constant, represented as array of two values"
            )
        real, imaginary = self.value
        if not isinstance(real, FloatAttr | IntegerAttr) or not isinstance(
            imaginary, FloatAttr | IntegerAttr
        ):
            raise self.error("requires attribute's elements to be float or integer attributes")
        wanted = self.complex.type.element_type
        if real.type is not wanted or imaginary.type is not wanted:
            raise self.error(
                f"requires attribute's element types ('{real.type}', '{imaginary.type}') to match "
                f"the element type of the op's return type ('{wanted}')"
            )


def _part_of_complex(name: str, noun: str) -> TypeRule:
    claim = f"complex element type matches {noun} type"
    return Derived(name, "complex", lambda type_: type_.element_type, claim)


class CreateOp(Op, name="complex.create", traits=Trait.PURE):
    """A complex number from its real and imaginary parts."""

    real = operand(FLOAT)
    imaginary = operand(FLOAT)
    complex = result(FLOAT_COMPLEX)

    syntax = "{real}, {imaginary} {attrs} : {complex.type}"
    rules = (
        SameType("real", "imaginary"),
        _part_of_complex("real", "real operand"),
        _part_of_complex("imaginary", "imaginary operand"),
    )


def _width(type_: Type) -> int | None:
    if isinstance(type_, ComplexType):
        return 2 * type_.element_type.width
    return type_.width if isinstance(type_, ir.IntegerType | ir.FloatType) else None


class BitcastOp(Op, name="complex.bitcast", traits=Trait.PURE):
    """The bits of a complex number as an integer or float, or the reverse."""

    operand = operand(ANY)
    result = result(ANY)

    syntax = "{operand} {attrs} : {operand.type} to {result.type}"

    def verify_signature(self) -> None:
        source, target = self.operand.type, self.result.type
        if source is target:
            return
        for noun, type_ in (("operand", source), ("result", target)):
            if _width(type_) is None:
                raise self.error(f"{noun} must be int/float/complex")
        if isinstance(source, ComplexType) == isinstance(target, ComplexType):
            raise self.error("requires that either input or output has a complex type")
        if _width(source) != _width(target):
            raise self.error("casting bitwidths do not match")


class PowiOp(Op, name="complex.powi", traits=Trait.PURE):
    """A complex number to an integer power."""

    lhs = operand(FLOAT_COMPLEX)
    rhs = operand(SIGNLESS_INTEGER)
    result = result(FLOAT_COMPLEX)
    fastmath = optional_attribute(FASTMATH)

    syntax = "{lhs}, {rhs} " + FASTMATH_SYNTAX + " {attrs} : {result.type}, {rhs.type}"
    rules = (SameType("lhs", "result"),)


class CompareOp(Op, traits=Trait.PURE):
    lhs = operand(FLOAT_COMPLEX)
    rhs = operand(FLOAT_COMPLEX)
    result = result(BOOL)

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}"
    rules = (SameType("lhs", "rhs"),)


class BinaryOp(Op, traits=Trait.PURE):
    lhs = operand(FLOAT_COMPLEX)
    rhs = operand(FLOAT_COMPLEX)
    result = result(FLOAT_COMPLEX)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{lhs}, {rhs} " + FASTMATH_SYNTAX + " {attrs} : {result.type}"
    rules = (SameType(),)


class UnaryOp(Op, traits=Trait.PURE):
    complex = operand(FLOAT_COMPLEX)
    result = result(FLOAT_COMPLEX)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{complex} " + FASTMATH_SYNTAX + " {attrs} : {complex.type}"
    rules: ClassVar[Sequence[TypeRule]] = (SameType(),)


class RealValuedOp(UnaryOp):
    result = result(FLOAT)  # type: ignore[assignment]

    rules = (_part_of_complex("result", "result"),)


class EqualOp(CompareOp, name="complex.eq"):
    """Whether both parts are equal."""


class NotEqualOp(CompareOp, name="complex.neq"):
    """Whether either part differs."""


class AddOp(BinaryOp, name="complex.add"):
    """Addition."""


class SubOp(BinaryOp, name="complex.sub"):
    """Subtraction."""


class MulOp(BinaryOp, name="complex.mul"):
    """Multiplication."""


class DivOp(BinaryOp, name="complex.div"):
    """Division."""


class PowOp(BinaryOp, name="complex.pow"):
    """A complex number to a complex power."""


class Atan2Op(BinaryOp, name="complex.atan2"):
    """Inverse tangent of a quotient."""


class AbsOp(RealValuedOp, name="complex.abs"):
    """The distance from zero."""


class AngleOp(RealValuedOp, name="complex.angle"):
    """The angle from the real axis."""


class ReOp(RealValuedOp, name="complex.re"):
    """The real part."""


class ImOp(RealValuedOp, name="complex.im"):
    """The imaginary part."""


class ConjOp(UnaryOp, name="complex.conj"):
    """The conjugate."""


class CosOp(UnaryOp, name="complex.cos"):
    """Cosine."""


class ExpOp(UnaryOp, name="complex.exp"):
    """`e` to a power."""


class Expm1Op(UnaryOp, name="complex.expm1"):
    """`e` to a power, minus one."""


class LogOp(UnaryOp, name="complex.log"):
    """Natural logarithm."""


class Log1pOp(UnaryOp, name="complex.log1p"):
    """Natural logarithm of one plus a value."""


class NegOp(UnaryOp, name="complex.neg"):
    """Negation."""


class RsqrtOp(UnaryOp, name="complex.rsqrt"):
    """One over the square root."""


class SignOp(UnaryOp, name="complex.sign"):
    """A number divided by its distance from zero."""


class SinOp(UnaryOp, name="complex.sin"):
    """Sine."""


class SqrtOp(UnaryOp, name="complex.sqrt"):
    """Square root."""


class TanOp(UnaryOp, name="complex.tan"):
    """Tangent."""


class TanhOp(UnaryOp, name="complex.tanh"):
    """Hyperbolic tangent."""
