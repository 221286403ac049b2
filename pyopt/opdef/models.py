"""Interfaces and their external models: how a dialect answers what generic code asks of its ops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from pyopt.ir import Operation
from pyopt.opdef.registry import DIALECTS, home_of

Model = TypeVar("Model")
_DIALECTS_OF: dict[type, set[str]] = {}


def names_of(kind: type) -> set[str]:
    """Its name, and those of the kinds that it derives from: a `util.func` is a `func.func`."""
    return {name for base in kind.__mro__ if (name := vars(base).get("name")) and type(name) is str}


def dialects_of(kind: type) -> set[str]:
    """Its dialect, and those of the kinds that it derives from."""
    if kind not in _DIALECTS_OF:
        _DIALECTS_OF[kind] = {name.partition(".")[0] for name in names_of(kind)}
    return _DIALECTS_OF[kind]


class Interface(Generic[Model]):
    """A question about an op. A model answers it: a function of the op, or a class made from it.

    A dialect keeps its models in `models.py`, or in `models/NAME.py` under the interface's name.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.models: dict[type[Operation], Model] = {}
        self._inherited: dict[type[Operation], Model | None] = {}

    def add(self, kind: type[Operation], model: Model) -> None:
        self.models[kind] = model
        self._inherited.clear()

    def model_of(self, op: Operation) -> Model | None:
        """The model for the op's class, or else for the nearest of its bases that has one."""
        kind = type(op)
        if kind not in self._inherited:
            homes = {home_of(base.__module__) for base in kind.__mro__}  # Of abstract bases too.
            for name in {kind.dialect, *homes} & DIALECTS.keys():
                DIALECTS[name].load("models", only=self.name)
            found = [self.models[base] for base in kind.__mro__ if base in self.models]
            self._inherited[kind] = found[0] if found else None
        return self._inherited[kind]


Answer = TypeVar("Answer")


def implements(interface: Interface[Model], *kinds: type[Operation]) -> Callable[[Answer], Answer]:
    """Make a function or class the model of these kinds of op, and of their subclasses."""

    def register(model: Answer) -> Answer:
        for kind in kinds:
            interface.add(kind, model)  # type: ignore[arg-type]
        return model

    return register
