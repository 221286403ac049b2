"""Turns an `scf.forall` on buffers, or an `scf.parallel`, into other loops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.interfaces.control_editing import inline_body
from pyopt.ir import Value
from pyopt.rewrite import NoMatch, Rewriter

_HAS_OUTPUTS = "the loop has shared outputs"


def _bound_values(rewriter: Rewriter, loop: ForallOp) -> list[list[Value]]:
    return [[rewriter.index(item) for item in group] for group in loop.bounds]


def forall_to_for(rewriter: Rewriter, loop: ForallOp) -> list[ForOp] | NoMatch:
    """Returns the nest that replaces the loop, outermost first."""
    if loop.results:
        return NoMatch(_HAS_OUTPUTS)
    nest: list[ForOp] = []
    with rewriter.before(loop):
        for lower, upper, step in zip(*_bound_values(rewriter, loop), strict=True):
            nest.append(rewriter.insert(ForOp.build(lower, upper, step)))
            rewriter.before(nest[-1].body.terminator)
    target = nest[-1].body.terminator if nest else loop
    inline_body(rewriter, loop.body, target, [inner.induction_var for inner in nest])
    rewriter.erase(loop)
    return nest


def forall_to_parallel(rewriter: Rewriter, loop: ForallOp) -> ParallelOp | NoMatch:
    if loop.results or not loop.rank:
        return NoMatch(_HAS_OUTPUTS if loop.results else "the loop has no dimensions")
    with rewriter.before(loop):
        lower, upper, steps = _bound_values(rewriter, loop)
        parallel = rewriter.insert(ParallelOp.build(lower, upper, steps))
    if "mapping" in loop.attributes:
        parallel.attributes["mapping"] = loop.attributes["mapping"]
    inline_body(rewriter, loop.body, parallel.body.terminator, parallel.induction_vars)
    rewriter.erase(loop)
    return parallel


def parallel_to_nested_fors(rewriter: Rewriter, loop: ParallelOp) -> list[ForOp]:
    """Returns the nest that replaces the loop, outermost first. It carries the reductions."""
    nest: list[ForOp] = []
    partial: Sequence[Value] = loop.init_vals
    reduce = loop.body.terminator
    with rewriter.before(loop):
        for lower, upper, step in zip(*loop.bounds, strict=True):
            nest.append(rewriter.insert(ForOp.build(lower, upper, step, partial)))
            partial = nest[-1].iter_args
            last = nest[-1].body.last or nest[-1].body.append(YieldOp())
            last.loc = loop.loc
            rewriter.before(last)
    totals: list[Value] = []
    for region, so_far, value in zip(reduce.regions, partial, reduce.operands, strict=True):
        totals += inline_body(rewriter, region.entry, reduce, [so_far, value])
    rewriter.set_operands(last, totals)
    for outer, inner in pairwise(nest):
        rewriter.set_operands(outer.body.terminator, inner.results)
    inline_body(rewriter, loop.body, last, [inner.induction_var for inner in nest])
    rewriter.replace(loop, nest[0].results)
    return nest
