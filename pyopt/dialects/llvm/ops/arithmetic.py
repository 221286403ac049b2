"""Arithmetic, comparisons and casts."""

from __future__ import annotations

from pyopt import ir
from pyopt.dialects.arith.ops import BOOL_RESULT, DivisionOp, bool_like
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.attributes import (
    FLOAT_PREDICATE,
    INTEGER_PREDICATE,
    OVERFLOW,
    fastmath_flags,
)
from pyopt.dialects.llvm.constraints import (
    BOOLS,
    COMPATIBLE,
    DEREFERENCES_POINTER,
    FLOATS,
    INTEGERS,
    NON_AGGREGATE,
    POINTERS,
)
from pyopt.dialects.llvm.metadata import node
from pyopt.ir import Trait
from pyopt.opdef import (
    Derived,
    Op,
    SameOperandType,
    SameType,
    attribute,
    flag,
    operand,
    optional_attribute,
    result,
)
from pyopt.opdef.type_constraints import any_of

_OVERFLOW_SYNTAX = "[?overflow<{overflow}>?]"
_BINARY_SYNTAX = "{lhs}, {rhs} {attrs} : {result.type}"
_CAST_TAIL = " {attrs} : {source.type} to {result.type}"


class IntegerBinaryOp(Op, traits=Trait.NO_EFFECTS):
    lhs = operand(INTEGERS)
    rhs = operand(INTEGERS)
    result = result(INTEGERS)

    syntax = _BINARY_SYNTAX
    rules = (SameType(),)


class OverflowingOp(IntegerBinaryOp, traits=Trait.PURE):
    overflow = attribute(OVERFLOW, key="overflowFlags", default=())

    syntax = "{lhs}, {rhs} " + _OVERFLOW_SYNTAX + " {attrs} : {result.type}"


class ExactOp(IntegerBinaryOp):
    exact = flag(key="isExact", keyword="exact")

    syntax = "{exact} " + _BINARY_SYNTAX


class DividingOp(IntegerBinaryOp):
    is_signed = False
    is_speculatable = DivisionOp.is_speculatable


class AddOp(OverflowingOp, name="llvm.add", traits=Trait.COMMUTATIVE):
    """Integer addition."""


class SubOp(OverflowingOp, name="llvm.sub"):
    """Integer subtraction."""


class MulOp(OverflowingOp, name="llvm.mul", traits=Trait.COMMUTATIVE):
    """Integer multiplication."""


class ShlOp(OverflowingOp, name="llvm.shl"):
    """Shift left."""


class LShrOp(ExactOp, name="llvm.lshr", traits=Trait.PURE):
    """Shift right, filling with zeros."""


class AShrOp(ExactOp, name="llvm.ashr", traits=Trait.PURE):
    """Shift right, filling with the sign."""


class UDivOp(ExactOp, DividingOp, name="llvm.udiv"):
    """Unsigned division."""


class SDivOp(ExactOp, DividingOp, name="llvm.sdiv"):
    """Signed division."""

    is_signed = True


class URemOp(DividingOp, name="llvm.urem"):
    """Unsigned remainder."""


class SRemOp(DividingOp, name="llvm.srem"):
    """Signed remainder."""

    is_signed = True


class AndOp(IntegerBinaryOp, name="llvm.and", traits=Trait.PURE):
    """Bitwise and."""


class OrOp(IntegerBinaryOp, name="llvm.or", traits=Trait.PURE):
    """Bitwise or."""

    disjoint = flag(key="isDisjoint", keyword="disjoint")

    syntax = "{disjoint} " + _BINARY_SYNTAX


class XOrOp(IntegerBinaryOp, name="llvm.xor", traits=Trait.PURE):
    """Bitwise exclusive or."""


class FloatBinaryOp(Op, traits=Trait.PURE):
    lhs = operand(FLOATS)
    rhs = operand(FLOATS)
    result = result(FLOATS)
    fastmath = fastmath_flags()

    syntax = _BINARY_SYNTAX
    rules = (SameType(),)


class FAddOp(FloatBinaryOp, name="llvm.fadd"):
    """Floating-point addition."""


class FSubOp(FloatBinaryOp, name="llvm.fsub"):
    """Floating-point subtraction."""


class FMulOp(FloatBinaryOp, name="llvm.fmul"):
    """Floating-point multiplication."""


class FDivOp(FloatBinaryOp, name="llvm.fdiv"):
    """Floating-point division."""


class FRemOp(FloatBinaryOp, name="llvm.frem"):
    """Floating-point remainder."""


class FNegOp(Op, name="llvm.fneg", traits=Trait.PURE):
    """Floating-point negation."""

    source = operand(FLOATS)
    result = result(FLOATS)
    fastmath = fastmath_flags()

    syntax = "{source} {attrs} : {result.type}"
    rules = (SameType(),)


class CompareOp(Op, traits=Trait.PURE):
    syntax = "{predicate} {lhs}, {rhs} {attrs} : {lhs.type}"
    rules = (SameOperandType(), Derived("result", "lhs", bool_like, BOOL_RESULT))


