"""Builds and measures `affine.for` loops, and replaces those that run once."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from pyopt.analysis.extents import is_allocated_size
from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.composition import Applied, Operands, compose
from pyopt.dialects.affine.ops.control import AffineForOp, AffineYieldOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.interfaces.control_editing import continue_in_copy, replace_with_block
from pyopt.ir import INDEX, AffineExpr, AffineMap, Block, FunctionLike, Operation, Region
from pyopt.rewrite import Rewriter
from pyopt.support.limits import DEPENDENCE_DEPTH


def loops_in(root: Operation) -> list[AffineForOp]:
    """Inner loops first."""
    return [op for op in root.walk_post_order() if isinstance(op, AffineForOp)]


def perfect_nest(loop: AffineForOp) -> list[AffineForOp]:
    """The loop, and each one below it that is the whole body of the one before."""
    nest = [loop]
    while isinstance(inner := nest[-1].body.first, AffineForOp) and inner.next is inner.block.last:
        nest.append(inner)
    return nest


def empty_loop(rewriter: Rewriter, lower: Applied, upper: Applied, step: int) -> AffineForOp:
    """Insert a loop, and go on inside it."""
    body = Block([INDEX])
    body.append(AffineYieldOp([]))
    loop = AffineForOp(lower[1], upper[1], [], lower[0], upper[0], step, [], Region(body))
    rewriter.insert(loop)
    rewriter.at_start(body)
    return loop


def constant_bound(number: int) -> Applied:
    return AffineMap(0, 0, [number]), []


def of_bounds(loop: AffineForOp, make: Callable[[AffineExpr, AffineExpr], AffineExpr]) -> Applied:
    """`make(first, trip count)` for each upper bound of a loop that has one lower bound."""
    operands = Operands()
    (lower,), uppers = operands.absorb(*loop.lower), operands.absorb(*loop.upper)
    counts = [(upper - lower).ceildiv(loop.step) for upper in uppers]
    return compose(*operands.applied([make(lower, count) for count in counts]))


def trip_counts(loop: AffineForOp) -> tuple[AffineExpr, ...]:
    """The loop runs as often as the least of these says. There are none if that is not known."""
    if loop.trip_count is not None:
        return constant_bound(loop.trip_count)[0].results
    if len(loop.lower_bound_map.results) != 1 or loop.step <= 0:
        return ()
    return of_bounds(loop, lambda _, count: count)[0].results


def constant_trip_count(loop: AffineForOp) -> int | None:
    counts = trip_counts(loop)
    is_constant = counts and all(count.constant is not None for count in counts)
    return max(0, min(count.value for count in counts)) if is_constant else None


def is_multiple_of(loop: AffineForOp, factor: int) -> bool:
    """Whether the factor is known to divide the trip count."""
    counts = trip_counts(loop)
    return factor == 1 or (bool(counts) and not any(c.known_divisor % factor for c in counts))


def inline_if_single(rewriter: Rewriter, loop: AffineForOp) -> bool:
    if constant_trip_count(loop) != 1:
        return False
    first, function = loop.lower_bound_map.single_constant, loop.enclosing(FunctionLike)
    counter = loop.induction_var
    if counter.users:
        with rewriter.before(loop):
            if first is not None:
                if function is not None:
                    rewriter.at_start(function.function_body.entry)
                counter = rewriter.constant(first)
            elif loop.lower_bound_map is AffineMap.identity(1):
                counter = loop.operands[0]
            else:
                counter = rewriter.value(AffineApplyOp(*loop.lower))
    replace_with_block(rewriter, loop, loop.body, [counter, *loop.inits])
    return True


def may_run_backwards(loop: AffineForOp, place: Operation) -> bool:
    """Whether the loop's trip count, if computed before this op, may be negative."""
    facts = BoundSolver()
    sizes = [value for value in loop.upper[1] if is_allocated_size(value, place)]
    facts.assume_non_negative(*map(facts.of, sizes))
    spans = [
        high - low + (loop.step - 1)
        for high in facts.results(*loop.upper)
        for low in facts.results(*loop.lower)
    ]
    for outer in islice(place.ancestors(), DEPENDENCE_DEPTH):
        if isinstance(outer, AffineForOp):
            facts.of(outer.induction_var)  # It is running, so its bounds are in order.
    return not all(map(facts.proves_non_negative, spans))


def add_remainder_loop(rewriter: Rewriter, loop: AffineForOp, factor: int) -> None:
    """End the loop after a multiple of `factor` iterations, and leave the others to a copy."""
    split = of_bounds(loop, lambda first, count: first + count // factor * factor * loop.step)
    start = split
    if may_run_backwards(loop, loop):
        # In a range that runs backwards, the split lies below both bounds.
        both = Operands()
        start = compose(*both.applied(both.absorb(*split) + both.absorb(*loop.lower)))
    rest = continue_in_copy(rewriter, loop)
    with rewriter.modifying(rest), rewriter.modifying(loop):
        rest.lower, loop.upper = start, split
    inline_if_single(rewriter, rest)
