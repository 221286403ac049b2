"""Lowers the ops that make masks, and moves the mask of a `vector.mask` into the op inside."""

from __future__ import annotations

from pyopt.dialects.arith.ops import AndIOp, CmpIOp, IndexCastOp, SelectOp, SubIOp
from pyopt.dialects.tensor.builders import dim_value
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import part_of
from pyopt.dialects.vector.known import uniform_mask
from pyopt.dialects.vector.ops.masks import ConstantMaskOp, CreateMaskOp, MaskOp
from pyopt.dialects.vector.ops.memory import GatherOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import I1, I32, I64, DenseElementsAttr, Value, VectorType
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.transforms.vector.unrolling import from_rows, rows_refusal


@pattern(CreateMaskOp, label="CreateMaskOpLowering")
def unroll_create_mask(op: CreateMaskOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if refusal := rows_refusal(type_):
        return refusal
    inside = rewriter.value(CreateMaskOp(op.values[1:], part_of(type_)))
    outside = rewriter.constant(0, inside.type)

    def row(index: int) -> Value:
        is_inside = rewriter.value(CmpIOp("slt", rewriter.constant(index), op.values[0]))
        return rewriter.value(SelectOp(is_inside, inside, outside))

    return rewriter.replace(op, from_rows(rewriter, rewriter.constant(0, type_), row))


@pattern(ConstantMaskOp, label="ConstantMaskOpLowering")
def unroll_constant_mask(op: ConstantMaskOp, rewriter: Rewriter) -> Outcome:
    type_, (count, *others) = op.result.type, op.mask_dim_sizes
    if not others:
        bits = [index < count for index in range(type_.element_count)]
        return rewriter.replace(op, rewriter.constant(DenseElementsAttr.from_numbers(type_, bits)))
    if refusal := rows_refusal(type_):
        return refusal
    row = rewriter.value(ConstantMaskOp(others, part_of(type_)))
    result = rewriter.constant(0, type_)
    for index in range(count):
        result = vector.insert(rewriter, row, result, index)
    return rewriter.replace(op, result)


def _both(rewriter: Rewriter, mask: Value, other: Value | None) -> Value:
    return mask if other is None else rewriter.value(AndIOp(mask, other))


@pattern(MaskOp, label="MaskedTransferOpPattern")
def mask_into_transfer(op: MaskOp, rewriter: Rewriter) -> Outcome:
    inner = op.masked_op
    if not isinstance(inner, Transfer) or op.passthru is not None:
        return NoMatch("it does not hold a transfer, or has a passthru")
    if isinstance(inner.base.type.element_type, VectorType):
        return NoMatch("a transfer on elements that are vectors takes no mask")
    data = inner.vector_type if isinstance(inner, TransferReadOp) else inner.value_to_store
    mask = _both(rewriter, op.mask, inner.mask)
    return rewriter.replace(op, vector.transfer_like(inner, data, mask=mask))


@pattern(MaskOp, label="MaskedGatherOpPattern")
def mask_into_gather(op: MaskOp, rewriter: Rewriter) -> Outcome:
    inner = op.masked_op
    if not isinstance(inner, GatherOp):
        return NoMatch("it does not hold a gather")
    type_ = inner.result.type
    mask, others = op.mask, op.passthru or vector.blank(rewriter, type_)
    if not uniform_mask(inner.mask):
        mask = _both(rewriter, mask, inner.mask)
        others = vector.select_lanes(rewriter, op.mask, inner.pass_thru, others)
    gather = GatherOp(inner.base, inner.offsets, inner.indices, mask, others, result=type_)
    return rewriter.replace(op, gather)


@pattern(TransferReadOp, TransferWriteOp, label="MaterializeTransferMask")
def bound_as_mask(op: Transfer, rewriter: Rewriter) -> Outcome:
    dims = op.permutation_map.dims
    if all(op.in_bounds) or op.vector_type.rank != 1 or not dims or op.is_masked:
        return NoMatch(
            "it is not a transfer of one row, outside a vector.mask, that checks a bound"
        )
    room = rewriter.value(SubIOp(dim_value(rewriter, op.base, dims[0]), op.indices[dims[0]]))
    mask = _both(rewriter, rewriter.value(CreateMaskOp([room], op.mask_type)), op.mask)
    with rewriter.modifying(op):
        op.mask, op.in_bounds = mask, (True,)
    return REWRITTEN


@pattern(SelectOp, label="FoldI1Select")
def select_of_one_bit(op: SelectOp, rewriter: Rewriter) -> Outcome:
    if op.result.type is not VectorType([1], I1) or op.condition.type is not I1:
        return NoMatch("it does not choose between masks of one lane")
    if (uniform_mask(op.true_value), uniform_mask(op.false_value)) != (True, False):
        return NoMatch("the result is not the condition")
    return rewriter.replace(op, BroadcastOp(op.condition, op.result.type))


def mask_materialization_patterns(use_32_bits: bool = False) -> list[Pattern]:
    """Makes masks of one row, and the bounds of transfers, by comparing lane numbers."""
    integer = I32 if use_32_bits else I64

    @pattern(CreateMaskOp, label="VectorCreateMaskOpConversion")
    def compare_lanes(op: CreateMaskOp, rewriter: Rewriter) -> Outcome:
        type_ = op.result.type.with_scalar(integer)
        if type_.rank > 1 or any(type_.scalable):
            return NoMatch("the mask is not one row of fixed size")
        lanes = rewriter.constant(DenseElementsAttr.from_numbers(type_, range(type_.element_count)))
        bound = vector.broadcast(
            rewriter, rewriter.value(IndexCastOp(op.values[0], integer)), type_
        )
        return rewriter.replace(op, CmpIOp("slt", lanes, bound))

    return [compare_lanes, bound_as_mask, select_of_one_bit]


MASK_PATTERNS = (unroll_create_mask, unroll_constant_mask)
MASKED_ACCESS_PATTERNS = (mask_into_transfer, mask_into_gather)
