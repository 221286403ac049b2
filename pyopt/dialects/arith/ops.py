"""Integer and floating-point arithmetic, comparisons and casts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt import ir
from pyopt.dialects.arith.enums import (
    FASTMATH,
    FLOAT_PREDICATE,
    INTEGER_PREDICATE,
    OVERFLOW,
    ROUNDING_MODE,
)
from pyopt.ir import I1, Attribute, DictionaryAttr, IntegerAttr, Trait, Type
from pyopt.opdef import (
    SAME_SHAPE,
    Castable,
    Derived,
    Holds,
    Op,
    SameOperandType,
    SameType,
    attribute,
    flag,
    operand,
    optional_attribute,
    result,
)
from pyopt.opdef import type_constraints as types
from pyopt.opdef.attribute_constraints import TYPED_ATTR
from pyopt.opdef.rules import TypeRule
from pyopt.opdef.type_constraints import (
    ANY,
    BOOL_LIKE,
    FIXED_INTEGER_LIKE,
    FLOAT_LIKE,
    INTEGER_LIKE,
)
from pyopt.support.integers import decimal
from pyopt.syntax import Parser, Printer, Token

FASTMATH_SYNTAX = "[?fastmath<{fastmath}>?]"
BOOL_RESULT = "result type has i1 element type and same shape as operands"
_OVERFLOW_SYNTAX = "[?overflow<{overflow}>?]"


def bool_like(type_: Type) -> Type:
    return type_.with_scalar(I1)


class ConstantOp(Op, name="arith.constant", traits=Trait.PURE | Trait.CONSTANT):
    """An integer, a float, or a vector or tensor of them."""

    value = attribute(TYPED_ATTR)
    result = result(ANY)

    syntax = "{attrs} {value}"
    rules = (SameType("value", "result"),)

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        is_number = isinstance(value, IntegerAttr | ir.FloatAttr | ir.ElementsAttr)
        fits = is_number and getattr(value, "type", None) is type_
        return cls(value, type_) if fits and getattr(type_, "signedness", "i") == "i" else None

    def verify_signature(self) -> None:
        value, type_ = self.value, self.result.type
        if getattr(type_, "signedness", "i") != "i":
            raise self.error("integer return type must be signless")
        if not isinstance(value, IntegerAttr | ir.FloatAttr | ir.ElementsAttr):
            raise self.error("value must be an integer, float, or elements attribute")
        if any(getattr(type_, "scalable", ())) and not getattr(value, "is_splat", False):
            raise self.error(
                # The misspelling is MLIR's, which tests match.
                "intializing scalable vectors with elements attribute is not supported unless "
                "it's a vector splat"
            )

    def result_names(self) -> Sequence[str | None]:
        value = self.attributes["value"]
        if not isinstance(value, IntegerAttr):
            return ("cst",)
        if value.type is I1:
            return ("true" if value.value else "false",)
        suffix = "" if value.type is ir.INDEX else f"_i{value.type.width}"
        return (f"c{decimal(value.value)}{suffix}",)


# Integer arithmetic.


class IntegerBinaryOp(Op, traits=Trait.NO_EFFECTS | Trait.ELEMENTWISE):
    lhs = operand(INTEGER_LIKE)
    rhs = operand(INTEGER_LIKE)
    result = result(INTEGER_LIKE)

    syntax = "{lhs}, {rhs} {attrs} : {result.type}"
    rules = (SameType(),)


class OverflowingOp(IntegerBinaryOp, traits=Trait.PURE):
    overflow = attribute(OVERFLOW, key="overflowFlags", default=())

    syntax = "{lhs}, {rhs} " + _OVERFLOW_SYNTAX + " {attrs} : {result.type}"


class ExactOp(IntegerBinaryOp):
    exact = flag(key="isExact", keyword="exact")

    syntax = "{lhs}, {rhs} {exact} {attrs} : {result.type}"


class DivisionOp(IntegerBinaryOp):
    """A division or remainder, which is undefined for some divisors."""

    is_signed = False

    def is_speculatable(self) -> bool:
        divisor = self.rhs.constant
        if isinstance(divisor, ir.DenseElementsAttr):
            divisor = divisor.splat_value
        return isinstance(divisor, IntegerAttr) and divisor.signed not in (0, -self.is_signed)


class AddIOp(OverflowingOp, name="arith.addi", traits=Trait.COMMUTATIVE):
    """Integer addition."""


class SubIOp(OverflowingOp, name="arith.subi"):
    """Integer subtraction."""


class MulIOp(OverflowingOp, name="arith.muli", traits=Trait.COMMUTATIVE):
    """Integer multiplication."""

    def result_names(self) -> Sequence[str | None]:
        if self.result.type is ir.INDEX:
            for factor, scale in ((self.lhs, self.rhs), (self.rhs, self.lhs)):
                if (
                    scale.op
                    and scale.op.name == "vector.vscale"
                    and factor.constant_int is not None
                ):
                    return (f"c{factor.constant_int}_vscale",)
        return ()


class ShLIOp(OverflowingOp, name="arith.shli"):
    """Shift left."""


class ShRUIOp(ExactOp, name="arith.shrui", traits=Trait.PURE):
    """Shift right, filling with zeros."""


class ShRSIOp(ExactOp, name="arith.shrsi", traits=Trait.PURE):
    """Shift right, filling with the sign."""


class DivUIOp(ExactOp, DivisionOp, name="arith.divui"):
    """Unsigned division."""


class DivSIOp(ExactOp, DivisionOp, name="arith.divsi"):
    """Signed division, rounding toward zero."""

    is_signed = True


class CeilDivUIOp(DivisionOp, name="arith.ceildivui"):
    """Unsigned division, rounding up."""


class CeilDivSIOp(DivisionOp, name="arith.ceildivsi"):
    """Signed division, rounding up."""

    is_signed = True


class FloorDivSIOp(DivisionOp, name="arith.floordivsi"):
    """Signed division, rounding down."""

    is_signed = True


class RemUIOp(DivisionOp, name="arith.remui"):
    """Unsigned remainder."""


class RemSIOp(DivisionOp, name="arith.remsi"):
    """Signed remainder, with the sign of the dividend."""

    is_signed = True


_SYMMETRIC = Trait.PURE | Trait.COMMUTATIVE


class AndIOp(IntegerBinaryOp, name="arith.andi", traits=_SYMMETRIC | Trait.IDEMPOTENT):
    """Bitwise and."""


class OrIOp(IntegerBinaryOp, name="arith.ori", traits=_SYMMETRIC | Trait.IDEMPOTENT):
    """Bitwise or."""


class XOrIOp(IntegerBinaryOp, name="arith.xori", traits=_SYMMETRIC):
    """Bitwise exclusive or."""


class MaxSIOp(IntegerBinaryOp, name="arith.maxsi", traits=_SYMMETRIC):
    """Signed maximum."""


class MaxUIOp(IntegerBinaryOp, name="arith.maxui", traits=_SYMMETRIC):
    """Unsigned maximum."""


class MinSIOp(IntegerBinaryOp, name="arith.minsi", traits=_SYMMETRIC):
    """Signed minimum."""


class MinUIOp(IntegerBinaryOp, name="arith.minui", traits=_SYMMETRIC):
    """Unsigned minimum."""


class AddUIExtendedOp(Op, name="arith.addui_extended", traits=_SYMMETRIC | Trait.ELEMENTWISE):
    """Unsigned addition, with its carry."""

    lhs = operand(INTEGER_LIKE)
    rhs = operand(INTEGER_LIKE)
    sum = result(INTEGER_LIKE)
    overflow = result(BOOL_LIKE)

    syntax = "{lhs}, {rhs} {attrs} : {sum.type}, {overflow.type}"
    rules = (SameType("lhs", "rhs", "sum"),)

    def result_names(self) -> Sequence[str | None]:
        return ("sum", "overflow")


class MulExtendedOp(Op, traits=_SYMMETRIC | Trait.ELEMENTWISE):
    lhs = operand(INTEGER_LIKE)
    rhs = operand(INTEGER_LIKE)
    low = result(INTEGER_LIKE)
    high = result(INTEGER_LIKE)

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}"
    rules = (SameType("lhs", "rhs", "low", "high"),)

    def result_names(self) -> Sequence[str | None]:
        return ("low", "high")


class MulSIExtendedOp(MulExtendedOp, name="arith.mulsi_extended"):
    """Signed multiplication, with both halves of the product."""


class MulUIExtendedOp(MulExtendedOp, name="arith.mului_extended"):
    """Unsigned multiplication, with both halves of the product."""


# Floating-point arithmetic.


class FloatUnaryOp(Op, traits=Trait.PURE | Trait.ELEMENTWISE):
    operand = operand(FLOAT_LIKE)
    result = result(FLOAT_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{operand} " + FASTMATH_SYNTAX + " {attrs} : {result.type}"
    rules = (SameType(),)


class FloatBinaryOp(Op, traits=Trait.PURE | Trait.ELEMENTWISE):
    lhs = operand(FLOAT_LIKE)
    rhs = operand(FLOAT_LIKE)
    result = result(FLOAT_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{lhs}, {rhs} " + FASTMATH_SYNTAX + " {attrs} : {result.type}"
    rules = (SameType(),)


class NegFOp(FloatUnaryOp, name="arith.negf"):
    """Floating-point negation."""


class AddFOp(FloatBinaryOp, name="arith.addf", traits=Trait.COMMUTATIVE):
    """Floating-point addition."""


class SubFOp(FloatBinaryOp, name="arith.subf"):
    """Floating-point subtraction."""


class MulFOp(FloatBinaryOp, name="arith.mulf", traits=Trait.COMMUTATIVE):
    """Floating-point multiplication."""


class DivFOp(FloatBinaryOp, name="arith.divf"):
    """Floating-point division."""


class RemFOp(FloatBinaryOp, name="arith.remf"):
    """Floating-point remainder, with the sign of the dividend."""


class MaximumFOp(FloatBinaryOp, name="arith.maximumf", traits=Trait.COMMUTATIVE):
    """Maximum, which is NaN if either operand is."""


class MinimumFOp(FloatBinaryOp, name="arith.minimumf", traits=Trait.COMMUTATIVE):
    """Minimum, which is NaN if either operand is."""


class MaxNumFOp(FloatBinaryOp, name="arith.maxnumf", traits=Trait.COMMUTATIVE):
    """Maximum, which ignores a NaN operand."""


class MinNumFOp(FloatBinaryOp, name="arith.minnumf", traits=Trait.COMMUTATIVE):
    """Minimum, which ignores a NaN operand."""


# Comparison and selection.


class CompareOp(Op, traits=Trait.PURE | Trait.ELEMENTWISE):
    rules = (
        Derived("result", "lhs", bool_like, BOOL_RESULT),
        SameOperandType(),
    )


class CmpIOp(CompareOp, name="arith.cmpi"):
    """Integer comparison."""

    predicate = attribute(INTEGER_PREDICATE)
    lhs = operand(INTEGER_LIKE)
    rhs = operand(INTEGER_LIKE)
    result = result(BOOL_LIKE)

    syntax = "{predicate}, {lhs}, {rhs} {attrs} : {lhs.type}"


class CmpFOp(CompareOp, name="arith.cmpf"):
    """Floating-point comparison."""

    predicate = attribute(FLOAT_PREDICATE)
    lhs = operand(FLOAT_LIKE)
    rhs = operand(FLOAT_LIKE)
    result = result(BOOL_LIKE)
    fastmath = attribute(FASTMATH, default=())

    syntax = "{predicate}, {lhs}, {rhs} " + FASTMATH_SYNTAX + " {attrs} : {lhs.type}"


def _shape(type_: Type) -> object:
    return getattr(type_, "shape", None)


class SelectOp(Op, name="arith.select", traits=Trait.PURE | Trait.ELEMENTWISE):
    """One of two values, or each element from one of two."""

    condition = operand(BOOL_LIKE)
    true_value = operand(ANY)
    false_value = operand(ANY)
    result = result(ANY)

    rules = (
        SameType("true_value", "false_value", "result"),
        Holds(
            lambda op: (
                op.condition.type is I1 or _shape(op.condition.type) == _shape(op.result.type)
            ),
            "failed to verify that condition is signless i1 or has matching shape",
        ),
    )

    @classmethod
    def parse(
        cls,
        parser: Parser,
        names: list[Token],
        attributes: DictionaryAttr | None,
        first: Type,
        second: Type | None,
    ) -> Op:
        if len(names) != 3:
            raise parser.op_error("expected 3 operands", names[0])
        condition, chosen = (first, second) if second else (I1, first)
        operands = parser.resolve_all(names, [condition, chosen, chosen])
        return parser.with_attributes(cls.create(operands, [chosen], {}), attributes)

    def print(self, printer: Printer) -> str:
        shown = [self.result] if self.condition.type is I1 else [self.condition, self.result]
        head = printer.values(self.operands) + printer.attribute_dict(self)
        return f" {head} : {printer.types_of(shown)}"

    def verify_signature(self) -> None:
        condition, wanted = self.condition.type, bool_like(self.result.type)
        if condition is not I1 and condition is not wanted:
            raise self.error(
                "expected condition type to have the same shape as the result type, "
                f"expected '{wanted}', but got '{condition}'"
            )


# Casts.

_SAME_TENSOR_DIMS = Holds(
    lambda op: (
        len(
            {
                (isinstance(v.type, ir.TensorType) and _shape(v.type)) or ()
                for v in (op.source, op.result)
            }
        )
        == 1
    ),
    "failed to verify that input and output have the same tensor dimensions",
)


def _cast_rules(
    elements_fit: Callable[[Any, Any], bool], same_shape: bool = True
) -> Sequence[TypeRule]:
    def fits(source: Type, target: Type) -> bool:
        encodings = {getattr(type_, "encoding", None) for type_ in (source, target)}
        shapes_fit = len(encodings) == 1 and ir.shapes_agree(source, target)
        return shapes_fit and elements_fit(source.scalar, target.scalar)

    return (_SAME_TENSOR_DIMS, *([SAME_SHAPE] if same_shape else []), Castable(fits))


def _widens(source: ir.IntegerType | ir.FloatType, target: ir.IntegerType | ir.FloatType) -> bool:
    return source.width < target.width


def _narrows(source: ir.IntegerType | ir.FloatType, target: ir.IntegerType | ir.FloatType) -> bool:
    return source.width > target.width


class CastOp(Op, traits=Trait.PURE | Trait.ELEMENTWISE | Trait.CAST):
    """Every cast has the operand `source` and the result `result`."""

    source = operand(ANY)
    result = result(ANY)

    syntax = "{source} {attrs} : {source.type} to {result.type}"
    rules = _cast_rules(lambda source, target: True)


class IntegerExtensionOp(CastOp):
    source = operand(FIXED_INTEGER_LIKE)
    result = result(FIXED_INTEGER_LIKE)

    rules = _cast_rules(_widens)


class ExtUIOp(IntegerExtensionOp, name="arith.extui"):
    """Widen an integer with zeros."""


class ExtSIOp(IntegerExtensionOp, name="arith.extsi"):
    """Widen an integer with its sign."""


class TruncIOp(CastOp, name="arith.trunci"):
    """Keep the low bits of an integer."""

    source = operand(FIXED_INTEGER_LIKE)
    result = result(FIXED_INTEGER_LIKE)
    overflow = attribute(OVERFLOW, key="overflowFlags", default=())

    syntax = "{source} " + _OVERFLOW_SYNTAX + " {attrs} : {source.type} to {result.type}"
    rules = _cast_rules(_narrows)


class FloatCastOp(CastOp):
    source = operand(FLOAT_LIKE)
    result = result(FLOAT_LIKE)
    fastmath = optional_attribute(FASTMATH)


class ExtFOp(FloatCastOp, name="arith.extf"):
    """Widen a float."""

    syntax = "{source} " + FASTMATH_SYNTAX + " {attrs} : {source.type} to {result.type}"
    rules = _cast_rules(_widens)


class TruncFOp(FloatCastOp, name="arith.truncf"):
    """Round a float to a narrower type."""

    rounding = optional_attribute(ROUNDING_MODE, key="roundingmode")

    syntax = (
        "{source} [?{rounding}?] " + FASTMATH_SYNTAX + " {attrs} : {source.type} to {result.type}"
    )
    rules = _cast_rules(_narrows)


_SCALING_TAIL = FASTMATH_SYNTAX + " {attrs} : {source.type}, {scale.type} to {result.type}"


class ScalingExtFOp(FloatCastOp, name="arith.scaling_extf"):
    """Widen a float and multiply it by a power of two."""

    scale = operand(FLOAT_LIKE)

    syntax = "{source}, {scale} " + _SCALING_TAIL
    rules = _cast_rules(_widens, same_shape=False)


class ScalingTruncFOp(FloatCastOp, name="arith.scaling_truncf"):
    """Divide a float by a power of two and narrow it."""

    scale = operand(FLOAT_LIKE)
    rounding = optional_attribute(ROUNDING_MODE, key="roundingmode")

    syntax = "{source}, {scale} [?{rounding}?] " + _SCALING_TAIL
    rules = _cast_rules(_narrows, same_shape=False)


class IntegerToFloatOp(CastOp):
    source = operand(FIXED_INTEGER_LIKE)
    result = result(FLOAT_LIKE)


class UIToFPOp(IntegerToFloatOp, name="arith.uitofp"):
    """The float nearest to an unsigned integer."""


class SIToFPOp(IntegerToFloatOp, name="arith.sitofp"):
    """The float nearest to a signed integer."""


class FloatToIntegerOp(CastOp):
    source = operand(FLOAT_LIKE)
    result = result(FIXED_INTEGER_LIKE)


class FPToUIOp(FloatToIntegerOp, name="arith.fptoui"):
    """A float as an unsigned integer, rounded toward zero."""


class FPToSIOp(FloatToIntegerOp, name="arith.fptosi"):
    """A float as a signed integer, rounded toward zero."""


def _also_in_memrefs(
    scalar: types.TypeConstraint[Any], description: str
) -> types.TypeConstraint[Any]:
    return ANY.where(
        description, lambda t: not isinstance(t, ir.UnrankedMemRefType) and scalar.accepts(t.scalar)
    )


_INDEX_CASTABLE = _also_in_memrefs(
    types.SIGNLESS_INTEGER_OR_INDEX, "signless-integer-like or memref of signless-integer"
)
_BITCASTABLE = _also_in_memrefs(
    types.any_of(types.SIGNLESS_INTEGER, types.FLOAT),
    "signless-integer-or-float-like or memref of signless-integer or float",
)


class IndexConversionOp(CastOp):
    source = operand(_INDEX_CASTABLE)
    result = result(_INDEX_CASTABLE)

    rules = _cast_rules(lambda source, target: (source is ir.INDEX) != (target is ir.INDEX))


class IndexCastOp(IndexConversionOp, name="arith.index_cast"):
    """Convert to or from `index`, widening with the sign."""


class IndexCastUIOp(IndexConversionOp, name="arith.index_castui"):
    """Convert to or from `index`, widening with zeros."""


class BitcastOp(CastOp, name="arith.bitcast"):
    """The same bits as another type."""

    source = operand(_BITCASTABLE)
    result = result(_BITCASTABLE)

    rules = _cast_rules(lambda source, target: source.width == target.width)
