"""Moves a vector row by row in a loop, through a buffer on the stack that the loop can index."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.conversion.vector_to_scf import rows
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.memref.ops.allocation import AllocaOp
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import dims_of, vector_of
from pyopt.dialects.vector.ops.memory import TypeCastOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import UNIT, MemRefType, Trait, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter

_BUFFERED: Final = "__vector_to_scf_lowering__"
"""Marks a transfer whose vector and mask already pass through buffers."""


def through_buffers(options: rows.Options, op: Transfer, rewriter: Rewriter) -> Outcome:
    if refusal := options.obstacle_to_rows(op):
        return refusal
    scope = next((outer for outer in op.ancestors() if outer.traits & Trait.ALLOCATION_SCOPE), None)
    if _BUFFERED in op.attributes or scope is None:
        return NoMatch("it has its buffers, or there is no scope to allocate them in")
    home = next(region for region in scope.regions if region.ancestor_block(op.block))
    with rewriter.at_start(home.entry):
        types = [op.vector_type, op.mask_type] if op.mask else [op.vector_type]
        buffer, *for_mask = (rewriter.value(AllocaOp(memref=MemRefType((), t))) for t in types)

    def reloaded(value: Value, place: Value) -> Value:
        rewriter.insert(StoreOp(value, place))
        return rewriter.value(LoadOp(place))

    mask = op.mask and reloaded(op.mask, for_mask[0])
    if isinstance(op, TransferReadOp):
        read = rewriter.clone(op)
        read.mask, read.attributes[_BUFFERED] = mask, UNIT
        return rewriter.replace(op, reloaded(read.vector, buffer))
    with rewriter.modifying(op):
        op.value_to_store = reloaded(op.value_to_store, buffer)
        op.mask, op.attributes[_BUFFERED] = mask, UNIT
    return REWRITTEN


def _as_rows(rewriter: Rewriter, buffer: Value) -> Value:
    """Views a buffer of vectors as one of their rows."""
    whole = buffer.type.element_type
    row = vector_of(dims_of(whole)[1:], whole.element_type)
    return rewriter.value(TypeCastOp(buffer, MemRefType((*buffer.type.shape, whole.shape[0]), row)))


def _buffer_access(op: Transfer) -> LoadOp | StoreOp | None:
    if isinstance(op, TransferWriteOp):
        return op.value_to_store.defined_by(LoadOp)
    user = next(iter(op.vector.users), None)
    return user if op.vector.has_one_use and isinstance(user, StoreOp) else None


def loop_over_rows(options: rows.Options, op: Transfer, rewriter: Rewriter) -> Outcome:
    if refusal := options.obstacle_to_rows(op):
        return refusal
    access, mask_load = _buffer_access(op), op.mask and op.mask.defined_by(LoadOp)
    if _BUFFERED not in op.attributes or access is None or (op.mask and not mask_load):
        return NoMatch("it has no buffers yet")
    buffer, row_type = _as_rows(rewriter, access.memref), rows.row_type(op)
    masks, mask_place, is_mask_cut = None, [], rows.first_dim(op) is not None
    if isinstance(mask_load, LoadOp) and not rows.masks_whole_rows(op):
        masks = _as_rows(rewriter, mask_load.memref) if is_mask_cut else mask_load.memref
        mask_place = list(mask_load.indices)

    def body(inside: Rewriter, row: Value, carried: Sequence[Value]) -> Sequence[Value]:
        place = [*access.indices, row]

        def move(inside: Rewriter) -> Sequence[Value]:
            indices = rows.row_indices(inside, op, row)
            is_read = isinstance(op, TransferReadOp)
            data = row_type if is_read else inside.value(LoadOp(buffer, place))
            mask = masks and inside.value(LoadOp(masks, [*mask_place, *[row] * is_mask_cut]))
            new = inside.insert(rows.row_transfer(op, data, (*carried, op.base)[0], indices, mask))
            if row_type.rank > options.target_rank:
                new.attributes[_BUFFERED] = UNIT
            if is_read:
                return inside.insert(StoreOp(new.results[0], buffer, place)).results
            return new.results

        def skip(inside: Rewriter) -> Sequence[Value]:
            if isinstance(op, TransferReadOp):
                inside.insert(
                    StoreOp(vector.broadcast(inside, op.padding, row_type), buffer, place)
                )
            return carried

        return rows.guarded(inside, op, row, carried, move, skip)

    bounds = rows.counting_to(rewriter, dims_of(op.vector_type)[0])
    results = scf.loop(rewriter, bounds, rows.tensor_of(op), body)
    if isinstance(op, TransferWriteOp):
        return rewriter.replace(op, results)
    rewriter.erase(access)
    return rewriter.erase(op)
