"""Turns an op on a vector of several dimensions into one op for each of its rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import product, takewhile

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import dims_of, part_of
from pyopt.dialects.vector.ops.arithmetic import FMAOp
from pyopt.dialects.vector.ops.memory import GatherOp
from pyopt.dialects.vector.ops.shapes import (
    BitCastOp,
    BroadcastOp,
    DeinterleaveOp,
    FromElementsOp,
    InterleaveOp,
    ShuffleOp,
    StepOp,
    ToElementsOp,
)
from pyopt.ir import DenseElementsAttr, Operation, Type, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


def positions(shape: Iterable[int]) -> Iterable[tuple[int, ...]]:
    return product(*map(range, shape))


def from_rows(rewriter: Rewriter, start: Value, row: Callable[[int], Value]) -> Value:
    """Builds each part along the first dimension in turn, and inserts it into `start`."""
    for index in range(start.type.shape[0]):
        start = vector.insert(rewriter, row(index), start, index)
    return start


def rows_refusal(type_: VectorType) -> NoMatch | None:
    if type_.rank < 2:
        return NoMatch("the vector has no rows")
    return NoMatch("the number of rows is scalable") if type_.scalable[0] else None


def broadcast_zero(rewriter: Rewriter, type_: Type) -> Value:
    return vector.broadcast(rewriter, vector.blank(rewriter, type_.scalar), type_)


def _unrolled(
    op: Operation, rewriter: Rewriter, depth: int, start: Callable[[Rewriter, Type], Value]
) -> Outcome:
    """Repeats an op at each position of its first `depth` dimensions."""
    type_ = op.results[0].type
    if refusal := rows_refusal(type_):
        return refusal
    shape = [size for size, _ in takewhile(lambda dim: not dim[1], dims_of(type_)[:depth])]
    results = [start(rewriter, type_)] * len(op.results)
    for position in positions(shape):
        parts = [
            vector.extract(rewriter, value, *position)
            if isinstance(value.type, VectorType)
            else value
            for value in op.operands
        ]
        piece = rewriter.insert(op.rebuilt(parts, [part_of(type_, len(shape))] * len(results)))
        pairs = zip(piece.results, results, strict=True)
        results = [vector.insert(rewriter, part, whole, *position) for part, whole in pairs]
    return rewriter.replace(op, results)


@pattern(BitCastOp, label="UnrollBitCastOp")
def unroll_bitcast(op: BitCastOp, rewriter: Rewriter) -> Outcome:
    return _unrolled(op, rewriter, -1, vector.poison)


@pattern(InterleaveOp, DeinterleaveOp, label="UnrollInterleaveOp")
def unroll_interleave(op: Operation, rewriter: Rewriter) -> Outcome:
    return _unrolled(op, rewriter, -1, vector.blank)


@pattern(GatherOp, label="UnrollGather")
def unroll_gather(op: GatherOp, rewriter: Rewriter) -> Outcome:
    if op.is_masked:
        return NoMatch("it is inside a vector.mask")
    return _unrolled(op, rewriter, 1, vector.poison)


@pattern(FMAOp, label="VectorFMAOpNDRewritePattern")
def unroll_fma(op: FMAOp, rewriter: Rewriter) -> Outcome:
    return _unrolled(op, rewriter, 1, broadcast_zero)


@pattern(FromElementsOp, label="UnrollFromElements")
def unroll_from_elements(op: FromElementsOp, rewriter: Rewriter) -> Outcome:
    type_ = op.dest.type
    if refusal := rows_refusal(type_):
        return refusal
    count = type_.element_count // type_.shape[0]

    def row(index: int) -> Value:
        elements = op.operands[index * count : (index + 1) * count]
        return rewriter.value(FromElementsOp(elements, part_of(type_)))

    return rewriter.replace(op, from_rows(rewriter, vector.poison(rewriter, type_), row))


@pattern(ToElementsOp, label="UnrollToElements")
def unroll_to_elements(op: ToElementsOp, rewriter: Rewriter) -> Outcome:
    if refusal := rows_refusal(op.source.type):
        return refusal
    rows = [vector.extract(rewriter, op.source, at) for at in range(op.source.type.shape[0])]
    parts = [rewriter.insert(ToElementsOp(row)) for row in rows]
    return rewriter.replace(op, [element for part in parts for element in part.results])


@pattern(BroadcastOp, label="BroadcastOpLowering")
def unroll_broadcast(op: BroadcastOp, rewriter: Rewriter) -> Outcome:
    source, type_ = op.source, op.vector.type
    if not isinstance(source.type, VectorType) or source.type is type_:
        return NoMatch("a broadcast of a scalar is as low as they go")
    if type_.rank == 1:
        return rewriter.replace(op, BroadcastOp(vector.only_element(rewriter, source), type_))
    if refusal := rows_refusal(type_):
        return refusal

    def row(index: int) -> Value:
        return vector.broadcast(rewriter, vector.extract(rewriter, source, index), part_of(type_))

    if source.type.rank < type_.rank:
        only = vector.broadcast(rewriter, source, part_of(type_))
        start = vector.poison(rewriter, type_)
    else:
        start = vector.poison(rewriter, type_)
        if source.type.shape[0] == type_.shape[0]:
            return rewriter.replace(op, from_rows(rewriter, start, row))
        only = row(0)
    return rewriter.replace(op, from_rows(rewriter, start, lambda _: only))


@pattern(InterleaveOp, label="InterleaveToShuffle")
def interleave_to_shuffle(op: InterleaveOp, rewriter: Rewriter) -> Outcome:
    type_ = op.lhs.type
    if type_.rank != 1 or any(type_.scalable):
        return NoMatch("the operands are not fixed-size rows")
    mask = vector.interleaving_mask(type_.element_count)
    return rewriter.replace(op, ShuffleOp(op.lhs, op.rhs, mask))


@pattern(StepOp, label="StepToArithConstantOpRewrite")
def step_to_constant(op: StepOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if any(type_.scalable):
        return NoMatch("the length is scalable")
    numbers = DenseElementsAttr.from_numbers(type_, range(type_.element_count))
    return rewriter.replace(op, rewriter.constant(numbers))


BITCAST_PATTERNS = (unroll_bitcast,)
BROADCAST_PATTERNS = (unroll_broadcast,)
FMA_PATTERNS = (unroll_fma,)
FROM_ELEMENTS_PATTERNS = (unroll_from_elements,)
GATHER_PATTERNS = (unroll_gather,)
INTERLEAVE_PATTERNS = (unroll_interleave,)
INTERLEAVE_TO_SHUFFLE_PATTERNS = (interleave_to_shuffle,)
STEP_PATTERNS = (step_to_constant,)
TO_ELEMENTS_PATTERNS = (unroll_to_elements,)
