"""Lets a loop carry an output tile in its padded form, so that it is padded only once."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.value_bounds import provably_equal
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.ir import Value, as_constant, is_pure
from pyopt.rewrite import Rewriter


def _keeps_padding_apart(op: LinalgOp, output: Value) -> bool:
    """Whether no element of the output, whatever it holds, bears on another."""
    return (
        list(op.outputs) == [output]
        and op.output_maps[0].is_projected_permutation()
        and all(map(is_pure, op.body.ops))
    )


def _unpadding(pad: PadOp, cut: ExtractSliceOp) -> ExtractSliceOp | None:
    """The slice that takes the padding off again, after structured ops have updated the tile."""
    value = pad.result
    while value.has_one_use:
        (user,) = value.users
        if isinstance(user, ExtractSliceOp):
            is_corner = user.has_unit_strides and {*map(as_constant, user.mixed_offsets)} <= {0}
            is_same = all(map(provably_equal, user.mixed_sizes, cut.mixed_sizes))
            fits = pad.has_zero_low and not user.dropped_dims and not cut.dropped_dims
            return user if fits and is_corner and is_same else None
        if not isinstance(user, LinalgOp) or not _keeps_padding_apart(user, value):
            break
        value = user.results[0]
    return None


def tile_update(loop: ForOp, pad: PadOp) -> InsertSliceOp | None:
    """The op that puts the pad's tile back, if all iterations only update that one tile."""
    cut = pad.source.defined_by(ExtractSliceOp)
    if cut is None or cut.source not in loop.iter_args:
        return None
    position = loop.iter_args.index(cut.source)
    update = loop.body.terminator.operands[position].defined_by(InsertSliceOp)
    if update is None or set(cut.source.users) != {cut, update} or not update.result.has_one_use:
        return None
    if any(map(loop.defines, [*cut.operands[1:], *update.operands[2:], *pad.operands[1:]])):
        return None
    places = zip(update.window, cut.window, strict=True)
    is_in_place = all(all(map(provably_equal, *place)) for place in places)
    return update if is_in_place and update.source.type is cut.result.type else None


def can_carry_padded(pad: PadOp, update: InsertSliceOp) -> bool:
    """Whether the tile is used only in its padded form, until `update` puts it back."""
    cut = pad.source.op
    assert isinstance(cut, ExtractSliceOp)
    is_private = cut.result.has_one_use and update.source.has_one_use
    return is_private and update.source.op is not None and update.source.op is _unpadding(pad, cut)


def _carrying_more(
    rewriter: Rewriter, loop: ForOp, inits: Sequence[Value], yielded: Sequence[Value]
) -> ForOp:
    with rewriter.before(loop):
        lower, upper, step = loop.operands[:3]
        wider = ForOp.build(lower, upper, step, [*loop.init_args, *inits])
        wider.attributes = loop.attributes
        rewriter.insert(wider)
        end = loop.body.terminator
        rewriter.before(end)
        rewriter.replace(end, YieldOp([*end.operands, *yielded]))
        rewriter.inline_block(loop.body, wider.body, wider.body.arguments[: -len(inits)])
        rewriter.replace(loop, wider.results[: -len(inits)])
    return wider


def carry_tile(rewriter: Rewriter, loop: ForOp, pad: PadOp, update: InsertSliceOp) -> ForOp:
    """Cut the tile out before the loop, carry it as the last value, and put it back after."""
    cut = pad.source.op
    assert isinstance(cut, ExtractSliceOp)
    position = loop.iter_args.index(cut.source)
    rewriter.move_before(cut, loop)
    rewriter.set_operand(cut, 0, loop.init_args[position])
    loop = _carrying_more(rewriter, loop, [cut.result], [update.source])
    rewriter.replace_uses(cut.result, loop.iter_args[-1], lambda user: user is not loop)
    rewriter.replace_uses(update.result, update.dest)
    rewriter.move_after(update, loop)
    rewriter.replace_uses(loop.results[position], update.result)
    rewriter.set_operand(update, 0, loop.results[-1])
    rewriter.set_operand(update, 1, loop.results[position])
    return loop


def carry_padded(rewriter: Rewriter, loop: ForOp, pad: PadOp, padded: Value) -> None:
    """After `carry_tile`: start from `padded`, and take the padding off after the loop."""
    *others, last = loop.body.terminator.operands
    unpadding, position = last.op, len(others)
    assert isinstance(unpadding, ExtractSliceOp)
    # The other values are carried a second time, unused, as they are in MLIR.
    inits = [*loop.init_args[:-1], padded]
    loop = _carrying_more(rewriter, loop, inits, [*others, unpadding.source])
    rewriter.replace(pad, loop.iter_args[-1])
    cut = loop.init_args[position].op
    assert isinstance(cut, ExtractSliceOp)
    with rewriter.after(loop):
        sizes, type_ = cut.mixed_sizes, cut.result.type
        tile = tensor.extract_slice(
            rewriter, loop.results[-1], [0] * len(sizes), sizes, None, type_
        )
    rewriter.replace_uses(loop.results[position], tile)
