"""Gives the results of pads and concatenations the static sizes that their operands imply."""

from __future__ import annotations

from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.reshapes import ConcatOp
from pyopt.dialects.tensor.shapes import result_shape
from pyopt.ir import Operation, static_sizes
from pyopt.ir.sizes import joined_shape, with_constants
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained


@explained
def reify_result_type(rewriter: Rewriter, op: PadOp | ConcatOp) -> Outcome:
    old = op.result.type
    shape = joined_shape(static_sizes(with_constants(result_shape(rewriter, op.result))), old.shape)
    if shape is None or tuple(shape) == old.shape:
        return NoMatch("the operands imply no more static sizes")
    result = rewriter.clone(op).result
    rewriter.set_type(result, old.with_shape(shape))
    return rewriter.replace(op, CastOp(result, old))


def reify_result_types(root: Operation) -> None:
    rewriter = Rewriter()
    for op in root.walk_post_order()[:-1]:
        if isinstance(op, PadOp | ConcatOp):
            rewriter.before(op)
            reify_result_type(rewriter, op)
