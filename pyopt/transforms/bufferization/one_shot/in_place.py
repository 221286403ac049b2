"""Decides, one operand at a time, whether an op may work in the buffer that it is given.

The values that share a buffer form a group, which has no conflict. So a decision compares only the
reads of one group with the writes of another, and of those only the ones that are near each other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Final, NamedTuple

from pyopt.analysis.region_flow import Use
from pyopt.interfaces.bufferization import is_tensor, tensor_positions
from pyopt.ir import Operation, Value
from pyopt.transforms.bufferization.one_shot.conflicts import Conflicts
from pyopt.transforms.bufferization.one_shot.flow import Opaque, TensorFlow
from pyopt.transforms.bufferization.one_shot.heuristics import in_turn
from pyopt.transforms.bufferization.one_shot.order import Order, Spans

_UNAVOIDABLE: Final = "not bufferizable under the given constraints"


class Obstacle(NamedTuple):
    """Why `write` may not change the buffer of `value`.

    Either `read` needs its contents, or `read_only` share it, or else threads do.
    """

    write: Use
    value: Value
    read: Use | None = None
    read_only: Sequence[Value] = ()


class _Accesses:
    """What is done to the buffer of one group."""

    def __init__(self) -> None:
        self.reads: Spans[Use] = Spans()
        self.writes: Spans[Use] = Spans()
        self.scratch: dict[Operation, Use] = {}  # The writes that their own op may read back.
        self.is_read = False
        self.read_only: list[Value] = []
        self.races: list[Obstacle] = []

    def __len__(self) -> int:
        return len(self.reads.entries) + len(self.writes.entries) + len(self.read_only)

    def absorb(self, other: _Accesses) -> None:
        self.reads.entries += other.reads.entries
        self.writes.entries += other.writes.entries
        self.scratch |= other.scratch
        self.is_read |= other.is_read
        self.read_only += other.read_only
        self.races += other.races


class InPlaceAnalysis:
    """Adds to `flow.in_place`. For each other operand in `root`, `obstacles` says why not."""

    def __init__(self, root: Operation, ops: Sequence[Operation], flow: TensorFlow) -> None:
        self.obstacles: dict[Use, Obstacle] = {}
        self._ops = ops
        self._flow = flow
        self._order = Order(root, flow)
        self._conflicts = Conflicts(flow, self._order)
        self._groups: dict[int, _Accesses] = {}

    def run(self) -> None:
        flow = self._flow
        for op in self._ops:
            flow.model(op).check_before_analysis()
            for pair in flow.model(op).twins():
                flow.aliasing.join(*pair)
            for result in filter(is_tensor, op.results):
                flow.definitions(result)
        self._check_given_decisions()
        for op in sorted(in_turn(self._ops, flow), key=self._can_take_copy):
            for position in tensor_positions(op):
                if (op, position) not in flow.in_place:
                    self._decide(op, position)
        flow.find_equivalents(self._ops)

    def _can_take_copy(self, op: Operation) -> bool:
        model = self._flow.model(op)
        return isinstance(model, Opaque) or model.takes_copies

    def _check_given_decisions(self) -> None:
        flow = self._flow
        ops = [op for op in self._ops if not isinstance(flow.model(op), Opaque)]
        uses = [(op, position) for op in ops for position in tensor_positions(op)]
        if not any(use in flow.in_place and flow.model(use[0]).writes(use[1]) for use in uses):
            return
        checked: set[int] = set()
        for op, position in uses:
            groups = self._groups_of(op, position)
            pairs = [(group, group) for group in groups if id(group) not in checked]
            checked.update(map(id, groups))
            if self._conflict(groups, [*pairs, *permutations(groups, 2)]):
                problem = "cannot avoid RaW conflict"
            elif (op, position) in flow.in_place and _write_to_read_only(groups):
                problem = "would write to read-only buffer"
            else:
                continue
            raise op.error(f"{_UNAVOIDABLE}: {problem}")

    def _decide(self, op: Operation, position: int) -> None:
        flow, model = self._flow, self._flow.model(op)
        if not model.writes(position) and not model.aliases(position):
            flow.use_in_place(op, position)
            return
        groups = self._groups_of(op, position)
        if model.writes(position):
            groups.append(_Accesses())
            self._add_write(groups[-1], (op, position))
        obstacle = _write_to_read_only(groups) or self._conflict(
            groups, list(permutations(groups, 2))
        )
        if obstacle and not self._can_take_copy(op):
            raise op.error(f"{_UNAVOIDABLE}: cannot avoid RaW conflict")
        if obstacle:
            self.obstacles[op, position] = obstacle
            return
        for value in self._joined(op, position):
            self._groups.pop(id(flow.sharers(value)), None)
        flow.use_in_place(op, position)
        largest = self._groups[id(flow.sharers(op.operands[position]))] = max(groups, key=len)
        for group in groups:
            if group is not largest:
                largest.absorb(group)

    def _joined(self, op: Operation, position: int) -> list[Value]:
        aliases = self._flow.model(op).aliases(position)
        return [op.operands[position], *[alias.value for alias in aliases]]

    def _groups_of(self, op: Operation, position: int) -> list[_Accesses]:
        members = map(self._flow.sharers, self._joined(op, position))
        return [self._accesses(values) for values in {id(v): v for v in members}.values()]

    def _accesses(self, values: Sequence[Value]) -> _Accesses:
        if id(values) in self._groups:
            return self._groups[id(values)]
        flow, group = self._flow, self._groups.setdefault(id(values), _Accesses())
        for value in values:
            if not flow.model(value.owner).is_writable(value):
                group.read_only.append(value)
            for write in flow.writes_in_place(value):
                self._add_write(group, write)
            definitions = flow.definitions(value)
            for read in [use for use in value.uses() if flow.needs_contents(*use)]:
                group.is_read = True
                spans = self._order.exposure(read[0], definitions) if definitions else ()
                group.reads.entries += [(span, read) for span in spans]
        return group

    def _add_write(self, group: _Accesses, write: Use) -> None:
        group.writes.entries.append((self._order.spans[write[0]], write))
        if self._flow.model(write[0]).reads_back:
            group.scratch[write[0]] = write
        if shared := self._conflicts.shared_by_threads(write):
            group.races.append(Obstacle(write, shared))

    def _conflict(
        self, groups: Sequence[_Accesses], pairs: Sequence[tuple[_Accesses, _Accesses]]
    ) -> Obstacle | None:
        races = [group.races[0] for group in groups if group.races]
        if races and any(group.is_read for group in groups):
            return races[0]
        for reading, writing in pairs:
            for read, write in _near_pairs(reading.reads, writing.writes):
                if spoilt := self._conflicts.spoilt(read, write):
                    return Obstacle(write, spoilt, read)
        return next(_shared_scratch(pairs), None)


def _shared_scratch(pairs: Sequence[tuple[_Accesses, _Accesses]]) -> Iterator[Obstacle]:
    """A callee or a loop takes two operands for two buffers, even if nothing reads them later."""
    for few, many in pairs:
        for op, write in few.scratch.items() if len(few.scratch) <= len(many.scratch) else ():
            if (read := many.scratch.get(op, write)) != write:
                yield Obstacle(write, op.operands[write[1]], read)


def _near_pairs(reads: Spans[Use], writes: Spans[Use]) -> Iterator[tuple[Use, Use]]:
    if len(reads.entries) < len(writes.entries):
        return ((read, write) for span, read in reads.entries for write in writes.meeting(span))
    return ((read, write) for span, write in writes.entries for read in reads.meeting(span))


def _write_to_read_only(groups: Sequence[_Accesses]) -> Obstacle | None:
    writes = [group.writes.entries[-1][1] for group in groups if group.writes.entries]
    read_only = [value for group in groups for value in group.read_only] if writes else ()
    return Obstacle(writes[-1], read_only[0], read_only=read_only) if read_only else None
