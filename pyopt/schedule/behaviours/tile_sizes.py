"""Tile sizes that cover a loop exactly, as parameters or as ops in the payload."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.builders import loop_ranges
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.tile_sizes import ContinuousTileSizesOp, MultiTileSizesOp
from pyopt.dialects.transform.types import Payload
from pyopt.ir import DYNAMIC, I64, IntegerAttr, Mixed, Operation
from pyopt.schedule.failures import Results, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import is_param
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.transforms.linalg import tile_sizes

_FAILED = "failed to compute multi-size tiling sizes"


def _static_extent(op: MultiTileSizesOp | ContinuousTileSizesOp, target: LinalgOp) -> int | None:
    """None if the script wants ops, and not parameters."""
    if (
        not 0 <= op.dimension < target.num_loops
        or min(op.target_size, getattr(op, "divisor", 1)) < 1
    ):
        raise refused(op, _FAILED, target, "the loop does not exist, or a size is not positive")
    if not is_param(op.results[0]):
        return None
    if (extent := target.static_loop_ranges[op.dimension]) == DYNAMIC:
        message = "cannot compute parametric tile sizes for dynamically shaped payload op"
        raise silenceable(op, message).note("payload op", target.loc.position())
    return extent


def _payload(op: Operation, size: Mixed) -> Payload:
    if isinstance(size, int):
        return IntegerAttr(size, getattr(op.results[0].type, "type", I64))
    assert size.op is not None
    return size.op


@for_each_target(MultiTileSizesOp, accepts=LinalgOp)
def two_sizes(op: MultiTileSizesOp, target: LinalgOp, run: Interpreter) -> list[Payload]:
    if (extent := _static_extent(op, target)) is None:
        wanted = [run.rewriter.constant(number) for number in (op.target_size, op.divisor)]
        size = loop_ranges(run.rewriter, target)[op.dimension]
        return [_payload(op, v) for v in tile_sizes.build_two_sizes(run.rewriter, size, *wanted)]
    if (sizes := tile_sizes.two_sizes(extent, op.target_size, op.divisor)) is None:
        raise silenceable(op, _FAILED).hint(f"{extent} is no positive multiple of {op.divisor}")
    return [_payload(op, size) for size in sizes]


@behaviour(ContinuousTileSizesOp)
def falling_sizes(op: ContinuousTileSizesOp, run: Interpreter) -> Results:
    targets = run.ops(op.target)
    if len(targets) != 1:
        raise silenceable(op, f"requires exactly one target (got {len(targets)})")
    if not isinstance(target := targets[0], LinalgOp):
        raise op.plain_error("expected Linalg Op")
    pairs: Sequence[tuple[Mixed, Mixed]]
    if (extent := _static_extent(op, target)) is None:
        run.rewriter.before(target)
        size = loop_ranges(run.rewriter, target)[op.dimension]
        pairs = tile_sizes.build_falling_sizes(run.rewriter, size, op.target_size)
    else:
        pairs = tile_sizes.falling_sizes(extent, op.target_size)
    return [[_payload(op, size) for size in column] for column in zip(*pairs, strict=True)]
