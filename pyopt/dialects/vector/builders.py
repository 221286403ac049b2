"""Shorthands that insert vector ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.ub.ops import PoisonOp
from pyopt.dialects.vector.common import can_combine, dims_of, vector_of
from pyopt.dialects.vector.ops.masks import CreateMaskOp, MaskOp, YieldOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp, ShapeCastOp, TransposeOp
from pyopt.dialects.vector.ops.slices import (
    ExtractOp,
    ExtractStridedSliceOp,
    InsertOp,
    InsertStridedSliceOp,
)
from pyopt.dialects.vector.ops.transfers import (
    Transfer,
    TransferReadOp,
    TransferWriteOp,
    minor_identity_map,
)
from pyopt.ir import AffineMap, Block, FloatType, Mixed, Operation, Type, Value, VectorType
from pyopt.ir.dense import NumberType
from pyopt.ir.mixed import split_mixed
from pyopt.opdef import Op
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.support.permutations import permuted

INTEGER_COMBINERS: Final[dict[str, type[Op]]] = {
    "add": arith.AddIOp,
    "mul": arith.MulIOp,
    "minui": arith.MinUIOp,
    "minsi": arith.MinSIOp,
    "maxui": arith.MaxUIOp,
    "maxsi": arith.MaxSIOp,
    "and": arith.AndIOp,
    "or": arith.OrIOp,
    "xor": arith.XOrIOp,
}
FLOAT_COMBINERS: Final[dict[str, type[Op]]] = {
    "add": arith.AddFOp,
    "mul": arith.MulFOp,
    "minnumf": arith.MinNumFOp,
    "maxnumf": arith.MaxNumFOp,
    "minimumf": arith.MinimumFOp,
    "maximumf": arith.MaximumFOp,
}
COMBINING_KINDS: Final[dict[type[Operation], str]] = {
    op: kind for table in (INTEGER_COMBINERS, FLOAT_COMBINERS) for kind, op in table.items()
}
"""The combining kind that each arith op stands for."""


def combiner(kind: str, lhs: Value, rhs: Value, fastmath: Sequence[str] = ()) -> Op:
    """The detached arith op that combines two values."""
    if isinstance(lhs.type.scalar, FloatType):
        return FLOAT_COMBINERS[kind](lhs, rhs, fastmath=fastmath)
    return INTEGER_COMBINERS[kind](lhs, rhs)


def combiner_refusal(kind: str, type_: Type) -> NoMatch | None:
    """The verifiers allow some reductions for which arith has no op, as of unsigned types."""
    scalar = type_.scalar
    is_known = can_combine(kind, scalar) and getattr(scalar, "signedness", "i") == "i"
    return None if is_known else NoMatch(f"arith has no '{kind}' of {scalar}")


def combine(
    rewriter: Rewriter,
    kind: str,
    value: Value,
    acc: Value,
    mask: Value | None = None,
    fastmath: Sequence[str] = (),
) -> Value:
    """One step of a reduction, folded. A lane that is masked off keeps `acc`."""
    return select_lanes(rewriter, mask, rewriter.fold(combiner(kind, value, acc, fastmath)), acc)


def select_lanes(rewriter: Rewriter, mask: Value | None, value: Value, passthru: Value) -> Value:
    return value if mask is None else rewriter.value(arith.SelectOp(mask, value, passthru))


def masked(
    rewriter: Rewriter, op: Operation, mask: Value | None, passthru: Value | None = None
) -> Operation:
    """Insert a detached op, inside a new `vector.mask` if there is a mask. Gives the outer op."""
    if mask is None:
        return rewriter.insert(op)
    outer = MaskOp(mask, passthru, op.result_types)
    body = outer.mask_region.append(Block())
    body.append(op)
    body.append(YieldOp(op.results))
    return rewriter.insert(outer)


def outer_and_mask(op: Operation) -> tuple[Operation, Value | None]:
    """The `vector.mask` around an op, with its mask; or else the op itself, with None."""
    outer = op.parent_op
    return (outer, outer.mask) if isinstance(outer, MaskOp) else (op, None)


def create_mask(rewriter: Rewriter, sizes: Sequence[Mixed], type_: VectorType) -> Value:
    return rewriter.value(CreateMaskOp([rewriter.index(size) for size in sizes], type_))


def poison(rewriter: Rewriter, type_: Type) -> Value:
    return rewriter.value(PoisonOp(type_))


def blank(rewriter: Rewriter, type_: Type) -> Value:
    """A value to be overwritten: zero, or poison for an element type that has none."""
    has_zero = isinstance(type_.scalar, NumberType)
    return rewriter.constant(0, type_) if has_zero else poison(rewriter, type_)


def read_op(
    base: Value,
    indices: Sequence[Value],
    type_: VectorType,
    padding: Value,
    *,
    permutation: AffineMap | None = None,
    in_bounds: Sequence[bool] | None = None,
    mask: Value | None = None,
) -> TransferReadOp:
    """A detached read. By default it runs along the last dimensions, and checks each."""
    permutation = permutation or minor_identity_map(base.type, type_)
    known = [False] * len(permutation.results) if in_bounds is None else in_bounds
    return TransferReadOp(base, indices, permutation, padding, mask, known, type_)


def write_op(
    vector: Value,
    base: Value,
    indices: Sequence[Value],
    *,
    permutation: AffineMap | None = None,
    in_bounds: Sequence[bool] | None = None,
    mask: Value | None = None,
) -> TransferWriteOp:
    """A detached write, with the defaults of `read_op`."""
    permutation = permutation or minor_identity_map(base.type, vector.type)
    known = [False] * len(permutation.results) if in_bounds is None else in_bounds
    return TransferWriteOp(vector, base, indices, permutation, mask, known)


def transfer_like(op: Transfer, data: Value | VectorType, **changes: Any) -> Transfer:
    """A detached read of this type, or write of this value, that is otherwise like `op`.

    `changes` are any of `base`, `indices` and the keywords of `read_op`.
    """
    fields: dict[str, Any] = {
        "base": op.base,
        "indices": op.indices,
        "permutation": op.permutation_map,
        "in_bounds": op.in_bounds,
        "mask": op.mask,
    } | changes
    if isinstance(data, Value):
        return write_op(data, **fields)
    assert isinstance(op, TransferReadOp)
    return read_op(type_=data, padding=op.padding, **fields)


def extract_op(source: Value, *position: Mixed) -> ExtractOp:
    return ExtractOp(source, *split_mixed(position))


def insert_op(value: Value, dest: Value, *position: Mixed) -> InsertOp:
    return InsertOp(value, dest, *split_mixed(position))


def extract(rewriter: Rewriter, source: Value, *position: Mixed) -> Value:
    return rewriter.value(extract_op(source, *position))


def only_element(rewriter: Rewriter, source: Value) -> Value:
    return extract(rewriter, source, *[0] * source.type.rank)


def insert(rewriter: Rewriter, value: Value, dest: Value, *position: Mixed) -> Value:
    return rewriter.value(insert_op(value, dest, *position))


def extract_block(
    rewriter: Rewriter, source: Value, offsets: Sequence[int], sizes: Sequence[int]
) -> Value:
    """A `vector.extract_strided_slice`. It keeps whole the dimensions after those given."""
    type_ = source.type.with_shape((*sizes, *source.type.shape[len(sizes) :]))
    return rewriter.value(ExtractStridedSliceOp(source, offsets, sizes, [1] * len(sizes), type_))


def insert_block(rewriter: Rewriter, value: Value, dest: Value, offsets: Sequence[int]) -> Value:
    """A `vector.insert_strided_slice`."""
    return rewriter.value(InsertStridedSliceOp(value, dest, offsets, [1] * value.type.rank))


def broadcast(rewriter: Rewriter, source: Value, type_: Type) -> Value:
    return rewriter.value(BroadcastOp(source, type_))


def shape_cast(rewriter: Rewriter, source: Value, type_: Type) -> Value:
    return rewriter.value(ShapeCastOp(source, type_))


def interleaving_mask(size: int) -> list[int]:
    """The mask of a shuffle that alternates between two vectors of this size."""
    return [start + at for at in range(size) for start in (0, size)]


def transposed_type(vector: VectorType, permutation: Sequence[int]) -> VectorType:
    return vector_of(permuted(dims_of(vector), permutation), vector.element_type)


def transpose(rewriter: Rewriter, source: Value, permutation: Sequence[int]) -> Value:
    type_ = transposed_type(source.type, permutation)
    return rewriter.value(TransposeOp(source, permutation, type_))
