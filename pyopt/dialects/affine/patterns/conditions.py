"""The patterns of `affine.if`."""

from pyopt.dialects.affine.ops.control import AffineIfOp
from pyopt.interfaces.control_editing import drop_empty_else, replace_with_block
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization

canonicalization(AffineIfOp, label="SimplifyDeadElse")(drop_empty_else)


@canonicalization(AffineIfOp, label="AlwaysTrueOrFalseIf")
def inline_decided_branch(op: AffineIfOp, rewriter: Rewriter) -> Outcome:
    difference = op.condition.map.single_constant
    if op.condition.is_equality != (True,) or difference not in (0, 1):
        return NoMatch("the set is neither the whole space nor the empty set in canonical form")
    block = op.else_block if difference else op.then_block
    return rewriter.erase(op) if block is None else replace_with_block(rewriter, op, block)
