"""Proves with Z3 that a function of scalars refines another. Only this file loads without Z3."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from pyopt.ir import FloatType, FunctionLike, IntegralType, Type

if TYPE_CHECKING:
    from pyopt.equivalence.proof.refinement import Refinement


def is_scalar(type_: Type) -> bool:
    """Whether Z3 has a sort for it."""
    if isinstance(type_, FloatType):
        return type_.format.specials == "ieee" and type_.name != "f80"
    return isinstance(type_, IntegralType) and 0 < type_.width <= 256


def state_refinement(before: FunctionLike, after: FunctionLike) -> Refinement | None:
    """The claim that `after` refines `before`, if Z3 is installed and can express it."""
    types = (*before.signature.inputs, *before.signature.results)
    if before.signature is not after.signature or not all(map(is_scalar, types)):
        return None
    if find_spec("z3") is None:
        return None
    from pyopt.equivalence.proof.refinement import Refinement
    from pyopt.equivalence.proof.terms import InexpressibleError

    try:
        return Refinement(before, after)
    except InexpressibleError:
        return None
