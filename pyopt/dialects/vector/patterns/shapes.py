"""Canonicalizations of the ops that rearrange or repeat elements."""

from __future__ import annotations

from itertools import accumulate, groupby, pairwise

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, can_broadcast, dims_of, lane_count, last
from pyopt.dialects.vector.known import splat_source
from pyopt.dialects.vector.lanes import lanes_at, lanes_in, strided_lanes
from pyopt.dialects.vector.ops.shapes import (
    BroadcastOp,
    FromElementsOp,
    InterleaveOp,
    ShapeCastOp,
    ShuffleOp,
    ToElementsOp,
    TransposeOp,
)
from pyopt.dialects.vector.ops.slices import ExtractOp, InsertOp
from pyopt.ir import Operation, Type, VectorType
from pyopt.ir.strides import contiguous_strides
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization
from pyopt.support.permutations import permuted


def of_one_splat(op: Operation, rewriter: Rewriter) -> Outcome:
    """Rearranging copies of one scalar gives copies of it."""
    scalars = {
        splat_source(value) for value in op.operands[: 2 if isinstance(op, InsertOp) else None]
    }
    if len(scalars) > 1 or None in scalars:
        return NoMatch("the vectors are not broadcasts of one scalar")
    return rewriter.replace(op, BroadcastOp(scalars.pop(), op.results[0].type))


@canonicalization(BroadcastOp, label="BroadcastFolder")
def broadcast_of_broadcast(op: BroadcastOp, rewriter: Rewriter) -> Outcome:
    inner = op.source.defined_by(BroadcastOp)
    if inner is None:
        return NoMatch("the source is not a broadcast")
    return rewriter.replace(op, BroadcastOp(inner.source, op.vector.type))


canonicalization(ShuffleOp, label="ShuffleSplat")(of_one_splat)


@canonicalization(ShuffleOp, label="ShuffleInterleave")
def shuffle_as_interleave(op: ShuffleOp, rewriter: Rewriter) -> Outcome:
    type_ = op.v1.type
    if type_ is not op.v2.type or type_.rank > 1 or len(op.mask) != 2 * type_.element_count:
        return NoMatch("the types are not those of an interleave")
    if list(op.mask) != vector.interleaving_mask(type_.element_count):
        return NoMatch("the mask does not alternate between the operands")
    return rewriter.replace(op, InterleaveOp(op.v1, op.v2))


@canonicalization(ShuffleOp, label="Canonicalize0DShuffleOp")
def shuffle_as_broadcast(op: ShuffleOp, rewriter: Rewriter) -> Outcome:
    if op.v1.type.rank or len(op.mask) != 1:
        return NoMatch("it does not pick one 0-D vector")
    return rewriter.replace(op, BroadcastOp(op.v2 if op.mask[0] else op.v1, op.vector.type))


@canonicalization(ToElementsOp, label="ToElementsOfBroadcast")
def elements_of_broadcast(op: ToElementsOp, rewriter: Rewriter) -> Outcome:
    inner = op.source.defined_by(BroadcastOp)
    if inner is None or not isinstance(inner.source.type, VectorType):
        return NoMatch("the source is not a broadcast of a vector")
    sizes = [size for size, _ in inner.source_dims]
    pairs = zip(sizes, op.source.type.shape, strict=True)
    lanes = lanes_in(sizes, [[0] * wide if size == 1 else range(size) for size, wide in pairs])
    return rewriter.replace(
        op, permuted(rewriter.insert(ToElementsOp(inner.source)).results, lanes)
    )


@canonicalization(FromElementsOp, label="rewriteFromElementsAsBroadcast")
def equal_elements(op: FromElementsOp, rewriter: Rewriter) -> Outcome:
    if len(set(op.elements)) > 1:
        return NoMatch("the elements differ")
    return rewriter.replace(op, BroadcastOp(op.elements[0], op.dest.type))


