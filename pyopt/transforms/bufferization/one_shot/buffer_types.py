"""Predicts the buffer type of a tensor that is not bufferized yet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator
from typing import Any

from pyopt.interfaces.bufferization import is_tensor
from pyopt.ir import Type, Value
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow

_Inference = Generator[Value, Type | None, Type | None]


class BufferTypes:
    """A type follows from those of other values. None stands for one that is not known yet."""

    def __init__(self, flow: TensorFlow) -> None:
        self._flow = flow
        self._known: dict[Value, Type | None] = {}
        self._dependents: defaultdict[Value, list[Value]] = defaultdict(list)

    def of(self, value: Value) -> Any:
        """The work is kept on a list: a chain of tensors may be longer than Python's stack."""
        work, answer = [self._infer(value)], None
        while work:
            try:
                work.append(self._infer(work[-1].send(answer)))
                answer = None
            except StopIteration as finished:
                answer = finished.value
                work.pop()
        if answer is None:
            assert value.owner is not None
            raise value.owner.error("could not infer buffer type of block argument")
        return answer

    def _infer(self, value: Value) -> _Inference:
        """Yields each value whose type it needs, and is sent that type."""
        if not is_tensor(value):
            return value.type  # type: ignore[no-any-return]
        if value in self._known:
            return self._known[value]
        model = self._flow.model(value.owner)
        sources = model.type_sources(value)
        if value.op is not None or not sources:
            types = []
            for source in sources:
                types.append((yield source))
            found = [type_ for type_ in types if type_ is not None]
            self._known[value] = model.buffer_type(value, found) if found or not types else None
        else:
            # A loop may lead back here. It is shown the type so far, which can only get vaguer.
            self._known[value], found = None, []
            for source in [*sources, *sources]:
                if (type_ := (yield source)) is not None:
                    found.append(type_)
                    self.learn(value, model.buffer_type(value, found))
        for source in sources:
            self._dependents[source].append(value)
        return self._known[value]

    def learn(self, value: Value, type_: Type) -> None:
        """Forget what followed from another type of this value."""
        if self._known.get(value) is not type_:
            pending = self._dependents.pop(value, [])
            while pending:
                stale = pending.pop()
                self._known.pop(stale, None)
                pending += self._dependents.pop(stale, [])
        self._known[value] = type_

    def replace(self, old: Value, new: Value) -> None:
        if old in self._dependents:
            self.learn(old, self.of(new))
