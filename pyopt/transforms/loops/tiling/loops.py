"""The tiling function: a nest of loops around one tile of an op."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pyopt.dialects.affine.builders import folded_min
from pyopt.dialects.affine.ops.control import AffineForOp, AffineYieldOp
from pyopt.dialects.affine.scopes import affine_scope, is_valid_symbol
from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.slices import ParallelInsertSliceOp
from pyopt.interfaces.slices import window_in
from pyopt.interfaces.tiling import Tile, Tiler, Window
from pyopt.ir import (
    INDEX,
    AffineMap,
    ArrayAttr,
    Attribute,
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
from pyopt.rewrite.tracing import explained
from pyopt.transforms.loops.tiling.threads import parts_needed, thread_span

LoopKind = Literal["for", "parallel", "affine", "forall"]


class TiledNest(NamedTuple):
    """The original op is still there: the caller replaces it by `replacements`."""

    loops: list[Operation]  # Outermost first.
    tile: Tile
    replacements: list[Value]
    tiled_loops: list[int]  # Of the op, in the order of the nest.


class LoopRange(NamedTuple):
    loop: int
    start: Mixed
    extent: Mixed
    step: Mixed
    threads: Mixed | None = None

    @property
    def is_tiled(self) -> bool:
        return self.threads is not None or as_constant(self.step) != 0


class Nest:
    """Opens loops one inside the other, leaving the rewriter in the innermost."""

    def __init__(self, rewriter: Rewriter, carried: Sequence[Value]) -> None:
        self.rewriter = rewriter
        self.carried = list(carried)
        self.loops: list[Operation] = []
        self.counters: dict[int, Value] = {}

    def _enter(self, loop: Operation, ranges: Sequence[LoopRange]) -> None:
        self.loops.append(self.rewriter.insert(loop))
        body = loop.regions[0].entry
        self.counters.update(zip([r.loop for r in ranges], body.arguments, strict=False))
        self.carried = list(body.arguments[len(ranges) :])
        self.rewriter.at_start(body)

    def open_scf(self, ranges: list[LoopRange], parallel: Sequence[bool]) -> None:
        """Neighbouring parallel ranges share one `scf.parallel`."""
        index = self.rewriter.index
        lower = [index(r.start) for r in ranges]
        upper = [index(r.extent) for r in ranges]
        steps = [index(r.step) for r in ranges]
        start = 0
        while start < len(ranges):
            stop = start + 1
            while parallel[start] and stop < len(ranges) and parallel[stop]:
                stop += 1
            part = slice(start, stop)
            if parallel[start]:
                self._enter(ParallelOp.build(lower[part], upper[part], steps[part]), ranges[part])
            else:
                self._enter(
                    ForOp.build(lower[start], upper[start], steps[start], self.carried),
                    ranges[part],
                )
            start = stop

    def open_affine(self, ranges: list[LoopRange]) -> None:
        for range_ in ranges:
            extent, types = range_.extent, [value.type for value in self.carried]
            symbols = [] if isinstance(extent, int) else [extent]
            upper = AffineMap(
                0, len(symbols), [extent if isinstance(extent, int) else symbol_expr(0)]
            )
            body = Region(Block([INDEX, *types]))
            loop = AffineForOp(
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

    def open_forall(
        self, ranges: list[LoopRange], mapping: ArrayAttr | Sequence[Attribute] | None
    ) -> None:
        lower, upper, steps = zip(
            *[
                (r.start, r.extent, r.step) if r.threads is None else (0, r.threads, 1)
                for r in ranges
            ],
            strict=True,
        )
        self._enter(ForallOp.build(lower, upper, steps, self.carried, mapping), ranges)

    def span(self, range_: LoopRange) -> tuple[Mixed, Mixed]:
        """The offset and size of the current tile along one loop."""
        counter = self.counters[range_.loop]
        if range_.threads is not None:
            return thread_span(self.rewriter, counter, range_.threads, range_.step, range_.extent)
        return counter, bounded_size(self.rewriter, range_.extent, range_.step, counter)

    def window(self, domain: Window, ranges: Sequence[LoopRange]) -> Window:
        """The iterations of the current tile."""
        offsets, sizes = list(domain.offsets), list(domain.sizes)
        for range_ in ranges:
            offsets[range_.loop], sizes[range_.loop] = self.span(range_)
        return Window(offsets, sizes)

    def close(self, tiles: list[Value], parts: list[Window]) -> list[Value]:
        """Write the tiles into what is carried, and return the outermost loop's results."""
        updates = list(zip(tiles, self.carried, parts, strict=True))
        if isinstance(forall := self.loops[0], ForallOp):
            windows = [window_in(self.rewriter, shared, *part) for _, shared, part in updates]
            self.rewriter.at_end(forall.body.terminator.regions[0].entry)
            for value, shared, window in zip(tiles, self.carried, windows, strict=True):
                self.rewriter.insert(ParallelInsertSliceOp.of([value, shared], window))
            return list(forall.results)
        values = [tensor.insert_slice(self.rewriter, new, old, *part) for new, old, part in updates]
        for loop in reversed(self.loops) if values else ():
            self.rewriter.at_end(loop.regions[0].entry)
            self.rewriter.insert((YieldOp if isinstance(loop, ForOp) else AffineYieldOp)(values))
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


