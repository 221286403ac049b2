"""Removes the symbols that nothing can reach."""

from __future__ import annotations

from pyopt.ir import Operation, SymbolRefAttr, SymbolTables, Trait
from pyopt.ir.opaque import OpaqueAttr
from pyopt.ir.symbols import symbol_name, symbol_references, symbol_visibility


def erase_dead_symbols(root: Operation) -> int:
    """Returns how many symbols were erased from the symbol table `root` and those inside it."""
    liveness = _Liveness()
    is_visible = root.parent is not None and _is_symbol(root) and not _is_private(root)
    liveness.open_table(root, is_hidden=not is_visible)
    liveness.spread()
    dead = [
        op
        for table in root.walk_post_order()
        if table.traits & Trait.SYMBOL_TABLE
        for op in table.children()
        if _is_symbol(op) and op not in liveness.live
    ]
    for op in dead:
        op.erase()
    return len(dead)


def _is_symbol(op: Operation) -> bool:
    return bool(op.traits & Trait.SYMBOL) and symbol_name(op) is not None


def _is_private(op: Operation) -> bool:
    return symbol_visibility(op) == "private"


class _Liveness:
    def __init__(self) -> None:
        self.live: set[Operation] = set()
        self._symbols = SymbolTables()
        # A live op, its table, and whether that table is hidden from code that cannot be seen.
        self._pending: list[tuple[Operation, Operation, bool]] = []

    def _mark(self, op: Operation, table: Operation, is_hidden: bool) -> None:
        if op not in self.live:
            self.live.add(op)
            self._pending.append((op, table, is_hidden))

    def open_table(self, table: Operation, is_hidden: bool) -> None:
        # IREE's attributes on a module name the devices inside it.
        texts = [text for text in table.attributes.values() if isinstance(text, OpaqueAttr)]
        named = {part for text in texts for part in text.body}
        for op in table.children():
            is_needed = symbol_visibility(op) == "public" or not (is_hidden or _is_private(op))
            if is_needed or not _is_symbol(op) or SymbolRefAttr(symbol_name(op) or "") in named:
                self._mark(op, table, is_hidden)

    def spread(self) -> None:
        while self._pending:
            op, table, is_hidden = self._pending.pop()
            if op.traits & Trait.SYMBOL_TABLE:
                self.open_table(op, is_hidden or not _is_symbol(op) or _is_private(op))
            else:
                self._pending += [(inner, table, is_hidden) for inner in op.children()]
            for reference in symbol_references(op):
                scope = table
                for name in reference.path:
                    is_table = scope.traits & Trait.SYMBOL_TABLE
                    found = self._symbols.symbols(scope).get(name) if is_table else None
                    if found is None:
                        break
                    self._mark(found, scope, is_hidden)
                    scope = found
