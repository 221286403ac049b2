"""Splitting and tiling of reductions."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops import reductions as ops
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import SilenceableError, gave_up, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import for_each_target
from pyopt.transforms.linalg.partial_reduction import PartialReduction, tile_reduction
from pyopt.transforms.linalg.split_reduction import SplitOptions, split_reduction


@for_each_target(ops.SplitReductionOp, accepts=LinalgOp)
def split(op: ops.SplitReductionOp, target: LinalgOp, run: Interpreter) -> list[Operation]:
    flags = op.inner_parallel, op.use_scaling_algorithm, op.use_alloc
    options = SplitOptions(op.split_factor, op.insert_split_dimension, *flags)
    if isinstance(made := split_reduction(run.rewriter, target, options), NoMatch):
        raise gave_up(op, target, made.reason)
    return made


def _checked(op: ops.TileReductionOp, target: Operation) -> LinalgOp:
    if not isinstance(target, LinalgOp):
        raise silenceable(target, "Operation should implement PartialReductionOpInterface")
    outputs = len(target.outputs)
    if len(op.results) not in (4, 2 * outputs + 2):
        raise op.plain_error(
            f"application of {op.name} expected to produce {len(op.results)} results "
            f"(actually produced {2 * outputs + 2})."
        ).hint("give a handle for the fill and the combining op of each output")
    return target


def _handles(
    op: Operation, target: Operation, tiled: PartialReduction | NoMatch
) -> list[Operation]:
    if isinstance(tiled, NoMatch):
        is_for = isinstance(op, ops.TileReductionUsingForOp)
        message = "failed to tile using partial reduction" if is_for else "could not tile reduction"
        cause = target.error(tiled.reason).diagnostics
        raise SilenceableError(*cause, op.diagnostic("error", message))
    count = len(op.results) // 2 - 1
    return [*tiled.fills[:count], tiled.tile, *tiled.merges[:count], tiled.loop]


@for_each_target(ops.TileReductionUsingForOp)
def tile_with_for(
    op: ops.TileReductionUsingForOp, target: Operation, run: Interpreter
) -> list[Operation]:
    tiled = tile_reduction(run.rewriter, _checked(op, target), op.tile_sizes, op.reduction_dims)
    return _handles(op, target, tiled)


@for_each_target(ops.TileReductionUsingForallOp)
def tile_with_forall(
    op: ops.TileReductionUsingForallOp, target: Operation, run: Interpreter
) -> list[Operation]:
    tiled = tile_reduction(
        run.rewriter,
        _checked(op, target),
        op.num_threads or op.tile_sizes,
        op.reduction_dims,
        per_tile=True,
        counts_threads=bool(op.num_threads),
        mapping=op.mapping,
    )
    return _handles(op, target, tiled)
