"""The canonicalization patterns of the func dialect."""

from pyopt.dialects.func.ops import CallIndirectOp, CallOp, ConstantOp
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(CallIndirectOp, label="CallIndirectOfConstant")
def call_constant_directly(op: CallIndirectOp, rewriter: Rewriter) -> Outcome:
    constant = op.callee.defined_by(ConstantOp)
    if constant is None:
        return NoMatch("the callee is not a constant")
    return rewriter.replace(op, CallOp(constant.value, op.arguments, op.result_types))
