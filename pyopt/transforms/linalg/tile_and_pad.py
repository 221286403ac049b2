"""Tiling, peeling and padding of one structured op, as the passes combine them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.interfaces.tiling import Tiler
from pyopt.ir import Context, Operation, Value
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.linalg.padding.operands import MODERN, SAFE_VALUE, NoBox, Padding, pad
from pyopt.transforms.linalg.padding.style import PadStyle
from pyopt.transforms.loops.peeling import peel_last
from pyopt.transforms.loops.tiling.loops import LoopKind, TiledNest, filled_sizes, loop_order, tile

Padder = Callable[[Rewriter, LinalgOp], Padding | NoMatch]


def operand_padder(
    positions: Collection[int],
    nofold: Collection[int],
    box_of: Callable[[Value], list[int] | NoMatch],
    allow_mismatch: bool = False,
    style: PadStyle = MODERN,
) -> Padder:
    """Pads the operands at `positions`, each of which must have a box."""
    return lambda rewriter, op: pad(
        rewriter,
        op,
        lambda position: SAFE_VALUE if position in positions else None,
        lambda position: box_of(op.operands[position]),
        nofold,
        allow_mismatch=allow_mismatch,
        style=style,
    )


def _tile_what_can_be(
    rewriter: Rewriter,
    context: Context,
    tiler: Tiler[LinalgOp],
    sizes: Sequence[int],
    interchange: Sequence[int],
    kind: LoopKind,
) -> TiledNest | None:
    """A loop that cannot be tiled is left whole, with a warning."""
    op = tiler.op
    steps, order = filled_sizes(sizes, op.num_loops), loop_order(interchange, op.num_loops)
    if isinstance(order, NoMatch):
        raise op.error(f"cannot be tiled: {order.reason}")
    for loop, reason in tiler.refusals(steps, order).items():
        context.warn(op, f"loop {loop} is not tiled: {reason}")
        steps[loop] = 0
    if not any(steps):
        return None
    tiling = tile(rewriter, tiler, steps, order, kind)
    if isinstance(tiling, NoMatch):
        raise op.error(f"cannot be tiled: {tiling.reason}")
    return tiling


def _peel(
    rewriter: Rewriter,
    op: Operation,
    loops: list[Operation],
    positions: Sequence[int],
    skip_partial: bool,
) -> None:
    for position in positions:
        if not 0 <= position < len(loops):
            raise op.error(f"has no loop {position} to peel: tiling made {len(loops)}")
    # Peeling copies the loops inside, so going outwards reaches those of the remainders too.
    for position in dict.fromkeys(positions if skip_partial else sorted(positions, reverse=True)):
        loop = loops[position]
        assert isinstance(loop, ForOp)
        peel_last(rewriter, loop)


def tile_and_pad(
    context: Context,
    tiler: Tiler[LinalgOp],
    sizes: Sequence[int],
    *,
    interchange: Sequence[int] = (),
    kind: LoopKind = "for",
    peeled_loops: Sequence[int] = (),
    skip_partial: bool = True,
    padder: Padder | None = None,
    needs_boxes: bool = False,
) -> None:
    """Replace an op by its tiled form. Whatever is asked for and left undone gets a warning.

    With `needs_boxes`, an operand that has no box to be padded to silently undoes the tiling too.
    """
    op = tiler.op
    rewriter = Rewriter()
    with rewriter.attempt() as attempt:
        tiling = _tile_what_can_be(rewriter, context, tiler, sizes, interchange, kind)
        if tiling is None:
            return
        (tiled,) = tiling.tile.ops
        assert isinstance(tiled, LinalgOp)
        padding = padder(rewriter, tiled) if padder and op.has_tensor_semantics else None
        if needs_boxes and isinstance(padding, NoBox):
            attempt.undo()
            return
    if isinstance(padding, Padding):
        rewriter.replace(tiled, padding.replacements)
        if padding.mismatch:
            context.warn(op, padding.mismatch)
    elif padding is not None:
        context.warn(op, f"not padded: {padding.reason}")
    rewriter.replace(op, tiling.replacements)
    _peel(rewriter, op, tiling.loops, peeled_loops, skip_partial)
