"""Answers a question about the size of an op's result from that op's operands."""

from __future__ import annotations

from pyopt.dialects.tensor.shapes import result_shapes
from pyopt.interfaces.loops import carried_as
from pyopt.interfaces.shapes import DimLike
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern


@pattern(DimLike, label="DimOfReifyRankedShapedTypeOpInterface")
def dim_from_operands(op: DimLike, rewriter: Rewriter) -> Outcome:
    source, position = op.operands[0], op.position
    if position is None:
        return NoMatch("the dimension is not a constant within the rank")
    shapes = result_shapes(rewriter, source.op) if source.op else None
    if shapes is None:
        return NoMatch("the source's producer cannot tell its shape")
    return rewriter.replace(op, rewriter.index(shapes[source.index][position]))


@pattern(DimLike, label="IterArgsToInitArgs")
def dim_of_shared_output(op: DimLike, rewriter: Rewriter) -> Outcome:
    """A loop that yields the value anew may yield another shape than it was given."""
    carried = carried_as(op.operands[0])
    if carried is None or carried.argument is not op.operands[0] or carried.yielded is not None:
        return NoMatch("the source is not a tensor that a loop updates in place")
    rewriter.set_operand(op, 0, carried.init)
    return REWRITTEN


RESULT_DIM_PATTERNS = (dim_from_operands, dim_of_shared_output)
