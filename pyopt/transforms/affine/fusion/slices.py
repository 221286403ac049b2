"""Finds the iterations of a source nest that one iteration of a destination nest needs."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import Limits, Run, meeting, ops_around, representatives
from pyopt.analysis.integer_points import Projection, System, equal, implies, may_hold
from pyopt.dialects.affine.composition import Applied
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.affine.scopes import is_valid_symbol
from pyopt.ir import AffineExpr, AffineMap, Operation, Value, constant_expr, dim_expr
from pyopt.ir.affine_simplify import ZERO, flatten, simplify_map
from pyopt.transforms.affine.footprints import constant_gap

_BARRIER: Final = "slice_fusion_barrier"  # Marks a loop that must run whole.

_Range = tuple[AffineExpr, AffineExpr]
"""The first and the last value."""


class Slice(NamedTuple):
    """`source` runs in the last of the `outer` loops, and some of its loops get new `bounds`."""

    source: AffineForOp
    outer: Sequence[AffineForOp]
    bounds: dict[AffineForOp, Applied]
    """A map with two results: the lower bound and the upper one."""
    whole: Sequence[AffineForOp] = ()
    """The loops around the accesses that keep their bounds."""

    def limits(self, destination: Run) -> Limits:
        return {loop.induction_var: destination.results(*new) for loop, new in self.bounds.items()}

    def length(self, loop: AffineForOp) -> int | None:
        """The distance between the new bounds."""
        lower, upper = self.bounds[loop][0].results
        return constant_gap(upper, lower)

    def leader(self, loop: AffineForOp) -> Operation | None:
        """The outer loop whose counter is the only value of this loop's."""
        map_, operands = self.bounds[loop]
        dim = map_.results[0].dim
        return operands[dim].owner if dim is not None and self.length(loop) == 1 else None

    @property
    def is_aligned(self) -> bool:
        """Whether each loop follows an outer one with the same constant bounds."""
        return not self.whole and all(
            isinstance(leader := self.leader(loop), AffineForOp)
            and loop.trip_count is not None
            and (loop.lower, loop.upper, loop.step) == (leader.lower, leader.upper, leader.step)
            for loop in self.bounds
        )

    @property
    def is_simple(self) -> bool:
        """MLIR slices no loop with a step, nor one whose bounds have symbols."""
        loops = [*self.bounds, *self.whole]
        symbols = [v for loop in loops for v in loop.lower[1] + loop.upper[1] if is_valid_symbol(v)]
        return all(loop.step == 1 for loop in loops) and all(v.constant for v in symbols)

    @property
    def is_one_iteration(self) -> bool:
        """Of the loops around the accesses that it was made for."""
        return not self.whole and all(self.length(loop) == 1 for loop in self.bounds)


def loops_around(op: Operation, root: Operation) -> list[AffineForOp]:
    return [outer for outer in ops_around(op, root) if isinstance(outer, AffineForOp)]


def common_loops(ops: Iterable[Operation], root: Operation) -> list[AffineForOp]:
    levels = zip(*[loops_around(op, root) for op in ops], strict=False)
    return [level[0] for level in levels if len(set(level)) == 1]


def as_map(exprs: Sequence[AffineExpr], values: dict[AffineExpr, Value]) -> Applied:
    """The expressions over a dimension for each of these variables."""
    names = {variable: dim_expr(at) for at, variable in enumerate(values)}
    results = [expr.rewrite(names.get) for expr in exprs]
    return simplify_map(AffineMap(len(names), 0, results)), list(values.values())


def known_values(
    run: Run, loops: Sequence[AffineForOp], *hidden: Operation
) -> dict[AffineExpr, Value]:
    """What the last of the loops can name: the counters, outermost first, and then the symbols."""
    around = [op for op in loops[0].ancestors() if isinstance(op, AffineForOp)][::-1]
    values = {run.of(loop.induction_var): loop.induction_var for loop in (*around, *loops)}
    shared = run.shared.items()
    return values | {name: v for name, v in shared if not any(op.defines(v) for op in hidden)}


@lru_cache(maxsize=1 << 10)  # Each depth asks again, and so does each nest of the same shape.
def _constant_range(
    system: tuple[AffineExpr, ...], expr: AffineExpr
) -> tuple[int | None, int | None]:
    facts = Projection([*system])
    return facts.lower_bound(expr), facts.upper_bound(expr)


