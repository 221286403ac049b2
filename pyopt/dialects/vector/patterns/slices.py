"""Canonicalizations of the ops that take a part out of a vector, or put one in."""

from __future__ import annotations

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, can_broadcast, dims_of, lane_count
from pyopt.dialects.vector.known import LARGEST_COPIED_CONSTANT, broadcast_source, splat_source
from pyopt.dialects.vector.lanes import lanes_at, overwritten
from pyopt.dialects.vector.ops.shapes import (
    MOST_SEPARATE_ELEMENTS,
    POISON_INDEX,
    BroadcastOp,
    FromElementsOp,
    ShapeCastOp,
    ToElementsOp,
)
from pyopt.dialects.vector.ops.slices import (
    ExtractOp,
    ExtractStridedSliceOp,
    InsertOp,
    InsertStridedSliceOp,
)
from pyopt.dialects.vector.patterns.shapes import of_one_splat
from pyopt.ir import Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


def _are_as_large(first: Value, second: Value) -> bool:
    """Whether both are vectors, with as many elements."""
    are_vectors = isinstance(first.type, VectorType) and isinstance(second.type, VectorType)
    return are_vectors and lane_count(dims_of(first.type)) == lane_count(dims_of(second.type))


@canonicalization(ExtractOp, label="ExtractOpFromBroadcast")
def part_of_broadcast(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    source, type_ = broadcast_source(op.source), op.result.type
    if source is None or not isinstance(type_, VectorType) or not can_broadcast(source.type, type_):
        return NoMatch("the result is not a smaller broadcast")
    return rewriter.replace(op, BroadcastOp(source, type_))


@canonicalization(ExtractOp, label="foldExtractFromShapeCastToShapeCast")
def all_of_cast(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    cast = op.source.defined_by(ShapeCastOp)
    if cast is None or not _are_as_large(op.source, op.result):
        return NoMatch("it does not take all elements of a shape_cast")
    return rewriter.replace(op, ShapeCastOp(cast.source, op.result.type))


@canonicalization(ExtractOp, label="foldExtractFromFromElements")
def part_of_elements(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    whole = op.source.defined_by(FromElementsOp)
    if whole is None or op.dynamic_position or not isinstance(op.result.type, VectorType):
        return NoMatch("it does not take a known vector from a from_elements")
    elements = [whole.operands[lane] for lane in lanes_at(op.source.type.shape, op.static_position)]
    return rewriter.replace(op, FromElementsOp(elements, op.result.type))


@canonicalization(InsertOp, label="InsertToBroadcast")
def insert_everything(op: InsertOp, rewriter: Rewriter) -> Outcome:
    if not _are_as_large(op.value_to_store, op.dest):
        return NoMatch("part of the destination remains")
    return rewriter.replace(op, BroadcastOp(op.value_to_store, op.dest.type))


canonicalization(InsertOp, label="InsertSplatToSplat")(of_one_splat)


def _filling_inserts(op: InsertOp) -> list[tuple[Value, list[int]]] | None:
    """The values, with their lanes, that the last inserts of a chain fill the vector with."""
    chain = [op]
    while earlier := chain[-1].dest.defined_by(InsertOp):
        chain.append(earlier)
    if any(link.dynamic_position for link in chain):
        return None
    if not all(link.result.has_one_use for link in chain[1:]):
        return None
    found, filled = [], set()
    for link in chain:
        if POISON_INDEX in link.static_position:
            return None
        lanes = lanes_at(op.dest.type.shape, link.static_position)
        found.append((link.value_to_store, lanes))
        filled.update(lanes)
        if len(filled) == op.dest.type.element_count:
            return found
    return None


@canonicalization(InsertOp, label="InsertChainFullyInitialized")
def inserts_as_elements(op: InsertOp, rewriter: Rewriter) -> Outcome:
    type_ = op.dest.type
    if any(type_.scalable) or type_.element_count > MOST_SEPARATE_ELEMENTS:
        return NoMatch("the elements cannot be listed")
    if any(isinstance(user, InsertOp) and user.dest is op.result for user in op.result.users):
        return NoMatch("another insert follows")
    if (inserts := _filling_inserts(op)) is None:
        return NoMatch("it does not end a private chain of inserts that fills the vector")
    elements: dict[int, Value] = {}
    for value, lanes in reversed(inserts):
        is_vector = isinstance(value.type, VectorType)
        parts = rewriter.insert(ToElementsOp(value)).results if is_vector else [value]
        elements.update(zip(lanes, parts, strict=True))
    return rewriter.replace(op, FromElementsOp([elements[at] for at in sorted(elements)], type_))


@canonicalization(InsertStridedSliceOp, label="FoldInsertStridedSliceSplat")
def splat_into_splat(op: InsertStridedSliceOp, rewriter: Rewriter) -> Outcome:
    scalar = splat_source(op.dest)
    if scalar is None or scalar is not splat_source(op.value_to_store):
        return NoMatch("the vectors are not broadcasts of one scalar")
    return rewriter.replace(op, op.dest)


@canonicalization(InsertStridedSliceOp, label="FoldInsertStridedSliceOfExtract")
def slice_put_back(op: InsertStridedSliceOp, rewriter: Rewriter) -> Outcome:
    cut = op.value_to_store.defined_by(ExtractStridedSliceOp)
    if cut is None or cut.source is not op.dest or cut.offsets != op.offsets:
        return NoMatch("the slice does not come from the same place")
    return rewriter.replace(op, op.dest)


@canonicalization(InsertStridedSliceOp, label="InsertStridedSliceConstantFolder")
def constant_into_constant(op: InsertStridedSliceOp, rewriter: Rewriter) -> Outcome:
    if op.dest.type.element_count > LARGEST_COPIED_CONSTANT and not op.dest.has_one_use:
        return NoMatch("the destination is large, and has other uses")
    if (constant := overwritten(op.dest, op.box, op.value_to_store)) is None:
        return NoMatch("an operand is not a constant")
    return rewriter.replace(op, rewriter.constant(constant))


@canonicalization(ExtractStridedSliceOp, label="StridedSliceBroadcast")
def slice_of_broadcast(op: ExtractStridedSliceOp, rewriter: Rewriter) -> Outcome:
    inner = op.source.defined_by(BroadcastOp)
    if inner is None:
        return NoMatch("the source is not a broadcast")
    source = inner.source
    if not can_broadcast(source.type, op.result.type):
        cuts = zip(inner.source_dims, op.offsets, op.sizes, strict=False)
        spans = [(0, 1) if dim == UNIT_DIM else (offset, size) for dim, offset, size in cuts]
        offsets, sizes = zip(*spans[op.source.type.rank - source.type.rank :], strict=True)
        source = vector.extract_block(rewriter, source, offsets, sizes)
    return rewriter.replace(op, BroadcastOp(source, op.result.type))


canonicalization(ExtractStridedSliceOp, label="StridedSliceSplat")(of_one_splat)


@canonicalization(ExtractStridedSliceOp, label="ContiguousExtractStridedSliceToExtract")
def slice_as_extract(op: ExtractStridedSliceOp, rewriter: Rewriter) -> Outcome:
    source, sizes = op.source.type, op.sizes
    depth = max((dim + 1 for dim, size in enumerate(sizes) if size != source.shape[dim]), default=0)
    if any(source.scalable) or depth in (0, source.rank) or set(sizes[:depth]) != {1}:
        return NoMatch("the slice is not one whole part of a fixed-size vector")
    while depth < len(sizes) - 1 and sizes[depth] == 1:
        depth += 1
    part = vector.extract(rewriter, op.source, *op.offsets[:depth])
    return rewriter.replace(op, ShapeCastOp(part, op.result.type))
