"""Patterns for any structured op: dead and identity ops, and static shapes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from pyopt.dialects.linalg.builders import with_operands
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import CopyOp
from pyopt.dialects.linalg.ops.primitives import BroadcastOp, PrimitiveOp
from pyopt.dialects.linalg.ops.shapes import Maps, Types, indexing_problem, operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp, all_projected_permutations
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.ir import DYNAMIC, MemRefType, RankedTensorType, Type, Value, shapes_agree
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(LinalgOp, label="EraseDeadLinalgOp", owner="", generic=True)
def erase_empty_loop_nest(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    if op.results or not any(isinstance(t, MemRefType) and 0 in t.shape for t in op.operand_types):
        return NoMatch("no operand is a memref without elements")
    return rewriter.erase(op)


@canonicalization(CopyOp, label="EraseSelfCopy")
def erase_self_copy(op: CopyOp, rewriter: Rewriter) -> Outcome:
    if op.inputs != op.outputs:
        return NoMatch("the source is not the destination")
    return rewriter.replace(op, op.inputs) if op.results else rewriter.erase(op)


def is_sparse(type_: Type) -> bool:
    encoding = getattr(type_, "encoding", None)
    if encoding is None:
        return False
    from pyopt.dialects.sparse_tensor.encoding import SparseTensorEncodingAttr  # Rarely needed.

    return isinstance(encoding, SparseTensorEncodingAttr)


def _can_cast(source: Type, target: Type) -> bool:
    return source is target or (
        source.scalar is target.scalar
        and shapes_agree(source, target)
        and not (is_sparse(source) or is_sparse(target))
    )


def erase_identity(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    body = op.body
    if body.first is not body.last or len(set(op.indexing_maps)) > 1:
        return NoMatch("the op computes something, or moves elements")
    if any(value.parent_block is not body for value in op.yielded):
        return NoMatch("the body yields a value from outside")
    if not op.results:
        if op.num_inputs != 1 or op.inputs != op.outputs:
            return NoMatch("the op copies between different buffers")
        return rewriter.erase(op)
    if not all(map(op.overwrites, op.dps_init_positions)):
        return NoMatch("part of an output keeps its old elements")
    sources = [op.operands[value.index] for value in op.yielded]
    if not all(map(_can_cast, [value.type for value in sources], op.result_types)):
        return NoMatch("a cast cannot convert the input to the result's type")
    pairs = zip(sources, op.result_types, strict=True)
    return rewriter.replace(op, [tensor.cast(rewriter, value, type_) for value, type_ in pairs])


canonicalization(GenericOp, BroadcastOp, label="EraseIdentityLinalgOp")(erase_identity)


@canonicalization(CastOp, label="FoldTensorCastConsumerOp", owner="")
def move_cast_to_init(op: CastOp, rewriter: Rewriter) -> Outcome:
    old = op.source
    producer = old.defined_by(LinalgOp)
    if producer is None or not tensor.can_fold_into_producer(op):
        return NoMatch("the cast does not add sizes to the result of a structured op")
    if producer.parent is not op.parent:
        return NoMatch("the cast might not run whenever the producer does")
    operands, position = list(producer.operands), producer.num_inputs + old.index
    types = (
        *producer.operand_types[:position],
        op.dest.type,
        *producer.operand_types[position + 1 :],
    )
    if indexing_problem(types, producer.indexing_maps, producer.num_loops):
        return NoMatch("the sizes contradict those of another operand")
    rewriter.before(producer)
    operands[position] = rewriter.value(CastOp(operands[position], op.dest.type))
    results = list(rewriter.insert(with_operands(producer, operands)).results)
    new = results[old.index]
    results[old.index] = rewriter.value(CastOp(new, old.type))
    rewriter.replace(producer, results)
    return rewriter.replace(op, new)


def _is_padded(value: Value) -> bool:
    cast = value.defined_by(CastOp)
    return isinstance((cast.source if cast else value).op, PadOp)


@cache
def _static_types(types: Types, maps: Maps, padded: Sequence[bool] = ()) -> Types:
    """Each operand's type with the sizes that the others know.

    A padded operand may be larger than the rest, so only another padded one learns from it.
    """
    padded = padded or (False,) * len(types)
    known: dict[tuple[int, bool], int] = {}
    for type_, map_, is_padded in zip(types, maps, padded, strict=True):
        for loop, size in zip(map_.dims, operand_shape(type_), strict=True):
            if size != DYNAMIC:
                known.setdefault((loop, True), size)
                known.setdefault((loop, is_padded), size)
    return tuple(
        type_.with_shape(
            known.get((loop, is_padded), size) if size == DYNAMIC else size
            for loop, size in zip(map_.dims, type_.shape, strict=True)
        )
        if isinstance(type_, RankedTensorType) and not type_.has_static_shape
        else type_
        for type_, map_, is_padded in zip(types, maps, padded, strict=True)
    )


@canonicalization(LinalgOp, label="InferStaticShapeOfOperands", owner="", generic=True)
def infer_static_shapes(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    old, maps = tuple(op.operand_types), op.indexing_maps
    if not (op.has_tensor_semantics and all_projected_permutations(maps)):
        return NoMatch("the op is not on tensors, or a map does more than pick loops")
    new = _static_types(old, maps)
    # The verifiers of transpose and its kin demand equal shapes, so those always learn.
    if new != old and not isinstance(op, PrimitiveOp):
        new = _static_types(old, maps, tuple(map(_is_padded, op.operands)))
    if new == old:
        return NoMatch("no operand can learn a size from another")
    if indexing_problem(new, maps, op.num_loops):
        return NoMatch("the operands' sizes contradict each other")
    operands = [tensor.cast(rewriter, *pair) for pair in zip(op.operands, new, strict=True)]
    results = zip(
        rewriter.insert(with_operands(op, operands)).results, op.result_types, strict=True
    )
    return rewriter.replace(op, [tensor.cast(rewriter, *pair) for pair in results])
