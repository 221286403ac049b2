"""Aligns two sequences, in time that stays near their length."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

Pairs = list[tuple[int, int]]
_MOST_COMPARISONS = 250_000


def longest_ascending(pairs: Pairs) -> Pairs:
    """The longest run of `pairs`, which ascend in their first number, that ascends in both."""
    tails: list[int] = []
    last_of_length: list[int] = []
    previous: list[int] = []
    for at, (_, position) in enumerate(pairs):
        length = bisect_left(tails, position)
        tails[length : length + 1] = [position]
        last_of_length[length : length + 1] = [at]
        previous.append(last_of_length[length - 1] if length else -1)
    run, at = [], last_of_length[-1] if pairs else -1
    while at >= 0:
        run.append(pairs[at])
        at = previous[at]
    return run[::-1]


def pair_equal(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """Pair the n-th occurrence of each item in `old` with the n-th in `new`, in any order."""
    waiting: dict[Hashable, list[int]] = {}
    for position in reversed(range(len(new))):
        waiting.setdefault(new[position], []).append(position)
    return [(at, waiting[item].pop()) for at, item in enumerate(old) if waiting.get(item)]


def _common_start(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _align_equal(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    ours, theirs = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(ours) * len(theirs) > _MOST_COMPARISONS:
        middle = longest_ascending(pair_equal(ours, theirs))
    else:
        runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        middle = [(a + step, b + step) for a, b, size in runs for step in range(size)]
    return [
        *((at, at) for at in range(head)),
        *((head + a, head + b) for a, b in middle),
        *((len(old) - back, len(new) - back) for back in range(tail, 0, -1)),
    ]


def align(old: Sequence[Sequence[Hashable]], new: Sequence[Sequence[Hashable]]) -> Pairs:
    """Each item is a list of keys, strictest first. A later key pairs what is left in each gap."""
    if not old or not new or not old[0]:
        return []
    anchors = _align_equal([keys[0] for keys in old], [keys[0] for keys in new])
    pairs: Pairs = []
    old_start = new_start = 0
    for a, b in [*anchors, (len(old), len(new))]:
        if old_start < a and new_start < b:
            gap = align([k[1:] for k in old[old_start:a]], [k[1:] for k in new[new_start:b]])
            pairs += [(old_start + x, new_start + y) for x, y in gap]
        pairs.append((a, b))
        old_start, new_start = a + 1, b + 1
    return pairs[:-1]
