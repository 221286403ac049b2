"""Takes from `bufferization.dealloc` the comparisons of addresses whose outcome is known."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from pyopt.analysis.aliasing import buffer_of
from pyopt.analysis.buffer_flow import BufferOrigins, is_new_buffer
from pyopt.dialects.arith.ops import OrIOp
from pyopt.dialects.bufferization.ops import DeallocOp
from pyopt.ir import I1, BlockArgument, Operation, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Pattern, Rewriter, apply_greedily
from pyopt.rewrite.patterns import patterns_of


def _is_made_after(buffer: Value, other: Value) -> bool:
    """Whether the buffer is allocated within the block whose argument the other is."""
    new, given = buffer_of(buffer), buffer_of(other)
    is_inside = isinstance(given, BlockArgument) and given.block.ancestor_of(new.op) is not None
    return is_inside and is_new_buffer(new)


class _Suspects:
    """Finds among many buffers those that may be a given one, without asking about each."""

    def __init__(self, origins: BufferOrigins, buffers: Sequence[Value]) -> None:
        self._origins = origins
        self._buffers = buffers
        self._by_origin: defaultdict[Value, list[int]] = defaultdict(list)
        self._by_kind: defaultdict[tuple[bool, bool], list[int]] = defaultdict(list)
        for position, found in enumerate(map(origins.of, buffers)):
            self._by_kind[found.has_arguments, found.has_unknowns].append(position)
            for value in found.values:
                self._by_origin[value].append(position)

    def may_include(self, buffer: Value, but: int = -1) -> bool:
        """`but` is a position to leave out."""
        found, buffers = self._origins.of(buffer), self._buffers
        kinds = self._by_kind.values()
        alike = [kind for kind in kinds if found.may_be_like(self._origins.of(buffers[kind[0]]))]
        related = (self._by_origin.get(value, ()) for value in found.values)
        return any(
            not (_is_made_after(buffer, buffers[at]) or _is_made_after(buffers[at], buffer))
            for at in chain(*alike, chain.from_iterable(related))
            if at != but
        )


class _Simplifier:
    def __init__(self) -> None:
        self._origins = BufferOrigins()

    def patterns(self) -> list[Pattern]:
        labelled = {
            "RemoveDeallocMemrefsContainedInRetained": self.drop_retained_buffers,
            "RemoveRetainedMemrefsGuaranteedToNotAlias": self.drop_needless_retained,
            "SplitDeallocWhenNotAliasingAnyOther": self.split_off_distinct,
            "RetainedMemrefAliasingAlwaysDeallocatedMemref": self.own_certainly,
        }
        return [Pattern(function, (DeallocOp,), label, 1) for label, function in labelled.items()]

    def drop_retained_buffers(self, op: DeallocOp, rewriter: Rewriter) -> Outcome:
        if len(set(op.retained)) < len(op.retained):
            return NoMatch("a buffer is retained twice")
        kept = []
        for buffer, condition in op.freed:
            answers = [self._origins.are_same(retained, buffer) for retained in op.retained]
            if None in answers or True not in answers:
                kept.append((buffer, condition))
                continue
            with rewriter.after(op):
                for result in [
                    r for r, is_same in zip(op.results, answers, strict=True) if is_same
                ]:
                    users = set(result.users)
                    either = rewriter.value(OrIOp(result, condition))
                    rewriter.replace_uses(result, either, users.__contains__)
        if len(kept) == len(op.memrefs):
            return NoMatch("no buffer is sure to be retained")
        with rewriter.modifying(op):
            op.set_freed(kept)
        return REWRITTEN

    def drop_needless_retained(self, op: DeallocOp, rewriter: Rewriter) -> Outcome:
        suspects = _Suspects(self._origins, op.memrefs)
        needed = [suspects.may_include(buffer) for buffer in op.retained]
        if all(needed):
            return NoMatch("each retained buffer may be one of those to free")
        known = [None if is_needed else rewriter.constant(0, I1) for is_needed in needed]
        retained = [buffer for buffer, n in zip(op.retained, needed, strict=True) if n]
        results = iter(rewriter.insert(DeallocOp(op.memrefs, op.conditions, retained)).results)
        return rewriter.replace(op, [answer or next(results) for answer in known])

    def split_off_distinct(self, op: DeallocOp, rewriter: Rewriter) -> Outcome:
        if len(op.memrefs) < 2:
            return NoMatch("there is at most one buffer to free")
        suspects, pairs = _Suspects(self._origins, op.memrefs), op.freed
        is_shared = [suspects.may_include(buffer, at) for at, (buffer, _) in enumerate(pairs)]
        if all(is_shared):
            return NoMatch("each buffer may be one of the others")
        groups = [[pair] for pair, shared in zip(pairs, is_shared, strict=True) if not shared]
        groups.append([pair for pair, shared in zip(pairs, is_shared, strict=True) if shared])
        retained = op.retained
        *parts, rest = [
            rewriter.insert(DeallocOp([b for b, _ in group], [c for _, c in group], retained))
            for group in groups
        ]
        results = rest.results
        for part in parts:
            results = list(map(rewriter.value, map(OrIOp, results, part.results)))
        return rewriter.replace(op, results)

    def own_certainly(self, op: DeallocOp, rewriter: Rewriter) -> Outcome:
        kept, owners = [], {}
        for buffer, condition in op.freed:
            pairs = zip(op.retained, op.results, strict=True) if condition.constant_int else ()
            owned = [result for held, result in pairs if self._origins.are_same(held, buffer)]
            owners.update({result: condition for result in owned if result not in owners})
            kept += [] if owned else [(buffer, condition)]
        drops = len(owners) == len(op.results) and len(kept) < len(op.memrefs)
        if not drops and not any(result.users for result in owners):
            return NoMatch("no retained buffer is sure to be owned")
        for result, condition in owners.items():
            rewriter.replace_uses(result, condition)
        if drops:
            with rewriter.modifying(op):
                op.set_freed(kept)
        return REWRITTEN


def simplify_deallocations(root: Operation) -> None:
    patterns = [*_Simplifier().patterns(), *patterns_of(DeallocOp.name)]
    apply_greedily(root, patterns, regions="normal")
