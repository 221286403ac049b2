"""Tiling and fusion."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pyopt.dialects.arith.ops import MulIOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.scf.ops.parallel import ForallOp
from pyopt.dialects.transform.ops.tiling import (
    FuseIntoContainingOp,
    FuseOp,
    ScalarizeOp,
    TileUsingForallOp,
    TileUsingForOp,
)
from pyopt.interfaces.tiling import Tiler, tiler_for
from pyopt.ir import Mixed, Operation, Value, as_constant, merge_mixed
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.patterns import patterns_of
from pyopt.schedule.failures import Results, failed_to_apply, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import constant_sizes, index_result, is_param, single_sizes, sizes_in
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.transforms.loops.tiling.containing import fuse_first_use, uses_within
from pyopt.transforms.loops.tiling.fusion import fuse_producers
from pyopt.transforms.loops.tiling.loops import LoopKind, Threads, TiledNest, tile
from pyopt.transforms.loops.tiling.threads import normalize
from pyopt.transforms.tensor.slice_hoisting import RESHAPE_PATTERNS, merge_slices

_NOT_TILEABLE = "only TilingInterface ops are supported"


def _tiler(op: Operation, target: Operation, message: str = _NOT_TILEABLE) -> Tiler[Operation]:
    tiler = tiler_for(target)
    if tiler is None:
        raise refused(op, message, target)
    return tiler


def _required(op: Operation, target: Operation, tiling: TiledNest | NoMatch) -> TiledNest:
    if isinstance(tiling, NoMatch):
        raise failed_to_apply(op, target, tiling.reason)
    return tiling


def _handles(tilings: Sequence[TiledNest], loop_count: int) -> Results:
    """The tiled ops, and then the loops at each depth."""
    return [
        [tiled for tiling in tilings for tiled in tiling.tile.ops],
        *[
            [tiling.loops[depth] for tiling in tilings if depth < len(tiling.loops)]
            for depth in range(loop_count)
        ],
    ]


def _size_for_each(op: Operation, handle: Value, count: int, run: Interpreter) -> list[Mixed]:
    kind = "parameter values" if is_param(handle) else "dynamic size-producing operations"
    where = f"for this {'parameter' if is_param(handle) else 'handle'}", handle.loc.position()
    if (found := len(run.handles[handle])) != count:
        message = f"expected as many {kind} ({found}) as target ops ({count})"
        raise silenceable(op, message).note(*where)
    for producer in () if is_param(handle) else run.ops(handle):
        if index_result(producer) is None:
            message = "expected sizes to be produced by ops with a single index-type result"
            error = silenceable(op, message).note("size producer op", producer.loc.position())
            raise error.note(*where)
    return sizes_in(op, handle, run)


def _scaled(rewriter: Rewriter, sizes: Sequence[Mixed], scalable: Sequence[int]) -> list[Mixed]:
    def times_vscale(size: Mixed) -> Value:
        from pyopt.dialects.vector.ops.shapes import VectorScaleOp

        return rewriter.value(MulIOp(rewriter.index(size), rewriter.value(VectorScaleOp())))

    return [
        times_vscale(size) if is_scalable and size != 0 else size
        for size, is_scalable in zip(sizes, scalable, strict=True)
    ]


@behaviour(TileUsingForOp)
def tile_using_for(op: TileUsingForOp, run: Interpreter) -> Results:
    targets, items = run.ops(op.target), merge_mixed(op.static_sizes, op.dynamic_sizes)
    columns = [
        [item] * len(targets)
        if isinstance(item, int)
        else _size_for_each(op, item, len(targets), run)
        for item in items
    ]
    tilings = []
    for number, target in enumerate(targets):
        tiler = _tiler(op, target, "only ops implementing TilingInterface are supported")
        if len(items) > (most := len(tiler.iterator_types)):
            message = f"too many tiles provided, expected at most {most} found {len(items)}"
            raise refused(op, message, target)
        given = [column[number] for column in columns]
        sizes = partial(_scaled, run.rewriter, given, op.scalable_sizes)
        tilings.append(_required(op, target, tile(run.rewriter, tiler, sizes, op.interchange)))
        run.rewriter.replace(target, tilings[-1].replacements)
    return _handles(tilings, len(op.loops))


def _shared_reductions(
    tiler: Tiler[Operation], amounts: Sequence[Mixed], harmless: int
) -> list[int]:
    loops = enumerate(zip(tiler.iterator_types, map(as_constant, amounts), strict=False))
    return [
        axis
        for axis, (iterator, number) in loops
        if iterator != "parallel" and (number is None or number > harmless)
    ]


@behaviour(TileUsingForallOp)
def tile_using_forall(op: TileUsingForallOp, run: Interpreter) -> Results:
    threads, sizes = (
        sizes_in(op, packed, run) if packed else single_sizes(op, merge_mixed(static, handles), run)
        for packed, static, handles in (
            (op.packed_num_threads, op.static_num_threads, op.num_threads),
            (op.packed_tile_sizes, op.static_tile_sizes, op.tile_sizes),
        )
    )
    tilings = []
    for target in run.ops(op.target):
        tiler, wanted = _tiler(op, target), Threads(threads) if threads else sizes
        tiling = _required(op, target, tile(run.rewriter, tiler, wanted, (), "forall", op.mapping))
        for axis in _shared_reductions(tiler, threads or sizes, 1 if threads else 0):
            run.context.warn(target, f"tiling is not thread safe at axis #{axis}")
        run.rewriter.replace(target, tiling.replacements)
        loops = [loop for loop in tiling.loops if isinstance(loop, ForallOp)]
        tilings.append(tiling._replace(loops=[normalize(run.rewriter, loop) for loop in loops]))
    return _handles(tilings, 1)


@for_each_target(ScalarizeOp, accepts=LinalgOp)
def scalarize(op: Operation, target: LinalgOp, run: Interpreter) -> list[Operation]:
    tiler = _tiler(op, target)

    def sizes() -> list[Mixed]:
        return [int(as_constant(extent) is None) for extent in tiler.extents(run.rewriter)]

    tiling = _required(op, target, tile(run.rewriter, tiler, sizes))
    run.rewriter.replace(target, tiling.replacements)
    return tiling.tile.ops


@behaviour(FuseOp)
def fuse(op: FuseOp, run: Interpreter) -> Results:
    sizes = constant_sizes(op, merge_mixed(op.static_tile_sizes, op.tile_sizes), run)
    order = constant_sizes(op, merge_mixed(op.static_tile_interchange, op.tile_interchange), run)
    kind: LoopKind = "forall" if op.use_forall else "for"
    cleanup = (
        [*patterns_of("tensor.extract_slice"), merge_slices, *RESHAPE_PATTERNS]
        if op.apply_cleanup
        else []
    )
    tilings = []
    for target in run.ops(op.target):
        if target.parent is None:
            raise refused(op, "the target was fused into an earlier one", target)
        tiler = _tiler(op, target)
        if op.use_forall and (shared := _shared_reductions(tiler, sizes, 0)):
            raise failed_to_apply(op, target, f"threads would race on reduction loop {shared[0]}")
        tilings.append(_required(op, target, tile(run.rewriter, tiler, sizes, order, kind)))
        fuse_producers(run.rewriter, tiler, tilings[-1], cleanup)
    return _handles(tilings, len(op.loops))


@behaviour(FuseIntoContainingOp)
def fuse_into_containing_op(op: FuseIntoContainingOp, run: Interpreter) -> Results:
    containers = run.ops(op.containing_op)
    if len(containers) != 1:
        raise op.plain_error(f"requires exactly one containing_op handle (got {len(containers)})")
    (container,), remaining = containers, list(dict.fromkeys(run.ops(op.producer_op)))
    fused_ops: list[Operation] = []
    while remaining:
        producer = next((each for each in remaining if uses_within(each, container)), None)
        if producer is None:
            error = silenceable(op, "could not find next producer to fuse into container")
            raise error.note("containing op", container.loc.position())
        fused = fuse_first_use(run.rewriter, producer, container)
        if isinstance(fused, NoMatch):
            error = silenceable(producer, f"could not fuse '{producer.name}': {fused.reason}")
            raise error.note("containing op", container.loc.position())
        fused_ops += fused.ops
        if fused.container is not container:
            run.handles.redirect(container, fused.container)
            run.rewriter.erase(container)
            container = fused.container
        if not uses_within(producer, container):
            remaining.remove(producer)
    return [fused_ops, [container]]
