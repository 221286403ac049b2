"""Tiles reduction loops into partial results, which are combined after the loops.

In an `scf.for`, each position within a tile has a partial result, so a tile's loops are parallel.
In an `scf.forall`, each tile has one, so the threads do not meet.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.primitives import ReduceOp
from pyopt.dialects.linalg.ops.structured import PARALLEL, LinalgOp
from pyopt.dialects.linalg.tiling.guards import has_window
from pyopt.dialects.linalg.tiling.structured import StructuredTiler, offset_indices
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.tiling import Window
from pyopt.ir import (
    Attribute,
    Mixed,
    Operation,
    Value,
    dim_expr,
    static_sizes,
    symbol_exprs,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.reductions import Reduction, reductions_of
from pyopt.transforms.loops.tiling.loops import LoopRange, Nest, Threads, loop_ranges
from pyopt.transforms.loops.tiling.threads import parts_needed


class PartialReduction(NamedTuple):
    fills: list[Operation]
    tile: Operation
    merges: list[Operation]
    loop: Operation


class _Partials:
    """The partial results have the dimensions of an output, and then one for each of `loops`."""

    def __init__(
        self, rewriter: Rewriter, op: LinalgOp, loops: Sequence[LoopRange], per_tile: bool
    ) -> None:
        self.rewriter, self.op, self.loops, self.per_tile = rewriter, op, loops, per_tile

    def counts(self) -> list[Mixed]:
        def count(each: LoopRange) -> Mixed:
            if each.threads is not None or not self.per_tile:
                return each.threads or each.step
            return parts_needed(self.rewriter, 0, each.extent, each.step)

        return [count(each) for each in self.loops]

    def sizes(self, output: int, extents: Sequence[Mixed]) -> list[Mixed]:
        """Of the part of an output that loops of these extents reach."""
        init, map_ = self.op.outputs[output], self.op.output_maps[output]
        return [
            tensor.mixed_size(self.rewriter, init, dim) if expr.dim is None else extents[expr.dim]
            for dim, expr in enumerate(map_.results)
        ]

    def places(self, nest: Nest) -> list[Mixed]:
        """Where a tile's partial results start in the new dimensions."""
        offset, step = symbol_exprs(2)
        places: list[Mixed] = []
        for each in self.loops:
            place: Mixed = nest.counters[each.loop] if self.per_tile else 0
            if self.per_tile and each.threads is None:
                place = folded_apply(self.rewriter, offset // step, [place, each.step])
            places.append(place)
        return places

    def window(self, output: int, tile: Window, places: Sequence[Mixed]) -> Window:
        offsets = [0] * self.op.outputs[output].type.rank
        added = [1 if self.per_tile else tile.sizes[each.loop] for each in self.loops]
        return Window([*offsets, *places], [*self.sizes(output, tile.sizes), *added])

    def compute(self, nest: Nest, tile: Window) -> LinalgOp:
        op, rewriter, places = self.op, self.rewriter, self.places(nest)
        operands = StructuredTiler(op).input_slices(rewriter, tile)
        for output, carried in enumerate(nest.carried):
            part = self.window(output, tile, places)
            sizes = part.sizes[: op.outputs[output].type.rank] if self.per_tile else part.sizes
            type_ = carried.type.with_shape(static_sizes(sizes))
            operands.append(tensor.extract_slice(rewriter, carried, *part, result_type=type_))
        new = linalg.with_operands(op, operands) if self.per_tile else self._parallel(operands)
        offset_indices(rewriter, rewriter.insert(new), tile.offsets)
        return new

    def _parallel(self, operands: list[Value]) -> LinalgOp:
        op, loops = self.op, [each.loop for each in self.loops]
        maps = [m.with_results([*m.results, *map(dim_expr, loops)]) for m in op.output_maps]
        iterators = [PARALLEL if at in loops else kind for at, kind in enumerate(op.iterator_types)]
        inputs, outputs, body = operands[: op.num_inputs], operands[op.num_inputs :], op.regions[0]
        return linalg.generic(inputs, outputs, [*op.input_maps, *maps], iterators, body.clone())


def _merge(partial: Value, init: Value, reduction: Reduction) -> Operation:
    added = range(init.type.rank, partial.type.rank)
    body = linalg.body_for([partial, init], reduction.body)
    return ReduceOp([partial], [init], tuple(added), [init.type], body)


def _problem(
    op: LinalgOp, sizes: Sequence[int], loops: Sequence[int], per_tile: bool
) -> str | None:
    if min(sizes, default=0) < 0 or not any(sizes):
        return "a size is negative, or all are zero"
    if any(sizes[loop] for loop in op.parallel_dims):
        return (
            "tiling parallel dimensions is not supported with partial reduction tiling strategies"
        )
    if len(set(loops)) != len(loops) or not loops or not set(loops) <= set(op.reduction_dims):
        return "reduction_dims are not distinct reduction loops of the op"
    if per_tile and any(sizes[at] for at in op.reduction_dims if at not in loops):
        return "threads would race on a tiled reduction loop that is not in reduction_dims"
    for map_ in op.output_maps:
        if has_window(map_) or len(set(map_.dims)) < len(map_.dims) or {*loops} & {*map_.dims}:
            return "an output is not indexed by distinct parallel loops"
    return None


@explained
def tile_reduction(
    rewriter: Rewriter,
    op: LinalgOp,
    sizes: Sequence[int],
    loops: Sequence[int],
    per_tile: bool = False,
    counts_threads: bool = False,
    mapping: Sequence[Attribute] | None = None,
) -> PartialReduction | NoMatch:
    """`loops` get partial results; by default, all the reduction loops do."""
    tiler, loops = StructuredTiler(op), loops or op.reduction_dims
    sizes = [*sizes, *[0] * op.num_loops][: op.num_loops]
    if problem := _problem(op, sizes, loops, per_tile):
        return NoMatch(problem)
    if not (loops := [loop for loop in loops if sizes[loop]]):
        return NoMatch("no loop of reduction_dims is tiled")
    with rewriter.before(op), rewriter.attempt() as attempt:
        domain = tiler.domain(rewriter)
        every = loop_ranges(rewriter, domain, Threads(sizes) if counts_threads else sizes)
        refused = [*tiler.refusals([each.step for each in every], range(len(every))).values()]
        reductions = NoMatch(refused[0]) if refused else reductions_of(rewriter, op)
        if isinstance(reductions, NoMatch):
            attempt.undo()
            return reductions
        partials = _Partials(rewriter, op, [every[loop] for loop in loops], per_tile)
        counts, fills = partials.counts(), []
        for output, reduction in enumerate(reductions):
            shape = [*partials.sizes(output, domain.sizes), *counts]
            blank = tensor.empty(rewriter, shape, op.outputs[output].type.scalar)
            fills.append(reduction.filled(rewriter, blank))
        nest = Nest(rewriter, [fill.results[0] for fill in fills])
        ranges = [each for each in every if each.is_tiled]
        if per_tile:
            nest.open_forall(ranges, mapping)
        else:
            nest.open_scf(ranges, [False] * len(ranges))
        window = nest.window(domain, ranges)
        tile = partials.compute(nest, window)
        results = tiler.guarded(rewriter, tile, window, range(op.num_inputs))
        parts = [partials.window(at, window, partials.places(nest)) for at in range(len(fills))]
        totals = nest.close(results, parts)
        rewriter.before(op)
        merges = [
            rewriter.insert(_merge(_like(rewriter, total, init), init, each))
            for total, init, each in zip(totals, op.outputs, reductions, strict=True)
        ]
    rewriter.replace(op, [merge.results[0] for merge in merges])
    return PartialReduction(fills, tile, merges, nest.loops[0])


def _like(rewriter: Rewriter, partial: Value, init: Value) -> Value:
    """`linalg.reduce` wants the sizes that it keeps to be spelled as its output's are."""
    shape = [*init.type.shape, *partial.type.shape[init.type.rank :]]
    return tensor.cast(rewriter, partial, partial.type.with_shape(shape))
