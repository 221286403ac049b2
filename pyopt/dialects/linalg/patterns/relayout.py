"""The patterns of `linalg.pack` and `linalg.unpack`."""

from __future__ import annotations

from pyopt.dialects.linalg.builders import pack, unpack
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.ir import DYNAMIC, DestinationStyle, RankedTensorType, same_mixed
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization
from pyopt.support.diagnostics import PyoptError


def absorb_casts(op: RelayoutOp, rewriter: Rewriter) -> Outcome:
    source, dest = tensor.uncast(op.source), tensor.uncast(op.dest)
    if source is op.source and dest is op.dest:
        return NoMatch("no operand comes from a cast that only forgets sizes")
    packed = dest if isinstance(op, PackOp) else source
    tile_sizes = packed.type.shape[op.unpacked_type.rank :]
    tiles = [
        t if size == DYNAMIC else size for t, size in zip(op.mixed_tiles, tile_sizes, strict=True)
    ]
    new = (
        pack(source, dest, op.inner_dims_pos, tiles, op.padding_value, op.outer_dims_perm)
        if isinstance(op, PackOp)
        else unpack(source, dest, op.inner_dims_pos, tiles, op.outer_dims_perm)
    )
    try:
        new.verify()
    except PyoptError:
        new.erase()
        return NoMatch("the static sizes contradict each other")
    new.attributes.update(op.discardable_attributes)
    return rewriter.replace(op, tensor.cast(rewriter, rewriter.value(new), op.dest.type))


canonicalization(PackOp, label="FoldTensorCastPackOp", owner="")(absorb_casts)
canonicalization(UnPackOp, label="FoldTensorCastUnPackOp", owner="")(absorb_casts)


@canonicalization(PackOp, UnPackOp, label="FoldPackUnPackPair")
def cancel_pair(op: RelayoutOp, rewriter: Rewriter) -> Outcome:
    inner = op.source.defined_by(RelayoutOp)
    if inner is None or type(inner) is type(op):
        return NoMatch("the source does not come from the opposite op")
    if any(isinstance(one, PackOp) and one.padding_value is not None for one in (op, inner)):
        return NoMatch("the pack pads")
    if not (
        inner.source.type is op.dest.type
        and inner.inner_dims_pos == op.inner_dims_pos
        and inner.outer_order == op.outer_order
        and all(map(same_mixed, inner.mixed_tiles, op.mixed_tiles))
    ):
        return NoMatch("the two layouts differ")
    return rewriter.replace(op, inner.source)


@canonicalization(PackOp, label="DropUnusedPaddingValue")
def drop_unused_padding(op: PackOp, rewriter: Rewriter) -> Outcome:
    sizes = [op.source.type.shape[dim] for dim in op.inner_dims_pos]
    if (
        op.padding_value is None
        or DYNAMIC in (*sizes, *op.static_inner_tiles)
        or op.has_partial_tiles
    ):
        return NoMatch("there is no padding value, or a tile may need it")
    with rewriter.modifying(op):
        op.padding_value = None
    return REWRITTEN


def _follows_pack(op: RelayoutOp) -> bool:
    """MLIR leaves such an unpack as it is, so that the pair may still cancel."""
    return isinstance(op, UnPackOp) and isinstance(op.source.op, PackOp)


@canonicalization(UnPackOp, label="FoldDestinationStyleOpIntoUnPack")
def skip_overwritten_dest(op: UnPackOp, rewriter: Rewriter) -> Outcome:
    producer = op.dest.defined_by(DestinationStyle)
    if producer is None or producer is op or _follows_pack(op):
        return NoMatch("the destination is not the result of a destination-style op")
    with rewriter.modifying(op):
        op.dest = producer.dps_inits[op.dest.index]
    return REWRITTEN


def needs_every_tile(op: RelayoutOp, shape: tuple[int, ...]) -> bool:
    """Whether a plain tensor of this shape has elements in every tile."""
    tiles = dict(zip(op.inner_dims_pos, op.static_inner_tiles, strict=True))
    for dim, (size, count) in enumerate(zip(shape, op.outer_sizes, strict=True)):
        tile = tiles.get(dim, 1)
        if DYNAMIC in (size, count, tile) or count * tile - size >= tile:
            return False
    return True


@canonicalization(UnPackOp, label="FoldExtractSliceIntoUnPack")
def absorb_slice(op: UnPackOp, rewriter: Rewriter) -> Outcome:
    user = next(iter(op.result.users)) if op.result.has_one_use else None
    if not isinstance(user, ExtractSliceOp) or _follows_pack(op):
        return NoMatch("the only user is not a slice")
    sliced = user.result.type
    if sliced.rank != op.dest.type.rank or not (user.has_zero_offsets and user.has_unit_strides):
        return NoMatch("the slice is not a corner of the result")
    if not needs_every_tile(op, sliced.shape):
        return NoMatch("the slice may drop whole tiles")
    dest = tensor.extract_slice(rewriter, op.dest, [0] * sliced.rank, sliced.shape, None, sliced)
    with rewriter.modifying(op):
        op.dest = dest
    rewriter.set_type(op.result, sliced)
    return rewriter.replace(user, op)


def _static_types(op: RelayoutOp) -> tuple[RankedTensorType, RankedTensorType]:
    """The types of source and destination, once they agree on each untiled size."""
    plain, packed = list(op.unpacked_type.shape), list(op.packed_type.shape)
    for position, dim in enumerate(op.outer_order):
        if dim not in op.inner_dims_pos and DYNAMIC in (plain[dim], packed[position]):
            plain[dim] = packed[position] = max(plain[dim], packed[position])
    shapes = (plain, packed) if isinstance(op, PackOp) else (packed, plain)
    return op.source.type.with_shape(shapes[0]), op.dest.type.with_shape(shapes[1])


@canonicalization(PackOp, UnPackOp, label="InferStaticShapeOfRelayout")
def infer_static_shapes(op: RelayoutOp, rewriter: Rewriter) -> Outcome:
    source_type, dest_type = _static_types(op)
    old_type = op.dest.type
    if (source_type, dest_type) == (op.source.type, old_type) or _follows_pack(op):
        return NoMatch("neither side can learn a size from the other")
    source = tensor.cast(rewriter, op.source, source_type)
    dest = tensor.cast(rewriter, op.dest, dest_type)
    result = rewriter.value(op.rebuilt([source, dest, *op.operands[2:]], [dest_type]))
    return rewriter.replace(op, result if dest_type is old_type else CastOp(result, old_type))
