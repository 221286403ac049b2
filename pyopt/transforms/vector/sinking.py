"""Moves broadcasts and transposes after elementwise ops, and extracts before them and loads."""

from __future__ import annotations

from pyopt.dialects.arith.ops import AddIOp
from pyopt.dialects.memref.ops import access as memref
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import bit_width, dims_of, non_unit
from pyopt.dialects.vector.lanes import picked
from pyopt.dialects.vector.ops.arithmetic import FMAOp
from pyopt.dialects.vector.ops.memory import LoadOp, StoreOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp, TransposeOp
from pyopt.dialects.vector.ops.slices import ExtractOp
from pyopt.ir import (
    INDEX,
    DenseElementsAttr,
    Dominance,
    Operation,
    Trait,
    Type,
    Value,
    VectorType,
    as_constant,
)
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern, scalar_constant
from pyopt.support.permutations import inverted


def is_lanewise(op: Operation) -> bool:
    """Whether it is an elementwise op with one result, which is a vector."""
    has_one_result = bool(op.traits & Trait.ELEMENTWISE) and len(op.results) == 1
    return has_one_result and isinstance(op.results[0].type, VectorType) and not op.regions


def in_shape(rewriter: Rewriter, op: Operation, operands: list[Value], like: Type) -> Value:
    """An elementwise op again, on operands of the shape of `like`."""
    return rewriter.value(op.rebuilt(operands, [like.with_scalar(op.results[0].type.scalar)]))


@pattern(Operation, label="ReorderElementwiseOpsOnTranspose")
def before_transposes(op: Operation, rewriter: Rewriter) -> Outcome:
    if not is_lanewise(op) or not all(isinstance(t, VectorType) for t in op.operand_types):
        return NoMatch("it is not elementwise on vectors")
    turns = [value.defined_by(TransposeOp) for value in op.operands if value.constant is None]
    orders = {turn.permutation if turn else None for turn in turns}
    if len(orders) != 1 or (order := orders.pop()) is None:
        return NoMatch("the operands are not constants and transposes of one kind")
    operands = [
        turn.vector
        if (turn := value.defined_by(TransposeOp))
        else vector.transpose(rewriter, value, inverted(order))
        for value in op.operands
    ]
    result = in_shape(rewriter, op, operands, operands[0].type)
    return rewriter.replace(op, TransposeOp(result, order, op.results[0].type))


@pattern(Operation, label="ReorderElementwiseOpsOnBroadcast")
def before_broadcasts(op: Operation, rewriter: Rewriter) -> Outcome:
    if not is_lanewise(op) or isinstance(op, FMAOp):
        return NoMatch("it is not an elementwise op that also takes scalars")
    varying = [
        value
        for value in op.operands
        if not isinstance(value.type, VectorType) or not scalar_constant(value)
    ]
    sources = {value: wide.source for value in varying if (wide := value.defined_by(BroadcastOp))}
    shapes = {source.type.with_scalar(INDEX) for source in sources.values()}
    if len(shapes) != 1 or len(sources) != len(set(varying)):
        return NoMatch("the operands are not splat constants and broadcasts from one shape")
    shape = shapes.pop()

    def narrowed(splat: Value) -> Value:
        constant, type_ = splat.constant, shape.with_scalar(splat.type.scalar)
        assert isinstance(constant, DenseElementsAttr)
        return rewriter.constant(picked(constant, (), type_))

    result = in_shape(rewriter, op, [sources.get(v) or narrowed(v) for v in op.operands], shape)
    return rewriter.replace(op, BroadcastOp(result, op.results[0].type))


@pattern(ExtractOp, label="ExtractOpFromElementwise")
def extract_operands(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    inner = op.source.op
    if inner is None or not is_lanewise(inner) or isinstance(inner, FMAOp):
        return NoMatch("the source is not an elementwise op that also takes scalars")
    if not op.source.has_one_use or len(set(inner.operand_types)) != 1 or op.dynamic_position:
        return NoMatch("the source has other uses or unlike operands, or the position is dynamic")
    rewriter.before(inner)
    parts = {
        v: rewriter.value(op.rebuilt([v], [op.result.type.with_scalar(v.type.scalar)]))
        for v in inner.operands
    }
    rewriter.replace(
        op, in_shape(rewriter, inner, [parts[v] for v in inner.operands], op.result.type)
    )
    return rewriter.erase(inner)


@pattern(ExtractOp, label="ExtractOpFromLoad")
def load_part(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    load, type_ = op.source.defined_by(LoadOp), op.source.type
    if load is None or not op.source.has_one_use or any(type_.scalable):
        return NoMatch("the source is not a load of fixed size that has no other use")
    width = bit_width(load.base.type.element_type)
    if not width or width % 8:
        return NoMatch("the elements are not numbers of whole bytes")
    dominance = Dominance()
    if not all(dominance.is_available(index, load) for index in op.dynamic_position):
        return NoMatch("the position is not yet known at the load")
    rewriter.before(load)
    indices = list(load.indices)
    for dim, offset in enumerate(op.position, len(indices) - type_.rank):
        if as_constant(offset) != 0:
            moved = AddIOp(indices[dim], rewriter.index(offset), overflow=("nsw",))
            indices[dim] = rewriter.value(moved)
    if isinstance(op.result.type, VectorType):
        rewriter.replace(op, LoadOp(load.base, indices, result=op.result.type))
    else:
        rewriter.replace(op, memref.LoadOp(load.base, indices))
    return rewriter.erase(load)


@pattern(StoreOp, label="StoreOpFromBroadcast")
def store_source(op: StoreOp, rewriter: Rewriter) -> Outcome:
    value = op.value_to_store
    wide = value.defined_by(BroadcastOp)
    if wide is None or not value.has_one_use or non_unit(dims_of(value.type)):
        return NoMatch("the value is not a broadcast to one element that has no other use")
    if isinstance(op.base.type.element_type, VectorType):
        return NoMatch("the memref holds vectors")
    store = StoreOp if isinstance(wide.source.type, VectorType) else memref.StoreOp
    rewriter.replace(op, store(wide.source, op.base, op.indices))
    return rewriter.erase(wide)


SINK_PATTERNS = (before_transposes, before_broadcasts, extract_operands)
SINK_MEMORY_PATTERNS = (load_part, store_source)
