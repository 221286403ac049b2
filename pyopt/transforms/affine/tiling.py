"""Tiles perfect nests of `affine.for` loops."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Final

from pyopt.analysis.accesses import Access, Overlaps
from pyopt.analysis.dependence import Run, commute, meeting
from pyopt.analysis.integer_points import Projection, System, lexically_less, may_hold
from pyopt.dialects.affine.composition import Applied, Operands, canonicalize_map, compose
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineYieldOp
from pyopt.interfaces.control_editing import inline_body
from pyopt.ir import AffineExpr, AffineMap, Block, IntegerSet, Operation, Region, Value, dim_expr
from pyopt.ir.affine_simplify import ZERO
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.integers import ceil_div, fits_int64
from pyopt.transforms.affine import loops
from pyopt.transforms.affine.coverage import scratch_buffers
from pyopt.transforms.affine.footprints import footprint
from pyopt.transforms.affine.simplifying import simplify_set
from pyopt.transforms.loops.dependences import broken_within

DEFAULT_SIZE: Final = 4
_Band = Sequence[AffineForOp]


def _dividing(size: int, loop: AffineForOp) -> int:
    """The largest size up to this one that makes at least two equal tiles."""
    count = loops.constant_trip_count(loop) or 0
    most = min(size, count // 2 or count)
    return next((each for each in range(most, 0, -1) if count % each == 0), size)


def sizes_for_cache(band: _Band, cache_bytes: int) -> list[int]:
    """Shares out among the loops the factor by which their data exceeds the cache."""
    touched = footprint(band[0]) if cache_bytes else 0
    if touched is None:
        return [_dividing(DEFAULT_SIZE, loop) for loop in band]
    if touched <= cache_bytes:
        return [1] * len(band)
    excess, others = ceil_div(touched, cache_bytes), len(band) - 1
    size = int(excess ** (1 / len(band)))
    return list(map(_dividing, [*[size] * others, max(1, excess // size**others)], band))


def _is_diagonal(system: System, distance: AffineExpr) -> bool:
    """MLIR tiles no nest with a distance that varies and is always negative, whatever the sizes."""
    if may_hold([*system, distance]):
        return False
    least, most = (facts := Projection(system)).lower_bound(distance), facts.upper_bound(distance)
    return least is not None and most is not None and least < most < 0


def _dependence(band: _Band, sizes: Sequence[int], overlaps: Overlaps) -> str | None:
    # Only the last iteration shows in a scratch buffer, and it stays the last.
    scratch = cache(lambda: scratch_buffers(band, overlaps))

    def tile_numbers(run: Run) -> list[AffineExpr]:
        return [
            (run.of(loop.induction_var) - run.results(*loop.lower)[0]) // (size * loop.step)
            for loop, size in zip(band, sizes, strict=True)
        ]

    def overtaken(first: Access, one: Run, second: Access, other: Run) -> Iterator[System]:
        mine, theirs = one.counters(band), other.counters(band)
        if any(len(loop.lower_bound_map.results) > 1 for loop in band):
            swaps = [[early - late - 1] for early, late in zip(mine, theirs, strict=True)]
        else:
            swaps = lexically_less(tile_numbers(other), tile_numbers(one))
        orders = lexically_less(mine, theirs)
        for at, order in enumerate(orders[:-1]):
            if may_hold(system := meeting(first, one, second, other) + order):
                distances = [b - a for a, b in zip(mine, theirs, strict=True)]
                if first.subscripts and any(_is_diagonal(system, each) for each in distances):
                    yield order
                if not (commute(first, second, one) or first.memref in scratch()):
                    yield from (order + swap for swap in swaps[at + 1 :])

    return broken_within(band[0], overtaken, overlaps) if len(band) > 1 else None


def _tile_end(loop: AffineForOp, size: int, start: Value) -> Applied:
    count = loops.constant_trip_count(loop)
    if count is not None and count < size:
        size = count
    elif not loops.is_multiple_of(loop, size):
        operands = Operands()
        ends = operands.absorb(*loop.upper)
        return operands.applied([operands.add(start, is_symbol=False) + size * loop.step, *ends])
    return AffineMap(1, 0, [dim_expr(0) + size * loop.step]), [start]


def _separate(rewriter: Rewriter, points: _Band) -> None:
    """Give the full tiles a copy of the loops that has no minimum in its bounds."""
    operands, room = Operands(), []
    for loop in points:
        full, *ends = operands.absorb(*loop.upper)
        room += [end - full for end in ends]
    map_, values = canonicalize_map(*compose(*operands.applied(room or [ZERO])))
    regions = [Region(Block()), Region(Block())]
    for region in regions:
        region.entry.append(AffineYieldOp([]))
    with rewriter.before(points[0]):
        condition = simplify_set(IntegerSet(map_, [not room] * len(map_.results)))
        branch = rewriter.insert(AffineIfOp(values, condition, [], *regions))
        rewriter.at_start(branch.then_block)
        for loop in loops.perfect_nest(rewriter.clone(points[0]))[: len(points)]:
            map_, values = loop.upper
            with rewriter.modifying(loop):
                loop.upper = canonicalize_map(map_.with_results(map_.results[:1]), values)
    rewriter.move_before(points[0], regions[1].entry.terminator)


@explained
def tile_nest(
    rewriter: Rewriter,
    root: AffineForOp,
    sizes: Sequence[int],
    separate: bool,
    overlaps: Overlaps,
    warn: Callable[[Operation, str], None],
) -> Outcome:
    """There is one size for each loop of the perfect nest."""
    band = loops.perfect_nest(root)
    if any(loop.results for loop in band):
        return NoMatch("a loop carries values")
    if any(root.defines(value) for loop in band for value in loop.operands):
        return NoMatch("the bounds of a loop depend on another")
    steps = [size * loop.step for loop, size in zip(band, sizes, strict=True)]
    if not all(step > 0 and fits_int64(step) for step in steps):
        return NoMatch("the step between tiles is not a positive index")
    stops = [loop.upper_bound_map.single_constant or 0 for loop in band]
    if not all(fits_int64(stop + step - 1) for stop, step in zip(stops, steps, strict=True)):
        return NoMatch("the end of the last tile would overflow")
    if (dependence := _dependence(band, sizes, overlaps)) is not None:
        return NoMatch(dependence)
    with rewriter.before(root):
        starts = [
            loops.empty_loop(rewriter, loop.lower, loop.upper, step).induction_var
            for loop, step in zip(band, steps, strict=True)
        ]
        points = [
            loops.empty_loop(
                rewriter, (AffineMap.identity(1), [start]), _tile_end(loop, size, start), loop.step
            )
            for loop, size, start in zip(band, sizes, starts, strict=True)
        ]
    for loop, point in zip(band[:-1], points, strict=False):
        rewriter.replace_uses(loop.induction_var, point.induction_var)
    inline_body(rewriter, band[-1].body, points[-1].body.terminator, [points[-1].induction_var])
    rewriter.erase(root)
    ends = [end for loop in points for end in loop.upper_bound_map.results]
    if separate and all(loop.step == 1 for loop in points) and all(end.is_pure for end in ends):
        _separate(rewriter, points)
    elif separate:
        warn(points[0], "full tiles are not separated: a step is not 1, or a bound is not affine")
    return REWRITTEN