class _Solver:
    """Bounds the counters of one access by the variables that the destination knows."""

    def __init__(
        self,
        system: System,
        zeros: System,
        kept: Collection[AffineExpr],
        counters: Sequence[AffineExpr],
    ) -> None:
        self.system, self.zeros, self.kept, self.counters = system, zeros, kept, counters
        self.facts = Projection(system, kept)
        self.solved: dict[AffineExpr, AffineExpr] = {}

    def constant_range(self, expr: AffineExpr) -> tuple[int | None, int | None]:
        return _constant_range(tuple(self.system), expr)

    def solve(self) -> None:
        for counter in self.counters:
            low, high = self.constant_range(counter)
            if low is not None and low == high:
                self.solved[counter] = constant_expr(low)
        while any(map(self._solve_one, self.zeros)):
            pass

    def _solve_one(self, zero: AffineExpr) -> bool:
        """Finds the only unknown of an equation, or one that is its last digit."""
        known = [self.solved.get(term, term) * n for term, n in (flatten(zero) or {}).items()]
        terms = flatten(sum(known, ZERO)) or {}
        common = math.gcd(*terms.values())
        unknown = [term for term in terms if term not in self.facts.kept]
        for term in unknown:
            if term in self.solved or not any(part in self.counters for part in term.walk()):
                continue
            sign, scale = (1 if terms[term] < 0 else -1), abs(terms[term]) // common
            rest = {other: sign * n // common for other, n in terms.items() if other is not term}
            if len(unknown) == 1:
                self.solved[term] = sum((other * n for other, n in rest.items()), ZERO) // scale
                return True
            low, high = self.constant_range(term)
            if scale == 1 and low == 0 and high is not None:
                loose = [(other, n) for other, n in rest.items() if n % (high + 1)]
                if len(loose) == 1 and loose[0][1] == 1 and (whole := loose[0][0]) not in unknown:
                    is_small = implies(self.system, [whole, high - whole])
                    self.solved[term] = whole if is_small else whole % (high + 1)
                    return True
        return False

    def range_of(self, counter: AffineExpr, context: System) -> _Range | None:
        if counter in self.solved:
            return self.solved[counter], self.solved[counter]
        is_linear = all(term.is_leaf for row in self.system for term in flatten(row) or ())
        # As in MLIR, a bound that follows only from those of other counters is not used.
        facts = Projection(self.system, {*self.kept, *self.counters} - {counter})
        ends = []
        for sign, number in zip((-1, 1), self.constant_range(counter), strict=True):
            bounds = facts.upper_bounds(counter * sign) if is_linear else []
            bounds = [bound for bound in bounds if bound in self.facts.kept]
            for bound in bounds[::-1]:
                others = [each for each in bounds if each is not bound]
                if implies(
                    context + [each - counter * sign for each in others], [bound - counter * sign]
                ):
                    bounds = others
            if len(bounds) != 1 and number is None:
                return None
            ends.append(bounds[0] * sign if len(bounds) == 1 else constant_expr(number or 0))
        return ends[0], ends[1]


def _union(ranges: Sequence[_Range], context: System) -> _Range | None:
    ends = []
    for choose, side in ((min, 0), (max, 1)):
        exprs = [each[side] for each in ranges]
        gaps = [constant_gap(expr, exprs[0]) for expr in exprs]
        if None in gaps:
            facts = Projection(context)
            gaps = [(facts.upper_bound if side else facts.lower_bound)(expr) for expr in exprs]
            exprs = [ZERO]
        if None in gaps:
            return None
        ends.append(exprs[0] + choose(gap for gap in gaps if gap is not None))
    return ends[0], ends[1]


def slice_for(
    source: AffineForOp, outer: Sequence[AffineForOp], pairs: Iterable[tuple[Access, Access]]
) -> Slice | None:
    """The iterations in which the first access of a pair may touch what the second does."""
    one = Run(source)
    other = one.another(outer[0])
    context = other.domain(outer[-1].body.terminator)
    ranges: dict[AffineForOp, list[_Range | None]] = {}
    for first, second in pairs:
        starts = [
            [at for at, _ in run.window(a) or ()] for run, a in ((one, first), (other, second))
        ]
        same = equal(*starts)
        system = one.domain(first.op) + other.domain(second.op) + same
        kept = known_values(other, outer, source, outer[0])
        loops = loops_around(first.op, source)
        solver = _Solver(system, same[::2], kept, one.counters(loops))
        solver.solve()
        for loop in loops:
            ranges.setdefault(loop, []).append(solver.range_of(one.of(loop.induction_var), context))
    values, bounds = known_values(other, outer, source, outer[0]), {}
    for loop, found in ranges.items():
        if any(_BARRIER in each.attributes for each in loops_around(loop.body.terminator, source)):
            continue
        if None not in found and (union := _union(list(filter(None, found)), context)):
            bounds[loop] = as_map([union[0], union[1] + 1], values)
    return Slice(source, outer, bounds, [x for x in ranges if x not in bounds]) if ranges else None


def meeting_pairs(
    first: Iterable[Access], source: Operation, second: Sequence[Access], destination: Operation
) -> list[tuple[Access, Access]]:
    one = Run(source)
    other = one.another(destination)
    targets = representatives(second)
    return [
        (a, b)
        for a in representatives(first)
        for b in targets
        if a.memref is b.memref and may_hold(meeting(a, one, b, other))
    ]
