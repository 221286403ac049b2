"""Finds which ops, blocks and values of the new IR stand for which of the old."""

from __future__ import annotations

from collections.abc import Container, Hashable, Sequence
from typing import Any

from pyopt.diff.sequences import align, longest_ascending, pair_equal
from pyopt.diff.signatures import Signatures, is_constant
from pyopt.ir import Block, Operation, Trait, Value, symbol_name


class Matching:
    """`forward` maps old to new, one to one, and `backward` is its inverse."""

    def __init__(self, old: Operation, new: Operation) -> None:
        self.old, self.new = Signatures(old), Signatures(new)
        self.forward: dict[Any, Any] = {}
        self.backward: dict[Any, Any] = {}
        self.moved: set[Operation] = set()  # New symbols that changed their place.
        self._blocks: list[tuple[Block, Block]] = []
        self._shared_uses: list[tuple[Value, Value]] = []
        self._pair_ops(old, new)
        self._pair_constants()

    def _pair(self, old: Sequence[object], new: Sequence[object]) -> None:
        self.forward.update(zip(old, new, strict=False))
        self.backward.update(zip(new, old, strict=False))

    def _pair_ops(self, old: Operation, new: Operation) -> None:
        self._pair([old, *old.results], [new, *new.results])
        self._shared_uses += zip(old.operands, new.operands, strict=False)
        for ours, theirs in zip(old.regions, new.regions, strict=False):
            old_blocks, new_blocks = ours.blocks, theirs.blocks
            old_keys = [_block_keys(block, self.old) for block in old_blocks]
            for a, b in align(old_keys, [_block_keys(block, self.new) for block in new_blocks]):
                self._pair_blocks(old_blocks[a], new_blocks[b])

    def _pair_blocks(self, old: Block, new: Block) -> None:
        self._pair([old, *old.arguments], [new, *new.arguments])
        self._blocks.append((old, new))
        ours, theirs = ([op for op in block.ops if not is_constant(op)] for block in (old, new))
        pairs = align(list(map(self.old.keys, ours)), list(map(self.new.keys, theirs)))
        if new.parent_op is not None and new.parent_op.traits & Trait.SYMBOL_TABLE:
            named = pair_equal(*([symbol_name(op) or op for op in ops] for ops in (ours, theirs)))
            old_named, new_named = {a for a, _ in named}, {b for _, b in named}
            rest = [(a, b) for a, b in pairs if a not in old_named and b not in new_named]
            pairs = sorted(named + rest)
            self.moved.update(theirs[b] for _, b in set(pairs) - set(longest_ascending(pairs)))
        for a, b in pairs:
            self._pair_ops(ours[a], theirs[b])

    def _pair_constants(self) -> None:
        """Their order means nothing, so they go by their users and their values."""
        candidates = [
            (old.op, new.op)
            for old, new in self._shared_uses
            if old.op and new.op and is_constant(old.op) and is_constant(new.op)
            if self.forward.get(old.op.parent) is new.op.parent
        ]
        for old, new in candidates:
            if self.old.of[old] == self.new.of[new]:
                self._pair_if_free(old, new)
        for old_block, new_block in self._blocks:
            ours = [op for op in old_block.ops if is_constant(op) and op not in self.forward]
            theirs = [op for op in new_block.ops if is_constant(op) and op not in self.backward]
            values = [self.old.of[op] for op in ours], [self.new.of[op] for op in theirs]
            for a, b in pair_equal(*values):
                self._pair_if_free(ours[a], theirs[b])
        # What is left has changed its value.
        for old, new in candidates:
            self._pair_if_free(old, new)
        for old_block, new_block in self._blocks:
            unused = (
                _unused_constants(old_block, self.forward),
                _unused_constants(new_block, self.backward),
            )
            for old, new in zip(*unused, strict=False):
                self._pair_if_free(old, new)

    def _pair_if_free(self, old: Operation, new: Operation) -> None:
        if old not in self.forward and new not in self.backward:
            self._pair_ops(old, new)

    def same_op(self, old: Operation, new: Operation) -> bool:
        """Whether two paired ops agree in all but the contents of their regions."""
        return (
            self.old.of[old] == self.new.of[new]
            and [self.forward.get(value, value) for value in old.operands] == new.operands
            and [self.forward.get(block) for block in old.successors] == list(new.successors)
        )

    def same_label(self, old: Block, new: Block) -> bool:
        old_types = self.old.speller.types(old.argument_types)
        return old_types == self.new.speller.types(new.argument_types)


def _unused_constants(block: Block, paired: Container[Operation]) -> list[Operation]:
    return [op for op in block.ops if is_constant(op) and op not in paired and not op.is_used]


def _block_keys(block: Block, signatures: Signatures) -> list[Hashable]:
    types = signatures.speller.types(block.argument_types)
    ops = tuple(signatures.of[op] for op in block.ops if not is_constant(op))
    return [(block.is_entry, types, ops), (block.is_entry, types), block.is_entry]
