"""Which function each call runs, and which functions only those calls can reach."""

from __future__ import annotations

from pyopt.interfaces.calls import body_of, call_of
from pyopt.ir import Operation, SymbolTables, Trait
from pyopt.ir.symbols import symbol_references, symbol_visibility


class Callers:
    """Covers the functions that are defined inside `root`."""

    def __init__(self, root: Operation) -> None:
        ops = root.walk()
        bodies = {op: body_of(op) for op in ops if op.regions and op is not root}
        self.calls: dict[Operation, list[Operation]] = {
            op: [] for op, body in bodies.items() if body is not None and not body.is_empty
        }
        self.callee: dict[Operation, Operation] = {}
        self._exposed: dict[Operation, str] = {}
        self._root = root
        # An unknown op with a region may be a symbol table, which hides what its names mean.
        self._is_opaque = any(op.traits & Trait.UNREGISTERED and len(op.regions) == 1 for op in ops)
        symbols = SymbolTables()
        for op in ops if self.calls else ():
            call = call_of(op)
            target = call.target if call else None
            for reference in symbol_references(op):
                self._note_use(op, symbols.lookup(op, reference), reference is target)
                target = None if reference is target else target

    def _note_use(self, user: Operation, function: Operation | None, is_call: bool) -> None:
        if function in self.calls and is_call:
            self.calls[function].append(user)
            self.callee[user] = function
        elif function is not None:
            self._exposed.setdefault(function, f"{user.name} names it without calling it")

    def why_exposed(self, function: Operation) -> str | None:
        """Why the function may have other callers than its `calls`."""
        if function not in self.calls:
            return "its body or its callers are not in view"
        if self._is_opaque:
            return "an unknown op with a region may call it"
        visibility = symbol_visibility(function)
        if visibility == "public" or (visibility == "nested" and self._root.parent is not None):
            return f"it is {visibility}"
        return self._exposed.get(function)