@canonicalization(FromElementsOp, label="FromElementsToShapeCast")
def elements_of_one_part(op: FromElementsOp, rewriter: Rewriter) -> Outcome:
    extracts = [part for value in op.elements if (part := value.defined_by(ExtractOp))]
    if not 1 < len(extracts) == len(op.operands):
        return NoMatch("the elements are not several extracts")
    source, start = extracts[0].source, list(extracts[0].static_position)
    if any(part.source is not source or part.dynamic_position for part in extracts):
        return NoMatch("the elements are not at static positions of one vector")
    dims, wanted = dims_of(source.type), (len(extracts), 0)
    while start and start[-1] == 0 and lane_count(dims[len(start) :]) < wanted:
        start.pop()
    lanes = [
        lane for part in extracts for lane in lanes_at(source.type.shape, part.static_position)
    ]
    if lane_count(dims[len(start) :]) != wanted or lanes != lanes_at(source.type.shape, start):
        return NoMatch("the elements are not those of one part of the vector, in order")
    part_ = rewriter.fold(vector.extract_op(source, *start))
    return rewriter.replace(op, ShapeCastOp(part_, op.dest.type))


def _repetition(source: Type, target: Type) -> list[tuple[bool, tuple[int, int]]]:
    """The runs of dimensions that a broadcast adds, or keeps, each with its number of lanes."""
    wide = dims_of(target)
    narrow = last([UNIT_DIM] * len(wide) + dims_of(source), len(wide))
    dims = [
        (have == UNIT_DIM, dim) for have, dim in zip(narrow, wide, strict=True) if dim != UNIT_DIM
    ]
    runs = groupby(dims, key=lambda pair: pair[0])
    return [(is_added, lane_count([dim for _, dim in run])) for is_added, run in runs]


@canonicalization(ShapeCastOp, label="ShapeCastBroadcastFolder")
def cast_of_broadcast(op: ShapeCastOp, rewriter: Rewriter) -> Outcome:
    inner, type_ = op.source.defined_by(BroadcastOp), op.result.type
    if inner is None:
        return NoMatch("the source is not a broadcast")
    narrow = inner.source.type
    if isinstance(narrow, VectorType) and lane_count(dims_of(narrow)) == lane_count(dims_of(type_)):
        return rewriter.replace(op, ShapeCastOp(inner.source, type_))
    if not can_broadcast(narrow, type_) or _repetition(narrow, type_) != _repetition(
        narrow, op.source.type
    ):
        return NoMatch("a broadcast to the new shape would repeat the elements in another order")
    return rewriter.replace(op, BroadcastOp(inner.source, type_))


@canonicalization(TransposeOp, label="FoldTransposeShapeCast")
def transpose_of_cast(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    cast = op.vector.defined_by(ShapeCastOp)
    if cast is None or not op.keeps_order:
        return NoMatch("it does not just move unit dimensions of a shape_cast")
    return rewriter.replace(op, ShapeCastOp(cast.source, op.result.type))


@canonicalization(TransposeOp, label="TransposeFolder")
def transpose_of_transpose(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    inner = op.vector.defined_by(TransposeOp)
    if inner is None:
        return NoMatch("the source is not a transpose")
    order = permuted(inner.permutation, op.permutation)
    return rewriter.replace(op, TransposeOp(inner.vector, order, op.result.type))


canonicalization(TransposeOp, label="FoldTransposeSplat")(of_one_splat)


@canonicalization(TransposeOp, label="FoldTransposeFromElements")
def transposed_elements(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    whole = op.vector.defined_by(FromElementsOp)
    if whole is None:
        return NoMatch("the source is not a from_elements")
    strides = permuted(contiguous_strides(op.vector.type.shape), op.permutation)
    lanes = strided_lanes([range(size) for size in op.result.type.shape], strides)
    return rewriter.replace(op, FromElementsOp(permuted(whole.operands, lanes), op.result.type))


@canonicalization(TransposeOp, label="FoldTransposeBroadcast")
def transpose_of_broadcast(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    inner = op.vector.defined_by(BroadcastOp)
    if inner is None:
        return NoMatch("the source is not a broadcast")
    steps = [a != UNIT_DIM or b != UNIT_DIM for a, b in pairwise(inner.source_dims)]
    runs = list(accumulate(steps, initial=0))
    if permuted(runs, op.permutation) != runs:
        return NoMatch("it does not just exchange neighbouring dimensions that repeat")
    return rewriter.replace(op, BroadcastOp(inner.source, op.result.type))
