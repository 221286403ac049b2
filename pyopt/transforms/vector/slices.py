"""Lowers strided slices to extracts, inserts and shuffles."""

from __future__ import annotations

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.ops.shapes import ShuffleOp
from pyopt.dialects.vector.ops.slices import ExtractStridedSliceOp, InsertStridedSliceOp
from pyopt.ir import Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.vector.unrolling import broadcast_zero, from_rows, rows_refusal


@pattern(InsertStridedSliceOp, label="DecomposeDifferentRankInsertStridedSlice")
def insert_into_part(op: InsertStridedSliceOp, rewriter: Rewriter) -> Outcome:
    depth = op.dest.type.rank - op.value_to_store.type.rank
    if not depth:
        return NoMatch("the ranks are equal")
    part = vector.extract(rewriter, op.dest, *op.offsets[:depth])
    part = vector.insert_block(rewriter, op.value_to_store, part, op.offsets[depth:])
    return rewriter.replace(op, vector.insert_op(part, op.dest, *op.offsets[:depth]))


@pattern(InsertStridedSliceOp, label="ConvertSameRankInsertStridedSliceIntoShuffle")
def insert_rows(op: InsertStridedSliceOp, rewriter: Rewriter) -> Outcome:
    value, dest, span = op.value_to_store, op.dest, op.box[0]
    if value.type.rank != dest.type.rank or dest.type.scalable[0]:
        return NoMatch("the ranks differ, or the first dimension is scalable")
    if dest.type.rank == 1:
        lanes = range(dest.type.shape[0])
        wide = rewriter.value(
            ShuffleOp(value, value, [at if at < len(span) else 0 for at in lanes])
        )
        mask = [at - span.start if at in span else len(lanes) + at for at in lanes]
        return rewriter.replace(op, ShuffleOp(wide, dest, mask))
    result = dest
    for index, offset in enumerate(span):
        new, old = vector.extract(rewriter, value, index), vector.extract(rewriter, dest, offset)
        row = vector.insert_block(rewriter, new, old, op.offsets[1:])
        result = vector.insert(rewriter, row, result, offset)
    return rewriter.replace(op, result)


@pattern(ExtractStridedSliceOp, label="DecomposeNDExtractStridedSlice")
def extract_rows(op: ExtractStridedSliceOp, rewriter: Rewriter) -> Outcome:
    if len(op.offsets) == 1 and not any(op.source.type.scalable):
        return rewriter.replace(op, ShuffleOp(op.source, op.source, op.box[0]))
    if refusal := rows_refusal(op.source.type) if op.offsets else NoMatch("it takes everything"):
        return refusal

    if len(op.offsets) == 1:
        rows = [vector.extract(rewriter, op.source, at) for at in op.box[0]]
        start = vector.blank(rewriter, op.result.type)
        return rewriter.replace(op, from_rows(rewriter, start, rows.__getitem__))

    def row(index: int) -> Value:
        whole = vector.extract(rewriter, op.source, op.offsets[0] + index)
        return vector.extract_block(rewriter, whole, op.offsets[1:], op.sizes[1:])

    return rewriter.replace(op, from_rows(rewriter, broadcast_zero(rewriter, op.result.type), row))


STRIDED_SLICE_PATTERNS = (insert_into_part, insert_rows, extract_rows)
