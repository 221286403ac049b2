"""The reads and writes of memory inside an op, and which of them may meet in one buffer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyopt.analysis.aliasing import buffer_of, is_allocation, is_argument, may_alias
from pyopt.interfaces.shapes import DimLike
from pyopt.interfaces.subscripts import Formula, Subscripting
from pyopt.interfaces.views import viewed_by
from pyopt.ir import MemRefType, Operation, Trait, UnrankedMemRefType, Value


class Access:
    """A `memref` of None is any memory that other code can reach. To free is to write."""

    __slots__ = ("memref", "op", "shape", "subscripts", "writes")

    def __init__(self, op: Operation, memref: Value | None, writes: bool) -> None:
        self.op, self.memref, self.writes = op, memref, writes
        self.subscripts: Formula | None = None
        self.shape: Sequence[int] = ()
        if model := Subscripting.model_of(op):
            self.subscripts, self.shape = model(op)


def is_memref(value: Value) -> bool:
    return isinstance(value.type, MemRefType | UnrankedMemRefType)


def own_accesses(op: Operation) -> list[Access]:
    """An op of an unknown dialect is taken to touch only the memrefs that it is given."""
    effects = op.own_effects()
    if effects is not None:
        return [Access(op, e.value, e.kind != "read") for e in effects if e.kind != "allocate"]
    touched: list[Value | None] = [*filter(is_memref, op.operands)]
    touched += [] if op.traits & Trait.UNREGISTERED else [None]
    return [Access(op, memref, writes) for memref in touched for writes in (False, True)]


def accesses_in(root: Operation) -> list[Access]:
    """In the order of the text."""
    return [access for op in root.walk() for access in own_accesses(op)]


def _is_confined(buffer: Value) -> bool:
    pending = [buffer]
    while pending:
        memref = pending.pop()
        for user in memref.users:
            views = [result for result in user.results if viewed_by(result) is memref]
            pending += views
            is_touched = any(effect.value is memref for effect in user.own_effects() or ())
            if not (views or is_touched or isinstance(user, DimLike)):
                return False
    return True


class Overlaps:
    """Refines `may_alias`: only its own views reach an allocation that is handed to no one."""

    def __init__(self) -> None:
        self._confined: dict[Value, bool] = {}

    def is_confined(self, buffer: Value) -> bool:
        if buffer not in self._confined:
            self._confined[buffer] = is_allocation(buffer) and _is_confined(buffer)
        return self._confined[buffer]

    def between(self, first: Value | None, second: Value | None) -> bool:
        buffers = [buffer_of(memref) for memref in (first, second) if memref is not None]
        if len(buffers) == 2 and (buffers[0] is buffers[1] or not may_alias(*buffers)):
            return buffers[0] is buffers[1]
        return not any(map(self.is_confined, buffers))

    def pairs(
        self, first: Sequence[Access], second: Sequence[Access]
    ) -> Iterator[tuple[Access, Access]]:
        """Those in which one writes a buffer that the other may touch."""
        groups: dict[Value | None, tuple[list[Access], list[Access]]] = {}
        for access in second:
            buffer = access.memref and buffer_of(access.memref)
            groups.setdefault(buffer, ([], []))[access.writes].append(access)
        vague = [buffer for buffer in groups if not _is_distinct(buffer)]
        met: dict[Value | None, list[Value | None]] = {}
        for access in first:
            buffer = access.memref and buffer_of(access.memref)
            if buffer not in met:
                others = [buffer, *vague] if _is_distinct(buffer) else groups
                met[buffer] = [b for b in others if b in groups and self.between(buffer, b)]
            for reads, writes in map(groups.__getitem__, met[buffer]):
                yield from ((access, other) for other in writes)
                yield from ((access, other) for other in (reads if access.writes else ()))


def _is_distinct(buffer: Value | None) -> bool:
    """Whether it overlaps no other buffer of which this holds."""
    return buffer is not None and (is_allocation(buffer) or is_argument(buffer))
