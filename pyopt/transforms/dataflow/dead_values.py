"""Removes the values that nothing needs, from ops, blocks, regions and private functions."""

from __future__ import annotations

from pyopt.analysis.live_values import LiveValues, control_operands
from pyopt.dialects.ub.ops import PoisonOp, UnreachableOp
from pyopt.interfaces.calls import call_of
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.signatures import select_signature
from pyopt.ir import Block, BranchLike, FunctionLike, Operation, Trait, Value, is_effect_free
from pyopt.ir.effects import is_dead
from pyopt.rewrite import (
    REWRITTEN,
    CanonicalPatterns,
    Listener,
    NoMatch,
    Outcome,
    Pattern,
    Rewriter,
    apply_to_ops,
)
from pyopt.rewrite.regions import edges_into, keep_only_arguments, keeps_arguments
from pyopt.rewrite.tracing import explained


class _Removal:
    def __init__(self, rewriter: Rewriter, root: Operation) -> None:
        self.analysis = LiveValues(root)
        self.live = self.analysis.live
        self.dropped: list[Value] = []
        self._rewriter = rewriter

    def poison(self, op: Operation, position: int) -> None:
        self._rewriter.before(op)
        poison = self._rewriter.value(PoisonOp(op.operands[position].type))
        self._rewriter.set_operand(op, position, poison)

    def _is_dead(self, op: Operation) -> bool:
        """An op that needs a dead value never runs, or gives nothing that is needed."""
        operands = op.operands
        if isinstance(op, RegionBranch):
            passed = {at for edge in op.edges() if edge.source is op for at in edge.positions}
            operands = [value for at, value in enumerate(operands) if at not in passed]
        elif isinstance(op, BranchLike):
            numbers = range(len(op.successors))
            operands = control_operands(op, (v for n in numbers for v in op.forwarded(n)))
        elif op.traits & (Trait.TERMINATOR | Trait.SYMBOL) or op.successors or call_of(op):
            return False
        if not self.live.issuperset(operands):
            return True
        is_wanted = op.successors or not self.live.isdisjoint(op.results)
        return not is_wanted and is_effect_free(op)

    def dead_ops(self, root: Operation) -> list[Operation]:
        """The outermost ones."""
        dead, pending = [], root.children()[::-1]
        while pending:
            op = pending.pop()
            if self._is_dead(op):
                dead.append(op)
            else:
                pending += op.children()[::-1]
        return dead

    def poison_dead_edges(self, op: RegionBranch) -> None:
        needed: dict[tuple[Operation, int], bool] = {}
        # No edge leads to a shared output of a parallel loop, though the body may read it.
        carried = op.carried if isinstance(op, LoopLike) else ()
        read = {each.result for each in carried if each.argument in self.live}
        for edge in op.edges():
            for at, value, receiver in zip(edge.positions, edge.passed, edge.received, strict=True):
                is_needed = value in self.live and (receiver in self.live or receiver in read)
                needed[edge.source, at] = needed.get((edge.source, at)) or is_needed
        for (source, at), is_needed in needed.items():
            if not is_needed:
                self.poison(source, at)

    def drop_arguments(self, blocks: list[Block]) -> None:
        """As in MLIR, an argument stays if all that it gets is needed elsewhere."""
        blocks = [block for block in blocks if block.arguments and not keeps_arguments(block)]
        kept = {}
        for block, edges in edges_into(blocks).items():
            passed = [op.forwarded(number) for op, number in edges]
            kept[block] = [
                argument
                for at, argument in enumerate(block.arguments)
                if argument in self.live or all(values[at] in self.live for values in passed)
            ]
            self.dropped += set(block.arguments).difference(kept[block])
        keep_only_arguments(self._rewriter, kept)


@explained
def trim_signature(rewriter: Rewriter, function: FunctionLike, removal: _Removal) -> Outcome:
    if reason := removal.analysis.why_fixed[function]:
        return NoMatch(reason)
    parameters, count = function.function_body.entry.arguments, len(function.signature.results)
    arguments = [each.index for each in parameters if each in removal.live]
    results = [at for at in range(count) if (function, at) in removal.live]
    if len(arguments) == len(parameters) and len(results) == count:
        return NoMatch("each argument and result is needed")
    removal.dropped += [each for each in parameters if each not in removal.live]
    for block in function.function_body.blocks:
        if (last := block.terminator).traits & Trait.RETURN_LIKE:
            rewriter.set_operands(last, [last.operands[at] for at in results])
    for call in removal.analysis.callers.calls[function]:
        if call.parent is not None:
            removal.dropped += [each for each in call.results if each.index not in results]
            select_signature(rewriter, call, arguments, results)
    select_signature(rewriter, function, arguments, results)
    return REWRITTEN


@explained
def erase_dead_op(rewriter: Rewriter, op: Operation) -> Outcome:
    if op.successors:
        with rewriter.before(op):
            rewriter.insert(UnreachableOp())
    return rewriter.erase(op)


def _keeping_unused(inner: Pattern) -> Pattern:
    """As in MLIR, the driver does not hear of an op that merely loses its last use."""

    def function(op: Operation, rewriter: Rewriter) -> Outcome:
        driver = rewriter.listener
        rewriter.listener = _Forwarder(driver, op)
        try:
            return inner(op, rewriter)
        finally:
            rewriter.listener = driver

    return Pattern(function, inner.roots, inner.label, inner.benefit)


class _Forwarder(Listener):
    def __init__(self, driver: Listener, root: Operation) -> None:
        self.inserted, self.erased = driver.inserted, driver.erased  # type: ignore[method-assign]
        self._driver, self._root = driver, root

    def modified(self, op: Operation) -> None:
        if op is self._root or not (op.results and is_dead(op)):
            self._driver.modified(op)


class _Patterns(CanonicalPatterns):
    def _candidates(self, kind: type[Operation]) -> list[Pattern]:
        return list(map(_keeping_unused, super()._candidates(kind)))


def remove_dead_values(rewriter: Rewriter, root: Operation, canonicalize: bool = True) -> None:
    """What a region op only hands on becomes poison, which canonicalizing the op then drops."""
    removal = _Removal(rewriter, root)
    dead = removal.dead_ops(root)
    for op in root.walk_post_order():
        for region in op.regions:
            removal.drop_arguments(region.blocks)
    for op in dead:
        removal.dropped += op.results
        erase_dead_op(rewriter, op)
    branches = [op for op in root.walk_post_order() if isinstance(op, RegionBranch)]
    for op in branches:
        removal.poison_dead_edges(op)
    for function in removal.analysis.why_fixed:
        if function.parent is not None and isinstance(function, FunctionLike):
            trim_signature(rewriter, function, removal)
    for value in removal.dropped:  # What still uses one never runs, or only hands it on.
        for user, position in reversed(value.uses()):
            removal.poison(user, position)
    if canonicalize:
        apply_to_ops([op for op in branches if op is not root], _Patterns())
