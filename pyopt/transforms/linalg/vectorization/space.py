"""The loops of a structured op as the dimensions of a vector, and the masks that go with them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor.builders import dim_op
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import vector_of
from pyopt.dialects.vector.ops.shapes import BroadcastOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.ir import DYNAMIC, I1, Operation, Type, Value, VectorType
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.vectorization.request import Request


class Space:
    """Making one inserts the extent of each loop. Where a method takes loops, None is all."""

    def __init__(self, rewriter: Rewriter, op: LinalgOp, request: Request) -> None:
        self.rewriter, self.op = rewriter, op
        self.extents = op.static_loop_ranges
        self.dims = request.dims_for(self.extents)
        self.loops = range(len(self.dims))
        self._sizes_match = request.sizes_match
        self._extent_values = [self._extent_value(loop) for loop in self.loops]
        self._masks: dict[tuple[int, ...], Value] = {}

    def _extent_value(self, loop: int) -> Value:
        if self.extents[loop] != DYNAMIC:
            return self.rewriter.constant(self.extents[loop])
        position, dim = self.op.loop_sources[loop]
        for at, map_ in enumerate(self.op.indexing_maps):
            if map_.is_projected_permutation() and loop in map_.dims:  # MLIR prefers such a map.
                position, dim = at, map_.dims.index(loop)
                break
        return self.rewriter.value(dim_op(self.op.operands[position], self.rewriter.constant(dim)))

    def vector_type(self, element: Type, loops: Sequence[int] | None = None) -> VectorType:
        return vector_of(
            [self.dims[loop] for loop in (self.loops if loops is None else loops)], element
        )

    def spread(self, value: Value, loops: Sequence[int] | None = None) -> Value:
        """Broadcast a scalar, or a vector of the last of these loops, along all of them."""
        return self.rewriter.fold(BroadcastOp(value, self.vector_type(value.type.scalar, loops)))

    def has_spare_lanes(self, loop: int, is_checked: bool = False) -> bool:
        """`is_checked` overlooks those that only `vscale` adds, which a transfer drops anyway."""
        (size, scalable), extent = self.dims[loop], self.extents[loop]
        if extent == DYNAMIC:
            return not self._sizes_match
        return extent != size or (scalable and not is_checked)

    def mask(
        self, loops: Sequence[int] | None = None, exact: Sequence[int] | None = None
    ) -> Value | None:
        """The lanes that are iterations; None if a mask is not needed.

        Along a loop that is not in `exact`, the user copes with the lanes that `vscale` adds.
        """
        key = tuple(self.loops if loops is None else loops)
        exact = key if exact is None else exact
        if not any(self.has_spare_lanes(loop, is_checked=loop not in exact) for loop in key):
            return None
        if key not in self._masks:
            extents = [self._extent_values[loop] for loop in key]
            self._masks[key] = vector.create_mask(self.rewriter, extents, self.vector_type(I1, key))
        return self._masks[key]

    def transfer(self, op: TransferReadOp | TransferWriteOp, loops: Sequence[int]) -> Operation:
        """Insert a detached transfer, whose base has these loops. Gives the outer op."""
        mask, shape = self.mask(loops, exact=()), op.base.type.shape
        op.in_bounds = [
            mask is not None
            or (self._sizes_match and expr.dim is not None and shape[expr.dim] == DYNAMIC)
            for expr in op.permutation_map.results
        ]
        return vector.masked(self.rewriter, op, mask)
