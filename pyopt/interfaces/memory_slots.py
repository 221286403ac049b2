"""Stack memory that can become a value (`--mem2reg`), or several smaller slots (`--sroa`)."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from pyopt.ir import Operation, Type, Value
from pyopt.opdef.models import Interface
from pyopt.rewrite import Rewriter


class Slot:
    """The memory that the one result of `op` points to."""

    def __init__(self, op: Any) -> None:
        self.op = op
        self.pointer: Value = op.results[0]

    @property
    def content(self) -> Type:
        raise NotImplementedError

    def why_not_promote(self) -> str | None:
        raise NotImplementedError

    def undefined(self) -> Operation:
        """A new op for what the slot holds before it is written."""
        raise NotImplementedError

    def why_not_split(self) -> str | None:
        raise NotImplementedError

    def part(self, key: Any) -> Operation:
        """A new op that allocates one part."""
        raise NotImplementedError


class Access:
    """How `op` uses a slot. One that neither reads nor writes just goes, if its users can."""

    reads = False
    writes = False

    def __init__(self, op: Any, slot: Slot) -> None:
        self.op = op
        self.slot = slot

    def can_promote(self) -> bool:
        return True

    def promote(self, rewriter: Rewriter, held: Value) -> Value:
        """Build what the op does to a slot that holds a value. Returns what that then holds.

        The op is erased afterwards, so its results must be left unused.
        """
        return held

    def observe(self, rewriter: Rewriter, held: Value) -> None:
        """Called, if it neither reads nor writes, wherever the promoted slot gets a new value."""

    def parts(self) -> Sequence[Hashable] | None:
        """The keys of the parts that must exist for the op, or None if it needs the slot whole."""
        return None

    def strays(self) -> list[Operation]:
        """The ops that get a pointer from this one, and may not keep to its parts. They must go."""
        return []

    def split(self, rewriter: Rewriter, parts: Mapping[Any, Value]) -> None:
        """Make the op use the pointers to the parts."""
        raise NotImplementedError


Allocating: Interface[type[Slot]] = Interface("memory_slots")
Accessing: Interface[type[Access]] = Interface("memory_slots")
