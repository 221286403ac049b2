"""Bounds on indices and sizes, from what the ops that compute them guarantee.

A fact that involves an induction variable holds where that variable is in scope.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Final, Literal

from pyopt.analysis.constraints import Constraints
from pyopt.interfaces.loops import Bound, Counter, counter_of
from pyopt.interfaces.result_shapes import ResultShapes, Sizes
from pyopt.interfaces.value_bounds import Facts, ValueBounds
from pyopt.ir import (
    DYNAMIC,
    INDEX,
    AffineExpr,
    DestinationStyle,
    Mixed,
    Operation,
    Value,
    as_constant,
    constant_expr,
    symbol_expr,
)
from pyopt.ir.affine_expr import as_expr
from pyopt.ir.affine_simplify import map_for

BoundKind = Literal["lower", "upper", "exact"]
_Key = Value | tuple[Value, int]  # An index, or one size of a value.

_MOST_DEFINITIONS: Final = 64  # How many values one solver looks through.
_LARGEST_EXPRESSION: Final = 200


class BoundSolver(Constraints, Facts):
    """Learns what defines each index and size that it is asked about, up to `depth` ops back.

    At depth 0 it knows only constants, static sizes and what it is told. What it has learnt goes
    stale when the IR changes.
    """

    def __init__(self, depth: int = _MOST_DEFINITIONS) -> None:
        super().__init__()
        self._depth = depth
        self._definition_count = self._variable_count = 0
        self._known: dict[_Key, AffineExpr] = {}
        self._asked: set[Operation] = set()
        self._shape_sources: dict[Value, Value] = {}
        self._sizes = _DeferredSizes(self)

    def bound(self, expr: AffineExpr, kind: BoundKind) -> int | None:
        """A closed bound, or the expression's only value."""
        bound = self.upper_bound(expr) if kind == "upper" else self.lower_bound(expr)
        return None if kind == "exact" and bound != self.upper_bound(expr) else bound

    def of(self, item: Mixed) -> AffineExpr:
        if isinstance(item, int):
            return constant_expr(item)
        if item.constant_int is not None:
            return constant_expr(item.constant_int)
        if item not in self._known:
            self._learn(item, lambda: self._define_index(item))
        return self._known[item]

    def size(self, shaped: Value, dim: int) -> AffineExpr:
        type_, key = shaped.type, (shaped, dim)
        has_dim = type_.has_rank and 0 <= dim < type_.rank
        if has_dim and type_.shape[dim] != DYNAMIC:
            return constant_expr(type_.shape[dim])
        if key not in self._known:
            self._learn(key, lambda: self._define_size(shaped, dim) if has_dim else None)
            if has_dim:
                self.assume_non_negative(self._known[key])
        return self._known[key]

    def equal(self, value: Value, expr: AffineExpr) -> None:
        if value.type is INDEX:
            self._define(value, expr)

    def at_most(self, lhs: AffineExpr | int, rhs: AffineExpr | int) -> None:
        self.assume_non_negative(as_expr(rhs) - lhs)

    def same_shape(self, shaped: Value, source: Value) -> None:
        self._shape_sources[shaped] = source

    def minimum(self, choices: Sequence[AffineExpr]) -> AffineExpr:
        for choice in choices:
            if all(self.proves_non_negative(other - choice) for other in choices):
                return choice
        least = self._variable()
        self._bound_by_all(least, choices, 1)
        self.assume_non_negative(*[choice - least for choice in choices])
        return least

    def maximum(self, choices: Sequence[AffineExpr]) -> AffineExpr:
        return -self.minimum([-choice for choice in choices])

    def one_of(self, choices: Sequence[AffineExpr]) -> AffineExpr:
        chosen = self._variable()
        for sign in (1, -1):
            self._bound_by_all(chosen, choices, sign)
        return chosen

    def _bound_by_all(self, chosen: AffineExpr, choices: Sequence[AffineExpr], sign: int) -> None:
        """Give `chosen` a constant bound that all choices have: below, or for -1 above."""
        bounds = [b for choice in choices if (b := self.lower_bound(choice * sign)) is not None]
        if len(bounds) == len(choices):
            self.at_most(min(bounds), chosen * sign)

    def _variable(self) -> AffineExpr:
        self._variable_count += 1
        return symbol_expr(self._variable_count - 1)

    def _define(self, key: _Key, expr: AffineExpr) -> None:
        if sum(1 for _ in expr.walk()) > _LARGEST_EXPRESSION:
            return
        # Standing for the expression itself costs no inequality, and keeps products comparable.
        earlier = self._known.setdefault(key, expr)
        if earlier is not expr:
            self.assume_non_negative(earlier - expr, expr - earlier)

    def _learn(self, key: _Key, define: Callable[[], AffineExpr | None]) -> None:
        self._definition_count += 1
        if self._depth > 0 and self._definition_count <= _MOST_DEFINITIONS:
            self._depth -= 1
            found = define()
            self._depth += 1
            if found is not None:
                self._define(key, found)
        if key not in self._known:
            self._known[key] = self._variable()

    def _ask_owner(self, value: Value) -> None:
        op = value.owner
        if op is not None and op not in self._asked:
            self._asked.add(op)
            if model := ValueBounds.model_of(op):
                model(op, self)

    def _define_index(self, value: Value) -> AffineExpr | None:
        if value.type is not INDEX:
            return None
        if value.op is None and (counter := counter_of(value)) and counter.is_signed:
            return self._count(counter)
        self._ask_owner(value)
        return None

    def _limits(self, bound: Bound) -> list[AffineExpr]:
        return self.results(*bound) if isinstance(bound, tuple) else [self.of(bound)]

    def _count(self, counter: Counter) -> AffineExpr:
        lower, upper = self._limits(counter.lower), self._limits(counter.upper)
        value, step = self._variable(), as_constant(counter.step)
        if step is not None and step > 1 and len(lower) == 1:
            value = lower[0] + value * step  # The variable then counts the iterations.
        self.assume_non_negative(*[value - bound for bound in lower])
        self.assume_non_negative(*[bound - value - 1 for bound in upper])
        return value

    def _define_size(self, shaped: Value, dim: int) -> AffineExpr | None:
        self._ask_owner(shaped)
        if shaped in self._shape_sources:
            return self.size(self._shape_sources[shaped], dim)
        op = shaped.op
        if isinstance(op, DestinationStyle):
            return self.size(op.init_of(shaped), dim)
        model = ResultShapes.model_of(op) if op else None
        shapes = model(op, self._sizes) if model else None
        return None if shapes is None else self._sizes.expr(shapes[shaped.index][dim])


