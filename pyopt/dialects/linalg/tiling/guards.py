"""Keeps a tile without iterations from slicing a window that its operand does not have."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.builders import folded_max, folded_min
from pyopt.dialects.arith.ops import AndIOp, CmpIOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.scf.ops.branches import IfOp, YieldOp
from pyopt.ir import AffineMap, Block, Mixed, Operation, Region, Value, dim_exprs
from pyopt.rewrite import Rewriter


def has_window(map_: AffineMap) -> bool:
    """Whether some index is computed from the loops, as `i + j` is."""
    return any(expr.dim is None and expr.positions("dim") for expr in map_.results)


def doubtful(sizes: Sequence[Mixed]) -> list[Mixed]:
    """Those of a tile's sizes that may be zero."""
    return [size for size in dict.fromkeys(sizes) if not provably_at_most(1, size)]


def clamped(rewriter: Rewriter, offset: Mixed, size: Mixed, whole: Mixed) -> Mixed:
    """As much of a run as lies inside a dimension of size `whole`."""
    start, length, end = dim_exprs(3)
    inside = folded_min(rewriter, AffineMap(3, 0, [length, end - start]), [offset, size, whole])
    return folded_max(rewriter, AffineMap.identity(2), [0, inside])


def unless_empty(
    rewriter: Rewriter, tiled: LinalgOp, slices: Sequence[Operation], sizes: Sequence[Mixed]
) -> list[Value]:
    """Move a tile and these slices into an `scf.if` that all the sizes are positive."""
    zero = rewriter.index(0)
    tests = [rewriter.value(CmpIOp("sgt", rewriter.index(size), zero)) for size in sizes]
    has_work = reduce(lambda both, test: rewriter.value(AndIOp(both, test)), tests)
    otherwise = Region(Block()) if tiled.results else Region()
    guard = rewriter.insert(IfOp(has_work, tiled.result_types, Region(Block()), otherwise))
    for op in (*slices, tiled):
        rewriter.move(op, guard.then_block)
    for region, values in zip(guard.regions, (tiled.results, tiled.outputs), strict=True):
        if not region.is_empty:
            with rewriter.at_end(region.entry):
                rewriter.insert(YieldOp(values))
    return list(guard.results)
