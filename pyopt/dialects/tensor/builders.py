"""Shorthands that insert tensor ops, and the tests that decide when a cast can be absorbed."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor.ops.basic import CastOp, EmptyOp
from pyopt.dialects.tensor.ops.basic import DimOp as TensorDimOp
from pyopt.dialects.tensor.ops.generating import PadOp, YieldOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.interfaces.reassociation import Groups, collapsed_shape
from pyopt.interfaces.slices import window_in
from pyopt.ir import (
    DYNAMIC,
    INDEX,
    Attribute,
    BaseMemRefType,
    Block,
    Mixed,
    Operation,
    RankedTensorType,
    Type,
    Value,
)
from pyopt.ir.mixed import split_mixed, static_sizes
from pyopt.ir.sizes import knows_as_much
from pyopt.rewrite import Rewriter


def dim_op(value: Value, index: Value) -> Operation:
    """A detached `tensor.dim` or `memref.dim`."""
    if not isinstance(value.type, BaseMemRefType):
        return TensorDimOp(value, index)
    from pyopt.dialects.memref.ops.metadata import DimOp  # Only with memrefs.

    return DimOp(value, index)


def dim_value(rewriter: Rewriter, value: Value, dim: int) -> Value:
    """A size of a tensor or memref: a dim op, or what that folds to."""
    return rewriter.fold(dim_op(value, rewriter.constant(dim)))


def created_dims(rewriter: Rewriter, value: Value) -> list[Value]:
    """A dim op, not folded, for each dynamic size."""
    return [
        rewriter.value(dim_op(value, rewriter.constant(dim))) for dim in value.type.dynamic_dims
    ]


def mixed_size(rewriter: Rewriter, value: Value, dim: int) -> Mixed:
    """A size of a ranked tensor or memref: a number if its type has one, else `dim_value`."""
    size: int = value.type.shape[dim]
    return dim_value(rewriter, value, dim) if size == DYNAMIC else size


def mixed_sizes(rewriter: Rewriter, value: Value) -> list[Mixed]:
    return [mixed_size(rewriter, value, dim) for dim in range(value.type.rank)]


def empty(
    rewriter: Rewriter,
    sizes: Sequence[Mixed],
    element_type: Type,
    encoding: Attribute | None = None,
) -> Value:
    values, shape = split_mixed(sizes)
    return rewriter.value(EmptyOp(values, RankedTensorType(shape, element_type, encoding)))


def extract_slice(
    rewriter: Rewriter,
    source: Value,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed] | None = None,
    result_type: Type | None = None,
) -> Value:
    window = window_in(rewriter, source, offsets, sizes, strides)
    result_type = result_type or source.type.with_shape(static_sizes(sizes))
    return rewriter.value(ExtractSliceOp.of([source], window, result_type))


def insert_slice(
    rewriter: Rewriter,
    source: Value,
    dest: Value,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed] | None = None,
) -> Value:
    window = window_in(rewriter, dest, offsets, sizes, strides)
    return rewriter.value(InsertSliceOp.of([source, dest], window))


def pad(
    rewriter: Rewriter,
    source: Value,
    low: Sequence[Mixed],
    high: Sequence[Mixed],
    value: Value,
    nofold: bool = False,
    result_type: RankedTensorType | None = None,
) -> Value:
    op = PadOp.of(source, low, high, nofold, result_type)
    op.region.append(Block([INDEX] * len(low))).append(YieldOp(value))
    return rewriter.value(op)


def padding_outside(rewriter: Rewriter, op: PadOp) -> Value:
    """The value that a pad has everywhere. A constant in its region is copied out."""
    value = op.constant_padding_value
    assert value is not None
    return rewriter.clone(value.op).results[0] if value.op and op.defines(value) else value


def collapse_shape(
    rewriter: Rewriter, source: Value, groups: Groups, result_type: Type | None = None
) -> Value:
    """The inferred type has no encoding, since none is known to hold for merged dimensions."""
    shape = collapsed_shape(source.type.shape, groups)
    result_type = result_type or RankedTensorType(shape, source.type.element_type)
    return rewriter.value(CollapseShapeOp(source, groups, result_type))


def expand_shape(
    rewriter: Rewriter,
    source: Value,
    groups: Groups,
    result_type: RankedTensorType,
    output_shape: Sequence[Mixed] | None = None,
) -> Value:
    """Without an `output_shape`, each group may have one dynamic size at most."""
    if output_shape is None:
        output_shape = expanded_sizes(rewriter, source, groups, result_type.shape)
    return rewriter.value(ExpandShapeOp.of(source, groups, output_shape, result_type))


def expanded_sizes(
    rewriter: Rewriter, source: Value, groups: Groups, shape: Sequence[int]
) -> list[Mixed]:
    """`shape`, with each group's one dynamic size computed from the size of `source`."""
    from pyopt.dialects.arith.ops import DivSIOp  # Folds load this file, and need no arith.

    sizes: list[Mixed] = list(shape)
    for total, group in zip(mixed_sizes(rewriter, source), groups, strict=True):
        if dynamic := [dim for dim in group if shape[dim] == DYNAMIC]:
            (unknown,) = dynamic
            (known,) = collapsed_shape(shape, [[dim for dim in group if dim != unknown]])
            sizes[unknown] = rewriter.fold(DivSIOp(rewriter.index(total), rewriter.constant(known)))
    return sizes


def cast(rewriter: Rewriter, value: Value, type_: Type) -> Value:
    """The value itself if it has the type, and otherwise a `tensor.cast` of it."""
    return value if value.type is type_ else rewriter.value(CastOp(value, type_))


def preserves_static_information(source: Type, target: Type) -> bool:
    """Whether `target` says all that `source` does of a ranked tensor, under the same encoding."""
    return (
        isinstance(source, RankedTensorType)
        and isinstance(target, RankedTensorType)
        and source.element_type is target.element_type
        and source.rank == target.rank
        and source.encoding is target.encoding
        and knows_as_much(target.shape, source.shape)
    )


def can_fold_into_consumer(cast: Operation | None) -> bool:
    """Whether this is a `tensor.cast` that only forgets sizes."""
    return isinstance(cast, CastOp) and preserves_static_information(
        cast.dest.type, cast.source.type
    )


def can_fold_into_producer(cast: Operation | None) -> bool:
    """Whether this is a `tensor.cast` that only adds sizes."""
    return isinstance(cast, CastOp) and preserves_static_information(
        cast.source.type, cast.dest.type
    )


def uncast(value: Value) -> Value:
    """The source of a cast that only forgets sizes; any other value as it is."""
    op = value.op
    return op.operands[0] if op is not None and can_fold_into_consumer(op) else value
