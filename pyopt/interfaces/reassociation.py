"""Reshapes that split or merge runs of dimensions, and the groups that describe them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Self

from pyopt.ir import DYNAMIC, Mixed, ShapedType, Trait, Value
from pyopt.ir.mixed import merge_mixed, split_mixed
from pyopt.ir.sizes import size_product
from pyopt.opdef import Op, attribute, operand, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_I64S, I64_ARRAY_ATTR, array_of
from pyopt.opdef.type_constraints import INDEX, SHAPED

Groups = Sequence[Sequence[int]]
"""For each collapsed dimension, the expanded ones that it stands for."""

REASSOCIATION_ATTR = array_of(I64_ARRAY_ATTR, "Array of 64-bit integer array attributes")


class ReassociativeReshape(Op, traits=Trait.PURE):
    src = operand(SHAPED)
    reassociation = attribute(REASSOCIATION_ATTR)


class CollapseLike(ReassociativeReshape):
    syntax = "{src} {reassociation} {attrs} : {src.type} into {result.type}"


class ExpandLike(ReassociativeReshape):
    output_shape = variadic_operand(INDEX)
    static_output_shape = attribute(DENSE_I64S)

    syntax = (
        "{src} {reassociation} output_shape {mixed(output_shape, static_output_shape)} {attrs} "
        ": {src.type} into {result.type}"
    )

    @classmethod
    def of(cls, source: Value, groups: Groups, sizes: Sequence[Mixed], type_: ShapedType) -> Self:
        return cls(source, groups, *split_mixed(sizes), type_)

    @property
    def mixed_output_shape(self) -> list[Mixed]:
        return merge_mixed(self.static_output_shape, self.output_shape)

    def verify_output_shape(self, noun: str) -> None:
        static, rank = self.static_output_shape, self.results[0].type.rank
        if len(static) != rank:
            raise self.error(
                f"expected number of static shape {noun} to be equal to the output rank ({rank}) "
                f"but found {len(static)} inputs instead"
            )
        if len(self.output_shape) != static.count(DYNAMIC):
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: "
                f"static_output_shape has {static.count(DYNAMIC)} dynamic dims while "
                f"output_shape has {len(self.output_shape)} values"
            )


def collapsed_shape(expanded: Sequence[int], groups: Groups) -> list[int]:
    return [size_product([expanded[dim] for dim in group]) for group in groups]


def groups_of_lengths(lengths: Iterable[int]) -> list[list[int]]:
    groups, start = [], 0
    for length in lengths:
        groups.append(list(range(start, start + length)))
        start += length
    return groups


def composed_groups(first: Groups, second: Groups) -> list[list[int]] | None:
    """The groups of two collapses in a row, or of two expansions, given in either order."""
    if len(first) == len(second):
        return None
    fine, coarse = (first, second) if len(first) > len(second) else (second, first)
    return [[dim for middle in group for dim in fine[middle]] for group in coarse]


def collapsing_groups(source: Sequence[int], target: Sequence[int]) -> list[list[int]] | None:
    """Groups that collapse one shape to another of lower rank. None if the shapes leave doubt."""
    if len(source) <= len(target):
        return None
    if not target:
        return [] if all(size in (1, DYNAMIC) for size in source) else None
    forwards = _greedy_runs(source, target)
    backwards = _greedy_runs(source[::-1], target[::-1])
    if forwards is None or backwards is None:
        return None
    for run, mirrored in zip(forwards, reversed(backwards), strict=True):
        disputed = set(run) ^ {len(source) - 1 - dim for dim in mirrored}
        if any(source[dim] != 1 for dim in disputed):
            return None
    return [list(run) for run in forwards]


def _greedy_runs(source: Sequence[int], target: Sequence[int]) -> list[range] | None:
    """Give each target size the first run that fits; a dynamic one takes up what is skipped."""
    starts: list[int] = []
    free = 0
    for at, size in enumerate(target):
        run = _dynamic_run(source, free) if size == DYNAMIC else _static_run(source, free, size)
        if run is None or (run.start > free and (at == 0 or target[at - 1] != DYNAMIC)):
            return None
        starts.append(run.start)
        free = run.stop
    if target[-1] != DYNAMIC and any(size != 1 for size in source[free:]):
        return None
    return list(map(range, starts, [*starts[1:], len(source)]))


def _dynamic_run(source: Sequence[int], start: int) -> range | None:
    return range(start, source.index(DYNAMIC, start) + 1) if DYNAMIC in source[start:] else None


def _static_run(source: Sequence[int], start: int, wanted: int) -> range | None:
    for stop in range(start + 1, len(source) + 1):
        for first in range(start, stop):
            if size_product(source[first:stop]) == wanted:
                return range(first, stop)
    return None


def nested_groups(fine: Groups, coarse: Groups) -> list[list[int]] | None:
    """Which fine groups of a shape make up each coarse one. None if one is split."""
    ends = {group[-1]: at + 1 for at, group in enumerate(fine)}
    if any(group[-1] not in ends for group in coarse):
        return None
    stops = [ends[group[-1]] for group in coarse]
    return [list(range(start, stop)) for start, stop in pairwise([0, *stops])]


def direct_groups(
    long: Sequence[int], long_groups: Groups, short: Sequence[int], short_groups: Groups
) -> list[list[int]] | None:
    """Groups that collapse `long` to `short`, given how both collapse to a third shape."""
    if not long_groups:
        return collapsing_groups(long, short)
    lengths: list[int] = []
    for long_group, short_group in zip(long_groups, short_groups, strict=True):
        source, target = [long[dim] for dim in long_group], [short[dim] for dim in short_group]
        if has_free_sizes(target):
            return None
        found = [[dim] for dim in source] if source == target else collapsing_groups(source, target)
        if found is None:
            return None
        lengths += map(len, found)
    return groups_of_lengths(lengths)


def has_free_sizes(shape: Sequence[int]) -> bool:
    """Whether the number of elements leaves some dynamic size of the shape open."""
    return shape.count(DYNAMIC) > (0 if 0 in shape else 1)
