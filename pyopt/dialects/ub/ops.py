"""Poison, and code that is never reached."""

from __future__ import annotations

from typing import Final

from pyopt.ir import Trait
from pyopt.opdef import Op, attribute, result
from pyopt.opdef.attribute_constraints import instance_of
from pyopt.opdef.parametrized import AttrDef
from pyopt.opdef.type_constraints import ANY


class PoisonAttr(AttrDef, name="ub.poison"):
    """The constant that stands for poison."""


POISON: Final = PoisonAttr()


class PoisonOp(Op, name="ub.poison", traits=Trait.PURE | Trait.CONSTANT):
    """A value whose use may be undefined behaviour."""

    result = result(ANY)
    value = attribute(instance_of(PoisonAttr, "PoisonAttrInterface instance"), default=POISON)

    syntax = "{attrs} [?<{value}>?] : {result.type}"


class UnreachableOp(Op, name="ub.unreachable", traits=Trait.TERMINATOR):
    """Running this is undefined behaviour."""

    syntax = "{attrs}"
