"""Folding pads, slices and transposes into the pack or unpack next to them."""

from __future__ import annotations

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.patterns.relayout import needs_every_tile
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.ir import Operation, Value, same_mixed, shapes_agree
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.permutations import inverted
from pyopt.transforms.linalg.packing.layout import Layout

_MIXES_TILES = NoMatch("the transpose mixes tiles with outer dimensions")
_NO_TRANSPOSE = NoMatch("the source does not come from a transpose")


def _transposition(op: Operation | None) -> list[int] | None:
    """The permutation, if the op does nothing but transpose a tensor."""
    if not (isinstance(op, LinalgOp) and op.has_tensor_semantics and op.is_all_parallel):
        return None
    if op.num_inputs != 1 or len(op.results) != 1 or len(op.body.ops) != 1:
        return None
    read, written = op.indexing_maps
    is_copy = op.yielded[0] is op.input_arguments[0]
    if not (is_copy and read.is_permutation and written.is_permutation):
        return None
    if read == written and op.name != "linalg.transpose":
        return None
    return [read.dims.index(loop) for loop in written.dims]


def _replace_through_cast(rewriter: Rewriter, op: Operation, new: Value) -> Outcome:
    """`new` may know other sizes than the result of `op`. A user that is a cast needs no second."""
    old = op.results[0]
    rewriter.replace_uses(
        old, new, lambda user: isinstance(user, CastOp) and shapes_agree(new.type, user.dest.type)
    )
    return rewriter.replace(op, tensor.cast(rewriter, new, old.type))


@pattern(ExtractSliceOp, label="FoldUnpackWithExtractSliceOp")
def slice_of_unpack(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    unpack, sliced = op.source.defined_by(UnPackOp), op.result.type
    if unpack is None:
        return NoMatch("the source does not come from an unpack")
    if sliced.rank != op.source.type.rank or not (op.has_zero_offsets and op.has_unit_strides):
        return NoMatch("the slice is not a corner of the source")
    if not needs_every_tile(unpack, sliced.shape):
        return NoMatch("the slice may drop whole tiles")
    dest = tensor.empty(rewriter, op.mixed_sizes, sliced.element_type, sliced.encoding)
    return rewriter.replace(
        op, unpack.rebuilt([unpack.source, dest, *unpack.inner_tiles], [sliced])
    )


@pattern(PackOp, label="FoldPadWithPackOp")
def pack_of_pad(op: PackOp, rewriter: Rewriter) -> Outcome:
    pad = op.source.defined_by(PadOp)
    if pad is None or pad.nofold or not pad.has_zero_low or pad.crops:
        return NoMatch("the source does not come from a foldable pad at the high end")
    padding = pad.constant_padding_value
    if padding is None or not same_mixed(padding, op.padding_value or padding):
        return NoMatch("the two ops do not pad with one value")
    if not needs_every_tile(op, pad.source.type.shape):
        return NoMatch("the pad may add whole tiles")
    if padding.op is not None and pad.defines(padding):
        padding = rewriter.value(padding.op.clone())
    layout = op.inner_dims_pos, op.mixed_tiles, padding, op.outer_dims_perm
    return rewriter.replace(op, linalg.pack(pad.source, op.dest, *layout))


@pattern(LinalgOp, label="FoldProducerPackWithConsumerLinalgTransposeOp")
def transpose_of_pack(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    order = _transposition(op)
    if order is None or (pack := op.inputs[0].defined_by(PackOp)) is None:
        return NoMatch("the op is not a transpose of a pack")
    layout = Layout.of(pack).after_transposing_packed(order)
    if layout is None:
        return _MIXES_TILES
    packed = layout.pack(rewriter, pack.source, pack.padding_value).result
    return _replace_through_cast(rewriter, op, packed)


@pattern(PackOp, label="FoldConsumerPackWithProducerLinalgTransposeOp")
def pack_of_transpose(op: PackOp, rewriter: Rewriter) -> Outcome:
    transpose = op.source.op
    if transpose is None or (order := _transposition(transpose)) is None:
        return _NO_TRANSPOSE
    pack = Layout.of(op).renumbered(order).pack(rewriter, transpose.operands[0], op.padding_value)
    return _replace_through_cast(rewriter, op, pack.result)


@pattern(UnPackOp, label="FoldConsumerUnPackWithProducerLinalgTransposeOp")
def unpack_of_transpose(op: UnPackOp, rewriter: Rewriter) -> Outcome:
    transpose, plain = op.source.op, op.dest.type
    if transpose is None or (order := _transposition(transpose)) is None:
        return _NO_TRANSPOSE
    layout = Layout.of(op).after_transposing_packed(inverted(order))
    if layout is None:
        return _MIXES_TILES
    sizes = tensor.mixed_sizes(rewriter, op.dest)
    dest = tensor.empty(rewriter, sizes, plain.element_type, plain.encoding)
    return rewriter.replace(op, layout.unpack(rewriter, transpose.operands[0], dest))


@pattern(LinalgOp, label="FoldProducerUnPackWithConsumerLinalgTransposeOp")
def transpose_of_unpack(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    order = _transposition(op)
    if order is None or (unpack := op.inputs[0].defined_by(UnPackOp)) is None:
        return NoMatch("the op is not a transpose of an unpack")
    layout = Layout.of(unpack).renumbered(inverted(order))
    return rewriter.replace(op, layout.unpack(rewriter, unpack.source, op.outputs[0]))


def _unless_shared(absorb: Pattern) -> Pattern:
    @pattern(*absorb.roots, label=absorb.label)
    def absorb_unshared(op: Operation, rewriter: Rewriter) -> Outcome:
        if isinstance(op, RelayoutOp) and not op.source.has_one_use:
            return NoMatch("the source has other uses")
        return absorb.function(op, rewriter)

    return absorb_unshared


ABSORBING_PATTERNS = (
    slice_of_unpack,
    pack_of_pad,
    transpose_of_pack,
    pack_of_transpose,
    unpack_of_transpose,
    transpose_of_unpack,
)
UNSHARED_ABSORBING_PATTERNS = tuple(map(_unless_shared, ABSORBING_PATTERNS))
"""These leave alone a producer that something else needs too."""
