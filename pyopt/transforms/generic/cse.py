"""Common subexpression elimination."""

from __future__ import annotations

from pyopt.ir import Trait, all_effects, is_dead, is_effect_free, ops_equivalent
from pyopt.ir.core import Block, Operation, Region
from pyopt.ir.dominance import DominatorTree
from pyopt.rewrite import Rewriter
from pyopt.rewrite.tracing import TRACER, explained

_Key = tuple[object, ...]
_Known = dict[_Key, list[Operation]]


def eliminate_common_subexpressions(
    root: Operation, rewriter: Rewriter | None = None
) -> tuple[int, int]:
    """Returns how many ops were merged into an earlier one, and how many were dead."""
    eliminator: _Eliminator = _Eliminator(rewriter or Rewriter())
    for region in root.regions:
        eliminator.visit_region(region, {})
    for op in eliminator.doomed:
        if op.parent is not None:
            eliminator.rewriter.erase(op)
    return eliminator.merged, len(eliminator.doomed) - eliminator.merged


def _key(op: Operation) -> _Key:
    key: list[object] = [type(op), op.segments]
    key += sorted(op.operands, key=id) if op.traits & Trait.COMMUTATIVE else op.operands
    for result in op.results:
        key.append(result.type)
    if op.attributes:
        key.append(frozenset(op.attributes.items()))
    if op.regions:
        key += map(type, op.children())
    return tuple(key)


def _only_reads(op: Operation) -> bool:
    effects = all_effects(op) if op.own_effects() else None
    return effects is not None and all(effect.kind == "read" for effect in effects)


def _may_write(op: Operation) -> bool:
    effects = all_effects(op)
    return effects is None or any(effect.kind == "write" for effect in effects)


def cse(rewriter: Rewriter, op: Operation, earlier: Operation) -> None:
    """Give the uses of an op to an earlier one that computes the same."""
    rewriter.redirect(op, earlier.results)


class _Eliminator:
    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.doomed: list[Operation] = []
        self.merged = 0
        self.merge = cse if TRACER.get() is None else explained(cse)

    def visit_region(self, region: Region, known: _Known) -> None:
        if region.first is None:
            return
        dominated = {} if region.has_one_block else DominatorTree(region).children
        # A block to visit, or the keys to forget once all that a block dominates is done.
        pending: list[Block | list[_Key]] = [region.entry]
        while pending:
            item = pending.pop()
            if isinstance(item, Block):
                pending += [self.visit_block(item, known), *reversed(dominated.get(item, ()))]
            else:
                for key in item:
                    known[key].pop()

    def visit_block(self, block: Block, known: _Known) -> list[_Key]:
        added: list[_Key] = []
        reads: _Known = {}
        ops: list[Operation] = block.ops
        for op in ops:
            for region in op.regions:
                self.visit_region(
                    region, {} if op.traits & (Trait.ISOLATED | Trait.UNREGISTERED) else known
                )
            if op.traits & Trait.TERMINATOR:
                continue
            if is_dead(op):
                self.doomed.append(op)
            elif is_effect_free(op):
                if (key := self.merge_or_record(op, known)) is not None:
                    added.append(key)
            elif _only_reads(op):
                self.merge_or_record(op, reads)
            elif reads and _may_write(op):
                reads.clear()
        return added

    def merge_or_record(self, op: Operation, known: _Known) -> _Key | None:
        """Returns the key under which the op was recorded, if it was."""
        if not op.results or any(region.first is not region.last for region in op.regions):
            return None
        key = _key(op)
        candidates = known.setdefault(key, [])
        for earlier in reversed(candidates):
            if not op.regions or ops_equivalent(earlier, op):
                self.merge(self.rewriter, op, earlier)
                self.doomed.append(op)
                self.merged += 1
                return None
        candidates.append(op)
        return key
