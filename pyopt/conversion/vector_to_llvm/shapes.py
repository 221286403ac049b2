"""The ops that move the elements of vectors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from pyopt import ir
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.rows import annotated_like, row_positions
from pyopt.dialects.arith.ops import CmpIOp, IndexCastOp
from pyopt.dialects.llvm.constraints import POINTERS
from pyopt.dialects.llvm.ops.aggregates import ExtractElementOp, InsertElementOp, ShuffleVectorOp
from pyopt.dialects.llvm.ops.arithmetic import BitcastOp
from pyopt.dialects.llvm.types import ArrayType, StructType, member_type
from pyopt.dialects.vector.builders import interleaving_mask
from pyopt.dialects.vector.ops import shapes, slices
from pyopt.dialects.vector.ops.masks import CreateMaskOp
from pyopt.ir import Mixed, Value, merge_mixed
from pyopt.rewrite import NoMatch

_SEVERAL_ROWS: Final = NoMatch("the vector has several rows")
_DYNAMIC_ROW: Final = NoMatch("LLVM cannot choose a row at run time")


def _element(b: Builder, row: Value, at: Value) -> Value:
    return b.make(ExtractElementOp, row.type.element_type, row, at)


def _with_element(b: Builder, row: Value, element: Value, at: Value) -> Value:
    return b.make(InsertElementOp, row.type, row, element, at)


def _shuffle(b: Builder, first: Value, second: Value, mask: Iterable[int]) -> Value:
    return b.rewriter.value(ShuffleVectorOp(first, second, mask))


def _split(op: Any, vector: Any, dynamic: list[Value]) -> tuple[list[Any], Mixed | None]:
    """The position of a row or of rows, and of an element in the row if one is meant."""
    position = merge_mixed(op.static_position, dynamic)
    if len(position) < vector.rank:
        return position, None
    return position[:-1], position[-1] if position else 0


def _lane(b: Builder, lane: Mixed) -> Value:
    return lane if isinstance(lane, Value) else b.number(lane, ir.I64)


@lowers(slices.ExtractOp)
def extract(op: slices.ExtractOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    source, (rows, lane) = operands[0], _split(op, op.source.type, operands[1:])
    if any(isinstance(at, Value) for at in rows):
        return _DYNAMIC_ROW
    part = b.extract(source, *rows) if rows else source
    return part if lane is None else _element(b, part, _lane(b, lane))


@lowers(slices.InsertOp)
def insert(op: slices.InsertOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    (part, dest, *_), (rows, lane) = operands, _split(op, op.dest.type, operands[2:])
    if any(isinstance(at, Value) for at in rows):
        return _DYNAMIC_ROW
    if lane is not None:
        row = b.extract(dest, *rows) if rows else dest
        if isinstance(part.type, ir.VectorType):
            part = _element(b, part, _lane(b, 0))
        part = _with_element(b, row, part, _lane(b, lane))
    return b.insert(dest, part, *rows) if rows else part


@lowers(slices.ScalableExtractOp)
def extract_run(op: Any, operands: list[Value], b: Builder) -> Value:
    return b.make("vector.extract", b.types.of(op.result.type), *operands, pos=op.pos)


@lowers(slices.ScalableInsertOp)
def insert_run(op: Any, operands: list[Value], b: Builder) -> Value:
    return b.make("vector.insert", operands[1].type, operands[1], operands[0], pos=op.pos)


@lowers(shapes.ShuffleOp)
def shuffle(op: shapes.ShuffleOp, operands: list[Value], b: Builder) -> Value:
    type_ = b.types.of(op.vector.type)
    has_rows = isinstance(type_, ArrayType)
    if not has_rows and op.v1.type is op.v2.type:
        return _shuffle(b, operands[0], operands[1], op.mask)
    result, count = b.poison(type_), op.v1.type.shape[0]
    for position, chosen in enumerate(op.mask):
        source, at = (operands[0], chosen) if chosen < count else (operands[1], chosen - count)
        if at >= 0 and has_rows:
            result = b.insert(result, b.extract(source, at), position)
        elif not has_rows:
            result = _with_element(b, result, _element(b, source, b.index(at)), b.index(position))
    return result


@lowers(shapes.BroadcastOp)
def splat(op: shapes.BroadcastOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if isinstance(op.source.type, ir.VectorType):
        return NoMatch("the source is a vector")
    type_ = b.types.of(op.vector.type)
    positions, result = row_positions(type_), b.poison(type_)
    empty = b.poison(member_type(type_, positions[0])) if positions[0] else result
    row = _with_element(b, empty, operands[0], b.number(0, ir.I32))
    lanes = row.type.shape[0]
    if not positions[0]:
        is_done = lanes == 1 and not any(row.type.scalable)
        return row if is_done else _shuffle(b, row, empty, [0] * lanes)
    row = _shuffle(b, row, row, [0] * lanes)
    for position in positions:
        result = b.insert(result, row, *position)
    return result


@lowers(shapes.BitCastOp)
def bitcast(op: shapes.BitCastOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if op.result.type.rank > 1:
        return _SEVERAL_ROWS
    type_ = b.types.of(op.result.type)
    if type_.scalar is not operands[0].type.scalar and any(
        map(POINTERS.accepts, (type_, operands[0].type))
    ):
        return NoMatch("LLVM cannot take the bits of a pointer as another type")
    return b.make(BitcastOp, type_, *operands)


@lowers(shapes.InterleaveOp)
def interleave(op: shapes.InterleaveOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    type_ = op.result.type
    if type_.rank > 1:
        return _SEVERAL_ROWS
    if type_.scalable[0]:
        return b.make("vector.interleave2", b.types.of(type_), *operands)
    return _shuffle(b, operands[0], operands[1], interleaving_mask(type_.shape[0] // 2))


@lowers(shapes.DeinterleaveOp)
def deinterleave(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    (source,), type_ = operands, op.source.type
    if type_.rank > 1:
        return _SEVERAL_ROWS
    if type_.scalable[0]:
        halves = StructType(map(b.types.of, op.result_types))
        return b.unpack(b.make("vector.deinterleave2", halves, source))
    unused = b.poison(source.type)
    return [_shuffle(b, source, unused, range(first, type_.shape[0], 2)) for first in (0, 1)]


@lowers(shapes.FromElementsOp)
def from_elements(op: Any, operands: list[Value], b: Builder) -> Value | NoMatch:
    if op.dest.type.rank > 1:
        return _SEVERAL_ROWS
    row = b.poison(b.types.of(op.dest.type))
    for at, element in enumerate(operands):
        row = _with_element(b, row, element, b.number(at, b.types.index))
    return row


@lowers(shapes.ToElementsOp)
def to_elements(op: Any, operands: list[Value], b: Builder) -> list[Any] | NoMatch:
    if op.source.type.rank > 1:
        return _SEVERAL_ROWS
    return [
        _element(b, operands[0], b.number(at, b.types.index)) if element.users else None
        for at, element in enumerate(op.results)
    ]


@lowers(shapes.VectorScaleOp)
def vscale(op: shapes.VectorScaleOp, _: list[Value], b: Builder) -> Value:
    return annotated_like(op, b.make("vscale", b.types.index))


@lowers(shapes.StepOp)
def step(op: shapes.StepOp, _: list[Value], b: Builder) -> Value | NoMatch:
    if not any(op.result.type.scalable):
        return NoMatch("--convert-vector-to-llvm makes a constant of it")
    return b.make("stepvector", b.types.of(op.result.type))


@lowers(CreateMaskOp)
def create_mask(op: CreateMaskOp, _: list[Value], b: Builder) -> Value | NoMatch:
    if op.result.type.scalable != (True,):
        return NoMatch("the mask is not one scalable row")
    rewriter, integer = b.rewriter, ir.I32 if b.options.force_32bit_vector_indices else ir.I64
    lanes = b.make("stepvector", op.result.type.with_scalar(integer))
    bound = rewriter.value(IndexCastOp(op.operands[0], integer))
    bounds = rewriter.value(shapes.BroadcastOp(bound, lanes.type))
    return rewriter.value(CmpIOp("slt", lanes, bounds))
