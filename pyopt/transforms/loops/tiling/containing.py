"""Fuses a producer into an op that is already there, one use at a time."""

from __future__ import annotations

import math
from typing import NamedTuple

from pyopt.analysis.value_bounds import BoundSolver, constant_bound, provably_equal
from pyopt.dialects.scf.ops.parallel import ForallOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, ParallelInsertSliceOp
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.shapes import DimLike
from pyopt.interfaces.tiling import Tile, Window, tiler_for
from pyopt.ir import DestinationStyle, Operation, Value, as_constant, is_effect_free
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.loops.tiling.fusion import as_sliced, init_of, tile_for_slice


class Fused(NamedTuple):
    ops: list[Operation]
    container: Operation  # A new one, if it had to gain a result.


def uses_within(producer: Operation, container: Operation) -> list[tuple[Operation, int]]:
    """Those by the container itself count too."""
    uses = [use for result in producer.results for use in result.uses()]
    return [(user, position) for user, position in uses if container.contains(user)]


def _replace_slice(rewriter: Rewriter, result: Value, cut: ExtractSliceOp) -> Tile | None:
    piece = tile_for_slice(rewriter, result, cut)
    if isinstance(piece, NoMatch):
        return None
    (value,) = piece.values
    sizes = tensor.mixed_sizes(rewriter, value) if cut.dropped_dims else []
    rewriter.replace(cut, as_sliced(rewriter, value, cut, Window([0] * len(sizes), sizes)))
    return piece


def _reaches_too_few(cut: ExtractSliceOp, loop: Operation) -> bool:
    """Whether the slices of all the iterations hold fewer elements than the tensor does."""
    whole = cut.source.type
    if not isinstance(loop, ForallOp) or cut.parent_op is not loop or not whole.has_static_shape:
        return False
    factors = [constant_bound(size, "upper") for size in cut.mixed_sizes]
    for bounds in zip(*loop.bounds, strict=True):
        lower, upper, step = map(as_constant, bounds)
        if lower is None or upper is None or not step:
            return False
        factors.append(len(range(lower, upper, step)))
    known = [factor for factor in factors if factor is not None]
    return known == factors and math.prod(known) < math.prod(whole.shape)


def _leaves_gaps(cut: ExtractSliceOp, loop: Operation) -> bool:
    """Whether some element is known to lie outside the slice in every iteration."""
    facts = BoundSolver()
    for dim, (offset, size) in enumerate(zip(cut.mixed_offsets, cut.mixed_sizes, strict=True)):
        beyond = facts.size(cut.source, dim) - facts.of(offset) - facts.of(size)
        if any((facts.bound(gap, "lower") or 0) > 0 for gap in (facts.of(offset), beyond)):
            return True
    return _reaches_too_few(cut, loop)


def _starts_as(argument: Value, init: Value) -> bool:
    while place := init_of(argument):
        argument = place[0].operands[place[1]]
        if argument is init:
            return True
    return False


def _same_place(update: ParallelInsertSliceOp, cut: ExtractSliceOp) -> bool:
    pairs = zip(update.window, cut.window, strict=True)
    return all(all(map(provably_equal, first, second)) for first, second in pairs)


def _write_in_place(
    rewriter: Rewriter, copy: Operation, loop: LoopLike, cut: ExtractSliceOp
) -> None:
    """Where the loop carries a producer's destination, have the producer write into that."""
    tiler = tiler_for(copy)
    if tiler is None or not isinstance(copy, DestinationStyle):
        return
    for result, position in enumerate(copy.dps_init_positions):
        init = copy.operands[position]
        is_ignored = isinstance(init.op, EmptyOp) or tiler.ignores_destination(result)
        for argument in [each.argument for each in loop.carried]:
            # Other iterations change what is carried, except in the part that this one updates.
            is_own = isinstance(loop, ForallOp) and any(
                isinstance(update, ParallelInsertSliceOp)
                and update.dest is argument
                and _same_place(update, cut)
                for update in loop.updates
            )
            if (is_ignored or is_own) and _starts_as(argument, init):
                rewriter.set_operand(copy, position, argument)


def _later_users(result: Value, loop: Operation) -> set[Operation]:
    places = {user: loop.block.ancestor_of(user) for user in result.users}
    return {user for user, place in places.items() if place and loop.is_before(place)}


