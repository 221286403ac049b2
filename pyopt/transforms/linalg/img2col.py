"""Rewrites a 2-D convolution as a copy of each window of its image, and a matrix product."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.named import ConvolutionOp
from pyopt.dialects.linalg.ops.scalars import Scalars
from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.reassociation import collapsed_shape, groups_of_lengths
from pyopt.ir import AffineExpr, AffineMap, Operation, Value, dim_expr
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.permutations import inverted, permuted

# The loops of the product are batch, m, n and k. For each op, with its loops as in `ops/table.py`:
# those that make up m, n and k; and the loops of the product that index the filter and the windows.
_PRODUCTS = {
    "linalg.conv_2d_nhwc_hwcf": (("hw", "f", "HWC"), [3, 2], [0, 1, 3]),
    "linalg.conv_2d_nhwc_fhwc": (("hw", "f", "HWC"), [2, 3], [0, 1, 3]),
    "linalg.conv_2d_nchw_fchw": (("f", "hw", "CHW"), [1, 3], [0, 3, 2]),
}
_DEPTHWISE = "linalg.depthwise_conv_2d_nhwc_hwc"


def _gathered(
    rewriter: Rewriter, source: Value, indices: Sequence[AffineExpr], shape: Sequence[int]
) -> Value:
    rank, dest = len(shape), tensor.empty(rewriter, shape, source.type.element_type)
    maps = AffineMap(rank, 0, indices), AffineMap.identity(rank)
    copy = linalg.generic([source], [dest], maps, [PARALLEL] * rank, lambda _, read: read[:1])
    return rewriter.value(copy)


def _transposed(rewriter: Rewriter, value: Value, order: Sequence[int]) -> Value:
    indices = [dim_expr(loop) for loop in inverted(order)]
    return _gathered(rewriter, value, indices, permuted(value.type.shape, order))


def _collapsed(rewriter: Rewriter, value: Value, lengths: Sequence[int]) -> Value:
    groups = groups_of_lengths(lengths)
    type_ = value.type.with_shape(collapsed_shape(value.type.shape, groups))
    return tensor.collapse_shape(rewriter, value, groups, type_)


def _multiply_add(inside: Rewriter, elements: Sequence[Value]) -> Sequence[Value]:
    assert inside.block is not None
    scalars, (*factors, total) = Scalars(inside.block), elements
    product = scalars.apply("mul", *[scalars.cast(factor, total.type) for factor in factors])
    return [scalars.apply("add", product, total)]


def _as_product(rewriter: Rewriter, op: ConvolutionOp) -> tuple[Value, Value]:
    (image, kernel, init), letters = op.operands, op.definition.loops
    roles, kernel_loops, window_loops = _PRODUCTS[op.name]
    extents, merged = dict(zip(letters, op.static_loop_ranges, strict=True)), ("n", *roles)
    kernel = _collapsed(rewriter, kernel, [len(merged[loop]) for loop in kernel_loops])
    lengths = [len(group) for group in merged[:3]]
    output = _collapsed(rewriter, init, lengths)
    indices = dict.fromkeys(letters, dim_expr(0))
    for dim, loop in enumerate(window_loops):
        rest = dim_expr(dim)
        for at, letter in enumerate(merged[loop]):
            stride = prod(extents[inner] for inner in merged[loop][at + 1 :])
            indices[letter], rest = rest // stride, rest % stride
    place = [expr.substitute(list(indices.values())) for expr in op.indexing_maps[0].results]
    shape = [prod(extents[letter] for letter in merged[loop]) for loop in window_loops]
    windows = _gathered(rewriter, image, place, shape)
    factors = [(windows, window_loops), (kernel, kernel_loops)][:: 1 if 1 in window_loops else -1]
    maps = [AffineMap.of_dims(4, loops) for _, loops in [*factors, (output, [0, 1, 2])]]
    inputs, iterators = [value for value, _ in factors], [*[PARALLEL] * 3, REDUCTION]
    total = rewriter.value(linalg.generic(inputs, [output], maps, iterators, _multiply_add))
    return windows, tensor.expand_shape(rewriter, total, groups_of_lengths(lengths), init.type)


def _as_batch(rewriter: Rewriter, op: ConvolutionOp) -> tuple[Value, Value]:
    """One product of a matrix and a vector for each channel."""
    orders = [0, 3, 1, 2], [2, 0, 1], [0, 3, 1, 2]
    image, kernel, init = (
        _transposed(rewriter, *each) for each in zip(op.operands, orders, strict=True)
    )
    loops = [dim_expr(loop) for loop in (0, 2, 3, 1, 4, 5)]
    place = permuted([expr.substitute(loops) for expr in op.indexing_maps[0].results], orders[0])
    windows = _gathered(rewriter, image, place, [*init.type.shape, *kernel.type.shape[1:]])
    factors = [_collapsed(rewriter, windows, [2, 2, 2]), _collapsed(rewriter, kernel, [1, 2])]
    output = _collapsed(rewriter, init, [2, 2])
    total = rewriter.value(linalg.named_op("linalg.batch_matvec", factors, [output]))
    total = tensor.expand_shape(rewriter, total, groups_of_lengths([2, 2]), init.type)
    result = _transposed(rewriter, total, inverted(orders[2]))
    return windows, tensor.cast(rewriter, result, op.results[0].type)


@explained
def convert_to_img2col(rewriter: Rewriter, op: Operation) -> list[Operation | None] | NoMatch:
    """Gives the op that copies the windows, and the one that gives the result."""
    if not isinstance(op, ConvolutionOp) or op.name not in (*_PRODUCTS, _DEPTHWISE):
        return NoMatch(f"the op is none of {', '.join(_PRODUCTS)} and {_DEPTHWISE}")
    if not op.has_tensor_semantics or any(min(value.type.shape) < 1 for value in op.operands):
        return NoMatch("the operands are not static tensors with elements")
    if op.name == _DEPTHWISE and op.static_loop_ranges[0] != 1:
        return NoMatch("the batch of a depthwise convolution is larger than one")
    windows, result = (_as_batch if op.name == _DEPTHWISE else _as_product)(rewriter, op)
    rewriter.replace(op, result)
    return [windows.op, result.op]
