"""Splits an op in two along one loop."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply, folded_min
from pyopt.dialects.tensor.builders import insert_slice
from pyopt.interfaces.tiling import Tiler, Window
from pyopt.ir import AffineMap, Mixed, Operation, Value, dim_exprs
from pyopt.rewrite import NoMatch, Rewriter


def split(
    rewriter: Rewriter, tiler: Tiler[Operation], loop: int, count: Mixed
) -> list[Operation] | NoMatch:
    """The op for the first `count` iterations, and one for the rest if there may be any."""
    op, loops = tiler.op, range(len(tiler.iterator_types))
    if refused := tiler.refusals([count if at == loop else 0 for at in loops], loops):
        return NoMatch(next(iter(refused.values())))
    rewriter.before(op)
    whole, (first, second) = tiler.domain(rewriter), dim_exprs(2)
    count = folded_min(rewriter, AffineMap.identity(2), [count, whole.sizes[loop]])
    rest = folded_apply(rewriter, first - second, [whole.sizes[loop], count])
    if rest == 0:
        return [op]
    parts: list[Operation] = []
    results: Sequence[Value] = tiler.destinations(rewriter)
    for start, size in ((0, count), (count, rest)):
        offsets, sizes = list(whole.offsets), list(whole.sizes)
        offsets[loop], sizes[loop] = folded_apply(rewriter, first, [start]), size
        window = Window(offsets, sizes)
        tile = tiler.tile(rewriter, window, results)
        results = [
            insert_slice(rewriter, value, dest, *tiler.result_window(rewriter, at, window))
            for at, (value, dest) in enumerate(zip(tile.values, results, strict=True))
        ]
        parts += tile.ops[:1]
    rewriter.replace(op, results)
    return parts
