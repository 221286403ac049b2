"""What an op must be able to do for tiling and fusion to work on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from pyopt.ir import DestinationStyle, Mixed, Operation, Value
from pyopt.rewrite import NoMatch, Rewriter


class Window(NamedTuple):
    """A box, in an iteration space or in a tensor."""

    offsets: Sequence[Mixed]
    sizes: Sequence[Mixed]


class Tile(NamedTuple):
    """The op's work on one window of its iteration space."""

    ops: list[Operation]
    values: list[Value]
    slices: list[Operation]  # Of the operands. Fusion starts from these.


class Tiler:
    """Wraps one op. Whatever its methods build goes to the rewriter's insertion point."""

    def __init__(self, op: Any) -> None:
        self.op = op

    @property
    def iterator_types(self) -> Sequence[str]:
        raise NotImplementedError

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        """The number of iterations of each loop."""
        raise NotImplementedError

    def domain(self, rewriter: Rewriter) -> Window:
        """All the iterations. Every offset is zero."""
        return Window([0] * len(self.iterator_types), self.extents(rewriter))

    def destinations(self, rewriter: Rewriter) -> list[Value]:
        """For each result, the tensor that its tiles are written into."""
        assert isinstance(self.op, DestinationStyle)
        return self.op.dps_inits if self.op.results else []

    def refusals(self, sizes: Sequence[Mixed], order: Sequence[int]) -> dict[int, str]:
        """The loops for which such tiles, in this order, would change the result, and why."""
        return {}

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        """With no `destinations`, the tile writes into the op's own."""
        raise NotImplementedError

    def result_window(self, rewriter: Rewriter, result: int, window: Window) -> Window:
        """Where in a result the tile for a window of the iteration space lies."""
        return window

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        """The iterations that compute a part of a result."""
        return NoMatch("the op cannot compute a part of its result")


TilerT = TypeVar("TilerT", bound=type[Tiler])
_TILERS: dict[type[Operation], type[Tiler]] = {}


def tiles(*kinds: type[Operation]) -> Callable[[TilerT], TilerT]:
    """Register the tiler of these kinds of op, and of their subclasses."""

    def register(tiler: TilerT) -> TilerT:
        _TILERS.update(dict.fromkeys(kinds, tiler))
        return tiler

    return register


def tiler_for(op: Operation) -> Tiler | None:
    return next((_TILERS[kind](op) for kind in type(op).__mro__ if kind in _TILERS), None)
