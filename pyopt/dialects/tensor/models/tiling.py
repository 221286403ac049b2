"""Tiles `tensor.pad`, whose loops are the dimensions of its result."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.pad_slicing import swap_refusal, swap_slice_with_pad
from pyopt.dialects.tensor.shapes import result_shape
from pyopt.interfaces.tiling import Tile, Tiler, Tiling, Window
from pyopt.ir import Mixed, Value
from pyopt.opdef.models import implements
from pyopt.rewrite import NoMatch, Rewriter


@implements(Tiling, PadOp)
class PadTiler(Tiler[PadOp]):
    @property
    def iterator_types(self) -> Sequence[str]:
        return ["parallel"] * self.op.result.type.rank

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        return result_shape(rewriter, self.op.result)

    def destinations(self, rewriter: Rewriter) -> list[Value]:
        type_ = self.op.result.type
        return [tensor.empty(rewriter, self.extents(rewriter), type_.element_type, type_.encoding)]

    def refusals(self, sizes: Sequence[Mixed], order: Sequence[int]) -> dict[int, str]:
        refusal = swap_refusal(self.op)
        return dict.fromkeys(order, refusal.reason) if refusal else {}

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        swapped = swap_slice_with_pad(rewriter, self.op, *window)
        assert not isinstance(swapped, NoMatch)
        return Tile([swapped.op], [swapped.value], swapped.slices)

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        return swap_refusal(self.op) or part
