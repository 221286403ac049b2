"""Proves bounds on affine expressions from linear inequalities, by eliminating variables."""

from __future__ import annotations

import math
from collections.abc import Container
from typing import Final

from pyopt.ir.affine_expr import AffineExpr, constant_expr, symbol_expr
from pyopt.ir.affine_simplify import ONE, Terms, add_terms, flatten

_GOAL: Final = symbol_expr(-1)
_MOST_ROWS: Final = 256  # Elimination can square their number. Dropping some only weakens a bound.


def _tightened(row: Terms) -> Terms:
    """The inequality with coprime coefficients, which integers allow its constant to round for."""
    common = math.gcd(*[factor for term, factor in row.items() if term is not ONE])
    return row if common <= 1 else {term: factor // common for term, factor in row.items()}


def _strongest(rows: list[Terms]) -> list[Terms]:
    """Of the rows that differ only in their constant, the one that says most."""
    best: dict[frozenset[tuple[AffineExpr, int]], Terms] = {}
    for row in map(_tightened, rows):
        key = frozenset(item for item in row.items() if item[0] is not ONE)
        if key and (key not in best or row.get(ONE, 0) < best[key].get(ONE, 0)):
            best[key] = row
    return sorted(best.values(), key=len)[:_MOST_ROWS]


def _cheapest_variable(rows: list[Terms], kept: Container[AffineExpr]) -> AffineExpr | None:
    signs: dict[AffineExpr, list[int]] = {}
    for row in rows:
        for term, factor in row.items():
            if term is not ONE and term is not _GOAL and term not in kept:
                counts = signs.setdefault(term, [0, 0, 0])
                counts[factor > 0] += 1
                counts[2] |= abs(factor) > 1
    # Eliminating a variable whose coefficients are all one loses nothing about integers.
    return min(signs, key=lambda t: (signs[t][2], signs[t][0] * signs[t][1]), default=None)


def least_in_box(terms: Terms, rows: list[Terms]) -> int | None:
    """A lower bound, given rows that are at least zero and have one variable each."""
    least = {ONE: terms.get(ONE, 0)}
    for row in rows:
        for term, factor in row.items():
            if term is not ONE and terms.get(term, 0) * factor > 0:
                limit = -(row.get(ONE, 0) // abs(factor)) * abs(terms[term])
                least[term] = max(limit, least.get(term, limit))
    return sum(least.values()) if terms.keys() <= least.keys() else None


class Constraints:
    """Facts about integer variables, which are the dimensions and symbols of the expressions."""

    def __init__(self) -> None:
        self._rows: list[Terms] = []  # Each is at least zero.
        self._described: set[AffineExpr] = set()

    def _terms(self, expr: AffineExpr) -> Terms | None:
        terms = flatten(expr)
        for term in terms or ():
            if not term.is_leaf and term not in self._described:
                self._described.add(term)
                self._describe(term)
        return terms

    def _describe(self, term: AffineExpr) -> None:
        divisor = term.rhs.constant
        if term.kind == "mod" and divisor is None:
            self._rows += [{term: 1}]
            self._add(add_terms({term: -1}, {ONE: -1}), term.rhs)
        elif term.kind in ("floordiv", "ceildiv") and divisor is not None and divisor > 0:
            dividend = term.lhs + (divisor - 1 if term.kind == "ceildiv" else 0)
            self._add({term: -divisor}, dividend)
            self._add({term: divisor, ONE: divisor - 1}, -dividend)
        elif term.kind == "+" or (term.kind == "*" and divisor is not None):
            self._add({term: -1}, term)
            self._add({term: 1}, -term)

    def _add(self, terms: Terms, more: AffineExpr) -> None:
        more_terms = self._terms(more)
        if more_terms is not None:
            self._rows.append(add_terms(terms, more_terms))

    def assume_non_negative(self, *exprs: AffineExpr) -> None:
        for expr in exprs:
            self._add({}, expr)

    def lower_bound(self, expr: AffineExpr) -> int | None:
        """A number that `expr` is never below."""
        terms = self._terms(expr)
        if terms is None or terms.keys() <= {ONE}:
            return None if terms is None else terms.get(ONE, 0)
        if all(len(row) - (ONE in row) <= 1 for row in self._rows):
            return least_in_box(terms, self._rows)
        return max((-row.get(ONE, 0) for row in self._floors(terms)), default=None)

    def _floors(self, terms: Terms, kept: Container[AffineExpr] = ()) -> list[Terms]:
        """The rows that bound the sum, as `_GOAL`, from below by the `kept` variables alone."""
        rows = _strongest([*self._rows, add_terms({_GOAL: 1}, terms, -1)])
        while (variable := _cheapest_variable(rows, kept)) is not None:
            below = [row for row in rows if row.get(variable, 0) > 0]
            above = [row for row in rows if row.get(variable, 0) < 0]
            combined = [
                add_terms(add_terms({}, low, -high[variable]), high, low[variable])
                for low in below
                for high in above
            ]
            rows = _strongest([row for row in rows if variable not in row] + combined)
        return [row for row in rows if row.get(_GOAL, 0) > 0]

    def upper_bound_in(self, expr: AffineExpr, kept: Container[AffineExpr]) -> AffineExpr | None:
        """An expression of the `kept` variables that `expr` is never above. Simple ones win."""
        terms = self._terms(-expr)
        row = min(self._floors(terms, kept) if terms is not None else (), key=len, default=None)
        if row is None:
            return None
        parts = [term * factor for term, factor in row.items() if term not in (ONE, _GOAL)]
        return (sum(parts, constant_expr(0)) + row.get(ONE, 0)) // row[_GOAL]

    def upper_bound(self, expr: AffineExpr) -> int | None:
        """A number that `expr` is never above."""
        bound = self.lower_bound(-expr)
        return None if bound is None else -bound

    def proves_non_negative(self, expr: AffineExpr) -> bool:
        bound = self.lower_bound(expr)
        return bound is not None and bound >= 0
