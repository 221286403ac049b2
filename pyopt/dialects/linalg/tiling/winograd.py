"""The tilers of the Winograd transforms. A transformed block is never cut."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.affine.builders import composed_apply
from pyopt.dialects.linalg.ops.aggregates import WinogradOp
from pyopt.dialects.linalg.tiling.structured import slice_of
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.tiling import Tile, Tiler, Window
from pyopt.ir import Mixed, Value, as_constant, dim_expr
from pyopt.rewrite import Rewriter


class _WinogradTiler(Tiler[WinogradOp]):
    """Its loops are the dimensions of one operand."""

    leading: ClassVar[int]
    block_loops: ClassVar[Sequence[int]] = (0, 1)

    @property
    def iterator_types(self) -> Sequence[str]:
        return ["parallel"] * self.op.operands[self.leading].type.rank

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        return tensor.mixed_sizes(rewriter, self.op.operands[self.leading])

    def refusals(self, sizes: Sequence[Mixed], order: Sequence[int]) -> dict[int, str]:
        shape = self.op.operands[self.leading].type.shape
        return {
            loop: f"dimension {loop} is transformed as a whole, so it must be static and untiled"
            for loop in self.block_loops
            if shape[loop] < 0 or as_constant(sizes[loop]) != 0
        }

    def other_window(self, rewriter: Rewriter, window: Window) -> Window:
        """The part of the operand that does not lead."""
        raise NotImplementedError

    def _window(self, rewriter: Rewriter, position: int, window: Window) -> Window:
        return window if position == self.leading else self.other_window(rewriter, window)

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        whole = [self.op.operands[0], *(destinations or self.op.operands[1:])]
        parts = [
            slice_of(rewriter, value, self._window(rewriter, position, window))
            for position, value in enumerate(whole)
        ]
        tiled = rewriter.insert(self.op.rebuilt(parts, [parts[1].type]))
        return Tile([tiled], list(tiled.results), [part.op for part in parts if part.op])

    def result_window(self, rewriter: Rewriter, result: int, window: Window) -> Window:
        return self._window(rewriter, 1, window)


class FilterTiler(_WinogradTiler):
    leading = 0
    block_loops = (1, 2)

    def other_window(self, rewriter: Rewriter, window: Window) -> Window:
        offsets, sizes = window
        block = self.op.operands[1].type.shape[:2]
        return Window([0, 0, offsets[3], offsets[0]], [*block, sizes[3], sizes[0]])


class OutputTiler(_WinogradTiler):
    """The loops are a block's height and width, the blocks' two counts, the batch and channels."""

    leading = 0

    @property
    def overlap(self) -> int:
        return 0

    def other_window(self, rewriter: Rewriter, window: Window) -> Window:
        (offsets, sizes), (step, _) = window, self.op.tile_and_kernel
        steps = [1 if as_constant(size) == 1 else step for size in sizes[:2]]
        starts = [
            composed_apply(rewriter, dim_expr(0) * each, [offset])
            for each, offset in zip(steps, offsets[2:4], strict=True)
        ]
        spans = [
            composed_apply(rewriter, dim_expr(0) * step + self.overlap, [n]) for n in sizes[2:4]
        ]
        lengths = [sizes[2 + at] if steps[at] == 1 else span for at, span in enumerate(spans)]
        return Window([offsets[4], *starts, offsets[5]], [sizes[4], *lengths, sizes[5]])


class InputTiler(OutputTiler):
    leading = 1

    @property
    def overlap(self) -> int:
        return self.op.tile_and_kernel[1] - 1
