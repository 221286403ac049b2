"""The reads and writes of memory inside an op, and which of them may meet in one buffer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from pyopt.analysis.aliasing import buffer_of, global_of, is_allocation, is_argument, may_alias
from pyopt.analysis.buffer_flow import frees
from pyopt.interfaces.shapes import DimLike
from pyopt.interfaces.subscripts import Formula, Hinting, Subscripting
from pyopt.interfaces.views import viewed_by
from pyopt.ir import (
    INDEX,
    FunctionLike,
    MemRefType,
    Operation,
    TensorType,
    Trait,
    UnrankedMemRefType,
    Value,
)
from pyopt.ir.effects import is_pure
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.support.limits import SEARCHED_GLOBALS

_MOST_USES = 64


class Access:
    """A `memref` of None is any memory that other code can reach. To free is to write."""

    __slots__ = ("memref", "op", "shape", "subscripts", "writes")

    def __init__(self, op: Operation, memref: Value | None, writes: bool) -> None:
        self.op, self.memref, self.writes = op, memref, writes
        self.subscripts: Formula | None = None
        self.shape: Sequence[int] = ()
        if model := Subscripting.model_of(op):
            self.subscripts, self.shape = model(op)

    @property
    def place(self) -> object:
        """Accesses to one memref with equal places touch the same elements."""
        return self.subscripts and (self.subscripts[0], *self.subscripts[1], *self.shape)

    @property
    def is_guess(self) -> bool:
        """Whether it stands for all that an op of an unknown dialect might do."""
        return self.memref is None and bool(self.op.traits & Trait.UNREGISTERED)


def is_memref(value: Value) -> bool:
    return isinstance(value.type, MemRefType | UnrankedMemRefType)


def own_accesses(op: Operation) -> list[Access]:
    effects = op.own_effects()
    if effects is not None:
        return [Access(op, e.value, e.kind != "read") for e in effects if e.kind != "allocate"]
    if (is_hint := Hinting.model_of(op)) and is_hint(op):
        return []
    touched = [*filter(is_memref, op.operands), None]
    return [Access(op, memref, writes) for memref in touched for writes in (False, True)]


def accesses_in(root: Operation) -> list[Access]:
    """In the order of the text."""
    return [access for op in root.walk() for access in own_accesses(op)]


def _uses(buffer: Value) -> Iterator[tuple[Value, Operation]]:
    """Those of the buffer and its views, but for the ones that make a view."""
    pending = [buffer]
    while pending:
        memref = pending.pop()
        for user in memref.users:
            views = [result for result in user.results if viewed_by(result) is memref]
            pending += [view for view in views if view is not buffer]  # Dead code has cycles.
            if not views:
                yield memref, user


def _hands_on(user: Operation, memref: Value) -> bool:
    """Whether other code, or another value, may reach the buffer while the function runs."""
    is_touched = any(effect.value is memref for effect in user.own_effects() or ())
    leaves = user.traits & Trait.RETURN_LIKE and isinstance(user.parent_op, FunctionLike)
    return not (is_touched or leaves or isinstance(user, DimLike))


def _first_chance_to_free(buffer: Value) -> Operation | None:
    """An op of the buffer's block. A free in another block counts as one at its end."""
    block, first = buffer.parent_block, None
    assert block is not None
    for view, user in _uses(buffer):
        if frees(user, view) or _hands_on(user, view):
            place = block.ancestor_of(user) or block.last
            first = place if first is None or (place and place.is_before(first)) else first
    return first


def _is_newer(buffer: Value, other: Value) -> bool:
    """Whether the first is allocated when the other is already there."""
    block = other.parent_block
    place = block.ancestor_of(buffer.op) if block is not None and is_allocation(buffer) else None
    return place is not None and (other.op is None or other.op.is_before(place))


def _has_variables(function: Operation | None) -> bool:
    """Whether the module may have a global that an argument might be."""
    table = function and nearest_symbol_table(function)
    op = table.regions[0].entry.first if table else None
    for _ in range(SEARCHED_GLOBALS):
        if op is None:
            return False
        if op.traits & Trait.SYMBOL and not (
            isinstance(op, FunctionLike) or "constant" in op.attributes
        ):
            return True
        op = op.next
    return op is not None


class Overlaps:
    """Refines `may_alias`: only its own views reach a buffer that the function hands to no one."""

    def __init__(self) -> None:
        self._confined: dict[Value, bool] = {}
        self._alive_until: dict[Value, Operation | None] = {}
        self._has_variables: bool | None = None

    def is_confined(self, buffer: Value) -> bool:
        if buffer not in self._confined:
            handed_on = (_hands_on(user, view) for view, user in _uses(buffer))
            self._confined[buffer] = _is_distinct(buffer) and not any(handed_on)
        return self._confined[buffer]

    def may_be_freed_before(self, memref: Value, op: Operation) -> bool:
        """Whoever is handed a buffer may free it, and one of unknown origin has other names."""
        buffer = buffer_of(memref)
        if not _is_distinct(buffer):
            return global_of(buffer) is None
        if buffer not in self._alive_until:
            self._alive_until[buffer] = _first_chance_to_free(buffer)
        end, block = self._alive_until[buffer], buffer.parent_block
        place = block and block.ancestor_of(op)
        return end is not None and not (place and place.is_before(end))

    def between(self, first: Value | None, second: Value | None) -> bool:
        buffers = [buffer_of(memref) for memref in (first, second) if memref is not None]
        if len(buffers) == 2 and (buffers[0] is buffers[1] or not may_alias(*buffers)):
            return buffers[0] is buffers[1]
        if len(buffers) == 2 and (_is_newer(*buffers) or _is_newer(*buffers[::-1])):
            return False
        confined = [buffer for buffer in buffers if self.is_confined(buffer)]
        if any(map(is_allocation, confined)):
            return False
        if len(buffers) == 2 or not confined:
            return True
        if self._has_variables is None:
            self._has_variables = _has_variables(confined[0].owner)
        return self._has_variables

    def pairs(
        self, first: Sequence[Access], second: Sequence[Access]
    ) -> Iterator[tuple[Access, Access]]:
        """Those in which one writes a buffer that the other may touch, but for two guesses."""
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
                rivals = chain(writes, reads if access.writes else ())
                yield from ((access, b) for b in rivals if not (access.is_guess and b.is_guess))


def _is_distinct(buffer: Value | None) -> bool:
    """Whether it overlaps no other buffer of which this holds."""
    return buffer is not None and (is_allocation(buffer) or is_argument(buffer))


def is_unseen(root: Value) -> bool:
    """Whether nothing that the program does depends on a value, or on the contents of a memref."""
    pending, seen, steps = [root], {root}, 0
    while pending:
        value = pending.pop()
        if is_memref(value) and not is_allocation(value):
            return False
        may_steer = value.type is INDEX or isinstance(value.type, TensorType)
        for user in value.users:
            effects, steps = user.own_effects(), steps + 1
            if effects is None or steps > _MOST_USES or may_steer:
                return False
            if user.regions or user.traits & Trait.TERMINATOR or not (effects or is_pure(user)):
                return False
            if effects and not is_memref(value) and value in user.operands[1:]:
                return False  # It is not what is stored, but a mask or an offset.
            later = [] if isinstance(user, DimLike) else [*user.results]
            for effect in effects:
                if effect.value is None or not is_memref(effect.value):
                    return False
                later += [effect.value] * (effect.kind == "write")
            pending += [each for each in later if each not in seen]
            seen.update(later)
    return True
