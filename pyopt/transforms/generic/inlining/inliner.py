"""Decides which calls to inline, working from callees up to their callers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from pyopt.interfaces.calls import call_of
from pyopt.interfaces.inlining import CallSite, inlining_rules
from pyopt.ir import Operation, SymbolRefAttr, Trait
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.generic.inlining.call_graph import CallGraph, Node, own_ops
from pyopt.transforms.generic.inlining.legality import why_not_inline
from pyopt.transforms.generic.inlining.splice import splice_body

# Going up a chain of calls moves and optimizes all that lies below at each level. So a body that
# holds this many levels waits until its caller has reached the place where it will stay.
_MOST_LEVELS: Final = 8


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
    inliner = _Inliner(CallGraph(root), optimize, max(max_iterations, 1), threshold)
    components = inliner.graph.components()
    for component in components:
        inliner.run(component)
    inliner.may_postpone = False
    for component in reversed(components):
        if component[0] in inliner.postponed:
            inliner.run(component)
    for node in inliner.dead:
        node.function.erase()


class _Pending(NamedTuple):
    """A call, with the surviving callees whose inlining brought it here."""

    op: Operation
    caller: Node
    origins: frozenset[Node]


class _Inliner:
    def __init__(
        self,
        graph: CallGraph,
        optimize: Callable[[Operation], None],
        rounds: int,
        threshold: int | None,
    ) -> None:
        self.graph = graph
        self.optimize = optimize
        self.rounds = rounds
        self.threshold = threshold
        self.dead: dict[Node, None] = {}
        self.may_postpone = threshold is None
        self.postponed: set[Node] = set()  # The functions with a call that waits.

    def run(self, component: list[Node]) -> None:
        for _ in range(self.rounds):
            nodes = [node for node in component if node not in self.dead]
            for node in nodes:
                if node.function.traits & Trait.ISOLATED and not node.has_nested_functions:
                    self.optimize(node.function)
                    self.graph.recount(node)
            if not self._inline_into(nodes):
                break

    def _inline_into(self, nodes: list[Node]) -> bool:
        queue: deque[_Pending] = deque()
        for node in nodes:
            if node.is_discardable and node.use_count == 0:
                self.dead[node] = None
            else:
                queue += _calls_among(own_ops(node.function), node, frozenset())
        changed, rewriter = False, Rewriter()
        while queue:
            pending = queue.popleft()
            if pending.caller in self.dead or self._postpones(pending):
                continue
            brought = inline(rewriter, pending, self)
            if not isinstance(brought, NoMatch):
                queue += brought
                changed = True
        return changed

    def _postpones(self, pending: _Pending) -> bool:
        caller, callee = pending.caller, self.graph.callee(pending.op)
        will_move = caller.is_discardable and caller.use_count == 1 and not caller.is_recursive
        if not (self.may_postpone and will_move and callee and callee.depth >= _MOST_LEVELS):
            return False
        self.postponed.add(caller)
        return True

    def refusal(self, pending: _Pending, site: CallSite, callee: Node) -> str | None:
        if callee in pending.origins or callee in callee.edges or pending.caller in callee.edges:
            return "the callee is recursive"
        reason = why_not_inline(site, callee.function)
        if reason or self.threshold is None:
            return reason
        size, room = (len(node.body.walk()) for node in (callee, pending.caller))
        if self.threshold == 0 or size * 100 // room > self.threshold:
            return f"the callee has over {self.threshold}% of its caller's number of ops"
        return None


def _calls_among(
    ops: Iterable[Operation], caller: Node, origins: frozenset[Node]
) -> list[_Pending]:
    return [_Pending(op, caller, origins) for op in ops if call_of(op)]


@explained
def inline(rewriter: Rewriter, pending: _Pending, inliner: _Inliner) -> list[_Pending] | NoMatch:
    """Replace one call. Returns the calls that the inlined body makes."""
    graph, caller, call = inliner.graph, pending.caller, call_of(pending.op)
    if call is None or not isinstance(call.target, SymbolRefAttr):
        return NoMatch("the callee is not known")
    if len(call.target.path) > 1:
        return NoMatch("the callee is in another symbol table, whose names the caller cannot see")
    callee = graph.callee(pending.op)
    if callee is None:
        return NoMatch("the callee has no body")
    site = CallSite(pending.op, call.arguments, callee.body, caller.is_recursive)
    if reason := inliner.refusal(pending, site, callee):
        return NoMatch(reason)
    is_last_use = callee.is_discardable and callee.use_count == 1
    body = callee.body if is_last_use else callee.body.clone()
    ops = body.walk()
    graph.add_references(caller, graph.referenced_by([pending.op]), -1)
    graph.add_references(caller, callee.references)
    splice_body(rewriter, site, body)
    for op in ops:
        inlining_rules(op).adjust(rewriter)
    caller.depth = max(caller.depth, callee.depth + 1)
    if is_last_use:
        graph.forget(callee)
        inliner.dead[callee] = None
    return _calls_among(ops, caller, pending.origins if is_last_use else pending.origins | {callee})
