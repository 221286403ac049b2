"""Prints a vector in loops, one element at a time."""

from __future__ import annotations

from pyopt.dialects.arith.ops import AddIOp, CmpIOp, ExtSIOp, ExtUIOp, MulIOp, SubIOp
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of
from pyopt.dialects.vector.ops.printing import PrintOp
from pyopt.dialects.vector.ops.shapes import BitCastOp, VectorScaleOp
from pyopt.ir import IntegerType, Value, VectorType
from pyopt.ir.strides import contiguous_strides
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.support.integers import power_of_two


def _in_usual_width(rewriter: Rewriter, value: Value) -> Value:
    """Back ends mishandle vectors of integers whose width is not 8, 16, 32 and so on."""
    narrow = value.type.element_type
    if not isinstance(narrow, IntegerType):
        return value
    width = max(8, power_of_two(narrow.width))
    value = rewriter.value(BitCastOp(value, value.type.with_scalar(IntegerType(narrow.width))))
    if width != narrow.width:
        extend = ExtUIOp if narrow.width == 1 or narrow.signedness == "ui" else ExtSIOp
        value = rewriter.value(extend(value, value.type.with_scalar(IntegerType(width))))
    wide = value.type.with_scalar(IntegerType(width, narrow.signedness))
    return rewriter.value(BitCastOp(value, wide))


def _enter_list(rewriter: Rewriter, size: int, scalable: bool) -> Value:
    """Builds a loop that prints brackets and commas, and moves to where its items go."""
    zero, length, one = (rewriter.constant(number) for number in (0, size, 1))
    if scalable:
        length = rewriter.value(MulIOp(length, rewriter.value(VectorScaleOp())))
    final = rewriter.value(SubIOp(length, one))
    rewriter.insert(PrintOp(punctuation="open"))
    body = rewriter.insert(ForOp.build(zero, length, one)).region.entry
    rewriter.insert(PrintOp(punctuation="close"))
    rewriter.at_start(body)
    has_next = rewriter.value(CmpIOp("ult", body.arguments[0], final))
    scf.branch(
        rewriter, has_next, lambda inside: inside.insert(PrintOp(punctuation="comma")).results
    )
    rewriter.at_start(body)
    return body.arguments[0]


@pattern(PrintOp, label="DecomposePrintOpConversion")
def print_elements(op: PrintOp, rewriter: Rewriter) -> Outcome:
    type_ = op.source and op.source.type
    if op.source is None or not isinstance(type_, VectorType):
        return NoMatch("it prints no vector")
    if type_.rank > 1 and any(type_.scalable):
        return NoMatch("a scalable vector of several dimensions cannot be indexed")
    value = _in_usual_width(rewriter, op.source)
    if type_.rank != 1:
        value = vector.shape_cast(rewriter, value, value.type.with_shape([type_.element_count]))
    counters = [_enter_list(rewriter, *dim) for dim in dims_of(type_) or [UNIT_DIM]]
    lane = None
    for stride in reversed(contiguous_strides(type_.shape or [1])):
        term = rewriter.value(MulIOp(rewriter.constant(stride), counters.pop()))
        lane = term if lane is None else rewriter.value(AddIOp(lane, term))
    assert lane is not None
    rewriter.insert(PrintOp(vector.extract(rewriter, value, lane), "no_punctuation"))
    rewriter.before(op)
    return rewriter.replace(op, PrintOp(punctuation=op.punctuation))
