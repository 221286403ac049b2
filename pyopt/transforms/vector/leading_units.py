"""Does an op without the unit dimensions that its vectors start with, and broadcasts them back."""

from __future__ import annotations

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, last, non_unit, part_of
from pyopt.dialects.vector.ops.arithmetic import ContractionOp
from pyopt.dialects.vector.ops.masks import ConstantMaskOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp, TransposeOp
from pyopt.dialects.vector.ops.slices import ExtractStridedSliceOp, InsertOp, InsertStridedSliceOp
from pyopt.dialects.vector.ops.transfers import (
    Transfer,
    TransferReadOp,
    TransferWriteOp,
    transfer_mask_type,
)
from pyopt.ir import Operation, Type, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.vector.sinking import in_shape, is_lanewise

_NO_UNITS = NoMatch("the vector does not start with a unit dimension")


def _units(type_: Type) -> int:
    """How many leading unit dimensions can go. The last dimension always stays."""
    dims = dims_of(type_)[:-1]
    return next((at for at, dim in enumerate(dims) if dim != UNIT_DIM), len(dims))


def _trimmed(rewriter: Rewriter, value: Value, count: int | None = None) -> Value:
    if not isinstance(value.type, VectorType):
        return value
    return vector.extract(rewriter, value, *[0] * (_units(value.type) if count is None else count))


def _restore(op: Operation, value: Value, rewriter: Rewriter) -> Outcome:
    return rewriter.replace(op, BroadcastOp(value, op.results[0].type))


@pattern(ExtractStridedSliceOp, label="CastAwayExtractStridedSliceLeadingOneDim")
def from_slice(op: ExtractStridedSliceOp, rewriter: Rewriter) -> Outcome:
    if not (count := _units(op.source.type)):
        return _NO_UNITS
    source = _trimmed(rewriter, op.source)
    return _restore(
        op, vector.extract_block(rewriter, source, op.offsets[count:], op.sizes[count:]), rewriter
    )


@pattern(InsertStridedSliceOp, label="CastAwayInsertStridedSliceLeadingOneDim")
def from_inserted_slice(op: InsertStridedSliceOp, rewriter: Rewriter) -> Outcome:
    if not any(map(_units, op.operand_types)):
        return _NO_UNITS
    value, dest = (_trimmed(rewriter, operand) for operand in op.operands)
    return _restore(
        op, vector.insert_block(rewriter, value, dest, last(op.offsets, dest.type.rank)), rewriter
    )


@pattern(InsertOp, label="CastAwayInsertLeadingOneDim")
def from_insert(op: InsertOp, rewriter: Rewriter) -> Outcome:
    if not any(map(_units, op.operand_types)):
        return _NO_UNITS
    value, dest = _trimmed(rewriter, op.value_to_store), _trimmed(rewriter, op.dest)
    position = op.position[_units(op.dest.type) :]
    position += [0] * (dest.type.rank - len(dims_of(value.type)) - len(position))
    return _restore(op, vector.insert(rewriter, value, dest, *position), rewriter)


@pattern(ConstantMaskOp, label="CastAwayConstantMaskLeadingOneDim")
def from_constant_mask(op: ConstantMaskOp, rewriter: Rewriter) -> Outcome:
    if not (count := _units(op.result.type)):
        return _NO_UNITS
    mask = ConstantMaskOp(op.mask_dim_sizes[count:], part_of(op.result.type, count))
    return _restore(op, rewriter.value(mask), rewriter)


@pattern(TransferReadOp, TransferWriteOp, label="CastAwayTransferLeadingOneDim")
def from_transfer(op: Transfer, rewriter: Rewriter) -> Outcome:
    if not (count := _units(op.vector_type)):
        return _NO_UNITS
    if op.is_masked or op.base.type.element_type is not op.vector_type.element_type:
        return NoMatch("it is inside a vector.mask, or the element types differ")
    results = op.permutation_map.results
    if any(results[at].dim is not None and not op.in_bounds[at] for at in range(count)):
        return NoMatch("a unit dimension may be out of bounds")
    type_, mapping = (
        part_of(op.vector_type, count),
        op.permutation_map.with_results(results[count:]),
    )
    assert isinstance(type_, VectorType)
    data = type_ if isinstance(op, TransferReadOp) else _trimmed(rewriter, op.value_to_store)
    mask, mask_type = op.mask, transfer_mask_type(type_, mapping)
    if mask is not None and last(dims_of(mask.type), mask_type.rank) == dims_of(mask_type):
        mask = _trimmed(rewriter, mask, mask.type.rank - mask_type.rank)
    elif mask is not None:
        mask = vector.shape_cast(rewriter, mask, mask_type)
    new = vector.transfer_like(
        op, data, permutation=mapping, in_bounds=op.in_bounds[count:], mask=mask
    )
    if isinstance(op, TransferWriteOp):
        return rewriter.replace(op, new)
    return _restore(op, rewriter.value(new), rewriter)


@pattern(Operation, label="CastAwayElementwiseLeadingOneDim")
def from_elementwise(op: Operation, rewriter: Rewriter) -> Outcome:
    if not is_lanewise(op) or not (count := _units(op.results[0].type)):
        return _NO_UNITS
    operands = [_trimmed(rewriter, value) for value in op.operands]
    return _restore(
        op, in_shape(rewriter, op, operands, part_of(op.results[0].type, count)), rewriter
    )


@pattern(ContractionOp, label="CastAwayContractionLeadingOneDim")
def from_contraction(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    if not _units(op.acc.type) or op.iterator_types[loop := op.loops[2][0]] != "parallel":
        return _NO_UNITS
    outer, mask = vector.outer_and_mask(op)
    rewriter.before(outer)

    def without_loop(value: Value, loops: list[int]) -> Value:
        if loop not in loops:
            return value
        dim = loops.index(loop)
        if non_unit(dims_of(value.type)[:dim]):
            order = [dim, *(at for at in range(len(loops)) if at != dim)]
            value = rewriter.fold(
                TransposeOp(value, order, vector.transposed_type(value.type, order))
            )
        return vector.extract(rewriter, value, 0)

    operands = list(map(without_loop, op.operands, op.loops))
    new = op.on(operands, [[other for other in own if other != loop] for own in op.loops])
    mask = mask and without_loop(mask, list(range(mask.type.rank)))
    return _restore(outer, vector.masked(rewriter, new, mask).results[0], rewriter)


LEADING_UNIT_PATTERNS = (
    from_slice,
    from_inserted_slice,
    from_insert,
    from_constant_mask,
    from_transfer,
    from_elementwise,
    from_contraction,
)
