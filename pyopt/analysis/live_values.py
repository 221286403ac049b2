"""The values on which an effect, or a result that a caller can see, depends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.analysis.dataflow import Constants
from pyopt.interfaces.calls import call_of
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.signatures import Trimming
from pyopt.ir import BranchLike, FunctionLike, Operation, Trait, Value, is_removable


def control_operands(op: Operation, passed: Iterable[Value]) -> list[Value]:
    """The operands that remain once each that is `passed` on has been taken out."""
    uses = dict.fromkeys(op.operands, 0)
    for value in op.operands:
        uses[value] += 1
    for value in passed:
        uses[value] -= 1
    return [value for value, count in uses.items() if count]


class LiveValues:
    """Goes backwards along the paths that can run. Code that never runs needs nothing."""

    def __init__(self, root: Operation) -> None:
        constants = Constants(root)
        self.callers, self._reached = constants.callers, constants.reached
        self.why_fixed = {function: self._why_fixed(function) for function in self.callers.calls}
        self._needs: dict[object, list[object]] = {None: []}  # None stands for the outside.
        for op in root.walk()[1:]:
            if op.parent in self._reached:
                self._visit(op)
        self.live: set[object] = set()
        pending: list[object] = [None]
        while pending:
            if (item := pending.pop()) not in self.live:
                self.live.add(item)
                pending += self._needs.get(item, ())

    def _why_fixed(self, function: Operation) -> str | None:
        """Why its signature must stay."""
        calls = self.callers.calls[function]
        if not isinstance(function, FunctionLike) or not all(
            map(Trimming.model_of, (function, *calls))
        ):
            return "it or a call of it cannot change its signature"
        if getattr(function.attributes["function_type"].value, "is_variadic", False):  # type: ignore[attr-defined]
            return "it is variadic"
        return self.callers.why_exposed(function)

    def _need(self, by: object, items: Iterable[object]) -> None:
        self._needs.setdefault(by, []).extend(items)

    def _pass(self, values: Sequence[object], receivers: Iterable[object]) -> None:
        for value, receiver in zip(values, receivers, strict=True):
            self._need(receiver, [value])

    def _need_if_kept(self, op: Operation, values: Iterable[Value]) -> None:
        self._need(op, values)
        for by in op.results if is_removable(op) else [None]:
            self._need(by, [op])

    def _visit(self, op: Operation) -> None:
        parent, function = op.parent_op, self.callers.callee.get(op)
        if function is not None and (call := call_of(op)) and not self.why_fixed[function]:
            self._pass(call.arguments, function.regions[0].entry.arguments)
            self._pass([(function, result.index) for result in op.results], op.results)
            self._need(None, control_operands(op, call.arguments))
        elif isinstance(op, RegionBranch):
            self._visit_edges(op)
        elif isinstance(op, BranchLike):
            passed = [op.forwarded(number) for number in range(len(op.successors))]
            for values, block in zip(passed, op.successors, strict=True):
                self._pass(values, block.arguments)
            self._need(None, control_operands(op, (v for values in passed for v in values)))
        elif op.traits & Trait.RETURN_LIKE and self.why_fixed.get(parent, True) is None:  # type: ignore[arg-type]
            self._pass(op.operands, [(parent, at) for at in range(len(op.operands))])
        elif not (op.traits & Trait.TERMINATOR and isinstance(parent, RegionBranch)):
            self._need_if_kept(op, op.operands)

    def _visit_edges(self, op: RegionBranch) -> None:
        ends = [block.terminator for region in op.regions for block in region.blocks]
        sources = [
            op,
            *(end for end in ends if end.traits & Trait.TERMINATOR and not end.successors),
        ]
        passed: dict[Operation, set[int]] = {source: set() for source in sources}
        for edge in op.edges():
            if edge.source.parent in self._reached:
                self._pass(edge.passed, edge.received)
            passed[edge.source].update(edge.positions)
        # An op that makes a result itself, as by reducing, may make it of any operand.
        makes_results = any(e.target is None and not e.received for e in op.edges()) and op.results
        controls = [
            value
            for source, positions in passed.items()
            for at, value in enumerate(source.operands)
            if makes_results or at not in positions
        ]
        counters = [each.variable for each in op.counters] if isinstance(op, LoopLike) else []
        self._need_if_kept(op, controls + counters)
