"""What can be proved of the sizes of shaped values."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.ir import Mixed, Value


def is_inside(shaped: Value, dim: int, offset: Mixed, length: Mixed = 1) -> bool:
    """Whether a run of indices provably lies within one dimension."""
    facts = BoundSolver()
    start, count = facts.of(offset), facts.of(length)
    rest = facts.size(shaped, dim) - start - count
    return all(map(facts.proves_non_negative, (start, count, rest)))


def same_sizes(places: Sequence[tuple[Value, int]]) -> bool:
    """Whether these dimensions of these values are provably equal."""
    facts = BoundSolver()
    sizes = [facts.size(*place) for place in places]
    return all(facts.bound(size - sizes[0], "exact") == 0 for size in sizes[1:])
