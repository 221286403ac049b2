"""Canonicalizations that simplify masks, and cut or reorder them where they are made."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith.ops import MulIOp, SelectOp, SubIOp
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, non_unit
from pyopt.dialects.vector.known import mask_sizes, uniform_mask
from pyopt.dialects.vector.ops.masks import ConstantMaskOp, CreateMaskOp, MaskOp
from pyopt.dialects.vector.ops.shapes import ShapeCastOp, TransposeOp, VectorScaleOp
from pyopt.dialects.vector.ops.slices import ExtractOp, ExtractStridedSliceOp
from pyopt.ir import I1, Mixed, Operation, Value, VectorType, as_constant
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization
from pyopt.support.permutations import permuted


def _mask_op(sizes: Sequence[Mixed], type_: VectorType) -> Operation:
    """A `create_mask` of values, or a `constant_mask` of numbers, which it clamps."""
    numbers = [size for size in sizes if isinstance(size, int)]
    if not numbers:
        return CreateMaskOp(sizes, type_)
    clamped = [min(pair) for pair in zip(numbers, type_.shape or [1], strict=True)]
    return ConstantMaskOp(clamped if min(clamped) > 0 else [0] * len(clamped), type_)


def _vscale_multiple(value: Value) -> int | None:
    if value.defined_by(VectorScaleOp):
        return 1
    product = value.defined_by(MulIOp)
    for scale, factor in (product.operands, product.operands[::-1]) if product else ():
        if scale.defined_by(VectorScaleOp):
            return factor.constant_int
    return None


@canonicalization(CreateMaskOp, label="CreateMaskFolder")
def constant_sizes(op: CreateMaskOp, rewriter: Rewriter) -> Outcome:
    sizes = []
    for value, (size, scalable) in zip(
        op.values, dims_of(op.result.type) or [UNIT_DIM], strict=True
    ):
        number = value.constant_int
        if number is not None and (number < 0 or not scalable):
            sizes.append(number)
        elif (_vscale_multiple(value) or 0) >= size:
            sizes.append(size)
        else:
            return NoMatch("the share of a dimension that is set is not constant")
    return rewriter.replace(op, _mask_op(sizes, op.result.type))


@canonicalization(MaskOp, label="CanonializeEmptyMaskOp")
def empty_mask_to_select(op: MaskOp, rewriter: Rewriter) -> Outcome:
    yielded = op.mask_region.entry.terminator.operands
    if op.masked_op is not None or op.passthru is None:
        return NoMatch("it holds an op, or has no passthru")
    type_ = op.passthru.type
    if [value.type for value in yielded] != [type_] or type_.with_scalar(I1) is not op.mask.type:
        return NoMatch("the result does not have the shape of the mask")
    return rewriter.replace(op, SelectOp(op.mask, yielded[0], op.passthru))


@canonicalization(ExtractOp, label="ExtractOpFromCreateMask")
def row_of_mask(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    mask, type_ = op.source.defined_by(CreateMaskOp), op.result.type
    if mask is None or len(op.position) == len(mask.values) or not isinstance(type_, VectorType):
        return NoMatch("it does not take a vector from a create_mask")
    is_clear, is_set = uniform_mask(op.source) is False, True
    for index, value, dim in zip(op.position, mask.values, dims_of(op.source.type), strict=False):
        bound = value.constant_int
        if bound is not None and isinstance(index, int):
            is_clear |= index >= bound
        else:
            is_set &= bound is not None and bound >= dim[0] and not dim[1]
    if is_clear:
        return rewriter.replace(op, rewriter.constant(0, type_))
    if not is_set:
        return NoMatch("the position may be inside or outside the mask")
    return rewriter.replace(op, CreateMaskOp(mask.values[len(op.position) :], type_))


@canonicalization(ExtractStridedSliceOp, label="StridedSliceCreateMaskFolder")
def slice_of_create_mask(op: ExtractStridedSliceOp, rewriter: Rewriter) -> Outcome:
    mask = op.source.defined_by(CreateMaskOp)
    if mask is None:
        return NoMatch("the source is not a create_mask")
    sizes = list(mask.values)
    for dim, offset in enumerate(op.offsets):
        sizes[dim] = rewriter.value(SubIOp(sizes[dim], rewriter.constant(offset)))
    return rewriter.replace(op, CreateMaskOp(sizes, op.result.type))


@canonicalization(ExtractStridedSliceOp, label="StridedSliceConstantMaskFolder")
def slice_of_constant_mask(op: ExtractStridedSliceOp, rewriter: Rewriter) -> Outcome:
    mask = op.source.defined_by(ConstantMaskOp)
    if mask is None:
        return NoMatch("the source is not a constant_mask")
    sizes = [size - taken.start for size, taken in zip(mask.mask_dim_sizes, op.box, strict=True)]
    return rewriter.replace(op, _mask_op(sizes, op.result.type))


@canonicalization(ShapeCastOp, label="ShapeCastCreateMaskFolderTrailingOneDim")
def mask_without_trailing_units(op: ShapeCastOp, rewriter: Rewriter) -> Outcome:
    sizes, dims = mask_sizes(op.source), dims_of(op.result.type)
    if sizes is None:
        return NoMatch("the source is not a create_mask or a constant_mask")
    if (
        not dims
        or dims != dims_of(op.source.type)[: len(dims)]
        or (dims[1:] and not non_unit(dims[-1:]))
    ):
        return NoMatch("it does not just drop all trailing unit dimensions")
    if any(as_constant(size) != 1 for size in sizes[len(dims) :]):
        return NoMatch("a dropped dimension may be masked off")
    return rewriter.replace(op, _mask_op(sizes[: len(dims)], op.result.type))


@canonicalization(TransposeOp, label="FoldTransposeCreateMask")
def transposed_mask(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    sizes = mask_sizes(op.vector)
    if sizes is None or not op.permutation:
        return NoMatch("the source is not a create_mask or a constant_mask")
    return rewriter.replace(op, _mask_op(permuted(sizes, op.permutation), op.result.type))
