"""Where the contents of tensors come from and go to, and which tensors share a buffer."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence

from pyopt.analysis.paths import leads_to
from pyopt.analysis.region_flow import Use
from pyopt.interfaces.buffer_options import Options
from pyopt.interfaces.bufferization import (
    Alias,
    Bufferizable,
    Bufferizer,
    Buffers,
    TensorFacts,
    is_tensor,
)
from pyopt.ir import Operation, SymbolTables, Trait, Value


class Opaque(Bufferizer[Operation]):
    """Stands for the model of an op that has none, or that the options leave out."""

    takes_copies = False
    takes_many_blocks = True

    def writes(self, position: int) -> bool:
        return True

    def aliases(self, position: int) -> Sequence[Alias]:
        op = self.op
        entries = [region.entry for region in op.regions if not region.is_empty]
        values = [*op.results, *[value for block in entries for value in block.arguments]]
        return [Alias(op, position, value, False, False) for value in values if is_tensor(value)]

    def must_be_in_place(self, position: int) -> bool:
        return False

    def sources(self, value: Value) -> Sequence[Alias]:
        return ()

    def is_writable(self, value: Value) -> bool:
        return False

    def bufferize(self, buffers: Buffers) -> None:
        pass


class Partition:
    """Disjoint groups of values. The members of a group all map to the same deque."""

    def __init__(self) -> None:
        self._groups: dict[Value, deque[Value]] = {}

    def group(self, value: Value) -> deque[Value]:
        if value not in self._groups:
            self._groups[value] = deque([value])
        return self._groups[value]

    def join(self, first: Value, second: Value) -> None:
        """The members of the first group stay ahead of those of the second."""
        head, tail = self.group(first), self.group(second)
        if head is tail:
            return
        if len(head) >= len(tail):
            head.extend(tail)
            self._groups.update(dict.fromkeys(tail, head))
        else:
            tail.extendleft(reversed(head))
            self._groups.update(dict.fromkeys(head, tail))


def keeps_layout(alias: Alias) -> bool:
    """Whether the value has each element where the operand has it."""
    is_cast = alias.user.traits & Trait.CAST
    return alias.is_equivalent and bool(is_cast or alias.operand.type is alias.value.type)


class TensorFlow(TensorFacts):
    """The models of the ops, what follows from them, and the decisions made so far."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.symbols = SymbolTables()
        self.summaries = {}
        self.in_place: set[Use] = set()
        self.aliasing = Partition()
        self.equivalence = Partition()
        self._models: dict[Operation, Bufferizer[Operation]] = {}
        self._read: dict[Value, bool] = {}
        self._definitions: dict[Value, Sequence[Value]] = {}

    def model(self, op: Operation | None) -> Bufferizer[Operation]:
        assert op is not None
        model = self._models.get(op)
        if model is None:
            kind = Bufferizable.model_of(op) if self.options.allows(op) else None
            model = self._models[op] = (kind or Opaque)(op, self)
        return model

    def ops_with_tensors(self, root: Operation) -> list[Operation]:
        """An op follows those inside it."""
        return [
            op
            for op in root.walk_post_order()
            if any(map(is_tensor, op.operands))
            or any(map(is_tensor, op.results))
            or (op.regions and self.model(op).has_tensors)
        ]

    def use_in_place(self, op: Operation, position: int) -> None:
        self.in_place.add((op, position))
        for alias in self.model(op).aliases(position):
            self.aliasing.join(alias.value, op.operands[position])

    def sources(self, value: Value) -> Sequence[Alias]:
        return self.model(value.owner).sources(value)

    def definitions(self, value: Value) -> Sequence[Value]:
        """The values that last gave it contents: itself, or those that it is a view of.

        Ask in the order of the program, or a long chain of views makes a deep recursion.
        """
        if value not in self._definitions:
            self._definitions[value] = self._find_definitions(value)
        return self._definitions[value]

    def _find_definitions(self, value: Value) -> Sequence[Value]:
        op = value.op
        if op is None:
            return (value,)
        if not self.model(op).has_contents(value):
            return ()
        sources = self.sources(value)
        if not sources or any(self.model(each.user).writes(each.position) for each in sources):
            return (value,)
        found = [earlier for each in sources for earlier in self.definitions(each.operand)]
        # An op with regions stands for the writes inside it.
        is_writer = op.regions and any(map(op.defines, found))
        return (value,) if is_writer else tuple(dict.fromkeys(found))

    def is_read(self, value: Value) -> bool:
        return leads_to(value, self._views_unless_read, self._read)

    def _views_unless_read(self, value: Value) -> list[Value] | None:
        views = []
        for user, position in value.uses():
            model = self.model(user)
            if model.reads(position):
                return None
            if not model.writes(position):
                views += [alias.value for alias in model.aliases(position)]
        return views

    def needs_contents(self, op: Operation, position: int) -> bool:
        """Whether the op reads the operand, or gives a view of it that is read."""
        model = self.model(op)
        return model.reads(position) or (
            not model.writes(position)
            and any(self.is_read(alias.value) for alias in model.aliases(position))
        )

    def writes_in_place(self, value: Value) -> list[Use]:
        uses = filter(self.in_place.__contains__, value.uses())
        return [(user, position) for user, position in uses if self.model(user).writes(position)]

    def is_written(self, value: Value) -> bool:
        return any(map(self.writes_in_place, self.sharers(value)))

    def is_read_only(self, value: Value) -> bool:
        model = self.model(value.owner)
        return not (model.is_writable(value) or isinstance(model, Opaque))

    def sharers(self, value: Value) -> Sequence[Value]:
        return self.aliasing.group(value)

    def are_equivalent(self, first: Value, second: Value) -> bool:
        return self.equivalence.group(first) is self.equivalence.group(second)

    def find_equivalents(self, ops: Iterable[Operation]) -> None:
        """Once all is decided, join each result with the operand whose buffer it always is."""
        for result in [result for op in ops for result in op.results if is_tensor(result)]:
            sources = self.sources(result)
            kept = [s for s in sources if s.is_equivalent and (s.user, s.position) in self.in_place]
            sure = [source for source in kept if source.is_definite]
            if not sure and len(kept) == len(sources) and not self.model(result.op).allocates:
                is_one = all(self.are_equivalent(s.operand, kept[0].operand) for s in kept)
                sure = kept if is_one else []
            if sure:
                self.equivalence.join(result, sure[0].operand)
