"""What can be proved of the sizes of shaped values."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from pyopt.analysis.aliasing import is_allocation
from pyopt.analysis.value_bounds import BoundSolver
from pyopt.interfaces.slices import SliceLike
from pyopt.ir import Mixed, Operation, Value

_MOST_USERS = 64


def is_inside(shaped: Value, dim: int, offset: Mixed, length: Mixed = 1) -> bool:
    """Whether a run of indices provably lies within one dimension."""
    facts = BoundSolver()
    start, count = facts.of(offset), facts.of(length)
    rest = facts.size(shaped, dim) - start - count
    return all(map(facts.proves_non_negative, (start, count, rest)))


def has_window_inside(op: SliceLike, shaped: Value) -> bool:
    """Whether the op's window provably lies within `shaped`."""
    spans = enumerate(zip(op.mixed_offsets, op.mixed_sizes, strict=True))
    return op.has_unit_strides and all(is_inside(shaped, dim, *span) for dim, span in spans)


def same_sizes(places: Sequence[tuple[Value, int]]) -> bool:
    """Whether these dimensions of these values are provably equal."""
    facts = BoundSolver()
    sizes = [facts.size(*place) for place in places]
    return all(facts.bound(size - sizes[0], "exact") == 0 for size in sizes[1:])


def is_allocated_size(size: Value, later: Operation) -> bool:
    """Whether a buffer with this size is allocated before the op, so that it is not negative."""
    return any(
        any(map(is_allocation, user.results))
        and size in getattr(user, "dynamic_sizes", ())
        and (place := user.block.ancestor_of(later)) is not None
        and user.is_before(place)
        for user in islice(size.users, _MOST_USERS)
    )
