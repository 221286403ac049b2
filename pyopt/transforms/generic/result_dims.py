"""Answers `tensor.dim` and `memref.dim` of an op's result from that op's operands."""

from __future__ import annotations

from pyopt.dialects.scf.ops.parallel import ForallOp
from pyopt.dialects.tensor.ops.basic import DimOp
from pyopt.interfaces.shapes import DimLike, KnowsResultShapes
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern


@pattern(DimLike, label="DimOfReifyRankedShapedTypeOpInterface")
def dim_from_operands(op: DimLike, rewriter: Rewriter) -> Outcome:
    source, position = op.operands[0], op.position
    if position is None:
        return NoMatch("the dimension is not a constant within the rank")
    shapes = source.op.result_shapes(rewriter) if isinstance(source.op, KnowsResultShapes) else None
    if shapes is None:
        return NoMatch("the source's producer cannot tell its shape")
    return rewriter.replace(op, rewriter.index(shapes[source.index][position]))


@pattern(DimOp, label="IterArgsToInitArgs")
def dim_of_shared_output(op: DimOp, rewriter: Rewriter) -> Outcome:
    """Only for `scf.forall`: other loops may yield another shape than they were given."""
    block = op.source.parent_block
    loop = block.parent_op if block and op.source.op is None else None
    if not isinstance(loop, ForallOp):
        return NoMatch("the source is not a shared output of scf.forall")
    with rewriter.modifying(op):
        op.source = loop.shared_outs[op.source.index - loop.rank]
    return REWRITTEN


RESULT_DIM_PATTERNS = (dim_from_operands, dim_of_shared_output)
