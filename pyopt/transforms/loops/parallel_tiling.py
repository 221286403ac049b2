"""Tiles an `scf.parallel` into one over tiles and one inside a tile."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.ops.indices import AffineMinOp
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.scf.builders import branch
from pyopt.dialects.scf.ops.parallel import ParallelOp
from pyopt.interfaces.control_editing import inline_body
from pyopt.interfaces.structured_control import count_steps
from pyopt.ir import I1, AffineMap, Operation, Value, dim_exprs
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained

_SIZE, _END, _START = dim_exprs(3)
_REMAINING = AffineMap(3, 0, [_SIZE, _END - _START])


def _divides(size: int, lower: Value, upper: Value, step: Value) -> bool:
    first, stop = lower.constant_int, upper.constant_int
    count = count_steps(None if first is None or stop is None else stop - first, step.constant_int)
    return count is not None and count % size == 0


def _guard(rewriter: Rewriter, outer: ParallelOp, inner: ParallelOp) -> Operation:
    """The end of an `scf.if` that runs only inside the outer loop's bounds."""
    holds = rewriter.constant(1, I1)
    for tile, point in zip(outer.counters, inner.counters, strict=True):
        offset = point.variable
        if isinstance(point.step, Value) and point.step.constant_int == 1:  # As MLIR prints it.
            offset = rewriter.value(arith.MulIOp(offset, point.step))
        index = rewriter.value(arith.AddIOp(offset, tile.variable))
        predicate = "ult" if provably_at_most(0, tile.lower) else "slt"  # type: ignore[arg-type]
        is_inside = rewriter.value(arith.CmpIOp(predicate, index, tile.upper))
        holds = rewriter.value(arith.AndIOp(holds, is_inside))
    branch(rewriter, holds, lambda _: ())
    return inner.body.ops[-2].regions[0].entry.terminator


@explained
def tile_parallel(
    rewriter: Rewriter, loop: ParallelOp, sizes: Sequence[int], guards: bool
) -> Outcome:
    """With `guards`, a partial tile keeps its full size and tests each iteration."""
    if loop.results:
        return NoMatch("it has reductions")
    if any(isinstance(op, ParallelOp) for op in loop.region.walk()):
        return NoMatch("it is not an innermost scf.parallel")
    lower, upper, steps = loop.bounds
    sizes = [*sizes, *[1] * len(steps)][: len(steps)]
    whole = list(map(_divides, sizes, lower, upper, steps))
    rewriter.before(loop)
    zero, factors = rewriter.constant(0), list(map(rewriter.constant, sizes))
    strides = [rewriter.value(arith.MulIOp(*pair)) for pair in zip(steps, factors, strict=True)]
    outer = rewriter.insert(ParallelOp.build(lower, upper, strides))
    rewriter.at_start(outer.body)
    ends = [
        row[0] if is_whole or guards else rewriter.value(AffineMinOp(_REMAINING, row))
        for is_whole, *row in zip(whole, strides, upper, outer.induction_vars, strict=True)
    ]
    inner = rewriter.insert(ParallelOp.build([zero] * len(ends), ends, steps))
    rewriter.at_start(inner.body)
    pairs = zip(inner.induction_vars, outer.induction_vars, strict=True)
    indices = [rewriter.value(arith.AddIOp(*pair)) for pair in pairs]
    end = _guard(rewriter, outer, inner) if guards and not all(whole) else inner.body.terminator
    inline_body(rewriter, loop.body, end, indices)
    return rewriter.erase(loop)
