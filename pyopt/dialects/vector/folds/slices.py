"""Folds of the ops that take a part out of a vector, or put one in."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.ub.ops import POISON
from pyopt.dialects.vector.common import UNIT_DIM, Dim, dims_of, last, non_unit, part_of
from pyopt.dialects.vector.known import LARGEST_COPIED_CONSTANT, broadcast_source, is_poison
from pyopt.dialects.vector.lanes import box_at, lanes_at, lanes_in, overwritten, picked, position_of
from pyopt.dialects.vector.ops.shapes import (
    POISON_INDEX,
    FromElementsOp,
    ShapeCastOp,
    ShuffleOp,
    TransposeOp,
)
from pyopt.dialects.vector.ops.slices import (
    ExtractOp,
    ExtractStridedSliceOp,
    InsertOp,
    InsertStridedSliceOp,
)
from pyopt.ir import DenseElementsAttr, Mixed, Value, as_constant, split_mixed
from pyopt.rewrite import IN_PLACE, FoldResult, fold
from pyopt.support.permutations import inverted, permuted


def _extract_from(op: ExtractOp, source: Value, position: Sequence[Mixed]) -> FoldResult:
    op.source = source
    op.dynamic_position, op.static_position = split_mixed(position)
    return IN_PLACE


@fold(ExtractOp, InsertOp, ExtractStridedSliceOp, InsertStridedSliceOp)
def whole_vector(op: ExtractOp | InsertOp) -> FoldResult:
    is_whole = op.operands[0].type is op.result.type and not getattr(op, "static_position", ())
    return op.operands[0] if is_whole else None


@fold(ExtractOp)
def part_of_poison(op: ExtractOp) -> FoldResult:
    return POISON if is_poison(op.source) else None


@fold(ExtractOp, InsertOp)
def constant_position(op: ExtractOp | InsertOp) -> FoldResult:
    if not op.dynamic_position:
        return None
    vector = op.source if isinstance(op, ExtractOp) else op.dest
    position = op.position
    for at, index in enumerate(map(as_constant, position)):
        if index is not None and POISON_INDEX <= index < vector.type.shape[at]:
            position[at] = index
    if position == op.position:
        return None
    op.dynamic_position, op.static_position = split_mixed(position)
    return IN_PLACE


@fold(InsertOp)
def insert_over_insert(op: InsertOp) -> FoldResult:
    earlier = op.dest.defined_by(InsertOp)
    if earlier is None or earlier.position != op.position:
        return None
    op.dest = earlier.dest
    return IN_PLACE


@fold(ExtractOp, InsertOp)
def poison_position(op: ExtractOp | InsertOp) -> FoldResult:
    return POISON if POISON_INDEX in op.static_position else None


@fold(InsertOp)
def insert_into_constant(op: InsertOp) -> FoldResult:
    is_large = op.dest.type.element_count > LARGEST_COPIED_CONSTANT
    if op.dynamic_position or (is_large and not op.result.has_one_use):
        return None
    return overwritten(op.dest, [[index] for index in op.static_position], op.value_to_store)


@fold(ExtractOp)
def extract_from_constant(op: ExtractOp) -> FoldResult:
    constant = op.source.constant
    if not isinstance(constant, DenseElementsAttr) or (
        op.dynamic_position and not constant.is_splat
    ):
        return None
    lanes = () if constant.is_splat else lanes_at(op.source.type.shape, op.static_position)
    return picked(constant, lanes, op.result.type)


@fold(ExtractOp)
def extract_from_extract(op: ExtractOp) -> FoldResult:
    inner = op.source.defined_by(ExtractOp)
    if inner is None or inner.dynamic_position or op.dynamic_position:
        return None
    position = inner.position + op.position
    fits = len(position) <= inner.source.type.rank
    return _extract_from(op, inner.source, position) if fits else None


def _has_plain_position(op: ExtractOp) -> bool:
    """Whether it is static, and the result is not a scalar that is spelled `vector<1xT>`."""
    expected = part_of(op.source.type, len(op.static_position))
    return not op.dynamic_position and op.result.type is expected


@fold(ExtractOp)
def extract_through_inserts(op: ExtractOp) -> FoldResult:
    """Looks back through transposes, and through inserts into other places."""
    source = op.source
    if not isinstance(source.op, InsertOp | TransposeOp) or not _has_plain_position(op):
        return None
    # Negative numbers stand for the dimensions of the result, which must end up in this order.
    kept = [-1 - at for at in range(len(dims_of(op.result.type)))]
    place = [*op.static_position, *kept]
    while isinstance(inner := source.op, InsertOp | TransposeOp):
        if isinstance(inner, TransposeOp):
            source, place = inner.vector, permuted(place, inverted(inner.permutation))
            continue
        pairs = list(zip(inner.static_position, place, strict=False))
        if any(0 <= min(pair) < max(pair) for pair in pairs):
            source = inner.dest
        elif all(min(pair) >= 0 for pair in pairs):
            source, place = inner.value_to_store, place[len(pairs) :]
            break
        else:
            return None
    if last(place, len(kept)) != kept:
        return None
    if place == kept and source.type is op.result.type:
        return source
    return _extract_from(op, source, place[: len(place) - len(kept)])


def _leading_dims(source: Value, op: ExtractOp) -> list[Dim] | None:
    """The dimensions of `source` before those of the result, if it ends in those."""
    dims, kept = dims_of(source.type), dims_of(op.result.type)
    return dims[: len(dims) - len(kept)] if last(dims, len(kept)) == kept else None


@fold(ExtractOp)
def extract_from_broadcast(op: ExtractOp) -> FoldResult:
    source = broadcast_source(op.source)
    if source is None or source.type is op.result.type:
        return source
    if (leading := _leading_dims(source, op)) is None:
        return None
    pairs = zip(leading, op.position[op.source.type.rank - source.type.rank :], strict=False)
    return _extract_from(op, source, [0 if dim == UNIT_DIM else index for dim, index in pairs])


@fold(ExtractOp)
def extract_from_shuffle(op: ExtractOp) -> FoldResult:
    shuffle = op.source.defined_by(ShuffleOp)
    if shuffle is None or op.dynamic_position or shuffle.v1.type.rank != 1:
        return None
    index, size = shuffle.mask[op.static_position[0]], shuffle.v1.type.shape[0]
    source, index = (shuffle.v1, index) if index < size else (shuffle.v2, index - size)
    return _extract_from(op, source, [index])


@fold(ExtractOp)
def extract_from_shape_cast(op: ExtractOp) -> FoldResult:
    cast = op.source.defined_by(ShapeCastOp)
    if cast is None or not _has_plain_position(op):
        return None
    before, after = _leading_dims(cast.source, op), _leading_dims(op.source, op)
    if before is None or after is None:
        return None
    if any(scalable for dims in (before, after) for _, scalable in non_unit(dims)[1:]):
        return None  # The strides depend on vscale.
    (lane,) = lanes_at([size for size, _ in after], op.static_position)
    return _extract_from(op, cast.source, position_of(lane, [size for size, _ in before]))


@fold(ExtractOp)
def extract_from_slice(op: ExtractOp) -> FoldResult:
    inner = op.source.defined_by(ExtractStridedSliceOp)
    if inner is None or not _has_plain_position(op) or _leading_dims(inner.source, op) is None:
        return None
    pairs = zip(inner.box, op.static_position, strict=False)
    return _extract_from(op, inner.source, [indices[index] for indices, index in pairs])


def _inserted_around(vector: Value, box: Sequence[range]) -> tuple[Value, list[int]] | None:
    """The inserted vector that holds all of a box, and where in it the box starts."""
    while insert := vector.defined_by(InsertStridedSliceOp):
        pairs = list(zip(box, insert.box, strict=True))
        if not any(a.stop <= b.start or b.stop <= a.start for a, b in pairs):
            if not all(b.start <= a.start and a.stop <= b.stop for a, b in pairs):
                return None
            value = insert.value_to_store
            return value, last([a.start - b.start for a, b in pairs], value.type.rank)
        vector = insert.dest
    return None


@fold(ExtractOp)
def extract_from_inserted_slice(op: ExtractOp) -> FoldResult:
    if not isinstance(op.source.op, InsertStridedSliceOp) or not _has_plain_position(op):
        return None
    depth, shape = len(op.static_position), op.source.type.shape
    found = _inserted_around(op.source, box_at(op.static_position, (1,) * depth + shape[depth:]))
    if found is None or (leading := _leading_dims(found[0], op)) is None:
        return None
    return _extract_from(op, found[0], found[1][: len(leading)])


@fold(ExtractOp)
def extract_element(op: ExtractOp) -> FoldResult:
    whole = op.source.defined_by(FromElementsOp)
    if whole is None or op.dynamic_position or op.result.type is not op.source.type.scalar:
        return None
    return whole.operands[lanes_at(op.source.type.shape, op.static_position)[0]]


@fold(ExtractStridedSliceOp)
def slice_of_inserted_slice(op: ExtractStridedSliceOp) -> FoldResult:
    found = _inserted_around(op.source, op.box)
    if found is None or found[0].type.rank != op.source.type.rank:
        return None
    op.source, op.offsets = found[0], tuple(found[1][: len(op.offsets)])
    return IN_PLACE


@fold(ExtractStridedSliceOp)
def slice_of_constant(op: ExtractStridedSliceOp) -> FoldResult:
    constant = op.source.constant
    if not isinstance(constant, DenseElementsAttr):
        return None
    lanes = () if constant.is_splat else lanes_in(op.source.type.shape, op.box)
    return picked(constant, lanes, op.result.type)
