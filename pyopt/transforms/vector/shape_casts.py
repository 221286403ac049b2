"""Lowers `vector.shape_cast` to moves of the largest pieces that both shapes keep whole."""

from __future__ import annotations

import math

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import part_of
from pyopt.dialects.vector.ops.shapes import ShapeCastOp
from pyopt.dialects.vector.ops.slices import ScalableExtractOp, ScalableInsertOp
from pyopt.ir import VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.vector.unrolling import positions


@pattern(ShapeCastOp, label="ShapeCastOpRewritePattern")
def lower_fixed(op: ShapeCastOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if any(type_.scalable):
        return NoMatch("the vector is scalable")
    before, after, shared = list(op.source.type.shape), list(type_.shape), list[int]()
    while before and after and before[-1] == after[-1]:
        shared.insert(0, before.pop())
        after.pop()
    result = vector.poison(rewriter, type_)
    step = math.gcd(before[-1], after[-1]) if before and after else 1
    if step == 1:
        for old, new in zip(positions(before), positions(after), strict=True):
            result = vector.insert(
                rewriter, vector.extract(rewriter, op.source, *old), result, *new
            )
        return rewriter.replace(op, result)

    blank = vector.poison(rewriter, part_of(type_, len(after) - 1))
    zeros = [0] * len(shared)
    rows = (vector.extract(rewriter, op.source, *old) for old in positions(before[:-1]))
    pieces = (
        vector.extract_block(rewriter, row, [offset, *zeros], [step, *shared])
        for row in rows
        for offset in range(0, before[-1], step)
    )
    for new in positions(after[:-1]):
        row = blank
        for offset in range(0, after[-1], step):
            row = vector.insert_block(rewriter, next(pieces), row, [offset, *zeros])
        result = vector.insert(rewriter, row, result, *new)
    return rewriter.replace(op, result)


@pattern(ShapeCastOp, label="ScalableShapeCastOpRewritePattern")
def lower_scalable(op: ShapeCastOp, rewriter: Rewriter) -> Outcome:
    source, type_ = op.source, op.result.type
    if not all(t.scalable[-1:] == (True,) and sum(t.scalable) == 1 for t in (source.type, type_)):
        return NoMatch("it is not just the last dimensions that are scalable")
    (*before, old_size), (*after, new_size) = source.type.shape, type_.shape
    step = min(old_size, new_size)
    if old_size % step or new_size % step:
        return NoMatch("neither row length divides the other")
    piece = VectorType([step], type_.element_type, [True])
    result = vector.poison(rewriter, type_)
    rows = (vector.extract(rewriter, source, *old) if old else source for old in positions(before))
    pieces = (
        row if step == old_size else rewriter.value(ScalableExtractOp(row, offset, piece))
        for row in rows
        for offset in range(0, old_size, step)
    )
    for new in positions(after):
        row = first = next(pieces)
        if step < new_size:
            row = vector.extract(rewriter, result, *new) if new else result
            for offset in range(0, new_size, step):
                row = rewriter.value(
                    ScalableInsertOp(next(pieces) if offset else first, row, offset)
                )
        result = vector.insert(rewriter, row, result, *new)
    return rewriter.replace(op, result)


SHAPE_CAST_PATTERNS = (lower_fixed, lower_scalable)
