"""Whether two ops work on the same part of a tensor, or on parts that do not meet."""

from __future__ import annotations

import operator
from collections.abc import Callable

from pyopt.analysis.value_bounds import BoundSolver, provably_equal
from pyopt.interfaces.subsets import Insertion, Subset, extraction_of
from pyopt.ir import Operation, Value, as_constant

SameTensor = Callable[[Value, Value], bool]
"""Whether two containers count as one."""


def are_equivalent(
    first: Subset[Operation], second: Subset[Operation], same: SameTensor = operator.is_
) -> bool:
    """Whether both are sure to be the same part of one container."""
    ours, theirs = first.window, second.window
    if ours is None or theirs is None or first.selection != second.selection:
        return False
    if len(ours[0]) != len(theirs[0]) or not same(first.container, second.container):
        return False
    return all(
        one == other or provably_equal(one, other)
        for lists in zip(ours, theirs, strict=True)
        for one, other in zip(*lists, strict=True)
    )


def are_disjoint(
    first: Subset[Operation], second: Subset[Operation], same: SameTensor = operator.is_
) -> bool:
    """Whether they are parts of one container that are a known distance apart in a dimension."""
    ours, theirs = first.window, second.window
    if ours is None or theirs is None:
        return False
    if len(ours[0]) != len(theirs[0]) or not same(first.container, second.container):
        return False
    for low, high in ((ours, theirs), (theirs, ours)):
        for offset, size, stride, start, step in zip(*low, high[0], high[2], strict=True):
            if any((as_constant(each) or 0) < 0 for each in (stride, step)):
                continue
            facts = BoundSolver()
            end = facts.of(offset) + facts.of(size) * facts.of(stride)
            gap = facts.bound(facts.of(start) - end, "exact")
            if gap is not None and gap >= 0:
                return True
    return False


def is_part_replaced_by(
    insertion: Insertion[Operation], candidate: Value, same: SameTensor = operator.is_
) -> bool:
    """Whether the value is the part of the destination that the insertion replaces."""
    if insertion.window is None:
        return same(candidate, insertion.container)
    extraction = extraction_of(candidate.op)
    return extraction is not None and are_equivalent(insertion, extraction, same)
