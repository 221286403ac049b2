"""The IR that tiling and padding built in 2021, which the two `test-*` passes still build."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling.structured import StructuredTiler, rises, slice_of
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.tiling import Tile, Window
from pyopt.ir import (
    AffineMap,
    Attribute,
    Mixed,
    Type,
    Value,
    constant_expr,
    dim_exprs,
)
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.padding.style import PadStyle


def _tiled_loops(window: Window) -> set[int]:
    return {loop for loop, offset in enumerate(window.offsets) if isinstance(offset, Value)}


class TilerOf2021(StructuredTiler):
    """Slices as LLVM did in 2021: only along tiled loops, and bounding each size anew."""

    def __init__(self, op: LinalgOp) -> None:
        super().__init__(op)
        self._windows: dict[int, Window] = {}

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        sources = self.op.loop_sources
        return [
            tensor.mixed_size(rewriter, self.op.operands[position], dim)
            for position, dim in sources
        ]

    def _own_size(self, rewriter: Rewriter, size: Mixed, unused: set[Mixed]) -> Mixed:
        if isinstance(size, int) or size.op is None or size.op.parent is not rewriter.block:
            return size
        if size in unused:
            unused.remove(size)
            return size
        return rewriter.clone(size.op).results[0]

    def _window(
        self, rewriter: Rewriter, value: Value, map_: AffineMap, window: Window, unused: set[Mixed]
    ) -> Window:
        count = map_.num_dims
        offsets: list[Mixed] = []
        sizes: list[Mixed] = []
        for dim, expr in enumerate(map_.results):
            loops = expr.positions("dim")
            if not loops & _tiled_loops(window) or not rises(expr):
                offsets.append(0)
                sizes.append(tensor.mixed_size(rewriter, value, dim))
                continue
            own = [
                self._own_size(rewriter, size, unused) if loop in loops else 0
                for loop, size in enumerate(window.sizes)
            ]
            start = expr.substitute([constant_expr(0)] * count)
            length = expr.substitute([size - 1 for size in dim_exprs(count)]) + 1
            offsets.append(
                folded_apply(rewriter, AffineMap(count, 0, [expr - start]), window.offsets)
            )
            sizes.append(folded_apply(rewriter, AffineMap(count, 0, [length]), own))
        return Window(offsets, sizes)

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        op, unused = self.op, set(window.sizes)
        operands = [*op.inputs, *(destinations or op.outputs)]
        for position, map_ in enumerate(op.indexing_maps):
            is_result = position >= op.num_inputs and op.results
            if is_result or (
                operand_shape(operands[position].type)
                and map_.positions("dim") & _tiled_loops(window)
            ):
                part = self._window(rewriter, operands[position], map_, window, unused)
                part = self._windows[position] = self.kept_inside(rewriter, position, part, window)
                operands[position] = slice_of(rewriter, operands[position], part)
        return self.finish(rewriter, operands, window, self._windows)

    def result_window(self, rewriter: Rewriter, result: int, window: Window) -> Window:
        return self._windows[self.op.num_inputs + result]


class PadStyleOf2021(PadStyle):
    """Gives every amount as an operand, and pads and cuts back only what grows."""

    def needs_pad(self, operand: Value, box: Sequence[Mixed]) -> bool:
        return False

    def reuse(self, rewriter: Rewriter, padding: Attribute, element: Type) -> None:
        pass

    def amounts(self, rewriter: Rewriter, amounts: list[Mixed]) -> list[Mixed]:
        return [rewriter.index(amount) for amount in amounts]

    def result_sizes(self, rewriter: Rewriter, op: LinalgOp) -> Sequence[Sequence[Mixed]]:
        return [tensor.mixed_sizes(rewriter, output) for output in op.outputs]

    def cuts_back(self, output: Value, padded: Value) -> bool:
        return padded is not output
