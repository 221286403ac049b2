"""Tile sizes that cover a loop exactly, so that no tile is partial."""

from __future__ import annotations

from collections.abc import Iterator

from pyopt.dialects.affine.builders import composed_apply, folded_apply
from pyopt.dialects.arith.ops import CmpIOp
from pyopt.dialects.cf.ops import AssertOp
from pyopt.ir import Mixed, Value, symbol_exprs
from pyopt.rewrite import Rewriter
from pyopt.support.integers import ceil_div


def two_sizes(extent: int, target: int, divisor: int) -> list[int] | None:
    """Two neighbouring multiples of `divisor` near `target`, and where the second takes over."""
    units, rest = divmod(extent, divisor)
    if rest or not units:
        return None
    tiles = ceil_div(units, ceil_div(target, divisor))
    small, large_tiles = divmod(units, tiles)
    return [small * divisor, (small + 1) * divisor, small * divisor * (tiles - large_tiles)]


def build_two_sizes(
    rewriter: Rewriter, extent: Mixed, target: Value, divisor: Value
) -> list[Value]:
    """`two_sizes` at run time, with an assertion that it has an answer."""
    a, b, c, d = symbol_exprs(4)
    extent = rewriter.index(extent)
    units = composed_apply(rewriter, a // b, [extent, divisor])
    most = composed_apply(rewriter, (a + b - 1) // b, [target, divisor])
    tiles = composed_apply(rewriter, (a + b - 1) // b, [units, most])
    small = composed_apply(rewriter, a // b * c, [units, tiles, divisor])
    large_tiles = composed_apply(rewriter, a % b, [units, tiles])
    small_tiles = composed_apply(rewriter, a - b, [tiles, large_tiles])
    large = composed_apply(rewriter, a + b, [small, divisor])
    covered = composed_apply(rewriter, a * b + c * d, [small, small_tiles, large, large_tiles])
    is_exact = rewriter.value(CmpIOp("eq", covered, extent))
    rewriter.insert(AssertOp(is_exact, "could not compute dynamic multi-size tile shapes"))
    return [small, large, composed_apply(rewriter, a * b, [small, small_tiles])]


def _smaller_powers(size: int) -> Iterator[int]:
    return (1 << power for power in reversed(range((size - 1).bit_length())))


def falling_sizes(extent: int, target: int) -> list[tuple[int, int]]:
    """`target` and then powers of two, each with the number of iterations that it covers."""
    rest = extent % target
    found = [(target, extent - rest)]
    for size in _smaller_powers(target):
        if rest >= size:
            found.append((size, rest - rest % size))
        rest %= size
    return found


def build_falling_sizes(
    rewriter: Rewriter, extent: Mixed, target: int
) -> list[tuple[Value, Value]]:
    """`falling_sizes` at run time."""
    a, b = symbol_exprs(2)
    first, rest = rewriter.constant(target), rewriter.index(extent)
    counts = {first: composed_apply(rewriter, a // b, [rest, first])}
    rest = composed_apply(rewriter, a % b, [rest, first])
    folded_apply(rewriter, a // b, [extent, first])  # It shows in MLIR's output.
    for size in map(rewriter.constant, _smaller_powers(target)):
        count = composed_apply(rewriter, a // b, [rest, size])
        if folded_apply(rewriter, a // b, [rest, size]) != 0:
            counts[size] = count
        rest = composed_apply(rewriter, a % b, [rest, size])
    return [(size, composed_apply(rewriter, a * b, [size, counts[size]])) for size in counts]
