"""What each handle of a running script is bound to, kept right while the payload changes."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.transform.types import Payload
from pyopt.ir import Attribute, Operation, Trait, Value
from pyopt.rewrite import Listener


def _replacement_of(op: Operation, values: Sequence[Value]) -> Operation | None:
    """The op that takes over from `op`: one of its kind, or a constant."""
    while values and all(value.op is values[0].op for value in values):
        found = values[0].op
        if found is None or type(found) is type(op) or found.traits & Trait.CONSTANT:
            return found
        # An op is still itself when a pattern only wraps its replacement.
        if not found.traits & (Trait.CAST | Trait.REARRANGES):
            break
        values = found.operands[:1]
    return None


class Handles(Listener):
    """A replaced op or value gives way to its replacement, and an erased one drops out.

    `lost` lists each op that was replaced by nothing like it, its replacement and a handle to it.
    """

    def __init__(self) -> None:
        self._entries: dict[Value, list[Payload | None]] = {}
        self._places: dict[Payload, dict[Value, list[int]]] = {}
        self.lost: list[tuple[Operation, Sequence[Value], Value]] = []

    def __getitem__(self, handle: Value) -> list[Payload]:
        return [item for item in self._entries.get(handle, ()) if item is not None]

    def __contains__(self, handle: Value) -> bool:
        return handle in self._entries

    def holders(self, item: Payload) -> list[Value]:
        """The handles that are bound to an op or a value."""
        return list(self._places.get(item, ()))

    def bind(self, handle: Value, items: Sequence[Payload]) -> None:
        self.forget(handle)
        self._entries[handle] = list(items)
        for position, item in enumerate(items):
            if not isinstance(item, Attribute):
                self._places.setdefault(item, {}).setdefault(handle, []).append(position)

    def forget(self, handle: Value) -> None:
        for item in self._entries.pop(handle, ()):
            if item is not None and item in self._places:
                self._places[item].pop(handle, None)

    def redirect(self, old: Operation | Value, new: Operation | Value | None) -> None:
        """Put `new` wherever a handle has `old`; or, for None, drop it."""
        for handle, positions in self._places.pop(old, {}).items():
            for position in positions:
                self._entries[handle][position] = new
            if new is not None:
                self._places.setdefault(new, {}).setdefault(handle, []).extend(positions)

    def replaced(self, op: Operation, values: Sequence[Value]) -> None:
        if len(values) == len(op.results):
            for result, value in zip(op.results, values, strict=True):
                self.redirect(result, value)
        if holders := self.holders(op):
            replacement = _replacement_of(op, values)
            if replacement is None:
                self.lost += [(op, values, handle) for handle in holders]
            self.redirect(op, replacement)

    def erased(self, op: Operation) -> None:
        self.redirect(op, None)
        for result in op.results:
            self.redirect(result, None)
