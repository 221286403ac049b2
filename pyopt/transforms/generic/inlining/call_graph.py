"""Which function calls which, and how often each is referred to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from pyopt.interfaces.calls import body_of, call_of
from pyopt.ir import Operation, Region, SymbolRefAttr, SymbolTables, Trait
from pyopt.ir.symbols import symbol_name, symbol_references, symbol_visibility


class Node:
    """A function with a body."""

    def __init__(self, function: Operation, body: Region) -> None:
        self.function = function
        self.body = body
        self.edges: dict[Node, None] = {}  # To the functions nested in it, then to its callees.
        self.has_nested_functions = False
        self.references: Counter[Node] = Counter()
        self.use_count = 0
        self.is_discardable = False
        self.is_recursive = False
        self.depth = 0  # The most levels of calls that have been inlined into it.


def own_ops(function: Operation) -> Iterator[Operation]:
    """The ops inside a function, in order, but not those of the functions nested in it."""
    pending = function.children()[::-1]
    while pending:
        op = pending.pop()
        yield op
        if op.regions and body_of(op) is None:
            pending += reversed(op.children())


class CallGraph:
    def __init__(self, root: Operation) -> None:
        self._symbols = SymbolTables()
        self.nodes: dict[Operation, Node] = {
            op: Node(op, body)
            for op in root.walk()
            if (body := body_of(op)) is not None and not body.is_empty
        }
        for node in self.nodes.values():
            ops = list(own_ops(node.function))
            node.edges = {self.nodes[op]: None for op in ops if op in self.nodes}
            node.has_nested_functions = bool(node.edges)
            node.edges.update(dict.fromkeys(filter(None, map(self.callee, ops))))
            node.is_discardable = _all_uses_are_inside(node.function, root)
            self.recount(node)
        for op in (root, *own_ops(root)):
            if op not in self.nodes:
                for referenced in self.referenced_by([op]):
                    referenced.is_discardable = False

    def _resolve(self, user: Operation, reference: SymbolRefAttr) -> Node | None:
        found = self._symbols.lookup(user.parent_op or user, reference)
        return None if found is None else self.nodes.get(found)

    def callee(self, op: Operation) -> Node | None:
        target = call.target if (call := call_of(op)) else None
        return self._resolve(op, target) if isinstance(target, SymbolRefAttr) else None

    def referenced_by(self, ops: Iterable[Operation]) -> Counter[Node]:
        found = (self._resolve(op, name) for op in ops for name in symbol_references(op))
        return Counter(filter(None, found))

    def add_references(self, node: Node, references: Counter[Node], sign: int = 1) -> None:
        for referenced, count in list(references.items()):
            referenced.use_count += sign * count
            node.references[referenced] += sign * count

    def forget(self, node: Node) -> None:
        self.add_references(node, node.references, -1)
        node.references.clear()

    def recount(self, node: Node) -> None:
        self.forget(node)
        self.add_references(node, self.referenced_by([node.function, *own_ops(node.function)]))

    def components(self) -> list[list[Node]]:
        """The groups of functions that call one another, callees first (Tarjan's algorithm)."""
        found: list[list[Node]] = []
        open_nodes: list[Node] = []
        lowest: dict[Node, int] = {}  # The first open node that each reaches, by its place there.
        closed = len(self.nodes)
        path: list[tuple[Node | None, int, Iterator[Node]]] = [(None, 0, iter(self.nodes.values()))]
        while path:
            node, place, edges = path[-1]
            target = next((target for target in edges if target not in lowest), None)
            if target is not None:
                lowest[target] = len(open_nodes)
                path.append((target, len(open_nodes), iter(target.edges)))
                open_nodes.append(target)
                continue
            path.pop()
            if node is not None:
                lowest[node] = min([place, *[lowest[target] for target in node.edges]])
                if lowest[node] == place:
                    found.append(open_nodes[place:][::-1])
                    for member in found[-1]:
                        member.is_recursive = len(found[-1]) > 1 or member in member.edges
                    lowest.update(dict.fromkeys(found[-1], closed))
                    del open_nodes[place:]
        return found


def _all_uses_are_inside(symbol: Operation, root: Operation) -> bool:
    visibility = symbol_visibility(symbol)
    if visibility != "nested" or root.parent is None:
        return visibility != "public"
    return any(
        not op.traits & Trait.SYMBOL_TABLE
        or symbol_name(op) is None
        or symbol_visibility(op) == "private"
        for op in symbol.ancestors()
        if root.contains(op)
    )
