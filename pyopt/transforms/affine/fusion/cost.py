"""MLIR's model of what fusion costs: the number of ops that run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp
from pyopt.ir import Operation
from pyopt.transforms.affine.fusion.graph import Node
from pyopt.transforms.affine.fusion.slices import Slice
from pyopt.transforms.affine.loops import constant_trip_count, loops_in


def _work(loop: AffineForOp, counts: Mapping[AffineForOp, int], extra: Counter[object]) -> int:
    body = loop.body.ops[:-1]
    inner = sum(_work(op, counts, extra) for op in body if isinstance(op, AffineForOp))
    own = sum(not isinstance(op, AffineForOp | AffineIfOp) for op in body)
    return counts[loop] * (own + inner + extra[loop])


def _trip_counts(root: Operation) -> dict[AffineForOp, int] | None:
    counts = {}
    for loop in loops_in(root):
        count = constant_trip_count(loop)
        if count is None or not (loop is root or isinstance(loop.parent_op, AffineForOp)):
            return None
        counts[loop] = count
    return counts


def added_work(slice_: Slice, source: Node, destination: Node) -> float | None:
    """As a fraction of the work of both nests. None unless all trip counts are constants."""
    own, theirs = _trip_counts(source.op), _trip_counts(destination.op)
    lengths = {loop: slice_.length(loop) or 0 for loop in slice_.bounds}
    if own is None or theirs is None or not all(lengths.values()):
        return None
    extra: Counter[object] = Counter()
    before = _work(slice_.source, own, extra) + _work(slice_.outer[0], theirs, extra)
    if slice_.is_one_iteration:
        # The loads of what the slice has just stored will go.
        loads = [load for memref in source.stores for load in destination.loads.get(memref, ())]
        extra.subtract(load.op.parent_op for load in loads if slice_.outer[-1].contains(load.op))
    extra[slice_.outer[-1]] = _work(slice_.source, own | lengths, Counter())
    return _work(slice_.outer[0], theirs, extra) / before - 1 if before else None
