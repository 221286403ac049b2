"""Computes producers inside the loops that slice them, one tile at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.tiling import Tile, Tiler, Window, tiler_for
from pyopt.ir import DestinationStyle, Operation, Value, is_effect_free
from pyopt.rewrite import Listener, NoMatch, Pattern, Rewriter, apply_to_ops
from pyopt.transforms.loops.tiling.loops import TiledNest


def tile_for_slice(rewriter: Rewriter, result: Value, cut: ExtractSliceOp) -> Tile | NoMatch:
    """Compute what `cut` would take from `result`. The tile's one value has the slice's rank."""
    tiler = tiler_for(result.op) if result.op else None
    if tiler is None:
        return NoMatch("the producer cannot be tiled")
    if not cut.has_unit_strides:
        return NoMatch("the slice has strides")
    part = Window(cut.mixed_offsets, cut.mixed_sizes)
    window = tiler.window_for_result(rewriter, result.index, part)
    if isinstance(window, NoMatch):
        return window
    piece = tiler.tile(rewriter, window, ())
    return piece._replace(values=[piece.values[result.index]])


def as_sliced(rewriter: Rewriter, value: Value, cut: ExtractSliceOp, sizes: Window) -> Value:
    """A tile's value in the type of the slice that it replaces."""
    if cut.dropped_dims:
        return tensor.extract_slice(rewriter, value, *sizes, result_type=cut.result.type)
    return tensor.cast(rewriter, value, cut.result.type)


def init_of(argument: Value) -> tuple[Operation, int] | None:
    """The loop that carries a block argument, and the position of its first value there."""
    block = argument.parent_block
    loop = block.parent_op if block is not None and argument.op is None else None
    carried = [each.argument for each in loop.carried] if isinstance(loop, LoopLike) else []
    if loop is None or argument not in carried:
        return None
    return loop, len(loop.operands) - len(carried) + carried.index(argument)


class _Fuser(Listener):
    """Keeps a queue of the slices in a nest, which the clean-up patterns may add to."""

    def __init__(
        self, rewriter: Rewriter, tiling: TiledNest, inits: set[int], cleanup: Sequence[Pattern]
    ) -> None:
        self.rewriter = rewriter
        self.loops = tiling.loops
        self.fusable_inits = inits
        self.cleanup = cleanup
        self.pending: deque[Operation] = deque()
        self.fused: dict[Operation, None] = {}

    def inserted(self, op: Operation) -> None:
        self.pending.append(op)

    def add(self, slices: Sequence[Operation]) -> None:
        self.pending += slices
        if self.cleanup:
            apply_to_ops(list(slices), self.cleanup, strictness="existing_and_new", listener=self)

    def _origin(self, source: Value) -> tuple[Value, int | None]:
        """What a slice cuts, seen through the nest; and if so, which operand of the nest it is."""
        position = None
        for loop in reversed(self.loops):
            place = init_of(source)
            if place is None or place[0] is not loop:
                return source, None
            position = place[1]
            source = loop.operands[position]
        return source, position

    def fuse(self, cut: ExtractSliceOp) -> None:
        rewriter, outer = self.rewriter, self.loops[0]
        result, position = self._origin(cut.source)
        producer = result.op
        if producer is None or (
            position is not None
            and position - len(outer.operands) + len(outer.results) not in self.fusable_inits
        ):
            return
        with rewriter.before(cut):
            # Where the producer cannot be tiled these copies stay behind, as they do in MLIR.
            copy = rewriter.clone(producer)
            in_place = position is not None and isinstance(producer, DestinationStyle)
            if in_place and isinstance(copy, DestinationStyle):
                rewriter.set_operand(copy, copy.dps_init_positions[result.index], cut.source)
            recut = rewriter.clone(cut, {cut.source: copy.results[result.index]})
            piece = tile_for_slice(rewriter, recut.source, recut)
            if isinstance(piece, NoMatch):
                if not is_effect_free(copy):
                    rewriter.erase(recut)
                    rewriter.erase(copy)
                return
            whole = Window([0] * len(cut.mixed_sizes), cut.mixed_sizes)
            rewriter.replace_uses(cut.result, as_sliced(rewriter, piece.values[0], cut, whole))
        rewriter.erase(recut)
        rewriter.erase(copy)
        if position is not None and isinstance(producer, DestinationStyle):
            rewriter.set_operand(outer, position, producer.dps_inits[result.index])
        self.fused[producer] = None
        self.add(piece.slices)


def fuse_producers(
    rewriter: Rewriter, tiler: Tiler[Operation], tiling: TiledNest, cleanup: Sequence[Pattern] = ()
) -> None:
    """Replace an op by its tiling, and draw into that all the producers that can be tiled.

    `cleanup` runs on each new slice, and may move it past an op that stands in the way.
    """
    # Only where an element lies in one tile may that tile begin by computing the destination.
    op = tiler.op
    inits = {at for at in range(len(op.results)) if tiler.writes_once(at, tiling.tiled_loops)}
    fuser = _Fuser(rewriter, tiling, inits, cleanup)
    if tiling.loops:
        fuser.add(tiling.tile.slices)
    while fuser.pending:
        cut = fuser.pending.popleft()
        if isinstance(cut, ExtractSliceOp) and cut.parent is not None:
            fuser.fuse(cut)
    rewriter.replace(op, tiling.replacements)
    for producer in fuser.fused:
        if producer.parent is not None and not producer.is_used:
            rewriter.erase(producer)
