"""Whether two ops or regions compute the same thing, judged by structure."""

from __future__ import annotations

from collections import Counter

from pyopt.ir.core import Operation, Region
from pyopt.ir.traits import Trait


def ops_equivalent(
    first: Operation, second: Operation, same: dict[object, object] | None = None
) -> bool:
    """Locations are ignored. `same` maps values and blocks of `first` to those of `second`."""
    same = {} if same is None else same
    if (
        type(first) is not type(second)
        or first.attributes != second.attributes
        or first.result_types != second.result_types
        or first.segments != second.segments
        or len(first.regions) != len(second.regions)
        or [same.get(block, block) for block in first.successors] != list(second.successors)
    ):
        return False
    operands = [same.get(operand, operand) for operand in first.operands]
    if operands != second.operands and not (
        first.traits & Trait.COMMUTATIVE and Counter(operands) == Counter(second.operands)
    ):
        return False
    same.update(zip(first.results, second.results, strict=True))
    pairs = zip(first.regions, second.regions, strict=True)
    return all(regions_equivalent(ours, theirs, same) for ours, theirs in pairs)


def regions_equivalent(
    first: Region, second: Region, same: dict[object, object] | None = None
) -> bool:
    same = {} if same is None else same
    if len(first.blocks) != len(second.blocks):
        return False
    blocks = list(zip(first.blocks, second.blocks, strict=True))
    same.update(blocks)
    for ours, theirs in blocks:
        our_ops, their_ops = ours.ops, theirs.ops
        if ours.argument_types != theirs.argument_types or len(our_ops) != len(their_ops):
            return False
        same.update(zip(ours.arguments, theirs.arguments, strict=True))
        if not all(ops_equivalent(a, b, same) for a, b in zip(our_ops, their_ops, strict=True)):
            return False
    return True
