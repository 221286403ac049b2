"""Simplifies affine expressions by writing them as sums of terms, in the order that MLIR gives."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from pyopt.ir.affine_expr import AffineExpr, combine, constant_expr
from pyopt.ir.affine_map import AffineMap
from pyopt.support.integers import fits_int64

ZERO: Final = constant_expr(0)
ONE: Final = constant_expr(1)

Terms = dict[AffineExpr, int]
"""A sum: the coefficient of each variable, quotient or non-linear part, and of `ONE`."""

_FLATTENED: dict[AffineExpr, Terms | None] = {}
_SIMPLIFIED: dict[tuple[AffineExpr, int], AffineExpr] = {}


def add_terms(first: Terms, second: Terms, factor: int = 1) -> Terms:
    """`first + second * factor`."""
    total = dict(first)
    for term, coefficient in second.items():
        total[term] = total.get(term, 0) + coefficient * factor
    return {term: coefficient for term, coefficient in total.items() if coefficient}


class _UndefinedError(Exception):
    """The expression divides by a number below one, or has a coefficient past 64 bits."""


class _Flattener:
    def __init__(self) -> None:
        self.compounds: dict[AffineExpr, int] = {}  # Numbered in the order they were met.

    def flatten(self, expr: AffineExpr) -> Terms:
        if expr.is_leaf:
            return add_terms({}, {ONE: expr.value}) if expr.kind == "constant" else {expr: 1}
        lhs, rhs = self.flatten(expr.lhs), self.flatten(expr.rhs)
        number = expr.rhs.constant
        if expr.kind == "+":
            return add_terms(lhs, rhs)
        if number is None:
            return self._compound(combine(expr.kind, self.rebuild(lhs), self.rebuild(rhs)))
        if expr.kind == "*":
            return add_terms({}, lhs, number)
        if number <= 0:
            raise _UndefinedError
        common = math.gcd(number, *lhs.values())
        reduced = {term: coefficient // common for term, coefficient in lhs.items()}
        if common == number:
            return {} if expr.kind == "mod" else reduced
        kind = "floordiv" if expr.kind == "mod" else expr.kind
        divisor = constant_expr(number // common)
        quotient = self._compound(combine(kind, self.rebuild(reduced), divisor))
        return add_terms(lhs, quotient, -number) if expr.kind == "mod" else quotient

    def _compound(self, expr: AffineExpr) -> Terms:
        if expr.is_leaf:
            return self.flatten(expr)
        self.compounds.setdefault(expr, len(self.compounds))
        return {expr: 1}

    def rebuild(self, terms: Terms, first: Sequence[AffineExpr] | None = None) -> AffineExpr:
        """The sum of `first`, by default the variables; then other compounds; then the constant."""
        if not all(map(fits_int64, terms.values())):
            raise _UndefinedError
        if first is None:
            first = _variables(terms, "dim") + _variables(terms, "symbol")
        total = ZERO
        compounds = sorted(
            filter(self.compounds.__contains__, terms), key=self.compounds.__getitem__
        )
        for term in dict.fromkeys((*first, *compounds, ONE)):
            if term in terms:
                total += term * terms[term]
        return total

    def interleaved(self, terms: Terms, num_positions: int) -> list[AffineExpr]:
        """The simple terms by the position of their first variable: `d0 + d0 * s0 + s0 + d1`."""
        simple = [
            term
            for term in self.compounds
            if term in terms and term.depth == 1 and term.lhs.kind != "constant"
        ]
        keys = {}
        met = (*_variables(terms, "symbol"), *simple, *_variables(terms, "dim"))
        for count, term in enumerate(met, 1):
            lead = term if term.is_leaf else term.lhs
            if lead.kind == "symbol":
                keys[term] = lead.value, num_positions + count
            elif term.is_leaf or term.rhs.kind == "constant":
                keys[term] = lead.value, -count
            else:
                keys[term] = lead.value, term.rhs.value
        return sorted(keys, key=keys.__getitem__)


def _variables(terms: Terms, kind: str) -> list[AffineExpr]:
    return sorted((term for term in terms if term.kind == kind), key=lambda term: term.value)


def flatten(expr: AffineExpr) -> Terms | None:
    """`expr` as a sum, in which `x mod c` is `x - (x floordiv c) * c`. None if it is undefined."""
    if expr not in _FLATTENED:
        try:
            _FLATTENED[expr] = _Flattener().flatten(expr)
        except _UndefinedError:
            _FLATTENED[expr] = None
    terms = _FLATTENED[expr]
    return None if terms is None else dict(terms)


def summands(expr: AffineExpr) -> list[AffineExpr]:
    return summands(expr.lhs) + summands(expr.rhs) if expr.kind == "+" else [expr]


def _exact_quotient(expr: AffineExpr, symbol: AffineExpr) -> AffineExpr | None:
    """`expr / symbol`, if that leaves no remainder whatever the variables are."""
    if expr.is_leaf:
        return ONE if expr is symbol else ZERO if expr is ZERO else None
    if expr.kind in ("floordiv", "ceildiv"):
        return None
    lhs, rhs = _exact_quotient(expr.lhs, symbol), _exact_quotient(expr.rhs, symbol)
    if expr.kind == "*":
        return lhs * expr.rhs if lhs else expr.lhs * rhs if rhs else None
    return combine(expr.kind, lhs, rhs) if lhs and rhs else None


def _rounded_quotient(kind: str, expr: AffineExpr, symbol: AffineExpr) -> AffineExpr | None:
    """Two divisions that round the same way commute, so the inner dividend may take the symbol."""
    if expr.kind == "+":
        if (exact := _exact_quotient(expr.lhs, symbol)) is not None:
            rest = _rounded_quotient(kind, expr.rhs, symbol)
            return exact + rest if rest else None
        exact, rest = _exact_quotient(expr.rhs, symbol), _rounded_quotient(kind, expr.lhs, symbol)
        return rest + exact if rest and exact else None
    if expr.kind != kind:
        return _exact_quotient(expr, symbol)
    inner = _rounded_quotient(kind, expr.lhs, symbol)
    return combine(kind, inner, expr.rhs) if inner else None


def _is_rounded_down(expr: AffineExpr, modulus: AffineExpr) -> bool:
    """Whether `expr` is `x - x mod modulus`."""
    for term in summands(expr):
        remainder = term.lhs if term.constant_rhs("*") == -1 else term
        matches = remainder is not term and remainder.kind == "mod" and remainder.rhs is modulus
        if matches and flatten(expr - term - remainder.lhs) == {}:
            return True
    return False


def _cancel_symbols(expr: AffineExpr) -> AffineExpr:
    if expr.is_leaf:
        return expr
    lhs, rhs = _cancel_symbols(expr.lhs), _cancel_symbols(expr.rhs)
    by_symbol = rhs.kind == "symbol"
    if expr.kind == "mod":
        if _is_rounded_down(lhs, rhs) or (by_symbol and _exact_quotient(lhs, rhs)):
            return ZERO
    elif by_symbol and expr.kind not in ("+", "*"):
        return _rounded_quotient(expr.kind, lhs, rhs) or combine(expr.kind, lhs, rhs)
    return combine(expr.kind, lhs, rhs)


def _simplify(expr: AffineExpr, num_positions: int) -> AffineExpr:
    if not expr.is_pure:
        expr = _cancel_symbols(expr)
    flattener = _Flattener()
    try:
        terms = flattener.flatten(expr)
        plain = flattener.rebuild(terms)
    except _UndefinedError:
        return expr
    if expr.is_pure or plain is expr:
        return plain
    return flattener.rebuild(terms, flattener.interleaved(terms, num_positions))


def simplify_expr(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
    """An equal expression with like terms gathered and common factors cancelled."""
    key = expr, max(num_dims, num_symbols)
    if key not in _SIMPLIFIED:
        _SIMPLIFIED[key] = _simplify(*key)
    return _SIMPLIFIED[key]


def simplify_map(map_: AffineMap) -> AffineMap:
    return map_.with_results(
        [simplify_expr(result, map_.num_dims, map_.num_symbols) for result in map_.results]
    )


def map_of(*results: AffineExpr) -> AffineMap:
    """The map with just enough dimensions and symbols for these results."""
    unsized = AffineMap(0, 0, results)
    dims, symbols = unsized.positions("dim"), unsized.positions("symbol")
    return AffineMap(max(dims, default=-1) + 1, max(symbols, default=-1) + 1, results)


def map_for(expr: AffineExpr, num_inputs: int) -> AffineMap:
    """The map of one expression over that many inputs, of which it may use only some."""
    least = map_of(expr)
    num_dims = least.num_dims if least.num_symbols else num_inputs
    return AffineMap(num_dims, num_inputs - num_dims, [expr])
