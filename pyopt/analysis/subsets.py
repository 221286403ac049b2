"""Whether two ops work on the same part of a tensor, or on parts that do not meet."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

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


def _separated(parts: Sequence[Subset[Operation]], dim: int) -> list[list[Subset[Operation]]]:
    """Cuts at each gap along one dimension, if all sizes and distances in it are known."""
    rows = [[items[dim] for items in part.window or ()] for part in parts]
    spans = []
    for part, (offset, *factors) in zip(parts, rows, strict=True):
        facts, (size, stride) = BoundSolver(), map(as_constant, factors)
        start = facts.bound(facts.of(offset) - facts.of(rows[0][0]), "exact")
        if start is None or size is None or stride is None or min(size, stride) < 1:
            return [list(parts)]
        spans.append((start, start + size * stride, part))
    spans.sort(key=operator.itemgetter(0))
    groups: list[list[Subset[Operation]]] = []
    reach = spans[0][0]
    for start, end, part in spans:
        if start >= reach:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, end)
    return groups


def neighbours(parts: Sequence[Subset[Operation]]) -> dict[Operation, list[Subset[Operation]]]:
    """For the op of each part of one container, the parts that it may meet, and some others.

    This spares comparing every pair.
    """
    groups, ranks = [list(parts)], {len(part.window[0]) if part.window else 0 for part in parts}
    for dim in range(min(ranks) if len(ranks) == 1 else 0):
        groups = [piece for group in groups for piece in _separated(group, dim)]
    return {part.op: group for group in groups for part in group}


def is_part_replaced_by(
    insertion: Insertion[Operation], candidate: Value, same: SameTensor = operator.is_
) -> bool:
    """Whether the value is the part of the destination that the insertion replaces."""
    if insertion.window is None:
        return same(candidate, insertion.container)
    extraction = extraction_of(candidate.op)
    return extraction is not None and are_equivalent(insertion, extraction, same)
