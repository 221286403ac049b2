"""Values as Z3 terms, and the table of what each op means.

The meanings share no arithmetic with the folds or the interpreter, so that each checks the others.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

import z3

from pyopt.ir import FloatType, IntegralType, Type

Term = Any
TRUE: Final[Term] = z3.BoolVal(True)
FALSE: Final[Term] = z3.BoolVal(False)


class InexpressibleError(Exception):
    """The function has a loop, memory, or an op or type without a meaning here."""


class Scalar(NamedTuple):
    term: Term
    poison: Term = FALSE


class Outcome(NamedTuple):
    """An op's results, and when they are poison or it traps though no operand is poison."""

    terms: Sequence[Term]
    poison: Term = FALSE
    traps: Term = FALSE


Meaning = Callable[..., Any]
"""Takes the op and the term of each operand. Returns an `Outcome`, or just the result's term."""

MEANINGS: Final[dict[str, Meaning]] = {}


def means(*names: str) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        MEANINGS.update(dict.fromkeys(names, meaning))
        return meaning

    return register


def any_of(*conditions: Term) -> Term:
    possible = [condition for condition in conditions if condition is not FALSE]
    return FALSE if not possible else possible[0] if len(possible) == 1 else z3.Or(possible)


def bit(condition: Term) -> Term:
    return z3.If(condition, z3.BitVecVal(1, 1), z3.BitVecVal(0, 1))


def choose(condition: Term, first: Scalar, second: Scalar) -> Scalar:
    return Scalar(
        *[a if a is b else z3.If(condition, a, b) for a, b in zip(first, second, strict=True)]
    )


def width_of(type_: Type) -> int:
    assert isinstance(type_, IntegralType | FloatType)
    return type_.width


def sort_of(type_: Type) -> Term:
    if isinstance(type_, FloatType):
        return z3.FPSort(type_.format.exponent_bits, type_.format.precision)
    return z3.BitVecSort(width_of(type_))


def from_bits(bits: Term, type_: Type) -> Term:
    return z3.fpBVToFP(bits, sort_of(type_)) if isinstance(type_, FloatType) else bits


def to_bits(term: Term) -> Term:
    """Z3 has one NaN, so once an op has touched it, only the same term surely has its bits."""
    if not z3.is_fp(term):
        return term
    if z3.is_app_of(term, z3.Z3_OP_FPA_TO_FP) and term.num_args() == 1:
        return term.arg(0)
    bits = z3.fpToIEEEBV(term)
    unknown = z3.BitVec(f"NaN {term.get_id()}", bits.size())
    are_nans = z3.And(z3.fpIsNaN(term), z3.fpIsNaN(z3.fpBVToFP(unknown, term.sort())))
    return z3.If(are_nans, unknown, bits)
