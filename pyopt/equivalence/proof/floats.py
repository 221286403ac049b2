"""The float ops of the arith and math dialects, in IEEE 754 arithmetic."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Final

import z3

from pyopt.equivalence.proof.terms import (
    MEANINGS,
    Outcome,
    Term,
    any_of,
    bit,
    from_bits,
    means,
    sort_of,
    to_bits,
    width_of,
)
from pyopt.ir import Operation, Trait

_EVEN: Final = z3.RNE()
_ROUNDINGS: Final = {
    "to_nearest_even": _EVEN,
    "downward": z3.RTN(),
    "upward": z3.RTP(),
    "toward_zero": z3.RTZ(),
    "to_nearest_away": z3.RNA(),
}
_PROMISES: Final = {"nnan": z3.fpIsNaN, "ninf": z3.fpIsInf}
_RELATIONS: Final = {
    "eq": z3.fpEQ,
    "ne": z3.fpNEQ,
    "lt": z3.fpLT,
    "le": z3.fpLEQ,
    "gt": z3.fpGT,
    "ge": z3.fpGEQ,
}


def _extremum(is_maximum: bool, ignores_nan: bool, lhs: Term, rhs: Term) -> Term:
    # Of two zeros, `maxnumf` and `minnumf` may give either: here, the same one each time.
    wants_plus = z3.Bool(f"plus zero wins {is_maximum}") if ignores_nan else is_maximum
    wins_tie = z3.fpIsPositive(lhs) == wants_plus
    wins = z3.If(z3.fpEQ(lhs, rhs), wins_tie, (z3.fpGT if is_maximum else z3.fpLT)(lhs, rhs))
    return z3.If(z3.Or(z3.fpIsNaN(rhs if ignores_nan else lhs), wins), lhs, rhs)


def _copy_sign(size: Term, sign: Term) -> Term:
    return z3.If(to_bits(sign) < 0, z3.fpNeg(z3.fpAbs(size)), z3.fpAbs(size))


def _whole(rounding: str) -> Callable[[Term], Term]:
    return partial(z3.fpRoundToIntegral, _ROUNDINGS[rounding])


_FUNCTIONS: Final[dict[str, Callable[..., Term]]] = {
    "arith.addf": partial(z3.fpAdd, _EVEN),
    "arith.subf": partial(z3.fpSub, _EVEN),
    "arith.mulf": partial(z3.fpMul, _EVEN),
    "arith.divf": partial(z3.fpDiv, _EVEN),
    "arith.negf": z3.fpNeg,
    "arith.maximumf": partial(_extremum, True, False),
    "arith.minimumf": partial(_extremum, False, False),
    "arith.maxnumf": partial(_extremum, True, True),
    "arith.minnumf": partial(_extremum, False, True),
    "math.fma": partial(z3.fpFMA, _EVEN),
    "math.sqrt": partial(z3.fpSqrt, _EVEN),
    "math.absf": z3.fpAbs,
    "math.copysign": _copy_sign,
    "math.ceil": _whole("upward"),
    "math.floor": _whole("downward"),
    "math.trunc": _whole("toward_zero"),
    "math.round": _whole("to_nearest_away"),
    "math.roundeven": _whole("to_nearest_even"),
    "math.isnan": lambda x: bit(z3.fpIsNaN(x)),
    "math.isinf": lambda x: bit(z3.fpIsInf(x)),
    "math.isnormal": lambda x: bit(z3.fpIsNormal(x)),
    "math.isfinite": lambda x: ~bit(z3.Or(z3.fpIsNaN(x), z3.fpIsInf(x))),
}
_UNKNOWN_MATH: Final = (
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fpowi log log10 "
    "log1p log2 powf rsqrt sin sinh tan tanh"
)


def liberties(op: Operation) -> frozenset[str]:
    """The fastmath flags that leave the op's result open."""
    return frozenset(getattr(op, "fastmath", None) or ()).difference(_PROMISES)


def broken_promises(op: Operation, *terms: Term) -> Term:
    flags = getattr(op, "fastmath", None) or ()
    tests = [test for flag, test in _PROMISES.items() if flag in flags]
    return any_of(*[test(term) for test in tests for term in terms if z3.is_fp(term)])


@means("arith.remf", *[f"math.{name}" for name in _UNKNOWN_MATH.split()])
def unknown_function(op: Operation, *operands: Term) -> Term:
    """All that is known is that equal operands give equal results."""
    sorts = map(sort_of, (*op.operand_types, op.results[0].type))
    return z3.Function(f"{op.name} {sorted(map(str, op.attributes.values()))}", *sorts)(*operands)


@means(*_FUNCTIONS)
def _compute(op: Operation, *operands: Term) -> Term:
    if op.traits & Trait.COMMUTATIVE:
        # Z3 takes long to find that these commute.
        operands = tuple(sorted(operands, key=lambda term: term.get_id()))
    return _FUNCTIONS[op.name](*operands)


@means("arith.cmpf")
def _compare(op: Any, lhs: Term, rhs: Term) -> Term:
    predicate = op.predicate
    relation = _RELATIONS.get(predicate[1:])
    if_ordered = relation(lhs, rhs) if relation else predicate in ("ord", "true")
    if_unordered = predicate == "true" or predicate.startswith("u")
    return bit(z3.If(z3.Or(z3.fpIsNaN(lhs), z3.fpIsNaN(rhs)), if_unordered, if_ordered))


@means("arith.extf", "arith.truncf")
def _convert(op: Any, source: Term) -> Term:
    rounding = _ROUNDINGS[getattr(op, "rounding", None) or "to_nearest_even"]
    return z3.fpFPToFP(rounding, source, sort_of(op.result.type))


@means("arith.sitofp", "arith.uitofp")
def _to_float(op: Any, source: Term) -> Term:
    convert = z3.fpSignedToFP if op.name == "arith.sitofp" else z3.fpUnsignedToFP
    return convert(_EVEN, source, sort_of(op.result.type))


@means("arith.fptosi", "arith.fptoui")
def _to_integer(op: Any, source: Term) -> Outcome:
    width, is_signed = width_of(op.result.type), op.name == "arith.fptosi"
    # A limit that the type cannot hold becomes infinite, which every finite number is within.
    limit = z3.fpUnsignedToFP(
        _EVEN, z3.BitVecVal(1 << (width - is_signed), width + 1), source.sort()
    )
    whole = _whole("toward_zero")(source)
    least = z3.fpNeg(limit) if is_signed else z3.fpPlusZero(source.sort())
    fits = z3.And(z3.Not(z3.fpIsInf(whole)), z3.fpGEQ(whole, least), z3.fpLT(whole, limit))
    convert = z3.fpToSBV if is_signed else z3.fpToUBV
    return Outcome([convert(z3.RTZ(), source, sort_of(op.result.type))], z3.Not(fits))


MEANINGS["arith.bitcast"] = lambda op, source: from_bits(to_bits(source), op.result.type)