class _DeferredSizes(Sizes):
    """Gives a model stand-ins for values, so that only the size in question is looked into."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._meanings: dict[Mixed, Callable[[], AffineExpr]] = {}

    def expr(self, item: Mixed) -> AffineExpr:
        return self._meanings[item]() if item in self._meanings else self._facts.of(item)

    def _stand_in(self, meaning: Callable[[], AffineExpr]) -> Value:
        value = Value(INDEX, None, 0)
        self._meanings[value] = cache(meaning)
        return value

    def dim(self, shaped: Value, dim: int) -> Value:
        return self._stand_in(lambda: self._facts.size(shaped, dim))

    def index(self, size: Mixed) -> Value:
        return self._stand_in(lambda: self.expr(size))

    def apply(self, expr: AffineExpr, operands: Sequence[Mixed]) -> Mixed:
        def meaning() -> AffineExpr:
            inputs, split = list(map(self.expr, operands)), map_for(expr, len(operands)).num_dims
            return expr.substitute(inputs[:split], inputs[split:])

        return self._stand_in(meaning)


class _InsideOnly(BoundSolver):
    """Takes each index from outside an op as given."""

    def __init__(self, scope: Operation) -> None:
        super().__init__()
        self._scope = scope
        self.given: dict[AffineExpr, Value] = {}

    def of(self, item: Mixed) -> AffineExpr:
        is_new = item not in self._known and as_constant(item) is None
        if is_new and isinstance(item, Value) and not self._scope.defines(item):
            self._known[item] = self._variable()
            self.given[self._known[item]] = item
        return super().of(item)


def outside_bound(item: Mixed, scope: Operation) -> tuple[AffineExpr, list[Value]] | None:
    """A closed upper bound on an index, with the values from outside `scope` for its symbols."""
    facts = _InsideOnly(scope)
    bound = facts.upper_bound_in(facts.of(item), facts.given)
    if bound is None:
        return None
    used = [symbol for symbol in facts.given if symbol in bound.walk()]
    direct = item.op.operands if isinstance(item, Value) and item.op else []
    used.sort(key=lambda symbol: facts.given[symbol] not in direct)  # The order of MLIR's search.
    places = {symbol.value: symbol_expr(at) for at, symbol in enumerate(used)}
    symbols = [places.get(at, bound) for at in range(max(places, default=-1) + 1)]
    return bound.substitute((), symbols), [facts.given[symbol] for symbol in used]


def constant_bound(item: Mixed, kind: BoundKind, depth: int = _MOST_DEFINITIONS) -> int | None:
    """A closed bound on an index, or its only value."""
    facts = BoundSolver(depth)
    return facts.bound(facts.of(item), kind)


def dim_bound(shaped: Value, dim: int, kind: BoundKind) -> int | None:
    """A closed bound on one size of a tensor or buffer, or its only value."""
    facts = BoundSolver()
    return facts.bound(facts.size(shaped, dim), kind)


def provably_equal(first: Mixed, second: Mixed) -> bool:
    facts = BoundSolver()
    return facts.bound(facts.of(first) - facts.of(second), "exact") == 0


def provably_at_most(first: Mixed, second: Mixed, margin: int = 0) -> bool:
    """Whether `first + margin <= second`."""
    facts = BoundSolver()
    return facts.proves_non_negative(facts.of(second) - facts.of(first) - margin)
