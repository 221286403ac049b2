"""Loops: what they count, and what they carry from one iteration to the next."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import AffineMap, Mixed, Operation, Region, Value

Bound = Mixed | tuple[AffineMap, list[Value]]
"""An index, or a map with its operands: its greatest result below, and its least above."""


class Counter:
    """An induction variable. It starts at `lower`, and goes by `step` while below `upper`."""

    def __init__(
        self, variable: Value, lower: Bound, upper: Bound, step: Mixed, is_signed: bool = True
    ) -> None:
        self.variable = variable
        self.lower = lower
        self.upper = upper
        self.step = step
        self.is_signed = is_signed

    @property
    def plain_range(self) -> tuple[Mixed, Mixed, Mixed] | None:
        """The bounds and the step, if they are signed and involve no map."""
        if isinstance(self.lower, tuple) or isinstance(self.upper, tuple) or not self.is_signed:
            return None
        return self.lower, self.upper, self.step


class Carried:
    """A value that a loop hands on. `yielded` is None if iterations update it in place."""

    def __init__(self, init: Value, argument: Value, yielded: Value | None, result: Value) -> None:
        self.init = init
        self.argument = argument
        self.yielded = yielded
        self.result = result


class LoopLike(Operation):
    """An op that runs its `loop_regions` any number of times."""

    @property
    def loop_regions(self) -> Sequence[Region]:
        return self.regions

    @property
    def counters(self) -> Sequence[Counter]:
        """Outermost first."""
        return ()

    @property
    def carried(self) -> Sequence[Carried]:
        return ()


def counter_of(value: Value) -> Counter | None:
    """Its range, if the value is an induction variable."""
    loop = value.owner
    counters = loop.counters if isinstance(loop, LoopLike) else ()
    return next((each for each in counters if each.variable is value), None)


def counter_range(value: Value) -> tuple[Mixed, Mixed, Mixed] | None:
    """Its `plain_range`, if the value is an induction variable."""
    counter = counter_of(value)
    return counter.plain_range if counter else None


def carried_as(value: Value) -> Carried | None:
    """What a loop carries, if the value is its argument or its result for that."""
    loop = value.owner
    carried = loop.carried if isinstance(loop, LoopLike) else ()
    return next((each for each in carried if value in (each.argument, each.result)), None)
