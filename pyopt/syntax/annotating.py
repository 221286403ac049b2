"""Printing for people: who uses each value, and locations that are easy to read."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Attribute, Block, Location, Operation, Value
from pyopt.ir.locations import UNKNOWN_LOC, CallSiteLoc, FileLoc, FusedLoc, NameLoc
from pyopt.support.strings import quote
from pyopt.syntax.printer import Printer


class AnnotatingPrinter(Printer):
    """For the options `value_users` and `pretty_locations`."""

    def _users(self, value: Value) -> str:
        ids = self.names.op_ids
        names = [self.values(op.results) or ids.get(op, "?") for op in reversed(value.users)]
        return ", ".join(names) or "unused"

    def block_notes(self, block: Block) -> Sequence[str]:
        start = f"{self.newline}// "
        return [
            f"{start}{self.value(value)} is {'used by ' * bool(value.users)}{self._users(value)}"
            for value in (block.arguments if self.options.value_users else ())
        ]

    def _note(self, op: Operation) -> str:
        if not op.results:
            return f" // id: {self.names.op_ids.get(op, '?')}" if op.operands else ""
        users = {user for result in op.results for user in result.users}
        if not users:
            return " // unused"
        is_one = len(users) == len(op.results) == 1 and all(
            len(user.results) <= 1 for user in users
        )
        lists = [self._users(result) for result in op.results]
        text = lists[0] if len(lists) == 1 else ", ".join([f"({each})" for each in lists])
        return f" // user{'s' * (not is_one)}: {text}"

    def operation(self, op: Operation) -> str:
        return super().operation(op) + (self._note(op) if self.options.value_users else "")

    def trailing_location(self, location: Location, may_defer: bool) -> str:
        usual = super().trailing_location(location, may_defer)
        if not self.options.pretty_locations:
            return usual
        outer, self._may_defer = self._may_defer, may_defer
        text = self.in_full(location.resolved())
        self._may_defer = outer
        return f" {text}"

    def in_full(self, attribute: Attribute) -> str:
        if not (self.options.pretty_locations and isinstance(attribute, Location)):
            return super().in_full(attribute)
        if isinstance(attribute, FileLoc):
            return attribute.file + attribute.spell_inner(self).removeprefix(quote(attribute.file))
        if isinstance(attribute, NameLoc):
            has_child = attribute.child is not UNKNOWN_LOC
            return quote(attribute.name) + (
                f"({self.attribute(attribute.child)})" if has_child else ""
            )
        if isinstance(attribute, CallSiteLoc):
            callee, caller = attribute.callee, attribute.caller
            fits = isinstance(callee, NameLoc) and isinstance(caller, FileLoc)
            return self.attribute(callee) + "\n" * (not fits) + f" at {self.attribute(caller)}"
        if isinstance(attribute, FusedLoc):
            metadata = f"<{self.attribute(attribute.metadata)}>" if attribute.metadata else ""
            return f"{metadata}[{', '.join(map(self.attribute, attribute.locations))}]"
        return "[unknown]"
