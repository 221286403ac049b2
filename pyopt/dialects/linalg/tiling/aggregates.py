"""The tiler of `linalg.softmax`."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.linalg.tiling.structured import slice_of
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.tiling import Tile, Tiler, Window
from pyopt.ir import Mixed, Value, as_constant
from pyopt.rewrite import NoMatch, Rewriter


class SoftmaxTiler(Tiler[SoftmaxOp]):
    """Tiles along every dimension but the one that the op normalises."""

    @property
    def iterator_types(self) -> Sequence[str]:
        dims = range(self.op.input.type.rank)
        return ["reduction" if dim == self.op.dimension else "parallel" for dim in dims]

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        return tensor.mixed_sizes(rewriter, self.op.input)

    def domain(self, rewriter: Rewriter) -> Window:
        zero, _step = rewriter.index(0), rewriter.index(1)  # Both show in MLIR's output.
        return Window([zero] * len(self.iterator_types), self.extents(rewriter))

    def refusals(self, sizes: Sequence[Mixed], order: Sequence[int]) -> dict[int, str]:
        dim = self.op.dimension
        size, whole = as_constant(sizes[dim]), self.op.input.type.shape[dim]
        if size is not None and (size == 0 or 0 <= whole <= size):
            return {}
        return {dim: f"each tile of dimension {dim} would be scaled to sum to one by itself"}

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        dim, facts = self.op.dimension, BoundSolver()
        wholes = (facts.size(value, dim) for value in (self.op.input, self.op.results[result]))
        if any(facts.bound(whole - facts.of(part.sizes[dim]), "exact") == 0 for whole in wholes):
            return part
        return NoMatch(f"the slice may leave out a part of dimension {dim}")

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        whole = [self.op.input, *(destinations or [self.op.output])]
        parts = [slice_of(rewriter, value, window) for value in whole]
        tiled = rewriter.insert(self.op.rebuilt(parts, [parts[1].type for _ in self.op.results]))
        return Tile([tiled], list(tiled.results), [part.op for part in parts if part.op])

    def ignores_destination(self, result: int) -> bool:
        return True

    def writes_once(self, result: int, tiled_loops: Collection[int]) -> bool:
        return True  # The reduction is never more than one tile.
