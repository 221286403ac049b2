"""The arithmetic of sharing a loop's iterations among the threads of an `scf.forall`."""

from __future__ import annotations

from pyopt.dialects.affine.builders import folded_apply, folded_max, folded_min
from pyopt.dialects.scf.ops.parallel import ForallOp
from pyopt.ir import AffineMap, Mixed, Value, as_constant, dim_expr, dim_exprs, symbol_exprs
from pyopt.rewrite import Rewriter


def parts_needed(rewriter: Rewriter, start: Mixed, end: Mixed, divisor: Mixed) -> Mixed:
    lower, upper, each = symbol_exprs(3)
    return folded_apply(rewriter, (upper - lower).ceildiv(each), [start, end, divisor])


def thread_span(
    rewriter: Rewriter, thread: Value, threads: Mixed, share: Mixed, extent: Mixed
) -> tuple[Mixed, Mixed]:
    """The offset and size of a thread's tile. The last threads may get less, or nothing."""
    (start, count), (each, end), pair = dim_exprs(2), symbol_exprs(2), AffineMap.identity(2)
    offset = folded_apply(rewriter, start + count * each, [0, thread, share])
    excess = folded_apply(rewriter, end - (start + count * each), [0, threads, share, extent])
    size = share
    if as_constant(excess) != 0:
        rest = folded_apply(rewriter, each - start, [offset, extent])
        size = folded_min(rewriter, pair, [rest, share])
    number, most, whole = map(as_constant, (threads, share, extent))
    if number is None or most is None or whole is None or most * (number - 1) >= whole:
        size = folded_max(rewriter, pair, [0, size])
    return offset, size


def normalize(rewriter: Rewriter, loop: ForallOp) -> ForallOp:
    """Make the loop count from 0 in steps of 1."""
    lower, upper, steps = loop.bounds
    if {*map(as_constant, lower)} <= {0} and {*map(as_constant, steps)} <= {1}:
        return loop
    with rewriter.before(loop):
        counts = [parts_needed(rewriter, *each) for each in zip(lower, upper, steps, strict=True)]
        zeros, ones, mapping = [0] * loop.rank, [1] * loop.rank, loop.mapping
        normal = rewriter.insert(ForallOp.build(zeros, counts, ones, loop.shared_outs, mapping))
        rewriter.erase(normal.body.terminator)
        rewriter.at_end(normal.body)
        start, step = symbol_exprs(2)
        counters = [
            rewriter.index(folded_apply(rewriter, start + dim_expr(0) * step, each))
            for each in zip(normal.induction_vars, lower, steps, strict=True)
        ]
    rewriter.inline_block(loop.body, normal.body, [*counters, *normal.iter_args])
    rewriter.replace(loop, normal.results)
    return normal
