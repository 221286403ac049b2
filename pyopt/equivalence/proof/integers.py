"""The integer ops of the arith, index and math dialects, as bit vectors."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final

import z3

from pyopt.equivalence.proof.terms import FALSE, Outcome, Term, any_of, bit, means, width_of

Binary = Callable[[Term, Term], Term]


def _in_both_dialects(rows: dict[str, Any]) -> dict[str, Any]:
    return {
        f"{dialect}.{name}": row
        for names, row in rows.items()
        for dialect, name in zip(("arith", "index"), names.split(), strict=True)
    }


def resized(term: Term, width: int, is_signed: bool) -> Term:
    if width <= term.size():
        return z3.Extract(width - 1, 0, term)
    return (z3.SignExt if is_signed else z3.ZeroExt)(width - term.size(), term)


def _rounded(step: int) -> Binary:
    """A signed division that rounds up for a `step` of 1, and down for -1."""

    def divide(lhs: Term, rhs: Term) -> Term:
        falls_short = ((lhs < 0) == (rhs < 0)) == (step > 0)
        return z3.If(z3.And(z3.SRem(lhs, rhs) != 0, falls_short), lhs / rhs + step, lhs / rhs)

    return divide


_TOTAL: Final[dict[str, Binary]] = _in_both_dialects({
    "addi add": operator.add,
    "subi sub": operator.sub,
    "muli mul": operator.mul,
    "andi and": operator.and_,
    "ori or": operator.or_,
    "xori xor": operator.xor,
    "maxsi maxs": lambda a, b: z3.If(a > b, a, b),
    "minsi mins": lambda a, b: z3.If(a < b, a, b),
    "maxui maxu": lambda a, b: z3.If(z3.UGT(a, b), a, b),
    "minui minu": lambda a, b: z3.If(z3.ULT(a, b), a, b),
})  # fmt: skip
# Whether the operands are read as signed, and the function.
DIVISIONS: Final[dict[str, tuple[bool, Binary]]] = _in_both_dialects({
    "divsi divs": (True, operator.truediv),
    "divui divu": (False, z3.UDiv),
    "ceildivsi ceildivs": (True, _rounded(1)),
    "floordivsi floordivs": (True, _rounded(-1)),
    "ceildivui ceildivu": (False, lambda a, b: z3.If(a == 0, a, z3.UDiv(a - 1, b) + 1)),
    "remsi rems": (True, z3.SRem),
    "remui remu": (False, z3.URem),
})  # fmt: skip
_SHIFTS: Final[dict[str, Binary]] = _in_both_dialects(
    {"shli shl": operator.lshift, "shrsi shrs": operator.rshift, "shrui shru": z3.LShR}
)
_PREDICATES: Final[dict[str, Binary]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    **{f"s{order}": getattr(operator, order) for order in ("lt", "le", "gt", "ge")},
    **{f"u{order}": getattr(z3, f"U{order.upper()}") for order in ("lt", "le", "gt", "ge")},
}
_ZERO_EXTENDING: Final = ("arith.extui", "arith.index_castui", "index.castu")


def _breaks_flags(op: Any, loses_bits: Callable[[bool], Term]) -> Term:
    return any_of(*[loses_bits(flag == "nsw") for flag in sorted(getattr(op, "overflow", ()))])


@means(*_TOTAL)
def _total(op: Any, lhs: Term, rhs: Term) -> Outcome:
    function = _TOTAL[op.name]
    result, wide = function(lhs, rhs), lhs.size() + (lhs.size() if function is operator.mul else 1)

    def wraps(is_signed: bool) -> Term:
        left, right, kept = (resized(term, wide, is_signed) for term in (lhs, rhs, result))
        return function(left, right) != kept

    return Outcome([result], _breaks_flags(op, wraps))


@means(*DIVISIONS)
def _divide(op: Any, lhs: Term, rhs: Term) -> Outcome:
    is_signed, function = DIVISIONS[op.name]
    remainder = (z3.SRem if is_signed else z3.URem)(lhs, rhs)
    overflows = z3.And(lhs == 1 << (lhs.size() - 1), rhs == -1) if is_signed else FALSE
    inexact = remainder != 0 if getattr(op, "exact", False) else FALSE
    return Outcome([function(lhs, rhs)], inexact, overflows)


@means(*_SHIFTS)
def _shift(op: Any, lhs: Term, amount: Term) -> Outcome:
    result = _SHIFTS[op.name](lhs, amount)
    inexact = result << amount != lhs if getattr(op, "exact", False) else FALSE
    wraps = _breaks_flags(op, lambda s: (result >> amount if s else z3.LShR(result, amount)) != lhs)
    return Outcome([result], any_of(z3.UGE(amount, lhs.size()), inexact, wraps))


@means("arith.cmpi", "index.cmp")
def _compare(op: Any, lhs: Term, rhs: Term) -> Term:
    return bit(_PREDICATES[op.predicate if op.name == "arith.cmpi" else op.pred](lhs, rhs))


@means(*_ZERO_EXTENDING, "arith.extsi", "arith.trunci", "arith.index_cast", "index.casts")
def _resize(op: Any, source: Term) -> Outcome:
    result = resized(source, width_of(op.results[0].type), op.name not in _ZERO_EXTENDING)
    return Outcome(
        [result], _breaks_flags(op, lambda s: resized(result, source.size(), s) != source)
    )


@means("arith.addui_extended")
def _add_extended(op: Any, lhs: Term, rhs: Term) -> Outcome:
    return Outcome([lhs + rhs, bit(z3.ULT(lhs + rhs, lhs))])


@means("arith.mulsi_extended", "arith.mului_extended")
def _multiply_extended(op: Any, lhs: Term, rhs: Term) -> Outcome:
    width, is_signed = lhs.size(), op.name == "arith.mulsi_extended"
    product = resized(lhs, 2 * width, is_signed) * resized(rhs, 2 * width, is_signed)
    return Outcome([lhs * rhs, z3.Extract(2 * width - 1, width, product)])


@means("index.sizeof")
def _size_of(op: Any) -> Term:
    return z3.BitVecVal(width := width_of(op.results[0].type), width)


@means("math.absi")
def _absolute(op: Any, value: Term) -> Term:
    return z3.If(value < 0, -value, value)


@means("math.ctpop", "math.ctlz", "math.cttz")
def _count_bits(op: Any, value: Term) -> Term:
    top = value.size() - 1
    counts: Callable[[int], Term] = {
        "math.ctpop": lambda at: z3.Extract(at, at, value),
        "math.ctlz": lambda at: bit(z3.Extract(top, at, value) == 0),
        "math.cttz": lambda at: bit(z3.Extract(at, 0, value) == 0),
    }[op.name]
    return sum(z3.ZeroExt(top, counts(at)) for at in range(top + 1))
