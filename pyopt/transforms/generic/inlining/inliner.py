"""Decides which calls to inline, working from callees up to their callers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from pyopt.ir import CallLike, Operation, SymbolRefAttr, Trait
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.generic.inlining.affine_rules import demote_symbols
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


class _Site(NamedTuple):
    """A call, with the surviving callees whose inlining brought it here."""

    op: CallLike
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
        sites: deque[_Site] = deque()
        for node in nodes:
            if node.is_discardable and node.use_count == 0:
                self.dead[node] = None
            else:
                sites += _sites(own_ops(node.function), node, frozenset())
        changed, rewriter = False, Rewriter()
        while sites:
            site = sites.popleft()
            if site.caller in self.dead or self._postpones(site):
                continue
            brought = inline(rewriter, site, self)
            if not isinstance(brought, NoMatch):
                sites += brought
                changed = True
        return changed

    def _postpones(self, site: _Site) -> bool:
        caller, callee = site.caller, self.graph.callee(site.op)
        will_move = caller.is_discardable and caller.use_count == 1 and not caller.is_recursive
        if not (self.may_postpone and will_move and callee and callee.depth >= _MOST_LEVELS):
            return False
        self.postponed.add(caller)
        return True

    def refusal(self, site: _Site, callee: Node) -> str | None:
        if callee in site.origins or callee in callee.edges or site.caller in callee.edges:
            return "the callee is recursive"
        reason = why_not_inline(site.op, callee.function, site.caller.is_recursive)
        if reason or self.threshold is None:
            return reason
        size, room = (len(node.function.function_body.walk()) for node in (callee, site.caller))
        if self.threshold == 0 or size * 100 // room > self.threshold:
            return f"the callee has over {self.threshold}% of its caller's number of ops"
        return None


def _sites(ops: Iterable[Operation], caller: Node, origins: frozenset[Node]) -> list[_Site]:
    return [_Site(op, caller, origins) for op in ops if isinstance(op, CallLike)]


@explained
def inline(rewriter: Rewriter, site: _Site, inliner: _Inliner) -> list[_Site] | NoMatch:
    """Replace one call. Returns the calls that the inlined body makes."""
    graph, caller, target = inliner.graph, site.caller, site.op.call_target
    if not isinstance(target, SymbolRefAttr):
        return NoMatch("the callee is not known")
    if len(target.path) > 1:
        return NoMatch("the callee is in another symbol table, whose names the caller cannot see")
    callee = graph.callee(site.op)
    if callee is None:
        return NoMatch("the callee has no body")
    if reason := inliner.refusal(site, callee):
        return NoMatch(reason)
    is_last_use = callee.is_discardable and callee.use_count == 1
    body = callee.function.function_body
    body = body if is_last_use else body.clone()
    ops = body.walk()
    graph.add_references(caller, graph.referenced_by([site.op]), -1)
    graph.add_references(caller, callee.references)
    splice_body(rewriter, site.op, body)
    for op in ops:
        demote_symbols(op)
    caller.depth = max(caller.depth, callee.depth + 1)
    if is_last_use:
        graph.forget(callee)
        inliner.dead[callee] = None
    return _sites(ops, caller, site.origins if is_last_use else site.origins | {callee})
