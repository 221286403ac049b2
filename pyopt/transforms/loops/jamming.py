"""What unroll-and-jam does to a loop of any dialect, whose inner loops are of its own kind."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import Reordering, Run, commute, shared_ops
from pyopt.analysis.integer_points import System, equal, lexically_less
from pyopt.interfaces.control_editing import LoopT, with_result_types
from pyopt.interfaces.structured_control import CountedLoop
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter

_Copies = list[dict[Value, Value]]


def _stretches(loop: CountedLoop) -> list[list[Operation]]:
    """The runs of ops between the loops of a nest. Each is repeated as a whole."""
    found, kind = [], type(loop)
    for is_loop, ops in groupby(loop.body.ops[:-1], lambda op: isinstance(op, kind)):
        inner = [*ops]
        nested = [run for op in inner if isinstance(op, kind) for run in _stretches(op)]
        found += nested if is_loop else [inner]
    return found


def jammed_loops(loop: LoopT) -> list[LoopT]:
    """The nest, with the loop itself last."""
    inner = [op for op in loop.body.ops if isinstance(op, type(loop))]
    return [*[each for op in inner for each in jammed_loops(op)], loop]


def overtaking(loop: CountedLoop, factor: int, step: int) -> Reordering | None:
    """How jamming reorders accesses. None if it does not."""
    place = {op: at for at, run in enumerate(_stretches(loop)) for top in run for op in top.walk()}
    nest = set(jammed_loops(loop)[:-1])

    def overtaken(first: Access, one: Run, second: Access, other: Run) -> list[System]:
        if commute(first, second, one):
            return []
        gap = other.of(loop.induction_var) - one.of(loop.induction_var)
        inner = [op for op in shared_ops(first.op, second.op, loop) if op in nest]
        mine, theirs = one.counters(inner), other.counters(inner)
        ways = lexically_less(theirs, mine)
        ways += [equal(mine, theirs)] * (place[second.op] < place[first.op])
        return [[gap - 1, (factor - 1) * step - gap, *way] for way in ways]

    return overtaken if nest else None


def _carry_copies(rewriter: Rewriter, loop: LoopT, copies: _Copies) -> LoopT:
    """A loop that carries its values once more for each copy; so far, from the same operands."""
    count, times = len(loop.results), len(copies) + 1
    new = with_result_types(rewriter, loop, loop.result_types * times)
    with rewriter.modifying(new):
        new.layout.operands[-1].set(new, new.initial_values * times)
    rewriter.set_operands(new.body.terminator, new.yielded * times)
    for number, mapping in enumerate(copies, 1):
        for at, carried in enumerate(new.iter_args[:count]):
            mapping[carried] = rewriter.add_argument(new.body, carried.type, carried.loc)
            mapping[new.results[at]] = new.results[number * count + at]
    rewriter.replace(loop, new.results[:count])
    return new


def _connect(rewriter: Rewriter, loop: CountedLoop, copies: _Copies) -> None:
    count = len(loop.results) // (len(copies) + 1)
    for op, start in ((loop, loop.init_positions.start), (loop.body.terminator, 0)):
        own = op.operands[start : start + count]
        others = [mapping.get(value, value) for mapping in copies for value in own]
        rewriter.set_operands(op, op.operands[: start + count] + others)


def jam(rewriter: Rewriter, loop: LoopT, factor: int, counter_at: Callable[[int], Value]) -> LoopT:
    """Repeat what lies between the loops. Returns the loop, which has results for each copy.

    `counter_at` builds the induction variable of a copy. The caller changes the step.
    """
    stretches, counter = _stretches(loop), loop.induction_var
    copies: _Copies = [{} for _ in range(1, factor)]
    carrying = [
        _carry_copies(rewriter, each, copies) for each in jammed_loops(loop) if each.results
    ]
    for number, mapping in reversed(list(enumerate(copies, 1))):
        for stretch in stretches:
            with rewriter.after(stretch[-1]):
                if counter.users:
                    mapping[counter] = counter_at(number)
                for op in stretch:
                    rewriter.clone(op, mapping)
    for each in carrying:
        _connect(rewriter, each, copies)
    return carrying[-1] if loop.results else loop
