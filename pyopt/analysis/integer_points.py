"""Decides whether affine inequalities have an integer solution, by Pugh's Omega test."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from pyopt.analysis.constraints import Constraints
from pyopt.ir.affine_expr import AffineExpr, constant_expr
from pyopt.ir.affine_simplify import ONE, Terms, add_terms
from pyopt.support.limits import SOLVER_ROWS

System = list[AffineExpr]
"""Expressions that are all at least zero."""


_FEW_PLANES = 8


class _OutOfStepsError(Exception):
    pass


def _substituted(rows: list[Terms], variable: AffineExpr, change: Terms) -> list[Terms]:
    """With `variable + change` in the place of the variable."""
    return [add_terms(row, change, row[variable]) if variable in row else row for row in rows]


def _without_equality(rows: list[Terms], zero: Terms) -> list[Terms]:
    """Euclid's algorithm brings one of the coprime coefficients to 1, and that variable goes."""
    while True:
        variable = min((term for term in zero if term is not ONE), key=lambda t: abs(zero[t]))
        pivot = zero[variable]
        if abs(pivot) == 1:
            return _substituted(rows, variable, add_terms({}, zero, -pivot))
        change = {t: -(factor // pivot) for t, factor in zero.items() if t is not variable}
        zero, *rows = _substituted([zero, *rows], variable, change)


def _next_variable(rows: list[Terms]) -> tuple[AffineExpr, bool]:
    """The cheapest one to eliminate, and whether its real shadow has no other integer points."""
    sides: dict[AffineExpr, tuple[list[int], list[int]]] = {}
    for row in rows:
        for term, factor in row.items():
            if term is not ONE:
                sides.setdefault(term, ([], []))[factor > 0].append(abs(factor))
    costs = {
        term: (min(max(above, default=1), max(below, default=1)), len(above) * len(below))
        for term, (above, below) in sides.items()
    }
    best = min(costs, key=costs.__getitem__)
    return best, costs[best][0] == 1


def _shadow(rows: list[Terms], variable: AffineExpr, is_dark: bool) -> list[Terms]:
    """Over each point of the dark shadow there is room for an integer."""
    found = [row for row in rows if variable not in row]
    for low in (row for row in rows if row.get(variable, 0) > 0):
        for high in (row for row in rows if row.get(variable, 0) < 0):
            up, down = low[variable], -high[variable]
            margin = {ONE: -(up - 1) * (down - 1) * is_dark}
            found.append(add_terms(add_terms(margin, low, down), high, up))
    return found


def _splinters(rows: list[Terms], variable: AffineExpr) -> Iterator[list[Terms]]:
    """A solution outside the dark shadow lies on one of a few planes near a lower bound."""
    most = max(-row.get(variable, 0) for row in rows)
    for low in (row for row in rows if row.get(variable, 0) > 0):
        for gap in range((most * low[variable] - most - low[variable]) // most + 1):
            plane = add_terms(low, {ONE: -gap})
            yield [*rows, plane, add_terms({}, plane, -1)]


def _narrowest_band(rows: list[Terms]) -> list[Terms]:
    """The planes between two opposite rows, if they are few. To try each beats the shadows."""
    offsets = {frozenset({**row, ONE: 0}.items()): row[ONE] for row in rows}
    bands = []
    for row in rows:
        opposite = frozenset({**add_terms({}, row, -1), ONE: 0}.items())
        if opposite in offsets and (width := row[ONE] + offsets[opposite]) < _FEW_PLANES:
            bands.append([add_terms(row, {ONE: -gap}) for gap in range(width + 1)])
    return min(bands, key=len, default=[])


class _Search(Constraints):
    def __init__(self, system: Iterable[AffineExpr]) -> None:
        super().__init__()
        self.assume_non_negative(*system)
        self._rows_left = SOLVER_ROWS

    def has_point(self) -> bool:
        try:
            return self._solve(self._rows)
        except _OutOfStepsError:
            return True

    def _reduced(self, rows: list[Terms]) -> list[Terms] | None:
        """Tight rows without repeats or equalities. None if two contradict each other."""
        while True:
            self._rows_left -= len(rows)
            if self._rows_left < 0:
                raise _OutOfStepsError
            least: dict[frozenset[tuple[AffineExpr, int]], int] = {}
            for row in rows:
                common = math.gcd(*[factor for term, factor in row.items() if term is not ONE])
                if common:
                    key = frozenset([(t, n // common) for t, n in row.items() if t is not ONE])
                    offset = row.get(ONE, 0) // common
                    least[key] = min(offset, least.get(key, offset))
                elif row.get(ONE, 0) < 0:
                    return None
            rows, zero = [], None
            for key, offset in least.items():
                rows.append({**dict(key), ONE: offset})
                opposite = least.get(frozenset([(term, -factor) for term, factor in key]))
                if opposite is not None and offset + opposite <= 0:
                    if offset + opposite:
                        return None
                    zero = rows[-1]
            if zero is None:
                return rows
            rows = _without_equality(rows, zero)

    def _solve(self, given: list[Terms]) -> bool:
        rows = self._reduced(given)
        if not rows:
            return rows is not None
        variable, is_exact = _next_variable(rows)
        if not is_exact and (planes := _narrowest_band(rows)):
            return any(self._solve([*rows, plane, add_terms({}, plane, -1)]) for plane in planes)
        signs = [row[variable] > 0 for row in rows if variable in row]
        if signs.count(True) * signs.count(False) > self._rows_left:
            raise _OutOfStepsError
        if not self._solve(_shadow(rows, variable, is_dark=False)):
            return False
        if is_exact or self._solve(_shadow(rows, variable, is_dark=True)):
            return True
        return any(map(self._solve, _splinters(rows, variable)))


@lru_cache(maxsize=1 << 14)
def _has_point(system: tuple[AffineExpr, ...]) -> bool:
    return _Search(system).has_point()


def may_hold(system: System, alternatives: Iterable[System] = ([],)) -> bool:
    """Whether integers satisfy the system together with one of the alternatives.

    That is exact, but True past the limit of work, and a product of variables counts as a new one.
    """
    return any(_has_point(tuple(dict.fromkeys(system + more))) for more in alternatives)


def implies(system: System, consequences: System) -> bool:
    return not may_hold(system, [[-1 - each] for each in consequences if each not in system])


def equal(first: Sequence[AffineExpr], second: Sequence[AffineExpr]) -> System:
    return [row for a, b in zip(first, second, strict=True) for row in (a - b, b - a)]


def lexically_less(first: Sequence[AffineExpr], second: Sequence[AffineExpr]) -> list[System]:
    """One alternative for each position that may be the first to differ."""
    return [
        [*equal(first[:at], second[:at]), second[at] - first[at] - 1] for at in range(len(first))
    ]


class _Over:
    """The terms that mention only these variables."""

    def __init__(self, variables: Iterable[AffineExpr]) -> None:
        self._variables = set(variables)

    def __contains__(self, term: object) -> bool:
        assert isinstance(term, AffineExpr)
        return all(p in self._variables for p in term.walk() if p.kind in ("dim", "symbol"))


class Projection(Constraints):
    """Bounds on expressions over a system, in terms of some of its variables. They may be loose."""

    def __init__(self, system: System, kept: Iterable[AffineExpr] = ()) -> None:
        super().__init__()
        self.assume_non_negative(*system)
        self.kept = _Over(kept)

    def lower_bounds(self, expr: AffineExpr) -> list[AffineExpr]:
        return [-bound for bound in self.upper_bounds(-expr)]

    def upper_bounds(self, expr: AffineExpr) -> list[AffineExpr]:
        """The simplest come first."""
        if expr in self.kept:
            return [expr]
        terms, found = self._terms(-expr), []
        for row in self._floors(terms, self.kept) if terms is not None else ():
            (scale,) = [factor for term, factor in row.items() if term not in self.kept]
            parts = [term * factor for term, factor in row.items() if term in self.kept]
            found.append(sum(parts, constant_expr(0)) // scale)
        return found
