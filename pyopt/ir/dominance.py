"""Which blocks and values are sure to have run before which."""

from __future__ import annotations

from pyopt.ir.core import Block, Operation, Region, Value


def reverse_post_order(region: Region) -> list[Block]:
    """The reachable blocks, each before its successors but for back edges."""
    if region.first is None:
        return []
    order: list[Block] = []
    seen = {region.first}
    stack = [(region.first, iter(region.first.successors))]
    while stack:
        for successor in stack[-1][1]:
            if successor not in seen:
                seen.add(successor)
                stack.append((successor, iter(successor.successors)))
                break
        else:
            order.append(stack.pop()[0])
    return order[::-1]


class DominatorTree:
    """The tree of one region, by Cooper, Harvey and Kennedy's iteration."""

    def __init__(self, region: Region) -> None:
        blocks = reverse_post_order(region)
        parents = self._immediate_dominators(blocks)
        self.children: dict[Block, list[Block]] = {block: [] for block in blocks}
        sizes = [1] * len(blocks)
        for number in range(len(blocks) - 1, 0, -1):
            sizes[parents[number]] += sizes[number]
        # Each subtree is a range of pre-order numbers, so a query takes constant time.
        starts, next_free = [0] * len(blocks), [1] * len(blocks)
        for number in range(1, len(blocks)):
            parent = parents[number]
            self.children[blocks[parent]].append(blocks[number])
            starts[number] = next_free[parent]
            next_free[parent] += sizes[number]
            next_free[number] = starts[number] + 1
        self._subtrees = {
            block: range(start, start + size)
            for block, start, size in zip(blocks, starts, sizes, strict=True)
        }

    @staticmethod
    def _immediate_dominators(blocks: list[Block]) -> dict[int, int]:
        numbers = {block: number for number, block in enumerate(blocks)}
        parents = {0: 0}
        changed = True
        while changed:
            changed = False
            for number in range(1, len(blocks)):
                incoming = [numbers.get(block, -1) for block in blocks[number].predecessors]
                common, *others = [source for source in incoming if source in parents]
                for other in others:
                    while common != other:
                        common, other = min(common, other), parents[max(common, other)]
                changed |= parents.get(number) != common
                parents[number] = common
        return parents

    def is_reachable(self, block: Block) -> bool:
        return block in self._subtrees

    def dominates(self, first: Block, second: Block) -> bool:
        if second not in self._subtrees:
            return True
        return first in self._subtrees and self._subtrees[second].start in self._subtrees[first]


class Dominance:
    """Answers for any ops. It keeps each region's tree, so drop it when branches change."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]

    def is_available(self, value: Value, user: Operation) -> bool:
        """Whether `user` may have `value` as an operand."""
        block, op = value.parent_block, value.op
        region = block.parent if block is not None else None
        if block is None or region is None:
            return False
        user_block = region.ancestor_block(user.parent)
        if user_block is not block:
            return user_block is not None and self.tree(region).dominates(block, user_block)
        ancestor = block.ancestor_of(user)
        return op is None or region.is_graph or (ancestor is not None and op.is_before(ancestor))

    def precedes(self, first: Operation, second: Operation) -> bool:
        """Whether `first` is sure to have run when `second` does."""
        region, ancestor = first.parent_region, first.block.ancestor_of(second)
        if ancestor is not None or region is None:
            return ancestor is not None and first.is_before(ancestor)
        block = region.ancestor_block(second.parent)
        return block is not None and self.tree(region).dominates(first.block, block)
