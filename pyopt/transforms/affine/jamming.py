"""Unroll-and-jam: unrolls an `affine.for`, and merges the copies of the loops inside it."""

from __future__ import annotations

from itertools import groupby

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import Run, broken_dependence, shared_ops
from pyopt.analysis.integer_points import System, equal, lexically_less
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.vector.builders import combiner
from pyopt.interfaces.control_editing import with_result_types
from pyopt.ir import AffineMap, Operation, Value, dim_expr
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.integers import fits_int64
from pyopt.support.limits import UNROLLED_OPS
from pyopt.transforms.affine import loops
from pyopt.transforms.affine.reductions import Reduction, reductions_of

_Copies = list[dict[Value, Value]]


def _stretches(loop: AffineForOp) -> list[list[Operation]]:
    """The runs of ops between the loops of a nest. Each is repeated as a whole."""
    found = []
    for is_loop, ops in groupby(loop.body.ops[:-1], lambda op: isinstance(op, AffineForOp)):
        inner = [*ops]
        nested = [run for op in inner if isinstance(op, AffineForOp) for run in _stretches(op)]
        found += nested if is_loop else [inner]
    return found


def _jammed(loop: AffineForOp) -> list[AffineForOp]:
    inner = [op for op in loop.body.ops if isinstance(op, AffineForOp)]
    return [*[each for op in inner for each in _jammed(op)], loop]


def _dependence(loop: AffineForOp, factor: int) -> str | None:
    place = {op: at for at, run in enumerate(_stretches(loop)) for top in run for op in top.walk()}
    nest = set(_jammed(loop)[:-1])

    def overtaken(first: Access, one: Run, second: Access, other: Run) -> list[System]:
        gap = other.of(loop.induction_var) - one.of(loop.induction_var)
        inner = [op for op in shared_ops(first.op, second.op, loop) if op in nest]
        mine, theirs = one.counters(inner), other.counters(inner)
        ways = lexically_less(theirs, mine)
        ways += [equal(mine, theirs)] * (place[second.op] < place[first.op])
        return [[gap - 1, (factor - 1) * loop.step - gap, *way] for way in ways]

    return broken_dependence(loop, overtaken) if nest else None


def _obstacle(loop: AffineForOp, factor: int) -> str | None:
    count = loops.constant_trip_count(loop)
    if count is not None and count < factor:
        return "the loop has fewer iterations than the factor"
    if factor < 1 or loop.step < 1 or not fits_int64(loop.step * factor):
        return "the unrolled step is not a positive index"
    if factor * len(loop.region.walk()) > UNROLLED_OPS:
        return f"the body would have more than {UNROLLED_OPS} ops"
    bounds = [v for inner in loops.loops_in(loop) for v in (*inner.lower[1], *inner.upper[1])]
    if any(map(loop.defines, bounds)):
        return "the bounds of an inner loop are computed inside this one"
    if not loops.is_multiple_of(loop, factor) and len(loops.trip_counts(loop)) != 1:
        return "a bound is a minimum or a maximum, which the factor may not divide"
    return _dependence(loop, factor)


def _carry_copies(rewriter: Rewriter, loop: AffineForOp, copies: _Copies) -> AffineForOp:
    """A loop that carries its values once more for each copy; so far, from the same operands."""
    count, times = len(loop.results), len(copies) + 1
    new = with_result_types(rewriter, loop, loop.result_types * times)
    with rewriter.modifying(new):
        new.inits = new.inits * times
    rewriter.set_operands(new.body.terminator, new.yielded * times)
    for number, mapping in enumerate(copies, 1):
        for at, carried in enumerate(new.iter_args[:count]):
            mapping[carried] = rewriter.add_argument(new.body, carried.type, carried.loc)
            mapping[new.results[at]] = new.results[number * count + at]
    rewriter.replace(loop, new.results[:count])
    return new


def _connect(rewriter: Rewriter, loop: AffineForOp, copies: _Copies) -> None:
    count = len(loop.results) // (len(copies) + 1)
    for op, start in ((loop, loop.init_positions.start), (loop.body.terminator, 0)):
        own = op.operands[start : start + count]
        others = [mapping.get(value, value) for mapping in copies for value in own]
        rewriter.set_operands(op, op.operands[: start + count] + others)


def _join_results(rewriter: Rewriter, loop: AffineForOp, reductions: list[Reduction]) -> None:
    with rewriter.after(loop):
        for at, reduction in enumerate(reductions):
            total, *parts = loop.results[at :: len(reductions)]
            users, init = set(total.users), loop.inits[at]
            if reduction.kind in ("add", "mul", "xor") and not reduction.is_neutral(init):
                with rewriter.before(loop):  # The initial value must count only once.
                    neutral = rewriter.constant(reduction.neutral(init.type))
                for part in parts:
                    rewriter.set_operand(loop, loop.init_positions[part.index], neutral)
            for part in reversed(parts):
                total = rewriter.value(combiner(reduction.kind, total, part))
            rewriter.replace_uses(loop.results[at], total, users.__contains__)


@explained
def unroll_and_jam(rewriter: Rewriter, loop: AffineForOp, factor: int) -> Outcome:
    """Iterations that are left over go to a second loop."""
    if factor == 1:
        loops.inline_if_single(rewriter, loop)
    if factor == 1 or loop.body.first is loop.body.last:
        return REWRITTEN
    reductions = reductions_of(loop)
    if isinstance(reductions, NoMatch):
        return reductions
    if (obstacle := _obstacle(loop, factor)) is not None:
        return NoMatch(obstacle)
    if not loops.is_multiple_of(loop, factor):
        loops.add_remainder_loop(rewriter, loop, factor)
    stretches, step, counter = _stretches(loop), loop.step, loop.induction_var
    copies: _Copies = [{} for _ in range(1, factor)]
    carrying = [_carry_copies(rewriter, each, copies) for each in _jammed(loop) if each.results]
    loop = carrying[-1] if reductions else loop
    with rewriter.modifying(loop):
        loop.step = step * factor
    for number, mapping in reversed(list(enumerate(copies, 1))):
        for stretch in stretches:
            with rewriter.after(stretch[-1]):
                if counter.users:
                    shifted = AffineMap(1, 0, [dim_expr(0) + number * step])
                    mapping[counter] = rewriter.value(AffineApplyOp(shifted, [counter]))
                for op in stretch:
                    rewriter.clone(op, mapping)
    for each in carrying:
        _connect(rewriter, each, copies)
    _join_results(rewriter, loop, reductions)
    loops.inline_if_single(rewriter, loop)
    return REWRITTEN
