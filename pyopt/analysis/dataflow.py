"""Sparse conditional dataflow: a fact for each value, carried along the paths that can run."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from pyopt.analysis.callers import Callers
from pyopt.interfaces.calls import body_of, call_of
from pyopt.interfaces.choices import Branching
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import Edge, RegionBranch
from pyopt.ir import Attribute, Block, BranchLike, IntegerAttr, Operation, Trait, Value
from pyopt.rewrite.folding import InPlace, fold_op, materialize, may_fold

Fact = TypeVar("Fact")

MOST_CHANGES = 128
"""How often the fact of one value may change before it becomes unknown."""


class Dataflow(Generic[Fact]):
    """A forward analysis. A subclass gives `unknown`, `join` and `transfer`.

    A fact is anything but None that `==` compares. A value that is never computed gets none.
    """

    def unknown(self, value: Value) -> Fact:
        """What holds of the value wherever it comes from."""
        raise NotImplementedError

    def join(self, first: Fact, second: Fact) -> Fact:
        """What holds of a value that has either fact."""
        raise NotImplementedError

    def transfer(self, op: Operation, operands: Sequence[Fact]) -> Sequence[Fact] | None:
        """The facts of the results, or None if they are unknown. Not asked of calls or branches."""
        raise NotImplementedError

    def solve(self, root: Operation) -> dict[Value, Fact]:
        """The facts of the values inside `root`."""
        return Solver(self, root, Constants(root)).run()

    def _counters(self, op: Operation, operands: Sequence[Fact]) -> dict[Value, Fact | None]:
        """The facts of the arguments that a loop makes itself. None is for one that never runs."""
        return {}

    def _gives_up(self, result: Value) -> bool:
        """Whether the result becomes unknown as soon as its fact changes."""
        return False


class Solver(Generic[Fact]):
    """Visits an op once its block is reached and when what it read changes, earliest first."""

    def __init__(self, analysis: Dataflow[Fact], root: Operation, constants: Constants) -> None:
        self.facts: dict[Value, Fact] = {}
        self.reached: set[Block] = set()
        self._analysis, self._root, self._constants = analysis, root, constants
        self._callers = constants.callers
        self._ops = root.walk()
        self._numbers = {op: number for number, op in enumerate(self._ops)}
        self._pending: list[int] = []
        self._queued: set[Operation] = set()
        self._changes: dict[Value, int] = {}
        self._readers: dict[Value, dict[Operation, None]] = {}
        self._edges: dict[Operation, dict[Operation, list[Edge]]] = {}
        self._returned: dict[Operation, list[Fact | None]] = {}

    def run(self) -> dict[Value, Fact]:
        self._enter_regions(self._root)
        while self._pending:
            op = self._ops[heapq.heappop(self._pending)]
            self._queued.remove(op)
            self._visit(op)
        return self.facts

    def read(self, reader: Operation, value: Value) -> Fact | None:
        """The fact of any value. The reader is visited again when it changes."""
        self._readers.setdefault(value, {})[reader] = None
        return self._fact(value)

    def _fact(self, value: Value) -> Fact | None:
        if value not in self.facts and not self._root.defines(value):
            self.facts[value] = self._analysis.unknown(value)
        return self.facts.get(value)

    def _push(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self._queued and op.parent in self.reached:
                self._queued.add(op)
                heapq.heappush(self._pending, self._numbers[op])

    def _reach(self, block: Block) -> None:
        if block not in self.reached:
            self.reached.add(block)
            self._push(block.ops)

    def _learn(self, value: Value, fact: Fact | None, is_computed: bool = False) -> None:
        old = self.facts.get(value)
        if fact is None:
            return
        if old is not None:
            fact = self._analysis.join(old, fact)
            if fact == old:
                return
            changes = self._changes[value] = self._changes.get(value, 0) + 1
            if changes > MOST_CHANGES + 1:  # Only if `unknown` does not absorb every fact.
                return
            if changes > MOST_CHANGES or (is_computed and self._analysis._gives_up(value)):
                fact = self._analysis.unknown(value)
        self.facts[value] = fact
        self._push(value.users)
        self._push(self._readers.get(value, ()))

    def _forget(self, values: Iterable[Value]) -> None:
        for value in values:
            self._learn(value, self._analysis.unknown(value))

    def _pass(self, values: Sequence[Value], receivers: Sequence[Value]) -> None:
        for value, receiver in zip(values, receivers, strict=False):  # A callee may be variadic.
            self._learn(receiver, self._fact(value))

    def _enter_regions(self, op: Operation) -> None:
        for region in op.regions:
            if region.first is not None:
                self._reach(region.first)
                self._forget(region.first.arguments)

    def _visit(self, op: Operation) -> None:
        if call := call_of(op):
            self._call(op, call.arguments)
        elif isinstance(op, RegionBranch):
            self._follow_edges(op, op)
        else:
            if op.regions and (body_of(op) is None or self._callers.why_exposed(op)):
                self._enter_regions(op)
            if op.results:
                self._compute(op)
        if op.successors:
            self._branch(op)
        elif op.next is None and (parent := op.parent_op) is not self._root:
            if isinstance(parent, RegionBranch):
                self._follow_edges(parent, op)
            elif parent in self._callers.calls:
                self._return(parent, op)

    def _operands(self, op: Operation) -> list[Fact] | None:
        facts = [fact for value in op.operands if (fact := self._fact(value)) is not None]
        return facts if len(facts) == len(op.operands) else None

    def _compute(self, op: Operation) -> None:
        operands = self._operands(op)
        if operands is None and not op.traits & Trait.UNREGISTERED and not _is_in_graph(op):
            return
        facts = None if operands is None else self._analysis.transfer(op, operands)
        if facts is None:
            self._forget(op.results)
            return
        if len(facts) != len(op.results):
            raise op.error(f"has {len(op.results)} results, but the analysis gave {len(facts)}")
        for result, fact in zip(op.results, facts, strict=True):
            self._learn(result, fact, is_computed=True)

    def _call(self, op: Operation, arguments: Sequence[Value]) -> None:
        function = self._callers.callee.get(op)
        if function is None:
            self._forget(op.results)
            return
        entry = function.regions[0].entry
        self._reach(entry)
        self._pass(arguments, entry.arguments)
        for result, fact in zip(op.results, self._returned.get(function, ()), strict=False):
            self._learn(result, fact)

    def _return(self, function: Operation, op: Operation) -> None:
        calls = self._callers.calls[function]
        if not calls:
            return
        if op.traits & Trait.RETURN_LIKE:
            facts = list(map(self._fact, op.operands))
        else:
            facts = list(map(self._analysis.unknown, calls[0].results))
        known = self._returned.get(function)
        for at, (old, new) in enumerate(zip(known or (), facts, strict=False)):
            if old is not None:
                facts[at] = old if new is None else self._analysis.join(old, new)
        if facts != known:
            self._returned[function] = facts
            self._push(calls)

    def _branch(self, op: Operation) -> None:
        taken: Iterable[int] = range(len(op.successors))
        if (model := Branching.model_of(op)) is not None:
            if self._constants.is_pending(op.operands[0]):
                return
            flag = self._constants.number(op.operands[0])
            taken = taken if flag is None else [model(op, flag)]
        for number in taken:
            block = op.successors[number]
            self._reach(block)
            if isinstance(op, BranchLike):
                self._pass(op.forwarded(number), block.arguments)
            else:
                self._forget(block.arguments)

    def _follow_edges(self, op: RegionBranch, source: Operation) -> None:
        if op not in self._edges:
            self._edges[op] = {}
            for edge in op.edges():
                self._edges[op].setdefault(edge.source, []).append(edge)
        edges = self._edges[op].get(source)
        if edges is None:  # A terminator that the op does not know.
            self._forget(op.results)
            return
        if any(map(self._constants.is_pending, source.operands)):
            return
        # As in MLIR, a loop whose step is an operand may run any number of times.
        counters = op.counters if isinstance(op, LoopLike) else ()
        takes_all = any(isinstance(counter.step, Value) for counter in counters)
        for edge in edges:
            if not takes_all and not op.may_take(edge, self._constants.number):
                continue
            self._pass(edge.passed, edge.received)
            if edge.target is None:
                self._forget(op.results if not edge.received else ())
                continue
            self._reach(edge.target.entry)
            arguments = edge.target.entry.arguments
            if source is op and len(arguments) > len(edge.received):
                self._make_arguments(op, set(arguments).difference(edge.received))

    def _make_arguments(self, op: Operation, arguments: Iterable[Value]) -> None:
        operands = self._operands(op)
        if operands is not None:
            facts = self._analysis._counters(op, operands)
            for value in arguments:
                self._learn(
                    value, facts[value] if value in facts else self._analysis.unknown(value)
                )


def _is_in_graph(op: Operation) -> bool:
    """There an op may wait for itself, so it does not wait."""
    return op.parent_region is not None and op.parent_region.is_graph


class Constant(NamedTuple):
    """A value's one attribute, if it has one, and the dialect that makes constants of it."""

    attribute: Attribute | None
    dialect: str = ""