def _with_extra_result(
    rewriter: Rewriter, loop: ForallOp, init: Value, piece: Tile, part: Window
) -> ForallOp:
    """A loop that also gathers the tiles into `init`."""
    lower, upper, steps = loop.bounds
    with rewriter.before(loop):
        wider = ForallOp.build(lower, upper, steps, [*loop.shared_outs, init], loop.mapping)
        rewriter.erase(rewriter.insert(wider).body.terminator)
        shared, window = wider.iter_args[-1], (*part, [1] * len(part.sizes))
        # The window may use the old counters, so the update goes in before they are replaced.
        rewriter.at_start(loop.body.terminator.regions[0].entry)
        rewriter.insert(ParallelInsertSliceOp.of([piece.values[0], shared], window))
        rewriter.inline_block(loop.body, wider.body, wider.body.arguments[:-1])
        rewriter.replace_uses(
            init,
            shared,
            lambda user: (
                user in piece.slices or (isinstance(user, DimLike) and wider.contains(user))
            ),
        )
    for old, new in zip(loop.results, wider.results, strict=False):
        rewriter.replace_uses(old, new)
    return wider


def _fuse_slice(rewriter: Rewriter, producer: Operation, container: Operation) -> Fused | None:
    users = (user for user, _ in uses_within(producer, container) if user is not container)
    cut = next((user for user in users if isinstance(user, ExtractSliceOp)), None)
    if cut is None or cut.source.op is not producer:
        return None
    result, around, copy = cut.source, cut.parent_op, producer
    part, is_partial = Window(cut.mixed_offsets, cut.mixed_sizes), _leaves_gaps(cut, container)
    with rewriter.before(cut):
        if isinstance(around, LoopLike):
            copy = rewriter.clone(producer)
            _write_in_place(rewriter, copy, around, cut)
        piece = _replace_slice(rewriter, copy.results[result.index], cut)
    if copy is not producer:
        rewriter.erase(copy)
    if piece is None:
        return None
    later = _later_users(result, container)
    gathers = later and around is container and not is_partial
    tiler = tiler_for(producer)
    if gathers and isinstance(container, ForallOp) and tiler and tiler.is_gathered:
        with rewriter.before(container):
            init = tiler.destinations(rewriter)[result.index]
        container = _with_extra_result(rewriter, container, init, piece, part)
        rewriter.replace_uses(result, container.results[-1], later.__contains__)
    return Fused(piece.ops, container)


def _fuse_shared_output(rewriter: Rewriter, producer: Operation, loop: Operation) -> Fused | None:
    if not isinstance(loop, ForallOp) or not isinstance(producer, DestinationStyle):
        return None
    for position, argument in zip(loop.dps_init_positions, loop.iter_args, strict=True):
        result = loop.operands[position]
        cuts = [user for user, _ in argument.uses() if isinstance(user, ExtractSliceOp)]
        live = [cut for cut in cuts if cut.is_used]
        # Any other slice would be left reading the destination in place of the result.
        if result.op is not producer or not cuts or len(live) > 1 or _leaves_gaps(cuts[0], loop):
            continue
        (cut, *_), init = live or cuts, producer.dps_inits[result.index]
        with rewriter.before(cut):
            copy = rewriter.clone(producer)
            rewriter.set_operand(copy, copy.dps_init_positions[result.index], argument)
            piece = _replace_slice(rewriter, copy.results[result.index], cut)
        rewriter.erase(copy)
        if piece is not None:
            rewriter.set_operand(loop, position, init)
            return Fused(piece.ops, loop)
    return None


def _fuse_copy(rewriter: Rewriter, producer: Operation, container: Operation) -> Fused | NoMatch:
    uses = uses_within(producer, container)
    if any(user is container for user, _ in uses):
        return NoMatch("producer op use by containing op cannot be fused by cloning")
    user, position = uses[0]
    with rewriter.before(getattr(user, "place_for_operands", user)):
        copy = rewriter.clone(producer)
    rewriter.set_operand(user, position, copy.results[user.operands[position].index])
    return Fused([copy], container)


def fuse_first_use(
    rewriter: Rewriter, producer: Operation, container: Operation
) -> Fused | NoMatch:
    """Compute a tile of the producer for a slice, or else all of it. The producer stays."""
    if container.contains(producer):
        return NoMatch("the producer is already inside the containing op")
    if not is_effect_free(producer):
        return NoMatch("the producer has side effects")
    return (
        _fuse_slice(rewriter, producer, container)
        or _fuse_shared_output(rewriter, producer, container)
        or _fuse_copy(rewriter, producer, container)
    )
