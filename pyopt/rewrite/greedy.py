"""Folds and applies patterns until nothing changes. The order of visits is MLIR's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from pyopt.ir import UNKNOWN_LOC, Trait
from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.ir.effects import find_blocker, is_removable
from pyopt.rewrite.folding import InPlace, fold_op, may_fold
from pyopt.rewrite.patterns import REWRITTEN, Pattern, PatternSet
from pyopt.rewrite.regions import (
    branching_regions,
    erase_dead_code,
    erase_unreachable_blocks,
    erase_unused,
)
from pyopt.rewrite.rewriter import Listener, Rewriter
from pyopt.rewrite.tracing import TRACER, TracedPatterns, Tracer

RegionSimplify = Literal["disabled", "normal", "aggressive"]
Strictness = Literal["any", "existing_and_new", "existing"]
NO_LIMIT = -1


def apply_greedily(
    root: Operation,
    patterns: PatternSet | Iterable[Pattern],
    *,
    top_down: bool = False,
    max_iterations: int = 10,
    max_rewrites: int = NO_LIMIT,
    regions: RegionSimplify = "aggressive",
    fold: bool = True,
    hoist_constants: bool = True,
    listener: Listener | None = None,
) -> bool:
    """Rewrite the ops inside `root`. Returns whether they stopped changing within the limits."""
    converged = True
    for scope in root.regions:
        driver = _driver_kind()(scope, patterns, listener, fold, max_rewrites)
        iteration, changed = 0, True
        while changed and iteration != max_iterations:
            iteration += 1
            changed = driver.sweep(top_down, regions, hoist_constants)
        converged &= not changed
    return converged


def apply_to_ops(
    ops: Sequence[Operation],
    patterns: PatternSet | Iterable[Pattern],
    *,
    strictness: Strictness = "any",
    fold: bool = True,
    listener: Listener | None = None,
) -> bool:
    """Rewrite these ops and, as `strictness` allows, those affected. True if any changed."""
    scope = ops[0].parent_region if ops else None
    while scope is not None and not all(scope.ancestor_block(op.parent) for op in ops):
        scope = scope.parent.parent_region if scope.parent else None
    if scope is None:
        return False
    driver: _Driver = _driver_kind()(scope, patterns, listener, fold, NO_LIMIT)
    driver.allowed = None if strictness == "any" else set(ops)
    driver.allows_new = strictness == "existing_and_new"
    for op in ops:
        driver.push_one(op)
    return driver.drain()


class _Driver(Listener):
    def __init__(
        self,
        scope: Region,
        patterns: PatternSet | Iterable[Pattern],
        listener: Listener | None,
        fold: bool,
        max_rewrites: int,
    ) -> None:
        self.scope = scope
        self.patterns = patterns if isinstance(patterns, PatternSet) else PatternSet(patterns)
        self.outer = listener or Listener()
        self.folds = fold
        self.max_rewrites = max_rewrites
        self.rewriter = Rewriter(self)
        self.stack: list[Operation] = []
        self.queued: set[Operation] = set()
        self.allowed: set[Operation] | None = None
        self.allows_new = False
        self.blockers: dict[Operation, list[Operation]] = {}

    # The worklist.

    def push_one(self, op: Operation) -> None:
        if op not in self.queued and (self.allowed is None or op in self.allowed):
            self.queued.add(op)
            self.stack.append(op)

    def push(self, op: Operation) -> None:
        """Queue an op and its ancestors, if it is in scope."""
        block = op.parent
        while block is not None and block.parent is not self.scope:
            owner = block.parent.parent if block.parent is not None else None
            block = None if owner is None else owner.parent
        link = None if block is None else op
        while link is not None:
            self.push_one(link)
            link = None if link.parent is block else link.parent_op

    def inserted(self, op: Operation) -> None:
        self.outer.inserted(op)
        if self.allows_new and self.allowed is not None:
            self.allowed.add(op)
        self.push(op)

    def modified(self, op: Operation) -> None:
        self.outer.modified(op)
        self.push(op)

    def replaced(self, op: Operation, values: Sequence[Value]) -> None:
        self.outer.replaced(op, values)

    def erased(self, op: Operation) -> None:
        self.outer.erased(op)
        for operand in op.operands:
            # With at most one other user left, the producer may be dead or have a single use.
            if operand.op is not None and len(operand.users) <= 2:
                self.push(operand.op)
        self.queued.discard(op)

    # One iteration.

    def sweep(self, top_down: bool, simplify: RegionSimplify, hoist_constants: bool) -> bool:
        ops: list[Operation] = self._ops(top_down)
        self.patterns.prepare(set(map(type, ops)))
        self._seed(ops, top_down, hoist_constants)
        branching = self._branching_regions(ops)
        changed = erase_unreachable_blocks(self.rewriter, branching)
        changed |= self.drain()
        # After a drain without changes, only a cycle can still be dead.
        if simplify != "disabled" and (changed or branching or self._has_graph(ops)):
            changed |= self._simplify_regions(simplify == "aggressive")
        return changed

    def _ops(self, top_down: bool = True) -> list[Operation]:
        if top_down:
            return self.scope.walk()
        return [
            inner
            for block in self.scope.blocks
            for op in block.ops
            for inner in op.walk_post_order()
        ]

    def _has_graph(self, ops: list[Operation]) -> bool:
        """Whether some result here may be used before it is defined."""
        kinds = Trait.GRAPH_REGIONS | Trait.UNREGISTERED
        regions = [
            region for op in ops if op.regions and op.traits & kinds for region in op.regions
        ]
        return any(
            op.results
            for region in (self.scope, *regions)
            if region.is_graph
            for op in region.entry.ops
        )

    def _branching_regions(self, ops: list[Operation]) -> list[Region]:
        own = [self.scope] if self.scope.first is not self.scope.last else []
        return own + branching_regions(ops)

    def _seed(self, ops: list[Operation], top_down: bool, hoist_constants: bool) -> None:
        self.stack.clear()
        self.blockers.clear()
        self.queued.clear()
        constants = _ConstantHoister(self.rewriter)
        for op in ops:
            if hoist_constants and op.traits & Trait.CONSTANT and not constants.keep(op):
                continue
            if not top_down:
                self.push(op)
            elif op not in self.queued:  # Its ancestors came first.
                self.queued.add(op)
                self.stack.append(op)
        if top_down:
            self.stack.reverse()

    def drain(self) -> bool:
        stack, queued, rewriter, patterns = self.stack, self.queued, self.rewriter, self.patterns
        can_fold: dict[type[Operation], bool] = {}
        known = patterns.by_kind
        changed, rewrites = False, 0
        while stack and rewrites != self.max_rewrites:
            op = stack.pop()
            if op not in queued:
                continue
            queued.remove(op)
            if op.parent is None:
                continue
            kind = type(op)
            for result in op.results:
                if result.users:
                    break
            else:
                if not kind.traits & Trait.TERMINATOR and self._is_removable(op):
                    rewriter.erase(op)
                    changed = True
                    continue
            if kind not in can_fold:
                can_fold[kind] = self.folds and may_fold(kind)
            if can_fold[kind] and self._fold(op):
                changed = True
            else:
                candidates: list[Pattern] = (
                    known[kind] if kind in known else patterns.for_kind(kind)
                )
                for pattern in candidates:
                    rewriter.block, rewriter.next_op, rewriter.loc = op.parent, op, op.loc
                    if pattern.function(op, rewriter) is REWRITTEN:
                        changed = True
                        rewrites += 1
                        break
        return changed

    def _is_removable(self, op: Operation) -> bool:
        """Each change requeues every op around it, so the search for what keeps those resumes."""
        if not op.regions or op.traits & (Trait.SYMBOL | Trait.NO_EFFECTS):
            return is_removable(op)
        pending: list[Operation] = self.blockers.setdefault(op, [])
        if find_blocker(op, pending):
            return False
        pending.append(op)  # What was built since the search began counts too.
        return not find_blocker(op, pending)

    def _fold(self, op: Operation) -> bool:
        answers = fold_op(op)
        if answers is None:
            return False
        if isinstance(answers, InPlace):
            self.modified(op)
            return True
        self.rewriter.before(op)
        values = self.rewriter.realize(op, answers)
        if values is not None:
            self.rewriter.replace(op, values)
        return values is not None

    def _simplify_regions(self, merge_blocks: bool) -> bool:
        ops = self._ops()
        branching = self._branching_regions(ops)
        changed = erase_unreachable_blocks(self.rewriter, branching)
        if not branching and not self._has_graph(ops):
            return erase_unused(self.rewriter, ops)
        changed |= erase_dead_code(self.rewriter, self._ops() if changed else ops, branching)
        if merge_blocks and branching:
            from pyopt.rewrite.block_merging import merge_identical_blocks

            for region in branching:
                changed |= merge_identical_blocks(self.rewriter, region)
        return changed


class _TracedDriver(_Driver):
    def drain(self) -> bool:
        tracer, patterns = TRACER.get(), self.patterns
        assert tracer is not None
        self.tracer: Tracer = tracer
        self.patterns = TracedPatterns(patterns, tracer)
        changed = super().drain()
        self.patterns = patterns
        return changed

    def _fold(self, op: Operation) -> bool:
        return self.tracer.attempt("fold", op, self.rewriter, lambda: _Driver._fold(self, op))

    def _is_removable(self, op: Operation) -> bool:
        if may_go := super()._is_removable(op):
            self.tracer.erases(op)
        return may_go


def _driver_kind() -> type[_Driver]:
    return _Driver if TRACER.get() is None else _TracedDriver


class _ConstantHoister:
    """Gathers one constant of each value at the start of each isolated region."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.known: dict[tuple[object, ...], Operation] = {}
        self.gathered: set[Operation] = set()
        self.homes: dict[Block, Block] = {}

    def _home(self, block: Block) -> Block:
        if block not in self.homes:
            assert block.parent is not None
            owner = block.parent.parent
            if (
                owner is None
                or owner.parent is None
                or owner.traits & (Trait.ISOLATED | Trait.UNREGISTERED)
            ):
                self.homes[block] = block.parent.entry
            else:
                self.homes[block] = self._home(owner.parent)
        return self.homes[block]

    def keep(self, op: Operation) -> bool:
        """Hoist a constant; or, if it repeats an earlier one, replace it and return False."""
        home, result = self._home(op.block), op.results[0]
        first = self.known.setdefault((home, op.dialect, result.constant, result.type), op)
        if first is not op:
            self.rewriter.replace(op, first)
            first.loc = UNKNOWN_LOC
            return False
        if op.parent is not home:
            op.loc = UNKNOWN_LOC  # A debugger would stop on a line that may never run.
        if op.parent is not home or (op.prev is not None and op.prev not in self.gathered):
            home.insert(op, home.first)  # Unheard: MLIR's order of visits depends on it.
        self.gathered.add(op)
        return True
