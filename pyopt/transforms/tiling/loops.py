"""The tiling function: a nest of loops around one tile of an op."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyopt.dialects.affine import ops as affine
from pyopt.dialects.affine.builders import folded_min
from pyopt.dialects.affine.scopes import affine_scope, is_valid_symbol
from pyopt.dialects.scf import ops as scf
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import (
    INDEX,
    AffineMap,
    Block,
    Mixed,
    Operation,
    Region,
    Value,
    as_constant,
    dim_expr,
    symbol_expr,
    symbol_exprs,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.tiling.interface import Tile, Tiler, Window

LoopKind = Literal["for", "parallel", "affine"]


class Tiling(NamedTuple):
    """The original op is still there: the caller replaces it by `replacements`."""

    loops: list[Operation]  # Outermost first.
    tile: Tile
    replacements: list[Value]


class _Range(NamedTuple):
    loop: int
    extent: Mixed
    step: Mixed


class _Nest:
    """Opens loops one inside the other, leaving the rewriter in the innermost."""

    def __init__(self, rewriter: Rewriter, carried: Sequence[Value]) -> None:
        self.rewriter = rewriter
        self.carried = list(carried)
        self.loops: list[Operation] = []
        self.counters: dict[int, Value] = {}

    def _enter(self, loop: Operation, ranges: Sequence[_Range]) -> None:
        self.loops.append(self.rewriter.insert(loop))
        body = loop.regions[0].entry
        self.counters.update(zip([r.loop for r in ranges], body.arguments, strict=False))
        self.carried = list(body.arguments[len(ranges) :])
        self.rewriter.at_start(body)

    def open_scf(self, ranges: list[_Range], parallel: Sequence[bool]) -> None:
        """Neighbouring parallel ranges share one `scf.parallel`."""
        index = self.rewriter.index
        lower = [index(0) for _ in ranges]
        upper = [index(r.extent) for r in ranges]
        steps = [index(r.step) for r in ranges]
        start = 0
        while start < len(ranges):
            stop = start + 1
            while parallel[start] and stop < len(ranges) and parallel[stop]:
                stop += 1
            part = slice(start, stop)
            if parallel[start]:
                self._enter(
                    scf.ParallelOp.build(lower[part], upper[part], steps[part]), ranges[part]
                )
            else:
                self._enter(
                    scf.ForOp.build(lower[start], upper[start], steps[start], self.carried),
                    ranges[part],
                )
            start = stop

    def open_affine(self, ranges: list[_Range]) -> None:
        for range_ in ranges:
            extent, types = range_.extent, [value.type for value in self.carried]
            symbols = [] if isinstance(extent, int) else [extent]
            upper = AffineMap(
                0, len(symbols), [extent if isinstance(extent, int) else symbol_expr(0)]
            )
            body = Region(Block([INDEX, *types]))
            loop = affine.AffineForOp(
                [],
                symbols,
                self.carried,
                AffineMap(0, 0, [0]),
                upper,
                as_constant(range_.step),
                types,
                body,
            )
            self._enter(loop if types else loop.ensure_terminators(), [range_])

    def close(self, values: list[Value]) -> list[Value]:
        """Yield `values` out through every loop, and return the outermost one's results."""
        for loop in reversed(self.loops) if values else ():
            self.rewriter.at_end(loop.regions[0].entry)
            self.rewriter.insert(
                (scf.YieldOp if isinstance(loop, scf.ForOp) else affine.AffineYieldOp)(values)
            )
            values = loop.results
        return list(values)


def bounded_size(rewriter: Rewriter, extent: Mixed, step: Mixed, offset: Mixed) -> Mixed:
    """The size of the tile at `offset`, which for the last one may be less than `step`."""
    whole, each = as_constant(extent), as_constant(step)
    if each == 1 or (whole is not None and each and whole % each == 0):
        return step
    end, size = symbol_exprs(2)
    return folded_min(
        rewriter, AffineMap(1, 2, [end - dim_expr(0), size]), [offset, rewriter.index(extent), step]
    )


def loop_order(interchange: Sequence[int], count: int) -> list[int] | NoMatch:
    """An interchange may leave out the last loops, which then keep their places."""
    order = [*interchange, *range(len(interchange), count)][:count]
    if sorted(order) != list(range(count)):
        return NoMatch(
            f"the interchange {list(interchange)} is not a permutation of the {count} loops"
        )
    return order


def filled_sizes(sizes: Sequence[Mixed], count: int) -> list[Mixed]:
    """One size for each loop: missing ones are 0, for no loop, and extra ones are ignored."""
    return [*sizes, *[0] * count][:count]


def _problem(tiler: Tiler, sizes: list[Mixed], order: list[int], kind: LoopKind) -> str | None:
    if any((as_constant(size) or 0) < 0 for size in sizes):
        return "a tile size is negative"
    if kind == "parallel" and tiler.op.results:
        return "scf.parallel cannot carry tensors; use another loop type, or bufferize first"
    if kind == "affine" and None in map(as_constant, sizes):
        return "affine.for needs constant tile sizes"
    return next(iter(tiler.refusals(sizes, order).values()), None)


def tile(
    rewriter: Rewriter,
    tiler: Tiler,
    sizes: Sequence[Mixed],
    interchange: Sequence[int] = (),
    kind: LoopKind = "for",
) -> Tiling | NoMatch:
    """Build the tiled form of an op in front of it."""
    op, iterators = tiler.op, tiler.iterator_types
    steps, order = filled_sizes(sizes, len(iterators)), loop_order(interchange, len(iterators))
    if isinstance(order, NoMatch):
        return order
    if problem := _problem(tiler, steps, order, kind):
        return NoMatch(problem)
    with rewriter.before(op):
        extents = tiler.extents(rewriter)
        ranges = [
            _Range(loop, extents[loop], steps[loop])
            for loop in order
            if as_constant(steps[loop]) != 0
        ]
        bounds = [r.extent for r in ranges if isinstance(r.extent, Value)]
        if kind == "affine" and not all(
            is_valid_symbol(bound, affine_scope(op)) for bound in bounds
        ):
            return NoMatch("a size of the op cannot be the bound of an affine.for")
        nest = _Nest(rewriter, tiler.destinations(rewriter))
        if kind == "affine":
            nest.open_affine(ranges)
        else:
            nest.open_scf(
                ranges, [kind == "parallel" and iterators[r.loop] == "parallel" for r in ranges]
            )
        window = Window(
            [nest.counters.get(loop, 0) for loop in range(len(steps))], tile_sizes := list(extents)
        )
        for loop, extent, step in ranges:
            tile_sizes[loop] = bounded_size(rewriter, extent, step, nest.counters[loop])
        piece = tiler.tile(rewriter, window, nest.carried)
        if not ranges:
            return Tiling([], piece, piece.values)
        parts = [
            tiler.result_window(rewriter, result, window) for result in range(len(piece.values))
        ]
        updated = [
            tensor.insert_slice(rewriter, value, destination, *part)
            for value, destination, part in zip(piece.values, nest.carried, parts, strict=True)
        ]
        return Tiling(nest.loops, piece, nest.close(updated))
