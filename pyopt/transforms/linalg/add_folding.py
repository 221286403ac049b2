"""Lets a contraction accumulate into the tensor that its result would be added to."""

from __future__ import annotations

from pyopt.dialects.linalg.bodies import combiners
from pyopt.dialects.linalg.contraction import contraction_problem
from pyopt.dialects.linalg.ops.named import CopyOp, FillOp, PointwiseOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import Dominance, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern, scalar_constant


def _is_zero(value: Value) -> bool:
    while isinstance(value.op, FillOp | CopyOp):
        value = value.op.inputs[0]
    number = scalar_constant(value)
    return number is not None and number.value == 0


def _sums_from_zero(op: LinalgOp) -> bool:
    return (
        contraction_problem(op) is None
        and len(combiners(op, 0) or ()) == 1
        and (dims := op.output_maps[0].dims) == sorted(dims)
        and _is_zero(op.outputs[0])
    )


@pattern(PointwiseOp, label="FoldAddIntoDest")
def fold_add_into_dest(op: PointwiseOp, rewriter: Rewriter) -> Outcome:
    if op.name != "linalg.add" or not op.results or len({*op.operand_types}) != 1:
        return NoMatch("the op is not a linalg.add of tensors of one type")
    for total, other in (op.inputs, op.inputs[::-1]):
        producer = total.defined_by(LinalgOp)
        is_sum = producer and total.has_one_use and _sums_from_zero(producer)
        if producer and is_sum and Dominance().is_available(other, producer):
            rewriter.set_operand(producer, producer.num_inputs, other)
            return rewriter.replace(op, total)
    return NoMatch("neither input is a contraction into zeros that follows the other")
