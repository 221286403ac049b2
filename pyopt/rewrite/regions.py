"""Removes unreachable blocks, dead ops and unused block arguments."""

from __future__ import annotations

from pyopt.ir import BranchLike, Trait, is_removable
from pyopt.ir.core import Block, BlockArgument, Operation, Region, Value
from pyopt.ir.dominance import reverse_post_order
from pyopt.rewrite.rewriter import Rewriter


def branching_regions(ops: list[Operation]) -> list[Region]:
    """The regions of these ops that have several blocks."""
    return [region for op in ops for region in op.regions if region.first is not region.last]


def erase_unreachable_blocks(rewriter: Rewriter, regions: list[Region]) -> bool:
    changed = False
    for region in regions:
        reachable = set(reverse_post_order(region))
        for block in region.blocks:
            if block not in reachable:
                rewriter.erase_block(block)
                changed = True
    return changed


def edges_into(blocks: list[Block]) -> dict[Block, list[tuple[BranchLike, int]]]:
    """For each block, the branches that lead to it, with its place among their successors."""
    edges: dict[Block, list[tuple[BranchLike, int]]] = {block: [] for block in blocks}
    for branch in dict.fromkeys([user for block in blocks for user in block.users]):
        if isinstance(branch, BranchLike):
            for number, block in enumerate(branch.successors):
                if block in edges:
                    edges[block].append((branch, number))
    return edges


def keep_only_arguments(rewriter: Rewriter, kept: dict[Block, list[BlockArgument]]) -> bool:
    """Drop the other arguments of these blocks, and what the branches pass to them."""
    kept = {block: some for block, some in kept.items() if len(some) < len(block.arguments)}
    changes: dict[BranchLike, dict[int, list[Value]]] = {}
    for block, edges in edges_into(list(kept)).items():
        for branch, number in edges:
            values = branch.forwarded(number)
            changes.setdefault(branch, {})[number] = [values[each.index] for each in kept[block]]
    for branch, passed in changes.items():
        with rewriter.modifying(branch):
            branch.update_forwarded(passed)
    for block, arguments in kept.items():
        rewriter.set_arguments(block, arguments)
    return bool(kept)


def keeps_arguments(block: Block) -> bool:
    """Whether something that cannot be updated supplies the block's arguments."""
    return block.is_entry or not all(isinstance(user, BranchLike) for user in block.users)


def _needed_operands(op: Operation) -> list[Value]:
    """The operands of a live op, but for those that it only passes to removable arguments."""
    if not isinstance(op, BranchLike):
        return op.operands
    uses = dict.fromkeys(op.operands, 0)
    for operand in op.operands:
        uses[operand] += 1
    for number, block in enumerate(op.successors):
        for value in () if keeps_arguments(block) else op.forwarded(number):
            uses[value] -= 1
    return [operand for operand, count in uses.items() if count]


def _liveness(ops: list[Operation], blocks: list[Block]) -> set[Operation | Value]:
    live: set[Operation | Value] = {op for op in ops if not is_removable(op)}
    pending = [value for op in ops if op in live for value in _needed_operands(op)]
    edges = edges_into(blocks)
    while pending:
        value = pending.pop()
        source = value.op or value
        if source not in live:
            live.add(source)
            if isinstance(value, BlockArgument):
                for branch, number in edges.get(value.block, ()):
                    pending.append(branch.forwarded(number)[value.index])
            elif value.op is not None:
                pending += value.op.operands
    return live


def erase_dead_code(rewriter: Rewriter, ops: list[Operation], regions: list[Region]) -> bool:
    """Erase the `ops`, and the arguments in `regions`, on which nothing with effects depends.

    Unlike erasing unused ops one by one, this also removes cycles.
    """
    blocks = [block for region in regions for block in region.blocks if block.arguments]
    blocks = [block for block in blocks if not keeps_arguments(block)]
    live = _liveness(ops, blocks)
    kept: dict[Block, list[BlockArgument]] = {}
    for block in blocks:
        kept[block] = [argument for argument in block.arguments if argument in live]
    changed = keep_only_arguments(rewriter, kept)
    for op in reversed(ops):
        if op not in live and op.parent is not None:
            rewriter.erase(op)
            changed = True
    return changed


def erase_unused(rewriter: Rewriter, ops: list[Operation]) -> bool:
    """`erase_dead_code` for ops in an order in which each use follows its definition."""
    dead: dict[Operation, None] = {}
    for op in reversed(ops):
        for result in op.results:
            if result.users and (not dead or not result.users.keys() <= dead.keys()):
                break
        else:
            if not op.traits & Trait.TERMINATOR and is_removable(op):
                dead[op] = None
    for op in dead:
        rewriter.erase(op)
    return bool(dead)
