"""Tiling: how an op computes one part of its work. Tiling and fusion build the loops around it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pyopt.ir import DestinationStyle, Mixed, Operation, Value
from pyopt.opdef.models import Interface
from pyopt.rewrite import NoMatch, Rewriter

OpT = TypeVar("OpT", bound=Operation, covariant=True)


class Window(NamedTuple):
    """A box, in an iteration space or in a tensor."""

    offsets: Sequence[Mixed]
    sizes: Sequence[Mixed]


class Tile(NamedTuple):
    """The op's work on one window of its iteration space."""

    ops: list[Operation]  # What a transform script's handle gets.
    values: list[Value]  # A part of each result.
    slices: Sequence[Operation] = ()  # Of the operands. Fusion starts from these.


class Tiler(Generic[OpT]):
    """The model of `Tiling`. It must give `iterator_types`, `extents` and `tile`.

    The other methods suit a destination-style op whose loops are the dimensions of its results.
    Whatever a method builds goes to the rewriter's insertion point.
    """

    # Whether a loop that the op is fused into also assembles its result, for the users after it.
    is_gathered: ClassVar[bool] = False

    def __init__(self, op: OpT) -> None:
        self.op = op

    @property
    def iterator_types(self) -> Sequence[str]:
        """`"parallel"` or `"reduction"` for each loop."""
        raise NotImplementedError

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        """The number of iterations of each loop."""
        raise NotImplementedError

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        """Compute a window. `destinations` stand for the op's own; in fusion there are none."""
        raise NotImplementedError

    def domain(self, rewriter: Rewriter) -> Window:
        """All the iterations. Every offset is zero."""
        return Window([0] * len(self.iterator_types), self.extents(rewriter))

    def destinations(self, rewriter: Rewriter) -> list[Value]:
        """For each result, the tensor that its tiles are written into."""
        if not self.op.results:
            return []
        if not isinstance(self.op, DestinationStyle):
            raise self.op.error("has no destinations, so its tiler must define `destinations`")
        return self.op.dps_inits

    def refusals(self, sizes: Sequence[Mixed], order: Sequence[int]) -> dict[int, str]:
        """The loops for which such tiles, in this order, would change the result, and why."""
        return {}

    def result_window(self, rewriter: Rewriter, result: int, window: Window) -> Window:
        """Where in a result the tile for a window of the iteration space lies."""
        return window

    # For fusion.

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        """The iterations that compute a part of a result."""
        return NoMatch("the op cannot compute a part of its result")

    def writes_once(self, result: int, tiled_loops: Collection[int]) -> bool:
        """Whether each element of a result lies in exactly one tile."""
        return all(self.iterator_types[loop] == "parallel" for loop in tiled_loops)

    def ignores_destination(self, result: int) -> bool:
        """Whether a result is the same whatever its destination held."""
        return False


Tiling: Interface[type[Tiler[Any]]] = Interface("tiling")


def tiler_for(op: Operation) -> Tiler[Operation] | None:
    model = Tiling.model_of(op)
    return model(op) if model else None
