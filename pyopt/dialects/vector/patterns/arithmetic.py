"""Canonicalizations of contractions, reductions and steps."""

from __future__ import annotations

from typing import Final

from pyopt.dialects.arith.ops import AddFOp, AddIOp, CmpIOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, non_unit
from pyopt.dialects.vector.ops.arithmetic import ContractionOp, MultiDimReductionOp, ReductionOp
from pyopt.dialects.vector.ops.shapes import StepOp
from pyopt.ir import I1, IntegerAttr, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization, number_like, scalar_constant

_WHEN_ALL_BELOW: Final = {"ult": 1, "uge": 0, "ne": 1, "eq": 0, "ule": 1, "ugt": 0}
"""What each comparison gives when its left side is the smaller."""


@canonicalization(AddIOp, AddFOp, label="CanonicalizeContractAdd", owner=ContractionOp.name)
def add_into_contraction(op: AddIOp | AddFOp, rewriter: Rewriter) -> Outcome:
    for value, other in ((op.lhs, op.rhs), (op.rhs, op.lhs)):
        sum_ = value.defined_by(ContractionOp)
        if sum_ and sum_.kind == "add" and sum_.acc.constant is number_like(0, value.type):
            return rewriter.replace(op, sum_.rebuilt([sum_.lhs, sum_.rhs, other]))
    return NoMatch("no operand is a sum of products that starts from zero")


@canonicalization(MultiDimReductionOp, label="ElideUnitDimsInMultiDimReduction")
def reduce_unit_dims(op: MultiDimReductionOp, rewriter: Rewriter) -> Outcome:
    if any(
        dim != UNIT_DIM for at, dim in enumerate(dims_of(op.source.type)) if at in op.reduction_dims
    ):
        return NoMatch("a reduced dimension has several elements")
    if refusal := vector.combiner_refusal(op.kind, op.acc.type):
        return refusal

    def squeezed(value: Value) -> Value:
        if isinstance(op.dest.type, VectorType):
            return vector.shape_cast(rewriter, value, op.dest.type.with_scalar(value.type.scalar))
        return vector.only_element(rewriter, value)

    outer, mask = vector.outer_and_mask(op)
    rewriter.before(outer)
    mask = mask and squeezed(mask)
    combined = rewriter.fold(vector.combiner(op.kind, op.acc, squeezed(op.source)))
    return rewriter.replace(outer, vector.select_lanes(rewriter, mask, combined, op.acc))


@canonicalization(ReductionOp, label="ElideSingleElementReduction")
def reduce_one_element(op: ReductionOp, rewriter: Rewriter) -> Outcome:
    outer, mask = vector.outer_and_mask(op)
    if non_unit(dims_of(op.vector.type)):
        return NoMatch("the vector has several elements")
    if mask is not None and op.acc is None:
        return NoMatch("the element may be masked off, and there is no accumulator to give then")
    if op.acc and (refusal := vector.combiner_refusal(op.kind, op.acc.type)):
        return refusal
    rewriter.before(outer)
    mask = mask and vector.only_element(rewriter, mask)
    value = vector.only_element(rewriter, op.vector)
    if op.acc is not None:
        value = vector.combine(rewriter, op.kind, value, op.acc, mask, op.fastmath)
    return rewriter.replace(outer, value)


@canonicalization(StepOp, label="StepCompareFolder")
def compare_step(op: StepOp, rewriter: Rewriter) -> Outcome:
    ((size, scalable),) = dims_of(op.result.type)
    for user in () if scalable else reversed(op.result.users):
        if not isinstance(user, CmpIOp) or user.predicate not in _WHEN_ALL_BELOW:
            continue
        limit = scalar_constant(user.rhs)
        may_equal = user.predicate in ("ule", "ugt")
        if isinstance(limit, IntegerAttr) and size - may_equal <= limit.value:
            rewriter.after(user)
            answer = _WHEN_ALL_BELOW[user.predicate]
            return rewriter.replace(user, rewriter.constant(answer, op.result.type.with_scalar(I1)))
    return NoMatch("no comparison with a constant has the same answer in every lane")
