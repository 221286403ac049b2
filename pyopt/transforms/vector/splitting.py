"""Makes a transfer stay in bounds, by sending it to a buffer whenever it would leave its memref."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.affine.ops.indices import AffineMinOp
from pyopt.dialects.arith.ops import AndIOp, CmpIOp, XOrIOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.memref.ops.access import CopyOp, LoadOp, StoreOp
from pyopt.dialects.memref.ops.allocation import AllocaOp
from pyopt.dialects.memref.ops.metadata import CastOp, DimOp, MemorySpaceCastOp, can_cast
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.scf.ops.branches import IfOp
from pyopt.dialects.tensor.builders import mixed_size
from pyopt.dialects.vector.ops.memory import TypeCastOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import (
    DYNAMIC,
    I1,
    AffineMap,
    Block,
    MemRefType,
    Mixed,
    StridedLayoutAttr,
    Trait,
    Value,
    dim_expr,
    dim_exprs,
)
from pyopt.ir.strides import known_strides, strides_and_offset
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Pattern, Rewriter, pattern

_ALIGNMENT = 32


def _allocation_block(op: Transfer) -> Block | None:
    """Outside the loops around it, where the stack would grow with each iteration."""
    found, block = None, op.parent
    while block is not None and block.parent is not None and (outer := block.parent_op):
        if outer.traits & Trait.ALLOCATION_SCOPE:
            found = block.parent.entry
        if found and outer.name not in ("scf.for", "affine.for"):
            break
        block = outer.parent
    return found


def _common_type(base: MemRefType, buffer: MemRefType) -> MemRefType:
    """A type to which both can be cast."""
    if can_cast(base, buffer) and base.shape == tuple(map(_shared, base.shape, buffer.shape)):
        return base
    (strides, offset), (other_strides, _) = known_strides(base), known_strides(buffer)
    layout = StridedLayoutAttr(map(_shared, strides, other_strides), _shared(offset, 0))
    return MemRefType(map(_shared, base.shape, buffer.shape), base.element_type, layout)


def _shared(first: int, second: int) -> int:
    return first if first == second else DYNAMIC


def _cast(rewriter: Rewriter, value: Value, type_: MemRefType) -> Value:
    own = value.type
    if own.memory_space is not type_.memory_space:
        moved = MemRefType(own.shape, own.element_type, own.layout, type_.memory_space)
        value = rewriter.value(MemorySpaceCastOp(value, moved))
    return value if value.type is type_ else rewriter.value(CastOp(value, type_))


def _all(rewriter: Rewriter, tests: Sequence[Value]) -> Value:
    return reduce(lambda a, b: rewriter.value(AndIOp(a, b)), tests)


def _checked_dims(op: Transfer) -> list[int]:
    return [dim for dim, is_inside in enumerate(op.in_bounds) if not is_inside]


def _fits(rewriter: Rewriter, op: Transfer) -> Value:
    tests = []
    for dim in _checked_dims(op):
        end = folded_apply(rewriter, dim_expr(0) + op.vector_type.shape[dim], [op.indices[dim]])
        size = mixed_size(rewriter, op.base, dim)
        tests.append(rewriter.value(CmpIOp("sle", rewriter.index(end), rewriter.index(size))))
    return _all(rewriter, tests)


def _may_start_past_end(op: Transfer, dim: int) -> bool:
    start = op.indices[dim].constant_int
    return start is None or (start != 0 and start >= op.base.type.shape[dim])


def _copy_overlap(rewriter: Rewriter, op: Transfer, buffer: Value) -> None:
    """Copies the part of the transfer that is in bounds, if there is any."""
    size, start, length = dim_exprs(3)
    sizes = []
    for dim, index in enumerate(op.indices):
        whole, part = (rewriter.value(DimOp(v, rewriter.constant(dim))) for v in (op.base, buffer))
        overlap = AffineMinOp(AffineMap(3, 0, [size - start, length]), [whole, index, part])
        sizes.append(rewriter.value(overlap))

    def copy(inside: Rewriter) -> Sequence[Value]:
        places: list[Sequence[Mixed]] = [op.indices, [0] * len(sizes)]
        is_read = isinstance(op, TransferReadOp)
        # MLIR gives the indices to the source of a write too, which is right only at the origin.
        if not is_read and any(index.constant_int != 0 for index in op.indices):
            places.reverse()
        pairs = zip((op.base, buffer) if is_read else (buffer, op.base), places, strict=True)
        return inside.insert(CopyOp(*[subview(inside, *pair, sizes) for pair in pairs])).results

    unsure = [dim for dim in _checked_dims(op) if _may_start_past_end(op, dim)]
    if not unsure:
        copy(rewriter)
        return
    zero = rewriter.constant(0)
    tests = [rewriter.value(CmpIOp("sgt", sizes[dim], zero)) for dim in unsure]
    scf.branch(rewriter, _all(rewriter, tests), copy)


def _move_partial(rewriter: Rewriter, op: Transfer, buffer: Value, by_copy: bool) -> list[Value]:
    """Fills the buffer before a read, or empties it after a write."""
    as_vector = MemRefType((), op.vector_type)
    if by_copy:
        if isinstance(op, TransferReadOp):
            rewriter.insert(linalg.fill(op.padding, buffer))
        _copy_overlap(rewriter, op, buffer)
    elif isinstance(op, TransferReadOp):
        value = rewriter.clone(op).vector
        rewriter.insert(StoreOp(value, rewriter.value(TypeCastOp(buffer, as_vector))))
    else:
        value = rewriter.value(LoadOp(rewriter.value(TypeCastOp(buffer, as_vector))))
        rewriter.clone(op, {op.value_to_store: value})
    return []


def _split(op: Transfer, rewriter: Rewriter, by_copy: bool) -> Outcome:
    base, type_, home = op.base.type, op.vector_type, _allocation_block(op)
    if not isinstance(base, MemRefType) or strides_and_offset(base) is None or home is None:
        return NoMatch("the base is not a strided memref, or there is no scope for a buffer")
    if base.rank != type_.rank or base.element_type is not type_.element_type:
        return NoMatch("the memref and the vector differ in rank or element type")
    if op.mask is not None or op.is_masked or any(type_.scalable):
        return NoMatch("it is masked or scalable")
    fits = _fits(rewriter, op)
    with rewriter.at_start(home):
        buffer_type = MemRefType(type_.shape, type_.element_type)
        buffer = rewriter.value(AllocaOp(alignment=_ALIGNMENT, memref=buffer_type))
    common, zero = _common_type(base, buffer_type), rewriter.constant(0)

    def in_buffer(inside: Rewriter) -> Sequence[Value]:
        if isinstance(op, TransferReadOp):
            _move_partial(inside, op, buffer, by_copy)
        return [_cast(inside, buffer, common), *[zero] * base.rank]

    view, *indices = scf.branch(
        rewriter, fits, lambda inside: [_cast(inside, op.base, common), *op.indices], in_buffer
    )
    if isinstance(op, TransferWriteOp):  # MLIR takes one result for two indices that are the same.
        indices = list(map(dict(zip(op.indices, indices, strict=True)).__getitem__, op.indices))
    whole = op.clone()
    whole.base, whole.indices, whole.in_bounds = view, indices, (True,) * base.rank
    rewriter.insert(whole)
    if isinstance(op, TransferWriteOp):
        is_partial = rewriter.value(XOrIOp(fits, rewriter.constant(1, I1)))
        scf.branch(rewriter, is_partial, lambda inside: _move_partial(inside, op, buffer, by_copy))
    return rewriter.replace(op, whole)


def splitting_patterns(strategy: str) -> list[Pattern]:
    @pattern(TransferReadOp, TransferWriteOp, label="VectorTransferFullPartialRewriter")
    def split(op: Transfer, rewriter: Rewriter) -> Outcome:
        if all(op.in_bounds) or not op.permutation_map.is_minor_identity:
            return NoMatch("it checks no bound, or its map is not a minor identity")
        if isinstance(op.parent_op, IfOp):
            return NoMatch("it is in a branch, as is what remains of one that was split")
        if strategy != "force-in-bounds":
            return _split(op, rewriter, by_copy=strategy == "linalg-copy")
        with rewriter.modifying(op):
            op.in_bounds = (True,) * len(op.in_bounds)
        return REWRITTEN

    return [] if strategy == "none" else [split]
