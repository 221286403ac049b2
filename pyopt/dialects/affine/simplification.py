"""Simplifies affine maps by the constant ranges of the `affine.for` variables that they use.

The canonical form of a map may rest only on what MLIR knows at this point. So the constraints get
the loops' constant bounds alone, and not all that `analysis.value_bounds` could learn.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from pyopt.dialects.affine.composition import Operands
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import AffineExpr, AffineMap, Value, constant_expr
from pyopt.ir.affine_expr import combine
from pyopt.ir.affine_simplify import ONE, ZERO, Terms, add_terms, flatten
from pyopt.support.integers import fits_int64

Range = tuple[float, float]
"""Closed integer bounds, infinite where unknown."""

_ANYTHING: Range = (-math.inf, math.inf)


def _constant_limits(loop: AffineForOp, counter: AffineExpr) -> Iterator[Terms]:
    """What the loop's constant bounds keep at zero or above."""
    lower, upper = loop.lower_bound_map.single_constant, loop.upper_bound_map.single_constant
    if lower is not None:
        yield {counter: 1, ONE: -lower}
    if lower is not None and (count := loop.trip_count):
        yield {counter: -1, ONE: lower + (count - 1) * loop.step}
    elif upper is not None:
        yield {counter: -1, ONE: upper - 1}


def _divided(kind: str, bound: float, divisor: int) -> float:
    if math.isinf(bound):
        return bound
    return bound // divisor if kind == "floordiv" else -(-bound // divisor)


class _Ranges:
    def __init__(self, map_: AffineMap, operands: Sequence[Value]) -> None:
        self.loops: dict[AffineExpr, AffineForOp] = {}
        for variable, value in Operands.of(map_, operands).variables().items():
            loop = value.owner
            if isinstance(loop, AffineForOp) and value is loop.induction_var:
                self.loops[variable] = loop

    def of(self, expr: AffineExpr) -> Range:
        if not expr.is_leaf and expr.kind not in ("+", "*"):
            return self._of_division(expr)
        terms = flatten(expr)
        variables = [term for term in terms or () if term is not ONE]
        if terms is None or not all(variable in self.loops for variable in variables):
            return _ANYTHING
        if not variables:
            return terms.get(ONE, 0), terms.get(ONE, 0)
        from pyopt.analysis.constraints import least_in_box  # Few maps get this far.

        rows = [row for each in variables for row in _constant_limits(self.loops[each], each)]
        low, negated_high = least_in_box(terms, rows), least_in_box(add_terms({}, terms, -1), rows)
        return (
            -math.inf if low is None else low,
            math.inf if negated_high is None else -negated_high,
        )

    def _of_division(self, expr: AffineExpr) -> Range:
        divisor = expr.rhs.constant or 0
        if divisor < 1:
            return _ANYTHING
        low, high = self.of(expr.lhs)
        if expr.kind != "mod":
            return _divided(expr.kind, low, divisor), _divided(expr.kind, high, divisor)
        if _divided("floordiv", low, divisor) == _divided("floordiv", high, divisor):
            return low % divisor, high % divisor
        return 0, divisor - 1

    def _divisor(self, expr: AffineExpr) -> int:
        loop = self.loops.get(expr)
        if loop is None:
            return expr.known_divisor
        return math.gcd(loop.step, *[bound.known_divisor for bound in loop.lower_bound_map.results])

    def _is_remainder(self, expr: AffineExpr, divisor: int) -> bool:
        low, high = self.of(expr) if expr.is_leaf else _ANYTHING
        return low >= 0 and high < divisor

    def simplify(self, expr: AffineExpr) -> AffineExpr:
        if expr.is_leaf:
            return expr
        expr = combine(expr.kind, self.simplify(expr.lhs), self.simplify(expr.rhs))
        if expr.is_leaf or expr.kind in ("+", "*") or (expr.rhs.constant or 0) <= 0:
            return expr
        dividend, divisor = expr.lhs, expr.rhs.value
        if expr.kind == "mod" and self._divisor(dividend) % divisor == 0:
            return ZERO
        low, high = self.of(dividend if expr.kind == "mod" else expr)
        if expr.kind == "mod" and 0 <= low <= high < divisor:
            return dividend
        if expr.kind != "mod" and low == high and fits_int64(int(low)):
            return constant_expr(int(low))
        return self._split(expr) if dividend.kind == "+" else expr

    def _split(self, expr: AffineExpr) -> AffineExpr:
        """Where the dividend is a multiple of `k` plus less than `k`, one part may not matter."""
        parts, divisor = (expr.lhs.lhs, expr.lhs.rhs), expr.rhs.value
        for multiple, rest in (parts, parts[::-1]):
            unit = self._divisor(multiple)
            if self._is_remainder(rest, unit):
                if expr.kind == "floordiv" and divisor % unit == 0:
                    return multiple // divisor
                return rest % divisor if expr.kind == "mod" and unit % divisor == 0 else expr
        return expr


def simplify_divisions(map_: AffineMap, operands: Sequence[Value]) -> AffineMap:
    return map_.with_results(map(_Ranges(map_, operands).simplify, map_.results))


def drop_dominated(map_: AffineMap, operands: Sequence[Value], is_max: bool) -> AffineMap:
    """Without the results that cannot decide the maximum, or the minimum."""
    if not operands:
        return map_
    known, sign = _Ranges(map_, operands), 1 if is_max else -1
    ranges = [known.of(result) for result in map_.results]
    signed = [(low, high) if is_max else (-high, -low) for low, high in ranges]
    kept = list(range(len(ranges)))
    for at in reversed(range(len(ranges))):
        if any(other != at and signed[other][0] >= signed[at][1] for other in kept):
            kept.remove(at)
    return map_.with_results(
        int(signed[at][0]) * sign if signed[at][0] == signed[at][1] else map_.results[at]
        for at in kept
    )
