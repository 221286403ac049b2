"""Drops unit dimensions: of vectors by `vector.shape_cast`, and of memrefs by `memref.subview`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.memref import builders as memref
from pyopt.dialects.memref.layouts import subview_type, with_canonical_layout
from pyopt.dialects.scf.editing import carry_as
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.tensor.builders import mixed_sizes
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, non_unit, vector_of
from pyopt.dialects.vector.ops.masks import CreateMaskOp
from pyopt.dialects.vector.ops.shapes import ShapeCastOp, TransposeOp
from pyopt.dialects.vector.ops.transfers import (
    Transfer,
    TransferReadOp,
    TransferWriteOp,
    minor_identity_map,
)
from pyopt.ir import I1, MemRefType, Operation, Type, Value, VectorType
from pyopt.ir.strides import has_identity_layout, known_strides, strides_and_offset
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.vector.sinking import in_shape, is_lanewise


def _squeezed(type_: Type) -> Type:
    """A vector without its unit dimensions, but not of rank 0."""
    if not isinstance(type_, VectorType):
        return type_
    return vector_of(non_unit(dims_of(type_)) or [UNIT_DIM], type_.element_type)


def _squeeze(rewriter: Rewriter, value: Value) -> Value:
    return vector.shape_cast(rewriter, value, _squeezed(value.type))


@pattern(Operation, label="DropUnitDimFromElementwiseOps")
def from_elementwise(op: Operation, rewriter: Rewriter) -> Outcome:
    if not is_lanewise(op) or any(
        len(dims_of(t)) < 2 or _squeezed(t) is t for t in op.operand_types
    ):
        return NoMatch("it is not elementwise on vectors with a unit dimension to spare")
    operands = [_squeeze(rewriter, value) for value in op.operands]
    result = in_shape(rewriter, op, operands, operands[0].type)
    return rewriter.replace(op, ShapeCastOp(result, op.results[0].type))


@pattern(TransposeOp, label="DropUnitDimsFromTransposeOp")
def from_transpose(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    if _squeezed(op.vector.type) is op.vector.type:
        return NoMatch("the vector has no unit dimension to spare")
    kept = [at for at, dim in enumerate(dims_of(op.vector.type)) if dim != UNIT_DIM]
    order = [kept.index(dim) for dim in op.permutation if dim in kept] or [0]
    result = vector.transpose(rewriter, _squeeze(rewriter, op.vector), order)
    return rewriter.replace(op, ShapeCastOp(result, op.result.type))


@pattern(ForOp, label="DropUnitDimsFromScfForOp")
def from_carried_value(op: ForOp, rewriter: Rewriter) -> Outcome:
    at = next((at for at, v in enumerate(op.init_args) if _squeezed(v.type) is not v.type), None)
    if at is None:
        return NoMatch("it carries no vector with a unit dimension to spare")
    carry_as(rewriter, op, at, _squeeze(rewriter, op.init_args[at]), ShapeCastOp)
    return REWRITTEN


def _view_obstacle(op: Transfer) -> NoMatch | None:
    base = op.base.type
    if not isinstance(base, MemRefType) or strides_and_offset(base) is None:
        return NoMatch("the base is not a strided memref")
    if not op.permutation_map.is_minor_identity or isinstance(base.element_type, VectorType):
        return NoMatch("the map is not a minor identity, or the memref holds vectors")
    return None


def _view_without(rewriter: Rewriter, base: Value, dims: Sequence[int], tidy: bool) -> Value:
    rank = base.type.rank
    window = [0] * rank, mixed_sizes(rewriter, base), [1] * rank
    type_ = subview_type(base.type, window, dims)
    if tidy and not has_identity_layout(type_) and (type_.rank or not known_strides(type_)[1]):
        type_ = with_canonical_layout(type_)
    return memref.subview(rewriter, base, *window, type_)


def _reshaped(
    op: Transfer,
    rewriter: Rewriter,
    type_: VectorType,
    view: Value,
    indices: Sequence[Value],
    mask: Value | None,
) -> Outcome:
    """Replaces a transfer by one of the same elements in a vector of lower rank."""
    outer, outer_mask = vector.outer_and_mask(op)
    is_read = isinstance(op, TransferReadOp)
    new = vector.transfer_like(
        op,
        type_ if is_read else rewriter.fold(ShapeCastOp(op.operands[0], type_)),
        base=view,
        indices=indices,
        permutation=minor_identity_map(view.type, type_),
        in_bounds=op.in_bounds[: type_.rank],
        mask=mask,
    )
    outer_mask = outer_mask and rewriter.fold(ShapeCastOp(outer_mask, new.mask_type))
    passthru = [rewriter.fold(ShapeCastOp(v, type_)) for v in outer.operands[1:] if outer is not op]
    results = vector.masked(rewriter, new, outer_mask, *passthru).results
    return rewriter.replace(outer, [rewriter.fold(ShapeCastOp(v, op.vector_type)) for v in results])


@pattern(TransferReadOp, TransferWriteOp, label="TransferDropUnitDimsPattern")
def from_memref(op: Transfer, rewriter: Rewriter) -> Outcome:
    if refusal := _view_obstacle(op):
        return refusal
    dims = dims_of(op.vector_type)
    dropped = [dim for dim, size in enumerate(op.base.type.shape) if size == 1]
    type_ = vector_of(non_unit(dims), op.vector_type.element_type)
    if not dropped or len(dropped) + type_.rank != len(op.indices):
        return NoMatch("the memref has no unit dimension, or not the same others as the vector")
    if not all(op.in_bounds) or any(index.constant_int != 0 for index in op.indices):
        return NoMatch("it checks a bound, or does not start at the origin")
    if not type_.rank and (op.mask or op.is_masked):
        return NoMatch("a mask cannot have rank 0")
    sizes: list[Value] = []
    if op.mask is not None:
        made = op.mask.defined_by(CreateMaskOp)
        pairs = list(zip(made.values, dims, strict=True)) if made else []
        sizes = [size for size, dim in pairs if dim != UNIT_DIM or size.constant_int != 1]
        if len(sizes) != type_.rank or len(sizes) == len(dims):
            return NoMatch("the mask is not a create_mask that sets its unit dimensions")
    rewriter.before(vector.outer_and_mask(op)[0])
    mask = op.mask and vector.create_mask(rewriter, sizes, type_.with_scalar(I1))
    view = _view_without(rewriter, op.base, dropped, tidy=True)
    return _reshaped(op, rewriter, type_, view, [rewriter.constant(0)] * type_.rank, mask)


@pattern(TransferReadOp, TransferWriteOp, label="DropInnerMostUnitDimsTransfer")
def from_memref_end(op: Transfer, rewriter: Rewriter) -> Outcome:
    if refusal := _view_obstacle(op):
        return refusal
    base, dims, count = op.base.type, dims_of(op.vector_type), 0
    assert isinstance(base, MemRefType)
    strides, _ = known_strides(base)
    while count < len(dims) and (dims[~count], base.shape[~count], strides[~count]) == (
        UNIT_DIM,
        1,
        1,
    ):
        count += 1
    if op.mask or op.is_masked or len(dims) < 2 or not count or not all(op.in_bounds[-count:]):
        return NoMatch("it is masked, or does not end in unit dimensions that are in bounds")
    view = _view_without(rewriter, op.base, range(base.rank - count, base.rank), tidy=False)
    type_ = vector_of(dims[:-count], op.vector_type.element_type)
    return _reshaped(op, rewriter, type_, view, op.indices[:-count], None)


SHAPE_CAST_UNIT_PATTERNS = (from_elementwise, from_carried_value, from_transpose)
SUBVIEW_UNIT_PATTERNS = (from_memref,)
INNERMOST_UNIT_PATTERNS = (from_memref_end,)
