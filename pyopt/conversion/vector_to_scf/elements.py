"""Loops over single elements: of a row that is not contiguous, or of a scalable dimension."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.conversion.vector_to_scf import rows
from pyopt.dialects.arith.ops import CmpIOp, MulIOp
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import dims_of
from pyopt.dialects.vector.known import mask_sizes
from pyopt.dialects.vector.ops.memory import has_unit_last_stride
from pyopt.dialects.vector.ops.shapes import FromElementsOp, TransposeOp, VectorScaleOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import I1, MemRefType, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter


def loop_over_elements(options: rows.Options, op: Transfer, rewriter: Rewriter) -> Outcome:
    base, type_ = op.base.type, op.vector_type
    if not isinstance(base, MemRefType) or type_.rank != 1:
        return NoMatch("it does not move one row of a memref")
    if refusal := options.obstacle(op):
        return refusal
    if op.permutation_map.is_minor_identity and has_unit_last_stride(base):
        return NoMatch("the row is contiguous")
    if op.mask is not None and not rows.masks_whole_rows(op):
        return NoMatch("it broadcasts under a mask")

    def body(inside: Rewriter, lane: Value, carried: Sequence[Value]) -> Sequence[Value]:
        indices = rows.row_indices(inside, op, lane)

        def move(inside: Rewriter) -> Sequence[Value]:
            if isinstance(op, TransferReadOp):
                element = inside.value(LoadOp(op.base, indices))
                return [vector.insert(inside, element, carried[0], lane)]
            inside.insert(
                StoreOp(vector.extract(inside, op.value_to_store, lane), op.base, indices)
            )
            return []

        return rows.guarded(inside, op, lane, carried, move)

    bounds = rows.counting_to(rewriter, dims_of(type_)[0])
    inits = (
        [vector.broadcast(rewriter, op.padding, type_)] if isinstance(op, TransferReadOp) else []
    )
    return rewriter.replace(op, scf.loop(rewriter, bounds, inits, body))


def write_columns(options: rows.Options, op: TransferWriteOp, rewriter: Rewriter) -> Outcome:
    """Writes the transpose of some scalable rows, which LLVM has no type for, without making it."""
    if refusal := options.obstacle(op):
        return refusal
    turn, type_ = op.value_to_store.defined_by(TransposeOp), op.vector_type
    if turn is None or turn.permutation != (1, 0) or type_.scalable != (True, False):
        return NoMatch("the vector is not the transpose of a fixed number of scalable rows")
    sizes = op.mask and mask_sizes(op.mask)
    if not (op.permutation_map.is_identity and op.in_bounds[0]) or (op.mask and not sizes):
        return NoMatch("it permutes, checks the bound of its rows, or has a mask of unknown shape")
    sources = [vector.extract(rewriter, turn.vector, at) for at in range(type_.shape[1])]
    zero, scale = rewriter.constant(0), rewriter.value(VectorScaleOp())
    length = rewriter.value(MulIOp(scale, rewriter.constant(type_.shape[0])))
    count = sizes[0] if sizes and isinstance(sizes[0], Value) else length
    step, row_type = rewriter.constant(1), rows.row_type(op)
    mask = vector.create_mask(rewriter, sizes[1:], row_type.with_scalar(I1)) if sizes else None

    def body(inside: Rewriter, row: Value, carried: Sequence[Value]) -> Sequence[Value]:
        def move(inside: Rewriter) -> Sequence[Value]:
            indices = rows.row_indices(inside, op, row)
            elements = [vector.extract(inside, source, row) for source in sources]
            value = inside.value(FromElementsOp(elements, row_type))
            return inside.insert(
                rows.row_transfer(op, value, (*carried, op.base)[0], indices, mask)
            ).results

        if count is length:
            return move(inside)
        # The size of a create_mask may be above that of its vector.
        return scf.branch(inside, inside.value(CmpIOp("slt", row, length)), move, lambda _: carried)

    return rewriter.replace(op, scf.loop(rewriter, [zero, count, step], rows.tensor_of(op), body))
