"""Spells `linalg.softmax` out as generics."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.math import ops as math
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import AffineMap, FloatAttr, FloatType, Operation, Value
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained


@explained
def decompose_softmax(rewriter: Rewriter, op: SoftmaxOp) -> Operation | NoMatch:
    """The maximum is subtracted first, so that no exponential overflows. Returns the last op."""
    source, output = op.operands
    element, rank = source.type.scalar, source.type.rank
    if not op.results or not isinstance(element, FloatType):
        return NoMatch("the op is not on tensors of floats")
    whole = AffineMap.identity(rank)
    rows = AffineMap.of_dims(rank, [dim for dim in range(rank) if dim != op.dimension])

    def reduced(value: Value, start: FloatAttr, kind: Callable[..., Operation]) -> Value:
        init = rewriter.value(linalg.fill(rewriter.constant(start), row_values))
        loops = ["reduction" if dim == op.dimension else "parallel" for dim in range(rank)]
        return rewriter.value(
            linalg.generic([value], [init], [whole, rows], loops, lambda r, x: [r.value(kind(*x))])
        )

    def mapped(inputs: Sequence[Value], body: Callable[..., Operation]) -> Operation:
        return rewriter.insert(
            linalg.generic(
                inputs,
                [output],
                [whole, rows, whole],
                ["parallel"] * rank,
                lambda r, x: [r.value(body(r, *x[:2]))],
            )
        )

    with rewriter.before(op):
        sizes = tensor.mixed_sizes(rewriter, source)
        row_values = tensor.empty(rewriter, [sizes[dim] for dim in rows.dims], element)
        greatest = reduced(source, FloatAttr(-float("nan"), element), arith.MaxNumFOp)
        powers = mapped([source, greatest], lambda r, a, b: math.ExpOp(r.value(arith.SubFOp(a, b))))
        total = reduced(powers.results[0], FloatAttr(0, element), arith.AddFOp)
        result = mapped([powers.results[0], total], lambda _, a, b: arith.DivFOp(a, b))
    rewriter.replace(op, result)
    return result
