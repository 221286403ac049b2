"""Lays the operands of a matrix product out in blocks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.linalg.contraction import contraction_problem, infer_contraction_dims
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.mapped import BatchMatmulOp, MatmulOp
from pyopt.dialects.linalg.ops.relayout import PackOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import DYNAMIC
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.transforms.linalg.packing.structured import pack_matmul, transpose_packing

_GENERIC_LAYOUTS = (
    [[0, 2], [2, 1], [0, 1]],
    [[2, 0], [2, 1], [0, 1]],
    [[0, 2], [1, 2], [0, 1]],
)


class Blocking(NamedTuple):
    """The first three are given for M, N and K."""

    factors: Sequence[int]
    multiples: Sequence[int]
    order: Sequence[int]
    allows_padding: bool
    transposes: Sequence[tuple[bool, bool]]  # For each input: its blocks, and what is in them.


def _problem(op: LinalgOp, blocking: Blocking) -> str | None:
    if len(blocking.factors) != 3:
        return "there are not three block factors"
    layout = [map_.dims for map_ in op.indexing_maps]
    if isinstance(op, GenericOp) and (layout not in _GENERIC_LAYOUTS or contraction_problem(op)):
        return "the generic is not a matrix product"
    if isinstance(op, BatchMatmulOp) and not op.has_default_maps:
        return "as in MLIR, a batch_matmul must have the default maps"
    if any(len(dims) != op.num_loops - 1 for dims in layout):
        return "an input is broadcast"
    sizes = zip(op.static_loop_ranges[-3:], blocking.factors, strict=True)
    is_whole = all(size != DYNAMIC and size % factor == 0 for size, factor in sizes)
    return None if is_whole or blocking.allows_padding else "the blocks may need padding"


def block_pattern(blocking: Blocking) -> Pattern:
    @pattern(GenericOp, MatmulOp, BatchMatmulOp, label="BlockPackMatmul")
    def pack_in_blocks(op: LinalgOp, rewriter: Rewriter) -> Outcome:
        if problem := _problem(op, blocking):
            return NoMatch(problem)
        packed = pack_matmul(rewriter, op, blocking.factors, blocking.multiples, blocking.order)
        if isinstance(packed, NoMatch):
            return packed
        dims = infer_contraction_dims(packed)
        assert dims is not None
        for position, rows in enumerate((dims.m, dims.k)):
            *batch, outer, _, inner, _ = packed.indexing_maps[position].dims
            swaps = zip((outer, inner), rows[-2:], blocking.transposes[position], strict=True)
            blocks, within = (
                [1, 0] if (at != row) != wanted else [0, 1] for at, row, wanted in swaps
            )
            pack = packed.operands[position].defined_by(PackOp)
            assert pack is not None
            order = [*range(len(batch)), *(len(batch) + dim for dim in blocks)]
            transposed = transpose_packing(rewriter, packed, pack, order, within)
            assert not isinstance(transposed, NoMatch), "only an output can be refused"
            packed = transposed.op
        return REWRITTEN

    return pack_in_blocks
