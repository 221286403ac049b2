"""The range of each integer."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.dataflow import Dataflow
from pyopt.interfaces.integer_ranges import CounterRanges, IntegerRanges, IntRange, width_of
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import Operation, Trait, Value
from pyopt.support.limits import FOLDED_WIDTH


def _tracked_width(value: Value) -> int:
    width = width_of(value.type)
    return width if width <= FOLDED_WIDTH else 0


class _Ranges(Dataflow[IntRange]):
    def unknown(self, value: Value) -> IntRange:
        return IntRange.full(_tracked_width(value))

    def join(self, first: IntRange, second: IntRange) -> IntRange:
        return first | second

    def transfer(self, op: Operation, operands: Sequence[IntRange]) -> Sequence[IntRange] | None:
        model = IntegerRanges.model_of(op)
        if model is None or not any(map(_tracked_width, op.results)):
            return None
        if any(width_of(value.type) > FOLDED_WIDTH for value in op.operands):
            return None
        answer = model(op, *operands)
        ranges = [answer] if isinstance(answer, IntRange) else answer
        widths = [width_of(result.type) for result in op.results]
        if ranges is not None and not (
            isinstance(ranges, Sequence) and [getattr(r, "width", None) for r in ranges] == widths
        ):
            raise op.error(
                f"has a model of its ranges that returned {ranges!r}; expected None, or for each "
                "result an IntRange of its width"
            )
        return ranges

    def _counters(
        self, op: Operation, operands: Sequence[IntRange]
    ) -> dict[Value, IntRange | None]:
        model = CounterRanges.model_of(op)
        if model is None or not isinstance(op, LoopLike):
            return {}
        counters = [counter.variable for counter in op.counters]
        pairs = zip(counters, model(op, *operands), strict=True)
        return dict(pairs) if all(map(_tracked_width, counters)) else {}

    def _gives_up(self, result: Value) -> bool:
        """What a loop hands on could otherwise grow by one in each round."""
        return any(user.traits & Trait.TERMINATOR for user in result.users)


def integer_ranges(root: Operation) -> dict[Value, IntRange]:
    """The range of each integer inside `root`, but for those that are never computed."""
    return {value: found for value, found in _Ranges().solve(root).items() if found.width}