class ICmpOp(CompareOp, name="llvm.icmp"):
    """Compare integers or pointers."""

    predicate = attribute(INTEGER_PREDICATE)
    lhs = operand(any_of(INTEGERS, POINTERS))
    rhs = operand(any_of(INTEGERS, POINTERS))
    result = result(BOOLS)


class FCmpOp(CompareOp, name="llvm.fcmp"):
    """Compare floats."""

    predicate = attribute(FLOAT_PREDICATE)
    lhs = operand(FLOATS)
    rhs = operand(FLOATS)
    result = result(BOOLS)
    fastmath = fastmath_flags()


class SelectOp(Op, name="llvm.select", traits=Trait.PURE):
    """One of two values, or each element from one of two."""

    condition = operand(BOOLS)
    true_value = operand(COMPATIBLE)
    false_value = operand(COMPATIBLE)
    result = result(COMPATIBLE)
    fastmath = fastmath_flags()

    syntax = "{condition}, {true_value}, {false_value} {attrs} : {condition.type}, {result.type}"
    rules = (SameType("true_value", "false_value", "result"),)


class FreezeOp(Op, name="llvm.freeze", traits=Trait.PURE):
    """The value; or, if it is poison or undefined, some fixed one."""

    source = operand(COMPATIBLE)
    result = result(COMPATIBLE)

    syntax = "{source} {attrs} : {source.type}"
    rules = (SameType(),)


class CastOp(Op, traits=Trait.PURE):
    source = operand(INTEGERS)
    result = result(INTEGERS)

    syntax = "{source}" + _CAST_TAIL


class UnsignedCastOp(CastOp):
    non_negative = flag(key="nonNeg", keyword="nneg")

    syntax = "{non_negative} {source}" + _CAST_TAIL


class ExtensionOp(CastOp):
    def verify_signature(self) -> None:
        source, target = self.source.type, self.result.type
        if types.is_vector(source) != types.is_vector(target):
            kinds = ("a vector", "an integer")[:: 1 if types.is_vector(source) else -1]
            raise self.plain_error("input type is {} but output type is {}".format(*kinds))
        if source.with_scalar(target.scalar) is not target:
            raise self.plain_error("input and output vectors are of incompatible shape")
        if target.scalar.width <= source.scalar.width:
            raise self.plain_error(
                "integer width of the output type is smaller or equal to the integer width of the "
                "input type"
            )


class SExtOp(ExtensionOp, name="llvm.sext"):
    """Widen an integer with its sign."""


class ZExtOp(UnsignedCastOp, ExtensionOp, name="llvm.zext"):
    """Widen an integer with zeros."""


class TruncOp(CastOp, name="llvm.trunc"):
    """Keep the low bits of an integer."""

    overflow = attribute(OVERFLOW, key="overflowFlags", default=())

    syntax = "{source} " + _OVERFLOW_SYNTAX + _CAST_TAIL


class SIToFPOp(CastOp, name="llvm.sitofp"):
    """The float nearest to a signed integer."""

    result = result(FLOATS)


class UIToFPOp(UnsignedCastOp, name="llvm.uitofp"):
    """The float nearest to an unsigned integer."""

    result = result(FLOATS)


class FloatCastOp(CastOp):
    source = operand(FLOATS)


class FPToSIOp(FloatCastOp, name="llvm.fptosi"):
    """A float as a signed integer."""


class FPToUIOp(FloatCastOp, name="llvm.fptoui"):
    """A float as an unsigned integer."""


class FPExtOp(FloatCastOp, name="llvm.fpext"):
    """Widen a float."""

    result = result(FLOATS)


class FPTruncOp(FloatCastOp, name="llvm.fptrunc"):
    """Round a float to a narrower type."""

    result = result(FLOATS)


class PtrToIntOp(CastOp, name="llvm.ptrtoint"):
    """The address of a pointer."""

    source = operand(POINTERS)


class IntToPtrOp(CastOp, name="llvm.inttoptr"):
    """The pointer to an address."""

    result = result(POINTERS)
    dereferenceable = optional_attribute(node("dereferenceable"))

    syntax = "{source} [?dereferenceable{dereferenceable}?]" + _CAST_TAIL
    rules = (DEREFERENCES_POINTER,)


class AddrSpaceCastOp(CastOp, name="llvm.addrspacecast"):
    """A pointer in another address space."""

    source = operand(POINTERS)
    result = result(POINTERS)


class BitcastOp(CastOp, name="llvm.bitcast"):
    """The same bits as another type."""

    source = operand(NON_AGGREGATE)
    result = result(NON_AGGREGATE)

    def verify_signature(self) -> None:
        source, target = self.source.type, self.result.type
        if POINTERS.accepts(source) != POINTERS.accepts(target):
            raise self.error("can only cast pointers from and to pointers")
        if not POINTERS.accepts(source):
            return
        if isinstance(source, ir.VectorType) != isinstance(target, ir.VectorType):
            kinds = ("vector of pointers", "pointer")[:: 1 if types.is_vector(source) else -1]
            raise self.error("cannot cast {} to {}".format(*kinds))
        if source.scalar is not target.scalar:
            raise self.error(
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            )
