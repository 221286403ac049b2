"""Reads the inputs that no loop indexes inside the body of a generic."""

from __future__ import annotations

from pyopt.dialects.linalg.builders import generic
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.shapes import element_or_self
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.interfaces.slices import without_dims
from pyopt.ir import Region
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


@pattern(GenericOp, label="InlineScalarOperands")
def inline_scalar_operands(op: GenericOp, rewriter: Rewriter) -> Outcome:
    if not op.has_tensor_semantics:
        return NoMatch("the op does not work on tensors")
    scalars = [
        position
        for position, map_ in enumerate(op.input_maps)
        if all(expr.constant is not None for expr in map_.results)
    ]
    if not scalars:
        return NoMatch("some loop indexes each input")
    inputs, maps = without_dims(op.inputs, scalars), without_dims(op.indexing_maps, scalars)
    new = rewriter.insert(generic(inputs, op.outputs, maps, op.iterator_types, Region()))
    rewriter.move_blocks(op.region, new.region)
    with rewriter.at_start(new.body):
        for position in reversed(scalars):
            value = op.operands[position]
            if element_or_self(value.type) is not value.type:
                place = [rewriter.constant(e.value) for e in op.indexing_maps[position].results]
                value = rewriter.value(ExtractOp(value, place))
            rewriter.replace_uses(new.body.arguments[position], value)
    rewriter.set_arguments(new.body, without_dims(new.body.arguments, scalars))
    return rewriter.replace(op, new)