def _problem(
    tiler: Tiler[Operation], ranges: list[LoopRange], order: list[int], kind: LoopKind
) -> str | None:
    sizes = [r.step for r in ranges]
    if any((as_constant(r.threads or 0) or 0) < 0 for r in ranges):
        return "a number of threads is negative"
    if any((as_constant(size) or 0) < 0 for size in sizes):
        return "a tile size is negative"
    if kind == "parallel" and tiler.op.results:
        return "scf.parallel cannot carry tensors; use another loop type, or bufferize first"
    if kind == "affine" and None in map(as_constant, sizes):
        return "affine.for needs constant tile sizes"
    bounds = [r.extent for r in ranges if r.is_tiled and isinstance(r.extent, Value)]
    if kind == "affine" and not all(is_valid_symbol(b, affine_scope(tiler.op)) for b in bounds):
        return "a size of the op cannot be the bound of an affine.for"
    return next(iter(tiler.refusals(sizes, order).values()), None)


class Threads(NamedTuple):
    """In place of tile sizes: among how many threads of an `scf.forall` each loop is shared."""

    counts: Sequence[Mixed]


Sizes = Sequence[Mixed] | Threads | Callable[[], Sequence[Mixed]]
"""A function is for sizes that take new ops to compute, which follow those for the extents."""


def loop_ranges(rewriter: Rewriter, domain: Window, sizes: Sizes) -> list[LoopRange]:
    spans = list(enumerate(zip(*domain, strict=True)))
    if isinstance(sizes, Threads):
        return [
            LoopRange(loop, *span, parts_needed(rewriter, *span, count), count)
            if as_constant(count) != 0
            else LoopRange(loop, *span, 0)
            for (loop, span), count in zip(
                spans, filled_sizes(sizes.counts, len(spans)), strict=True
            )
        ]
    steps = filled_sizes(sizes() if callable(sizes) else sizes, len(spans))
    return [LoopRange(loop, *span, steps[loop]) for loop, span in spans]


def _whole_copy(rewriter: Rewriter, op: Operation) -> TiledNest:
    copy = rewriter.clone(op)
    return TiledNest([], Tile([copy], list(copy.results), []), list(copy.results), [])


@explained
def tile(
    rewriter: Rewriter,
    tiler: Tiler[Operation],
    sizes: Sizes,
    interchange: Sequence[int] = (),
    kind: LoopKind = "for",
    mapping: ArrayAttr | Sequence[Attribute] | None = None,
) -> TiledNest | NoMatch:
    """Build the tiled form of an op in front of it. `mapping` is for an `scf.forall`."""
    op, iterators = tiler.op, tiler.iterator_types
    order = loop_order(interchange, len(iterators))
    if isinstance(order, NoMatch):
        return order
    with rewriter.before(op):
        nest = Nest(rewriter, tiler.destinations(rewriter))
        domain = tiler.domain(rewriter)
        every = loop_ranges(rewriter, domain, sizes)
        if problem := _problem(tiler, every, order, kind):
            return NoMatch(problem)
        ranges = [every[loop] for loop in order if every[loop].is_tiled]
        if not ranges:
            return _whole_copy(rewriter, op)
        if kind == "affine":
            nest.open_affine(ranges)
        elif kind == "forall":
            nest.open_forall(ranges, mapping)
        else:
            nest.open_scf(
                ranges, [kind == "parallel" and iterators[r.loop] == "parallel" for r in ranges]
            )
        window = nest.window(domain, ranges)
        piece = tiler.tile(rewriter, window, nest.carried)
        parts = [
            tiler.result_window(rewriter, result, window) for result in range(len(piece.values))
        ]
        return TiledNest(
            nest.loops, piece, nest.close(piece.values, parts), [r.loop for r in ranges]
        )
