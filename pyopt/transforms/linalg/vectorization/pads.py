"""Vectorizes `tensor.pad`, by itself or within the op that uses it. A read does the padding."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from pyopt.analysis.extents import same_sizes
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.dialects.tensor.shapes import result_shape
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.known import is_poison
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.ir import DYNAMIC, Mixed, Operation, Value, VectorType, as_constant, ops_equivalent
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Pattern, Rewriter
from pyopt.transforms.linalg.vectorization.accesses import origin, read_whole, write_whole
from pyopt.transforms.linalg.vectorization.request import Request, element_problem

_VARIES: Final = "the padding is not the same everywhere"


def _padding(rewriter: Rewriter, op: PadOp) -> Value:
    value = op.constant_padding_value
    assert value is not None
    if value.op is not None and op.defines(value):
        rewriter.move_before(value.op, op)
    return value


def vectorize_pad(rewriter: Rewriter, op: PadOp, request: Request) -> Outcome:
    type_ = op.result.type
    if op.constant_padding_value is None:
        return NoMatch(_VARIES)
    if type_.rank and not request.dims:
        return NoMatch("a pad needs vector sizes")
    if problem := element_problem(type_.scalar) or request.shape_problem(type_.shape):
        return NoMatch(problem)
    for low, size in zip(map(as_constant, op.mixed_low), type_.shape, strict=True):
        # Padding before the only element leaves nothing of the source.
        if low != 0 and (size != 1 or (low or 0) < 0):
            return NoMatch("it pads at the low end, which would shift the lanes")
    padding, sizes = _padding(rewriter, op), result_shape(rewriter, op.result)
    value = read_whole(rewriter, op.source, request.dims, padding, masks=True)
    blank = tensor.empty(rewriter, sizes, type_.element_type)
    written = write_whole(rewriter, value, blank, masks=True).results[0]
    return rewriter.replace(op, tensor.cast(rewriter, written, type_))


def _unchecked_padding(pad: PadOp, transfer: TransferReadOp | TransferWriteOp) -> NoMatch | None:
    if set(pad.padded_dims) <= set(transfer.permutation_map.dims):
        return None
    return NoMatch("the transfer does not run along a padded dimension, so cannot check it")


def _read_source(pad: PadOp, read: TransferReadOp, rewriter: Rewriter) -> Outcome:
    is_masked = read.mask is not None or (read.is_masked and not is_poison(read.padding))
    if is_masked or not all(read.in_bounds):
        return NoMatch("the read uses a padding of its own")
    if refusal := _unchecked_padding(pad, read):
        return refusal
    padding = _padding(rewriter, pad)
    with rewriter.modifying(read):
        read.in_bounds, read.base, read.padding = [False] * len(read.in_bounds), pad.source, padding
    return REWRITTEN


def _same_size(first: Mixed, second: Mixed) -> bool:
    """Tiling may compute one size twice."""
    if first == second or isinstance(first, int) or isinstance(second, int):
        return as_constant(first) == as_constant(second)
    return bool(
        first.op
        and second.op
        and len(first.op.results) == 1
        and ops_equivalent(first.op, second.op)
    )


def _has_sizes_of(source: Value, trim: ExtractSliceOp) -> bool:
    if isinstance(source.op, CastOp) and _has_sizes_of(source.op.source, trim):
        return True
    shape, cut = trim.result.type.shape, source.op
    if not source.type.has_rank or source.type.shape != shape or trim.dropped_dims:
        return False
    if not isinstance(cut, ExtractSliceOp) or cut.dropped_dims:
        return DYNAMIC not in shape
    sizes = enumerate(zip(cut.mixed_sizes, trim.mixed_sizes, strict=True))
    return all(
        _same_size(*pair) or same_sizes([(source, dim), (trim.result, dim)]) for dim, pair in sizes
    )


def _write_source(pad: PadOp, write: TransferWriteOp, rewriter: Rewriter) -> Outcome:
    (result,) = write.results
    trim = next(iter(result.users), None)
    if not write.in_bounds or not result.has_one_use or not isinstance(trim, ExtractSliceOp):
        return NoMatch("the write's only user is no slice")
    if not (trim.has_zero_offsets and trim.has_unit_strides and _has_sizes_of(pad.source, trim)):
        return NoMatch("the slice may not be the padded source")
    if refusal := _unchecked_padding(pad, write):
        return refusal
    rewriter.before(write)
    direct = vector.write_op(
        write.value_to_store,
        pad.source,
        write.indices,
        permutation=write.permutation_map,
        mask=write.mask,
    )
    rewriter.replace(trim, tensor.cast(rewriter, rewriter.value(direct), trim.result.type))
    return rewriter.erase(write)


def _insert_source(pad: PadOp, insert: InsertSliceOp, rewriter: Rewriter) -> Outcome:
    type_ = pad.result.type
    if insert.dest is pad.result or not insert.has_unit_strides:
        return NoMatch("the pad is the destination, or the slice has a stride")
    if problem := element_problem(type_.scalar) or Request().shape_problem(type_.shape):
        return NoMatch(problem)
    leading = insert.dest.type.rank - type_.rank
    if list(map(as_constant, insert.mixed_sizes)) != [1] * leading + [*type_.shape]:
        return NoMatch("the slice is not along the last dimensions")
    padding = _padding(rewriter, pad)
    rewriter.before(insert)
    whole = VectorType(type_.shape, type_.scalar)
    value = rewriter.value(vector.read_op(pad.source, origin(rewriter, pad.source), whole, padding))
    indices = [rewriter.index(offset) for offset in insert.mixed_offsets]
    write = vector.write_op(value, insert.dest, indices, in_bounds=[True] * type_.rank)
    return rewriter.replace(insert, write)


def _into_users(
    kind: type[Operation], rewrite: Callable[[PadOp, Any, Rewriter], Outcome], label: str
) -> Pattern:
    def fold_pad(pad: PadOp, rewriter: Rewriter) -> Outcome:
        if not pad.has_zero_low or pad.crops:
            return NoMatch("it does more than pad at the high end")
        if pad.constant_padding_value is None:
            return NoMatch(_VARIES)
        users = [user for user in reversed(pad.result.users) if isinstance(user, kind)]
        outcomes = [rewrite(pad, user, rewriter) for user in users]
        if REWRITTEN in outcomes:
            return REWRITTEN
        return outcomes[0] if outcomes else NoMatch(f"no '{kind.name}' uses it")

    return Pattern(fold_pad, (PadOp,), f"PadOpVectorizationWith{label}Pattern", 2)


PAD_PATTERNS: Final = (
    _into_users(TransferReadOp, _read_source, "TransferRead"),
    _into_users(TransferWriteOp, _write_source, "TransferWrite"),
    _into_users(InsertSliceOp, _insert_source, "InsertSlice"),
)
