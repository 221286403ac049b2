"""Merges identical blocks, for the `aggressive` level of region simplification."""

from __future__ import annotations

from pyopt.ir import Block, BlockArgument, BranchLike, Operation, Region, Value
from pyopt.rewrite.regions import edges_into, keep_only_arguments, keeps_arguments
from pyopt.rewrite.rewriter import Rewriter

_Jumps = dict[int, tuple[Block, list[Value]]]
"""For some successors of a branch: the new target, and what else to pass to it."""


def _shape(block: Block) -> tuple[object, ...] | None:
    """What mergeable blocks have in common: all but the values that they take from outside."""
    local: dict[Value, int] = {argument: argument.index for argument in block.arguments}
    shape: list[object] = [tuple(block.argument_types)]
    for op in block.ops:
        if any(not region.is_empty for region in op.regions):
            return None
        operands = tuple(local.get(operand, operand.type) for operand in op.operands)
        attributes = frozenset(op.attributes.items())
        shape.append(
            (type(op), operands, attributes, op.segments, *op.result_types, *op.successors)
        )
        local.update((result, len(local)) for result in op.results)
    escapes = any(user.parent is not block for value in local for user in value.users)
    return None if escapes or keeps_arguments(block) else tuple(shape)


def _share(rewriter: Rewriter, blocks: list[Block]) -> list[tuple[Value, ...]] | None:
    """Give the first block an argument for each operand that differs. Returns those operands."""
    slots: dict[tuple[Value, ...], list[tuple[Operation, int]]] = {}
    for ops in zip(*(block.ops for block in blocks), strict=True):
        for position, values in enumerate(zip(*(op.operands for op in ops), strict=True)):
            if values[0].parent_block is not blocks[0] and len(set(values)) > 1:
                slots.setdefault(values, []).append((ops[0], position))
    if any(value.op is not None and value.op.successors for values in slots for value in values):
        return None
    for values, uses in slots.items():
        argument = rewriter.add_argument(blocks[0], values[0].type, values[0].loc)
        for op, position in uses:
            rewriter.set_operand(op, position, argument)
    return list(slots)


def _redirect(rewriter: Rewriter, branch: BranchLike, jumps: _Jumps) -> None:
    passed = {number: [*branch.forwarded(number), *more] for number, (_, more) in jumps.items()}
    with rewriter.modifying(branch):
        branch.update_forwarded(passed)
        branch.set_successors(
            [jumps[at][0] if at in jumps else to for at, to in enumerate(branch.successors)]
        )


def _merge(rewriter: Rewriter, groups: list[list[Block]]) -> bool:
    """The first block of each group serves for all. A switch is updated once for many groups."""
    edges = edges_into([block for group in groups for block in group])
    pending: dict[BranchLike, _Jumps] = {}
    merged: list[Block] = []
    for group in groups:
        # An earlier merge may change these blocks' own branches, and so their shapes.
        for branch in [block.last for block in group]:
            if isinstance(branch, BranchLike) and branch in pending:
                _redirect(rewriter, branch, pending.pop(branch))
        is_alike = _shape(group[0]) and len(set(map(_shape, group))) == 1
        if is_alike and (slots := _share(rewriter, group)) is not None:
            for member, block in enumerate(group):
                jump = group[0], [values[member] for values in slots]
                for branch, number in edges[block]:
                    pending.setdefault(branch, {})[number] = jump
            merged += group[1:]
    for branch, jumps in pending.items():
        _redirect(rewriter, branch, jumps)
    for block in merged:
        rewriter.erase_block(block)
    return bool(merged)


def _drop_redundant_arguments(rewriter: Rewriter, region: Region) -> bool:
    """Drop each argument to which every edge passes the same value."""
    blocks = [block for block in region.blocks if block.arguments and not keeps_arguments(block)]
    kept: dict[Block, list[BlockArgument]] = {block: [] for block in blocks}
    for block, edges in edges_into(blocks).items():
        for argument in block.arguments:
            incoming = {branch.forwarded(number)[argument.index] for branch, number in edges}
            if len(incoming) == 1 and argument not in incoming:
                rewriter.replace_uses(argument, incoming.pop())
            else:
                kept[block].append(argument)
    return keep_only_arguments(rewriter, kept)


def merge_identical_blocks(rewriter: Rewriter, region: Region) -> bool:
    changed, merged = False, True
    while merged:
        groups: dict[tuple[object, ...], list[Block]] = {}
        for block in region.blocks:
            if (shape := _shape(block)) is not None:
                groups.setdefault(shape, []).append(block)
        merged = _merge(rewriter, [group for group in groups.values() if len(group) > 1])
        changed |= merged
    return _drop_redundant_arguments(rewriter, region) or changed
