"""Takes the permutation and the broadcast out of a transfer, and lowers it to a load or store."""

from __future__ import annotations

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, vector_of
from pyopt.dialects.vector.ops.memory import (
    LoadOp,
    MaskedLoadOp,
    MaskedStoreOp,
    StoreOp,
    has_unit_last_stride,
)
from pyopt.dialects.vector.ops.shapes import BroadcastOp, TransposeOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import AffineMap, MemRefType, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.permutations import inverted, permuted


def _minor_places(mapping: AffineMap) -> list[int] | None:
    """Where each result would be in a minor identity, with broadcasts filling its gaps."""
    rank = len(mapping.results)
    taken = {dim: dim + rank - mapping.num_dims for dim in mapping.dims}
    if any(place < 0 for place in taken.values()):
        return None
    free = (place for place in range(rank) if place not in taken.values())
    return [next(free) if expr.dim is None else taken[expr.dim] for expr in mapping.results]


def is_minor_with_broadcasts(mapping: AffineMap) -> bool:
    rank = len(mapping.results)
    return rank <= mapping.num_dims and _minor_places(mapping) == list(range(rank))


def with_transpose(op: Transfer, order: list[int], rewriter: Rewriter) -> Outcome:
    """Replaces it by a transpose, and a transfer that has its dimensions in this order."""
    mapping = op.permutation_map.with_results(permuted(op.permutation_map.results, order))
    changes = {"permutation": mapping, "in_bounds": permuted(op.in_bounds, order)}
    if isinstance(op, TransferWriteOp):
        value = vector.transpose(rewriter, op.value_to_store, order)
        return rewriter.replace(op, vector.transfer_like(op, value, **changes))
    read = vector.transfer_like(op, vector.transposed_type(op.vector_type, order), **changes)
    return rewriter.replace(op, TransposeOp(rewriter.value(read), inverted(order), op.vector_type))


def _obstacle(op: Transfer) -> NoMatch | None:
    if op.is_masked:
        return NoMatch("it is inside a vector.mask")
    is_flat = 0 < len(op.in_bounds) == op.vector_type.rank
    return None if is_flat else NoMatch("not every dimension of the vector runs along the base")


@pattern(TransferReadOp, TransferWriteOp, label="TransferPermutationLowering")
def transpose_in_registers(op: Transfer, rewriter: Rewriter) -> Outcome:
    if refusal := _obstacle(op):
        return refusal
    places = _minor_places(op.permutation_map)
    if places is None or places == sorted(places):
        return NoMatch("no transpose makes the map a minor identity")
    return with_transpose(op, inverted(places), rewriter)


@pattern(TransferReadOp, label="TransferOpReduceRank")
def broadcast_in_registers(op: TransferReadOp, rewriter: Rewriter) -> Outcome:
    if refusal := _obstacle(op):
        return refusal
    results, type_ = op.permutation_map.results, op.vector_type
    count = next((at for at, expr in enumerate(results) if expr.dim is not None), len(results))
    mapping = op.permutation_map.with_results(results[count:])
    if not count or not is_minor_with_broadcasts(mapping):
        return NoMatch("the map is not broadcasts followed by a minor identity")
    small = vector_of(dims_of(type_)[count:], type_.element_type)
    read = vector.transfer_like(op, small, permutation=mapping, in_bounds=op.in_bounds[count:])
    return rewriter.replace(op, BroadcastOp(rewriter.value(read), type_))


@pattern(TransferWriteOp, label="TransferWriteNonPermutationLowering")
def fill_skipped_dims(op: TransferWriteOp, rewriter: Rewriter) -> Outcome:
    if refusal := _obstacle(op):
        return refusal
    dims, rank = op.permutation_map.dims, len(op.indices)
    skipped = [dim for dim in range(min(dims), rank) if dim not in dims]
    if not skipped:
        return NoMatch("the map skips no inner dimension")

    def extended(value: Value) -> Value:
        wide = vector_of([UNIT_DIM] * len(skipped) + dims_of(value.type), value.type.scalar)
        return vector.broadcast(rewriter, value, wide)

    value = extended(op.value_to_store)
    write = vector.write_op(
        value,
        op.base,
        op.indices,
        permutation=AffineMap.of_dims(rank, skipped + dims),
        in_bounds=[True] * len(skipped) + list(op.in_bounds),
        mask=op.mask
        and vector.transpose(rewriter, extended(op.mask), inverted(skipped + sorted(dims))),
    )
    return rewriter.replace(op, write)


def _accessed_type(op: Transfer) -> VectorType:
    """The vector, with one element along each dimension that is broadcast."""
    dims = dims_of(op.vector_type)
    for at, expr in enumerate(op.permutation_map.results):
        dims[at] = UNIT_DIM if expr.dim is None else dims[at]
    return vector_of(dims, op.vector_type.element_type)


def _access_obstacle(op: Transfer) -> NoMatch | None:
    base, type_ = op.base.type, _accessed_type(op)
    if not isinstance(base, MemRefType) or not has_unit_last_stride(base):
        return NoMatch("the base is not a memref with contiguous rows")
    if not is_minor_with_broadcasts(op.permutation_map):
        return NoMatch("the map permutes or skips dimensions")
    if base.element_type not in (type_, type_.element_type) or base.rank < type_.rank:
        return NoMatch("a load or store cannot take this vector and this memref")
    if op.is_masked or not all(op.in_bounds) or (op.mask is not None and type_.rank != 1):
        return NoMatch("it checks a bound, or has a mask that a load or store cannot take")
    return None


def transfer_patterns(max_rank: int | None = None) -> list[Pattern]:
    """Turns transfers of up to this rank into loads and stores."""

    @pattern(TransferReadOp, TransferWriteOp, label="TransferToVectorLoadStoreLowering")
    def lower(op: Transfer, rewriter: Rewriter) -> Outcome:
        if max_rank is not None and op.vector_type.rank > max_rank:
            return NoMatch("the vector's rank is above the limit")
        if refusal := _access_obstacle(op):
            return refusal
        base, indices, mask, type_ = op.base, op.indices, op.mask, _accessed_type(op)
        if isinstance(op, TransferWriteOp):
            value = op.value_to_store
            store = (
                MaskedStoreOp(base, indices, mask, value) if mask else StoreOp(value, base, indices)
            )
            return rewriter.replace(op, store)
        if mask is None:
            value = rewriter.value(LoadOp(base, indices, result=type_))
        else:
            padding = vector.broadcast(rewriter, op.padding, type_)
            value = rewriter.value(MaskedLoadOp(base, indices, mask, padding, result=type_))
        is_whole = type_ is op.vector_type
        return rewriter.replace(op, value if is_whole else BroadcastOp(value, op.vector_type))

    return [lower]


TRANSFER_PERMUTATION_PATTERNS = (transpose_in_registers, broadcast_in_registers, fill_skipped_dims)
