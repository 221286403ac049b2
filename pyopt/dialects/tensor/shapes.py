"""Builds the ops that compute the shapes of an op's results from its operands."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.tensor.builders import created_dims, dim_value
from pyopt.interfaces.result_shapes import ResultShapes, Shapes, Sizes
from pyopt.ir import AffineExpr, Mixed, Operation, Value
from pyopt.rewrite import Rewriter


class BuiltSizes(Sizes):
    """Inserts dim ops and `affine.apply`, folded where they can be."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter

    def dim(self, shaped: Value, dim: int) -> Value:
        return dim_value(self.rewriter, shaped, dim)

    def apply(self, expr: AffineExpr, operands: Sequence[Mixed]) -> Mixed:
        return folded_apply(self.rewriter, expr, operands)

    def index(self, size: Mixed) -> Value:
        return self.rewriter.index(size)

    def shape_before(self, op: Operation, shaped: Value) -> list[Mixed]:
        with self.rewriter.before(op):
            return self.shape(shaped)


def result_shapes(rewriter: Rewriter, op: Operation) -> Shapes | None:
    """The sizes of each result, built at the insertion point. None if the op cannot tell them."""
    model = ResultShapes.model_of(op)
    return model(op, BuiltSizes(rewriter)) if model else None


def result_shape(rewriter: Rewriter, result: Value) -> list[Mixed]:
    """The sizes of one result of an op that is known to tell them."""
    shapes = result_shapes(rewriter, result.op) if result.op else None
    assert shapes is not None, "the op has no model of its result shapes"
    return list(shapes[result.index])


def dynamic_sizes(rewriter: Rewriter, tensor: Value) -> list[Value]:
    """What an allocation of its shape takes: from the operands of its op, if that can tell."""
    shapes = result_shapes(rewriter, tensor.op) if tensor.op else None
    if shapes is None:
        return created_dims(rewriter, tensor)
    return [rewriter.index(shapes[tensor.index][dim]) for dim in tensor.type.dynamic_dims]
