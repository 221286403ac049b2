"""Forwards stored values to affine loads, and removes repeated loads and dead stores."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from pyopt.analysis.accesses import Access, own_accesses
from pyopt.analysis.aliasing import (
    are_declared_apart,
    buffer_of,
    is_allocation,
    is_argument,
    may_alias,
)
from pyopt.analysis.buffer_flow import frees
from pyopt.analysis.dependence import Run, describe, repeats_elements, same_element
from pyopt.analysis.integer_points import may_hold
from pyopt.interfaces.structured_control import Conditional
from pyopt.interfaces.subscripts import Subscripting
from pyopt.ir import Block, Operation, Region, Trait, Value
from pyopt.ir.affine_simplify import ONE, flatten
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import REMEMBERED_ELEMENTS


class _Place(NamedTuple):
    """Each subscript is split into a sum of variables and a number."""

    memref: Value | None
    type: object
    sums: tuple[object, ...]
    offsets: tuple[int, ...]


class _Known(NamedTuple):
    access: Access
    spoiler: Operation | None = None


_Table = dict[_Place, _Known]


def _data(op: Operation) -> Value:
    return (op.results or op.operands)[0]


def _effects(op: Operation) -> list[Access]:
    """As in MLIR, an op with unknown effects may touch any memory here."""
    is_known = op.own_effects() is not None
    return own_accesses(op) if is_known else [Access(op, None, True), Access(op, None, False)]


def _own_allocation(memref: Value | None) -> Value | None:
    buffer = memref and buffer_of(memref)
    return buffer if buffer and is_allocation(buffer) else None


def _may_overlap(first: Value | None, second: Value | None) -> bool:
    """Nor does MLIR rely here on its rule that arguments do not overlap."""
    if first is None or second is None:
        return True
    are_arguments = all(is_argument(buffer_of(memref)) for memref in (first, second))
    return may_alias(first, second) or (are_arguments and not are_declared_apart(first, second))


def _common(tables: list[_Table]) -> _Table:
    """What all know from the same access."""
    first, *others = tables
    return {
        place: known
        for place, known in first.items()
        if all(other.get(place) == known for other in others)
    }


class _Sweep:
    """Walks the ops, and pairs each affine access with the last one to the same place."""

    def __init__(
        self,
        remembers_stores: bool,
        finds_stores: bool,
        found: Callable[[Operation, _Known], object],
    ) -> None:
        self.remembers_stores, self.finds_stores, self.found = remembers_stores, finds_stores, found
        self.run = Run()
        self._is_live: dict[Block, bool] = {}
        self._allocation, self._overlap = cache(_own_allocation), lru_cache(4096)(_may_overlap)
        self._repeats = cache(lambda memref: memref is not None and repeats_elements(memref))

    def _place(self, access: Access) -> _Place | None:
        if access.subscripts is None:
            return None
        sums = [flatten(index) for index in self.run.results(*access.subscripts)]
        if None in sums:
            return None
        offsets = tuple((terms or {}).pop(ONE, 0) for terms in sums)
        variables = tuple(frozenset((terms or {}).items()) for terms in sums)
        return _Place(access.memref, _data(access.op).type, variables, offsets)

    def _may_run(self, op: Operation) -> bool:
        if op.block not in self._is_live:
            self._is_live[op.block] = may_hold(self.run.domain(op))
        return self._is_live[op.block]

    def _is_wanted(self, access: Access) -> bool:
        """MLIR forwards no store to a load that cannot run."""
        is_forwarding = self.finds_stores != self.remembers_stores
        return access.writes == self.finds_stores and (
            not is_forwarding or self._may_run(access.op)
        )

    def _may_meet(self, access: Access, own: _Place | None, place: _Place, known: Access) -> bool:
        if access.memref is not place.memref:
            mine, theirs = self._allocation(access.memref), self._allocation(place.memref)
            return mine is theirs if mine and theirs else self._overlap(access.memref, place.memref)
        is_plain = not (access.shape or known.shape or self._repeats(access.memref))
        if own is not None and own.sums == place.sums and is_plain:
            return own.offsets == place.offsets and self._may_run(access.op)
        same = same_element(access, self.run, known, self.run)
        return may_hold(self.run.domain(access.op) + same)

    def _spoil(self, table: _Table, ops: Iterable[Operation]) -> None:
        for access in (each for op in ops for each in _effects(op) if table):
            if access.writes != self.finds_stores:
                own = self._place(access)
                for place, (known, spoiler) in table.items():
                    if spoiler is None and self._may_meet(access, own, place, known):
                        table[place] = _Known(known, access.op)

    def _enter(self, op: Operation, table: _Table) -> None:
        # As in MLIR, a stored value is forwarded only into affine regions.
        is_closed = self.finds_stores or (self.remembers_stores and op.dialect != "affine")
        is_closed = is_closed or bool(op.traits & (Trait.ISOLATED | Trait.UNREGISTERED))
        runs_once = isinstance(op, Conditional) and all(r.first is r.last for r in op.regions)
        before = dict(table) if runs_once else table
        self._spoil(table, op.walk())
        for region in op.regions:
            self.over(region, {} if is_closed else before)

    def _visit(self, block: Block, table: _Table) -> None:
        for op in block.ops:
            if op.regions:
                self._enter(op, table)
                continue
            access = own_accesses(op)[0] if Subscripting.model_of(op) else None
            place = access and self._place(access)
            if access and place in table and self._is_wanted(access):
                self.found(op, table[place])
            if op.parent is not None:
                self._spoil(table, [op])
            if access and place and op.parent and access.writes == self.remembers_stores:
                table.pop(place, None)
                table[place] = _Known(access)
                if len(table) > REMEMBERED_ELEMENTS:
                    del table[next(iter(table))]

    def over(self, region: Region, outside: _Table) -> None:
        """As in MLIR, only loads are remembered from a block to its successors."""
        ends: dict[Block, _Table] = {}
        for block in region.blocks:
            sources = [ends.get(source, outside) for source in block.predecessors]
            ends[block] = _common(sources if sources and not self.remembers_stores else [outside])
            self._visit(block, ends[block])


@explained
def reuse_value(rewriter: Rewriter, load: Operation, known: _Known) -> Outcome:
    if known.spoiler is not None:
        return NoMatch(f"{describe(known.spoiler)} may have written the element since")
    return rewriter.replace(load, _data(known.access.op))


@explained
def erase_overwritten(rewriter: Rewriter, store: Operation, reader: Operation | None) -> Outcome:
    return NoMatch(f"{describe(reader)} may read it") if reader else rewriter.erase(store)


def _is_never_read(buffer: Value) -> bool:
    return is_allocation(buffer) and all(
        frees(user, buffer)
        or (Subscripting.model_of(user) and not user.results and _data(user) is not buffer)
        for user in buffer.users
    )


def replace_scalars(rewriter: Rewriter, body: Region) -> None:
    forwarded: dict[Value, None] = {}

    def forward(load: Operation, known: _Known) -> None:
        if not isinstance(reuse_value(rewriter, load, known), NoMatch) and known.access.memref:
            forwarded[known.access.memref] = None

    def overwrite(_: Operation, known: _Known) -> None:
        erase_overwritten(rewriter, known.access.op, known.spoiler)

    _Sweep(True, False, forward).over(body, {})
    _Sweep(True, True, overwrite).over(body, {})
    for buffer in filter(_is_never_read, forwarded):
        if buffer.op is not None and len(buffer.op.own_effects() or ()) == 1:
            for op in [*buffer.users, buffer.op]:
                rewriter.erase(op)
    _Sweep(False, False, lambda load, known: reuse_value(rewriter, load, known)).over(body, {})
