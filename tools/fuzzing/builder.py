"""Writes the text of one function, keeping track of the values that are in scope."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Size = int | str
"""A static size, or the name of the index value that holds a dynamic one."""


class Val(NamedTuple):
    name: str
    element: str
    shape: tuple[Size, ...] | None = None

    @property
    def type(self) -> str:
        return self.element if self.shape is None else tensor_type(self.shape, self.element)

    @property
    def sizes(self) -> tuple[Size, ...]:
        return self.shape or ()

    def __str__(self) -> str:
        return self.name


def tensor_type(shape: Sequence[Size], element: str) -> str:
    return f"tensor<{''.join(f'{n}x' if isinstance(n, int) else '?x' for n in shape)}{element}>"


def commas(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def typed(values: Sequence[Val]) -> str:
    return f"{commas(values)} : {commas([value.type for value in values])}" if values else ""


class Builder:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.arguments: list[Val] = []
        self.scope: list[Val] = []
        self._lines: list[str] = []
        self._count = 0
        self._depth = 1

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def recent(self, choices: Sequence[T]) -> T:
        """Favors the last, so that ops form the chains that patterns look for."""
        return choices[-1] if self.chance(0.55) else self.pick(choices)

    def fresh(self, element: str, shape: Sequence[Size] | None = None) -> Val:
        self._count += 1
        return Val(f"%v{self._count}", element, None if shape is None else tuple(shape))

    def line(self, text: str) -> None:
        self._lines.append("  " * self._depth + text)

    def emit(self, text: str, element: str, shape: Sequence[Size] | None = None) -> Val:
        """A value that only its creator knows of, until it is given to `offer`."""
        value = self.fresh(element, shape)
        self.line(f"{value} = {text}")
        return value

    def offer(self, value: Val) -> Val:
        self.scope.append(value)
        return value

    def argument(self, element: str, shape: Sequence[Size] | None = None) -> Val:
        self.arguments.append(self.fresh(element, shape))
        return self.arguments[-1]

    def index(self, size: Size) -> str:
        return (
            size
            if isinstance(size, str)
            else self.emit(f"arith.constant {size} : index", "index").name
        )

    @contextmanager
    def region(self, head: str, arguments: Sequence[Val] = (), tail: str = "") -> Iterator[None]:
        self.line(f"{head} {{")
        outer, self.scope = self.scope, [*self.scope, *arguments]
        self._depth += 1
        yield
        self._depth -= 1
        self.scope = outer
        self.line(f"}} {tail}".rstrip())

    def finish(self, name: str, results: Sequence[Val]) -> str:
        self.line(f"return {typed(results)}")
        takes = commas([f"{value}: {value.type}" for value in self.arguments])
        gives = commas([value.type for value in results])
        return "\n".join([f"func.func @{name}({takes}) -> ({gives}) {{", *self._lines, "}\n"])
