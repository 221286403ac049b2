"""Decides which calls to inline, working from callees up to their callers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable

from pyopt.ir import CallLike, Operation, SymbolRefAttr, Trait
from pyopt.transforms.generic.inlining.affine_rules import demote_symbols
from pyopt.transforms.generic.inlining.call_graph import CallGraph, Node, own_ops
from pyopt.transforms.generic.inlining.legality import why_not_inline
from pyopt.transforms.generic.inlining.splice import splice_body


def inline_calls(
    root: Operation,
    optimize: Callable[[Operation], None],
    max_iterations: int = 4,
    threshold: int | None = None,
) -> None:
    """Inline the calls in `root`, and erase the private functions that this leaves unused.

    `optimize` runs on a function before each round of inlining into it. A callee stays a call if
    it has more than `threshold` percent of its caller's number of ops.
    """
    inliner = _Inliner(CallGraph(root), threshold)
    for component in inliner.graph.components():
        for _ in range(max(max_iterations, 1)):
            nodes = [node for node in component if node not in inliner.dead]
            for node in nodes:
                if node.function.traits & Trait.ISOLATED and not node.has_nested_functions:
                    optimize(node.function)
                    inliner.graph.recount(node)
            if not inliner.inline_into(nodes):
                break
    for node in inliner.dead:
        node.function.erase()


class _Site:
    """A call, with the callees whose inlining brought it here."""

    def __init__(self, call: CallLike, caller: Node, callee: Node, origin: _Site | None) -> None:
        self.call = call
        self.caller = caller
        self.callee = callee
        self.origin = origin

    def is_recursive(self) -> bool:
        origin = self.origin
        while origin is not None and origin.callee is not self.callee:
            origin = origin.origin
        edges = self.callee.edges
        return origin is not None or self.callee in edges or self.caller in edges


class _Inliner:
    def __init__(self, graph: CallGraph, threshold: int | None) -> None:
        self.graph = graph
        self.threshold = threshold
        self.dead: dict[Node, None] = {}

    def _sites(self, ops: Iterable[Operation], caller: Node, origin: _Site | None) -> list[_Site]:
        # A callee in another symbol table names symbols that the caller cannot see.
        calls = [
            op
            for op in ops
            if isinstance(op, CallLike)
            and isinstance(op.call_target, SymbolRefAttr)
            and len(op.call_target.path) == 1
        ]
        return [
            _Site(call, caller, callee, origin)
            for call in calls
            if (callee := self.graph.callee(call)) is not None
        ]

    def inline_into(self, nodes: list[Node]) -> bool:
        sites: deque[_Site] = deque()
        for node in nodes:
            if node.is_discardable and node.use_count == 0:
                self.dead[node] = None
            else:
                sites += self._sites(own_ops(node.function), node, None)
        changed = False
        while sites:
            site = sites.popleft()
            if site.caller not in self.dead and self._should_inline(site):
                sites += self._inline(site)
                changed = True
        return changed

    def _should_inline(self, site: _Site) -> bool:
        if site.is_recursive() or why_not_inline(site.call, site.callee.function):
            return False
        if self.threshold is None:
            return True
        callee, caller = (len(n.function.function_body.walk()) for n in (site.callee, site.caller))
        return self.threshold > 0 and callee * 100 // caller <= self.threshold

    def _inline(self, site: _Site) -> list[_Site]:
        """Returns the calls that the inlined body makes."""
        graph, caller, callee = self.graph, site.caller, site.callee
        is_last_use = callee.is_discardable and callee.use_count == 1
        body = callee.function.function_body
        body = body if is_last_use else body.clone()
        ops = body.walk()
        graph.add_references(caller, graph.referenced_by([site.call]), -1)
        graph.add_references(caller, callee.references)
        splice_body(site.call, body)
        for op in ops:
            demote_symbols(op)
        if is_last_use:
            graph.forget(callee)
            self.dead[callee] = None
        return self._sites(ops, caller, site)
