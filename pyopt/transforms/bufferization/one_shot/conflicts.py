"""Whether one write spoils what one read is meant to see, if the two share a buffer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from pyopt.analysis.paths import leads_to
from pyopt.analysis.region_flow import Use
from pyopt.analysis.subsets import is_part_replaced_by
from pyopt.interfaces.subsets import Insertion, insertion_of
from pyopt.ir import BlockArgument, Operation, Region, Value
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow, keeps_layout
from pyopt.transforms.bufferization.one_shot.order import Order, reaches


def _used(use: Use) -> Value:
    return use[0].operands[use[1]]


class Conflicts:
    """No answer depends on what has been decided, so no pair need be asked about twice."""

    def __init__(self, flow: TensorFlow, order: Order) -> None:
        self._flow = flow
        self._order = order
        self._updates: defaultdict[Value, dict[Value, bool]] = defaultdict(dict)
        self._parts: defaultdict[Operation, dict[Value, bool]] = defaultdict(dict)

    def spoilt(self, read: Use, write: Use) -> Value | None:
        """The definition whose contents the write would replace before they are read."""
        order, reader, writer = self._order, read[0], write[0]
        definitions = self._flow.definitions(_used(read))
        if not any(order.may_alternate(reader, writer, each) for each in definitions) and (
            read == write
            or order.happens_before(reader, writer)
            or order.are_exclusive(reader, writer)
            or (reader is writer and self._is_elementwise(reader, read[1], write[1]))
        ):
            return None
        spoilt = next(
            (each for each in definitions if self._comes_after(write, each, reader)), None
        )
        return None if spoilt is None or self._are_separate_parts(read, write) else spoilt

    def _comes_after(self, write: Use, definition: Value, reader: Operation) -> bool:
        order, writer = self._order, write[0]
        if isinstance(definition, BlockArgument):
            if not self._may_follow(definition, writer, reader):
                return False
        elif definition.op in order.spans and definition.op is not None:
            is_inside = definition.op is not writer and order.holds(definition.op, writer)
            if is_inside or order.happens_before(writer, definition.op):
                return False
        made = [alias.value for alias in self._flow.model(writer).aliases(write[1])]
        return made != [definition]

    def _may_follow(self, argument: BlockArgument, writer: Operation, reader: Operation) -> bool:
        home, region = argument.block, argument.block.parent
        assert region is not None
        block, goal = region.ancestor_block(writer.parent), region.ancestor_block(reader.parent)
        if block is None or goal is None or block is home:
            return block is home
        return goal is not home and (block is goal or reaches(block, goal, home))

    def _is_elementwise(self, op: Operation, read: int, written: int) -> bool:
        first, second = op.operands[read], op.operands[written]
        return self._flow.model(op).is_elementwise(read, written) and (
            self._is_update_of(first, second) or self._is_update_of(second, first)
        )

    def _is_update_of(self, later: Value, earlier: Value) -> bool:
        """Whether `later` has, if it is in place, its elements where `earlier` has them."""
        start = self._order.start(earlier)

        def step(value: Value) -> Sequence[Value] | None:
            if value is earlier:
                return None
            if value.op is not None and self._order.spans.get(value.op, (0, 0))[1] < start:
                return ()
            return [each.operand for each in self._flow.sources(value) if keeps_layout(each)]

        return leads_to(later, step, self._updates[earlier])

    def _are_separate_parts(self, read: Use, write: Use) -> bool:
        """An insertion does not read the part that it replaces, nor change it if in place."""
        insertion = insertion_of(read[0])
        reads_around = insertion is not None and read[1] == insertion.container_position
        if insertion and reads_around and self._stems_from_part(insertion, _used(write)):
            return True
        insertion = insertion_of(write[0])
        return (
            insertion is not None
            and write[1] == insertion.container_position
            and _used(read) is insertion.source
            and self._stems_from_part(insertion, insertion.source)
        )

    def _stems_from_part(self, insertion: Insertion[Operation], value: Value) -> bool:
        """Whether the value always stems from the part that the insertion replaces."""
        known, straight = self._parts[insertion.op], []
        pending, seen, answer = {value: None}, set(), True
        is_straight = True
        while pending and answer:
            value = pending.popitem()[0]
            if is_straight and value in known:
                answer = known[value]
                break
            if is_straight:
                straight.append(value)
            if value.op is not None and is_part_replaced_by(insertion, value):
                continue
            # As in MLIR, paths that part must not meet again before they reach it.
            sources = () if value in seen else self._flow.sources(value)
            seen.add(value)
            pending.update(dict.fromkeys([source.operand for source in sources]))
            answer, is_straight = bool(sources), is_straight and len(sources) == 1
        known.update(dict.fromkeys(straight, answer))
        return answer

    def _parallel_region(self, inner: Operation) -> Region | None:
        around = self._order.around(inner)
        return next((r for _, r, owner in around if self._flow.model(owner).is_parallel(r)), None)

    def shared_by_threads(self, write: Use) -> Value | None:
        """The value from outside a parallel region that the write would change from inside it."""
        region = self._parallel_region(write[0])
        if region is None or not self._flow.options.check_parallel_regions:
            return None
        pending, seen = [_used(write)], set()
        while pending:
            value = pending.pop()
            if not region.defines(value):
                return value
            if value not in seen and value not in self._flow.definitions(value):
                seen.add(value)
                pending += [source.operand for source in self._flow.sources(value)]
        return None