_VARYING = Constant(None)


class Constants(Dataflow[Constant]):
    """The values that are constant, and so the blocks that can run. Every analysis builds on it."""

    def __init__(self, root: Operation) -> None:
        self.callers = Callers(root)
        self._root = root
        self._solver = Solver(self, root, self)
        self.facts, self.reached = self._solver.facts, self._solver.reached
        self._solver.run()

    def is_pending(self, value: Value) -> bool:
        return value not in self.facts and self._root.defines(value)

    def number(self, value: Value) -> int | None:
        attribute = self.facts.get(value, _VARYING).attribute
        return attribute.value if isinstance(attribute, IntegerAttr) else None

    def unknown(self, value: Value) -> Constant:
        return _VARYING

    def join(self, first: Constant, second: Constant) -> Constant:
        return first if first.attribute is second.attribute else _VARYING

    def transfer(self, op: Operation, operands: Sequence[Constant]) -> Sequence[Constant] | None:
        if op.traits & Trait.CONSTANT:
            return [Constant(op.results[0].constant, op.dialect)]
        if op.regions or not may_fold(type(op)):
            return None
        # A fold reads constants from ops and may change its op, so it gets a copy to work on.
        stand_ins: dict[Value, Value] = {}
        for value, (attribute, dialect) in zip(op.operands, operands, strict=True):
            if attribute is not None and value.constant is None:
                made = materialize(attribute, value.type, dialect)
                stand_ins[value] = value if made is None else made.results[0]
        copy = op.rebuilt([stand_ins.get(value, value) for value in op.operands])
        op.block.insert(copy, op)
        answers = fold_op(copy)
        copy.erase()
        if answers is None or isinstance(answers, InPlace):
            return None
        originals = {stand_in: value for value, stand_in in stand_ins.items()}
        return [
            self._solver.read(op, originals.get(answer, answer)) or _VARYING
            if isinstance(answer, Value)
            else Constant(answer, op.dialect)
            for answer in answers
        ]
