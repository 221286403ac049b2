"""The integer test, held against isl."""

import random

import pytest

from pyopt.analysis.integer_points import Projection, may_hold
from pyopt.ir import constant_expr, dim_exprs

X, Y = dim_exprs(2)


def random_system(seed):
    """Narrow bands with large coefficients, where rational and integer answers differ most."""
    rng = random.Random(seed)
    variables, rows = dim_exprs(rng.randint(1, 3)), []

    def sum_of(most):
        terms = [variable * rng.randint(-most, most) for variable in variables]
        return sum(terms, constant_expr(rng.randint(-30, 30)))

    for _ in range(rng.randint(1, 4)):
        row, divisor = sum_of(9), rng.randint(2, 5)
        row += rng.choice([0, 0, sum_of(3) // divisor, sum_of(3) % divisor])
        rows += [row, rng.randint(0, 4) - row] if rng.random() < 0.8 else [row]
    return variables, rows


def in_isl(expr):
    if expr.is_leaf:
        return f"({expr})"
    if expr.kind == "+":
        return f"({in_isl(expr.lhs)} + {in_isl(expr.rhs)})"
    form = {"*": "({1} * {0})", "floordiv": "floor({0} / {1})", "mod": "({0} mod {1})"}
    return form[expr.kind].format(in_isl(expr.lhs), expr.rhs)


def test_agrees_with_isl():
    isl = pytest.importorskip("islpy", reason="islpy has no wheels for Windows")
    answers = []
    for seed in range(300):
        variables, rows = random_system(seed)
        conditions = " and ".join(f"{in_isl(row)} >= 0" for row in rows)
        points = isl.Set(f"{{ {variables} : {conditions} }}")
        assert may_hold(rows) != points.is_empty(), rows
        answers.append(points.is_empty())
    assert 30 < sum(answers) < 270


def test_a_region_with_only_rational_points_is_empty():
    first, second = X * 11 + Y * 13, X * 7 - Y * 9
    assert not may_hold([first - 27, 45 - first, second + 10, 4 - second])
    assert may_hold([first - 24, 45 - first, second + 10, 4 - second])


def test_past_the_limit_of_work_it_may_hold(monkeypatch):
    monkeypatch.setattr("pyopt.analysis.integer_points.SOLVER_ROWS", 1)
    assert may_hold([X * 2 - 1001, 1001 - X * 2])


def test_projection_bounds_one_variable_by_another():
    facts = Projection([X - Y * 4, Y * 4 + 3 - X], [Y])
    assert (facts.lower_bounds(X), facts.upper_bounds(X)) == ([Y * 4], [Y * 4 + 3])
