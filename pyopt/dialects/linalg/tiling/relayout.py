"""Tiles `linalg.pack` by whole inner tiles, and `linalg.unpack` by any window of its result."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from pyopt.analysis.value_bounds import constant_bound
from pyopt.dialects.affine.builders import composed_apply, folded_apply, folded_min
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.arith.ops import MulIOp
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.loops import counter_range
from pyopt.interfaces.tiling import Tile, Tiler, Window
from pyopt.ir import (
    AffineMap,
    Mixed,
    Value,
    as_constant,
    dim_expr,
    dim_exprs,
    same_mixed,
    symbol_expr,
)
from pyopt.rewrite import NoMatch, Rewriter

RelayoutT = TypeVar("RelayoutT", bound=RelayoutOp)


class _RelayoutTiler(Tiler[RelayoutT]):
    @property
    def iterator_types(self) -> Sequence[str]:
        return ["parallel"] * self.op.unpacked_type.rank

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        return tensor.mixed_sizes(rewriter, self.op.dest)[: len(self.iterator_types)]

    def ignores_destination(self, result: int) -> bool:
        return True

    def _on(self, rewriter: Rewriter, source: Value, dest: Value) -> Tile:
        tiled = rewriter.insert(self.op.rebuilt([source, dest, *self.op.operands[2:]], [dest.type]))
        return Tile([tiled], [tiled.result], [part.op for part in (source, dest) if part.op])


class PackTiler(_RelayoutTiler[PackOp]):
    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        op, scaled = self.op, dim_expr(0) * symbol_expr(0)
        offsets: list[Mixed] = []
        sizes: list[Mixed] = []
        for dim, whole in enumerate(tensor.mixed_sizes(rewriter, op.source)):
            loop = op.outer_order.index(dim)
            offset, size = window.offsets[loop], window.sizes[loop]
            if (inner := op.tile_of_dim.get(dim)) is not None:
                offset = folded_apply(rewriter, scaled, [offset, inner])
                size = folded_apply(rewriter, scaled, [size, inner])
            if op.padding_value is not None:
                rest = folded_apply(rewriter, dim_expr(0) - dim_expr(1), [whole, offset])
                size = folded_min(rewriter, AffineMap.identity(2), [size, rest])
            offsets.append(offset)
            sizes.append(size)
        source = tensor.extract_slice(rewriter, op.source, offsets, sizes)
        (dest,) = destinations or [op.dest]
        part = self._part_of(rewriter, dest, window)
        return self._on(rewriter, source, tensor.extract_slice(rewriter, dest, *part))

    @staticmethod
    def _part_of(rewriter: Rewriter, packed: Value, window: Window) -> Window:
        inner = tensor.mixed_sizes(rewriter, packed)[len(window.sizes) :]
        return Window([*window.offsets, *[0] * len(inner)], [*window.sizes, *inner])

    def result_window(self, rewriter: Rewriter, result: int, window: Window) -> Window:
        return self._part_of(rewriter, self.op.dest, window)

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        rank = len(self.iterator_types)
        if any(as_constant(offset) != 0 for offset in part.offsets[rank:]) or not all(
            map(same_mixed, part.sizes[rank:], self.op.mixed_tiles)
        ):
            return NoMatch("the slice cuts through the inner tiles")
        return Window(part.offsets[:rank], part.sizes[:rank])


def _known_divisor(item: Mixed) -> int:
    """A number that divides an index. For zero, that is zero."""
    if (number := as_constant(item)) is not None:
        return abs(number)
    assert isinstance(item, Value)
    if bounds := counter_range(item):
        return math.gcd(_known_divisor(bounds[0]), _known_divisor(bounds[2]))
    if isinstance(item.op, AffineApplyOp):
        map_ = item.op.map
        inputs = [dim_expr(at) * _known_divisor(each) for at, each in enumerate(item.op.operands)]
        expr = map_.results[0].substitute(inputs[: map_.num_dims], inputs[map_.num_dims :])
        return expr.known_divisor
    return 1


class _Rows(NamedTuple):
    """The inner tiles that hold a span of the unpacked tensor."""

    first: Mixed
    number: Mixed
    unpacked_size: Mixed
    skipped: Mixed | None = None  # The elements before the span, unless it starts a tile.


def _rows(rewriter: Rewriter, offset: Mixed, size: Mixed, inner: Mixed | None) -> _Rows:
    if inner is None:
        return _Rows(offset, size, size)
    lhs, rhs = dim_exprs(2)
    most, each, index = constant_bound(size, "upper"), as_constant(inner), rewriter.index
    if most is not None and each and most % each == 0 and _known_divisor(offset) % each == 0:
        first = folded_apply(rewriter, lhs // rhs, [offset, inner])
        number = 1 if most == each else folded_apply(rewriter, lhs.ceildiv(rhs), [size, inner])
        return _Rows(first, number, size)

    def place(position: Mixed) -> list[Value]:
        operands = [index(position), index(inner)]
        return [composed_apply(rewriter, expr, operands) for expr in (lhs // rhs, lhs % rhs)]

    first, skipped = place(offset)
    end = folded_apply(rewriter, lhs + rhs, [offset, size])
    last, _ = place(folded_apply(rewriter, lhs - rhs, [end, 1]))
    further = folded_apply(rewriter, lhs - rhs, [last, first])
    number = folded_apply(rewriter, lhs + rhs, [further, 1])
    return _Rows(first, number, rewriter.fold(MulIOp(index(number), index(inner))), skipped)


class UnPackTiler(_RelayoutTiler[UnPackOp]):
    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        op, inner = self.op, self.op.mixed_tiles
        rows = [
            _rows(rewriter, offset, size, op.tile_of_dim.get(dim))
            for dim, (offset, size) in enumerate(zip(*window, strict=True))
        ]
        source = tensor.extract_slice(
            rewriter,
            op.source,
            [rows[dim].first for dim in op.outer_order] + [0] * len(inner),
            [rows[dim].number for dim in op.outer_order] + inner,
        )
        if all(row.skipped is None for row in rows):
            (dest,) = destinations or [op.dest]
            return self._on(rewriter, source, tensor.extract_slice(rewriter, dest, *window))
        room = tensor.empty(rewriter, [row.unpacked_size for row in rows], op.dest.type.scalar)
        piece = self._on(rewriter, source, room)
        offsets = [row.skipped or 0 for row in rows]
        wanted = tensor.extract_slice(rewriter, piece.values[0], offsets, window.sizes)
        return Tile(piece.ops, [wanted], piece.slices[:1])

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        return part
