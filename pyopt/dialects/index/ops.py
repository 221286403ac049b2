"""Arithmetic on `index`, which holds whether the target makes it 32 or 64 bits wide."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.ir import Attribute, Trait, Type
from pyopt.opdef import Castable, Enum, Op, attribute, operand, result
from pyopt.opdef.attribute_constraints import BOOL_ATTR, INDEX_ATTR
from pyopt.opdef.type_constraints import BOOL, INDEX, INTEGER, any_of

PREDICATE = Enum(
    "index.cmp_predicate",
    "eq ne slt sle sgt sge ult ule ugt uge".split(),
    "index comparison predicate kind",
    bracketed=False,
)
_SYMMETRIC = Trait.PURE | Trait.COMMUTATIVE


class ConstantOp(Op, name="index.constant", traits=Trait.PURE | Trait.CONSTANT):
    """A known index."""

    value = attribute(INDEX_ATTR)
    result = result(INDEX)

    syntax = "{attrs} {value}"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return cls(value) if type_ is ir.INDEX and INDEX_ATTR.test(value) else None

    def result_names(self) -> Sequence[str | None]:
        return (f"idx{self.value}",)


class BoolConstantOp(Op, name="index.bool.constant", traits=Trait.PURE | Trait.CONSTANT):
    """True or false."""

    value = attribute(BOOL_ATTR)
    result = result(BOOL)

    syntax = "{attrs} {value}"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return cls(value) if type_ is ir.I1 and BOOL_ATTR.test(value) else None

    def result_names(self) -> Sequence[str | None]:
        return ("true" if self.value else "false",)


class SizeOfOp(Op, name="index.sizeof", traits=Trait.PURE):
    """The number of bits in an index on the target."""

    result = result(INDEX)

    syntax = "{attrs}"


class CmpOp(Op, name="index.cmp", traits=Trait.PURE):
    """Compare two indices."""

    pred = attribute(PREDICATE)
    lhs = operand(INDEX)
    rhs = operand(INDEX)
    result = result(BOOL)

    syntax = "{pred}({lhs}, {rhs}) {attrs}"


class CastOp(Op, traits=Trait.PURE | Trait.CAST):
    input = operand(any_of(INTEGER, INDEX))
    output = result(any_of(INTEGER, INDEX))

    syntax = "{input} {attrs} : {input.type} to {output.type}"
    rules = (Castable(lambda source, target: (source is ir.INDEX) != (target is ir.INDEX)),)


class BinaryOp(Op, traits=Trait.NO_EFFECTS):
    lhs = operand(INDEX)
    rhs = operand(INDEX)
    result = result(INDEX)

    syntax = "{lhs}, {rhs} {attrs}"


class CastSOp(CastOp, name="index.casts"):
    """Convert to or from an integer, widening with the sign."""


class CastUOp(CastOp, name="index.castu"):
    """Convert to or from an integer, widening with zeros."""


class AddOp(BinaryOp, name="index.add", traits=_SYMMETRIC):
    """Addition."""


class SubOp(BinaryOp, name="index.sub", traits=Trait.PURE):
    """Subtraction."""


class MulOp(BinaryOp, name="index.mul", traits=_SYMMETRIC):
    """Multiplication."""


class DivSOp(BinaryOp, name="index.divs"):
    """Signed division, rounding toward zero."""


class DivUOp(BinaryOp, name="index.divu"):
    """Unsigned division."""


class CeilDivSOp(BinaryOp, name="index.ceildivs"):
    """Signed division, rounding up."""


class CeilDivUOp(BinaryOp, name="index.ceildivu"):
    """Unsigned division, rounding up."""


class FloorDivSOp(BinaryOp, name="index.floordivs"):
    """Signed division, rounding down."""


class RemSOp(BinaryOp, name="index.rems"):
    """Signed remainder, with the sign of the dividend."""


class RemUOp(BinaryOp, name="index.remu"):
    """Unsigned remainder."""


class MaxSOp(BinaryOp, name="index.maxs", traits=_SYMMETRIC):
    """Signed maximum."""


class MaxUOp(BinaryOp, name="index.maxu", traits=_SYMMETRIC):
    """Unsigned maximum."""


class MinSOp(BinaryOp, name="index.mins", traits=_SYMMETRIC):
    """Signed minimum."""


class MinUOp(BinaryOp, name="index.minu", traits=_SYMMETRIC):
    """Unsigned minimum."""


class ShlOp(BinaryOp, name="index.shl", traits=Trait.PURE):
    """Shift left."""


class ShrSOp(BinaryOp, name="index.shrs", traits=Trait.PURE):
    """Shift right, filling with the sign."""


class ShrUOp(BinaryOp, name="index.shru", traits=Trait.PURE):
    """Shift right, filling with zeros."""


class AndOp(BinaryOp, name="index.and", traits=_SYMMETRIC):
    """Bitwise and."""


class OrOp(BinaryOp, name="index.or", traits=_SYMMETRIC):
    """Bitwise or."""


class XOrOp(BinaryOp, name="index.xor", traits=_SYMMETRIC):
    """Bitwise exclusive or."""
