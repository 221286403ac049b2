"""Patterns that answer `tensor.dim`, and that make the sizes of new tensors static."""

from __future__ import annotations

from pyopt.dialects.arith.ops import IndexCastOp
from pyopt.dialects.tensor.builders import can_fold_into_producer
from pyopt.dialects.tensor.ops.basic import CastOp, DimOp, EmptyOp, ExtractOp
from pyopt.dialects.tensor.ops.generating import GenerateOp
from pyopt.dialects.tensor.ops.reshapes import ReshapeOp
from pyopt.interfaces.slices import with_known_sizes
from pyopt.ir import INDEX, DestinationStyle, Value
from pyopt.ir.mixed import split_mixed
from pyopt.ir.sizes import with_constants
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(DimOp, label="DimOfCastOp")
def dim_through_cast(op: DimOp, rewriter: Rewriter) -> Outcome:
    cast = op.source.defined_by(CastOp)
    if cast is None:
        return NoMatch("the source is not a cast")
    if cast.source.type.has_rank and not cast.source.type.rank:
        return NoMatch("the cast's source has no dimensions")
    return rewriter.replace(op, DimOp(cast.source, op.index))


@canonicalization(DimOp, label="DimOfDestStyleOp")
def dim_of_destination(op: DimOp, rewriter: Rewriter) -> Outcome:
    source: Value = op.source
    chain: set[Value] = set()  # In a graph region, it may be a cycle.
    while isinstance(source.op, DestinationStyle) and source not in chain:
        chain.add(source)
        source = source.op.init_of(source)
    if not chain or source in chain:
        return NoMatch("the source has no destination")
    rewriter.set_operand(op, 0, source)
    return REWRITTEN


@canonicalization(DimOp, label="DimOfReshapeOp")
def dim_from_shape_operand(op: DimOp, rewriter: Rewriter) -> Outcome:
    reshape = op.source.defined_by(ReshapeOp)
    if reshape is None:
        return NoMatch("the source is not a tensor.reshape")
    size = rewriter.value(ExtractOp(reshape.shape, [op.index]))
    return rewriter.replace(op, size if size.type is INDEX else IndexCastOp(size, INDEX))


@canonicalization(DimOp, label="FoldEmptyTensorWithDimOp", owner="tensor.empty")
def dim_of_empty(op: DimOp, rewriter: Rewriter) -> Outcome:
    empty = op.source.defined_by(EmptyOp)
    if empty is None or (position := op.position) is None:
        return NoMatch("this is not a known dimension of a tensor.empty")
    size = empty.mixed_sizes[position]
    return rewriter.replace(op, size) if isinstance(size, Value) else NoMatch("the size is static")


@canonicalization(CastOp, label="FoldEmptyTensorWithCastOp", owner="tensor.empty")
def refine_empty(op: CastOp, rewriter: Rewriter) -> Outcome:
    empty = op.source.defined_by(EmptyOp)
    if empty is None or not can_fold_into_producer(op):
        return NoMatch("the cast does not add sizes to a tensor.empty")
    values, _ = split_mixed(with_known_sizes(empty.mixed_sizes, (), op.dest.type.shape))
    return rewriter.replace(op, EmptyOp(values, op.dest.type))


def make_sizes_static(op: EmptyOp | GenerateOp, rewriter: Rewriter) -> Outcome:
    for size in op.operands:
        if size.constant is not None:
            break
    else:
        return NoMatch("no size is a constant")
    values, shape = split_mixed(with_constants(op.mixed_sizes))
    if len(values) == len(op.operands):
        return NoMatch("no size is a valid constant")
    refined = rewriter.insert(type(op)(values, op.result.type.with_shape(shape)))
    for region, target in zip(op.regions, refined.regions, strict=True):
        rewriter.move_blocks(region, target)
    return rewriter.replace(op, CastOp(refined.result, op.result.type))


canonicalization(EmptyOp, label="ReplaceEmptyTensorStaticShapeDims")(make_sizes_static)
canonicalization(GenerateOp, label="StaticTensorGenerate")(make_sizes_static)
