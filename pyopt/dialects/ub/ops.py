"""Poison, and code that is never reached."""

from __future__ import annotations

from typing import Final, Self

from pyopt.ir import Attribute, DialectAttr, Speller, Trait, Type
from pyopt.opdef import Op, attribute, dialect_named, result
from pyopt.opdef.attribute_constraints import instance_of
from pyopt.opdef.type_constraints import ANY


class PoisonAttr(DialectAttr):
    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, speller: Speller) -> str:
        return "#ub.poison"


POISON: Final = PoisonAttr()
dialect_named("ub").add_attribute("poison", lambda _: POISON, generated_rule="")


class PoisonOp(Op, name="ub.poison", traits=Trait.PURE | Trait.CONSTANT):
    """A value whose use may be undefined behaviour."""

    result = result(ANY)
    value = attribute(instance_of(PoisonAttr, "PoisonAttrInterface instance"), default=POISON)

    syntax = "{attrs} [?<{value}>?] : {result.type}"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return cls(type_) if value is POISON else None


class UnreachableOp(Op, name="ub.unreachable", traits=Trait.TERMINATOR):
    """Running this is undefined behaviour."""

    syntax = "{attrs}"
