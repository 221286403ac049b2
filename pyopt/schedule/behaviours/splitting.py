"""Splitting of structured ops."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.splitting import SplitOp
from pyopt.interfaces.tiling import tiler_for
from pyopt.ir import Mixed, Operation
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import Results, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import index_result, is_param, sizes_in
from pyopt.schedule.table import behaviour
from pyopt.transforms.loops.tiling.splitting import split


def _chunk_sizes(op: SplitOp, count: int, run: Interpreter) -> list[Mixed]:
    handle = op.dynamic_chunk_sizes
    if handle is None:
        return [op.static_chunk_sizes] * count
    for producer in () if is_param(handle) else run.ops(handle):
        if index_result(producer) is None:
            message = (
                "expected dynamic split point handle to point to a single-result index-typed op"
            )
            raise silenceable(op, message).note("dynamic split point", producer.loc.position())
    sizes = sizes_in(op, handle, run)
    if not op.multiway and len(sizes) != count:
        raise op.plain_error(
            "expected the dynamic split point handle to point to as many operations "
            f"({len(sizes)}) as the target handle ({count})"
        )
    return sizes


def _split(op: SplitOp, target: Operation, size: Mixed, run: Interpreter) -> list[Operation]:
    tiler = tiler_for(target)
    if tiler is None or not isinstance(target, LinalgOp):
        raise refused(op, "only applies to structured ops", target)
    if not 0 <= op.dimension < target.num_loops:
        raise refused(op, f"dimension {op.dimension} does not exist in target op", target)
    if isinstance(size, int) and size < 1:
        raise refused(op, f"cannot split after {size} iterations", target)
    parts = split(run.rewriter, tiler, op.dimension, size)
    if isinstance(parts, NoMatch):
        raise refused(op, "failed to split", target, parts.reason)
    return parts


@behaviour(SplitOp)
def split_targets(op: SplitOp, run: Interpreter) -> Results:
    targets = run.ops(op.target)
    if op.multiway and len(targets) != 1:
        message = f"requires exactly one target when multiway split is enabled (got {len(targets)})"
        raise silenceable(op, message)
    sizes = _chunk_sizes(op, len(targets), run)
    if op.multiway:
        chunks = targets
        for done, size in enumerate(sizes):
            chunks[done:] = _split(op, chunks[done], size, run) if chunks[done:] else ()
        return [chunks]
    parts = [_split(op, *pair, run) for pair in zip(targets, sizes, strict=True)]
    whole = [pieces[0] for pieces in parts if len(pieces) == 1]
    if 0 < len(whole) < len(parts):
        error = silenceable(
            op, "splitting does not produce the second part for a subset of targets"
        )
        error.note("expected splitting to produce the second part of all or none of the targets")
        raise error.note("first target with no second part", whole[0].loc.position())
    return [[pieces[0] for pieces in parts] + [rest for pieces in parts for rest in pieces[1:]]]
