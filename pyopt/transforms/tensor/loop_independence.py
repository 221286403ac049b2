"""Replaces a pad or an empty tensor by a slice of one whose size is the same in every iteration."""

from __future__ import annotations

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.shapes import result_shape
from pyopt.ir import DYNAMIC, AffineMap, Mixed, Operation, Value, dim_expr
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.memref.allocations import sizes_outside

_NO_BOUND = NoMatch("a size has no bound outside the loop")


def _larger_empty(rewriter: Rewriter, op: EmptyOp, loop: Operation) -> Value | NoMatch:
    sizes, type_ = op.mixed_sizes, op.result.type
    if (bounds := sizes_outside(rewriter, sizes, loop)) is None:
        return _NO_BOUND
    larger = tensor.empty(rewriter, bounds, type_.element_type, type_.encoding)
    return tensor.extract_slice(rewriter, larger, [0] * len(sizes), sizes, result_type=type_)


def _larger_pad(rewriter: Rewriter, op: PadOp, loop: Operation) -> Value | NoMatch:
    if op.constant_padding_value is None:
        return NoMatch("the padding varies")
    if (bounds := sizes_outside(rewriter, [*op.mixed_low, *op.mixed_high], loop)) is None:
        return _NO_BOUND
    value, type_ = tensor.padding_outside(rewriter, op), op.result.type
    low, high = bounds[: type_.rank], bounds[type_.rank :]
    larger = tensor.pad(rewriter, op.source, low, high, value, op.nofold)
    sizes = [
        rewriter.index(size) if static == DYNAMIC else static
        for size, static in zip(result_shape(rewriter, op.result), type_.shape, strict=True)
    ]
    difference = AffineMap(2, 0, [dim_expr(0) - dim_expr(1)])
    offsets: list[Mixed] = [
        0
        if isinstance(old, int)
        else rewriter.value(AffineApplyOp(difference, [rewriter.index(new), old]))
        for new, old in zip(low, op.mixed_low, strict=True)
    ]
    return tensor.extract_slice(rewriter, larger, offsets, sizes, result_type=type_)


@explained
def make_independent(rewriter: Rewriter, op: EmptyOp | PadOp, loop: Operation) -> Value | NoMatch:
    amounts = op.operands[isinstance(op, PadOp) :]
    if not any(map(loop.defines, amounts)):
        return op.result
    with rewriter.before(op):
        new = (
            _larger_pad(rewriter, op, loop)
            if isinstance(op, PadOp)
            else _larger_empty(rewriter, op, loop)
        )
    if not isinstance(new, NoMatch):
        rewriter.replace(op, new)
    return new
