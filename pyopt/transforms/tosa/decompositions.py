"""Writes some convolutions with simpler ops of TOSA."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.tosa.base import kinds, scalar_of
from pyopt.dialects.tosa.builders import inferred, pad, reshape, shape, splat, with_rank
from pyopt.dialects.tosa.ops.elementwise import CastOp, MulOp
from pyopt.dialects.tosa.ops.layout import PadOp, ReshapeOp, ReverseOp, SliceOp, TransposeOp
from pyopt.dialects.tosa.ops.windows import (
    Conv2DOp,
    ConvolutionOp,
    DepthwiseConv2DOp,
    TransposeConv2DOp,
)
from pyopt.ir import DYNAMIC, I8, FloatType, IntegerType, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern

ADD, SUB = kinds("add sub")


def _is_dynamic(op: ConvolutionOp) -> bool:
    """But for the sizes of the batch and the bias."""
    images = op.input.type, op.output.type
    is_static = all(image.has_rank and DYNAMIC not in image.shape[1:] for image in images)
    return not (is_static and op.weight.type.has_static_shape)


def _add_bias(op: ConvolutionOp, rewriter: Rewriter, sums: Value) -> Outcome:
    bias = op.bias
    if bias.type.scalar is not sums.type.scalar:
        bias = inferred(rewriter, CastOp, bias, element=sums.type.scalar)
    return rewriter.replace(op, ADD(op.output.type, sums, with_rank(rewriter, bias, 4)))


@pattern(DepthwiseConv2DOp, label="DepthwiseConv2DIsMul")
def depthwise_as_product(op: DepthwiseConv2DOp, rewriter: Rewriter) -> Outcome:
    if _is_dynamic(op) or not op.bias.type.has_rank:
        return NoMatch("a shape is dynamic")
    if {*op.stride, *op.window} != {1}:
        return NoMatch("the window or the stride is not 1")
    zero_points, element = [scalar_of(op.input_zp), scalar_of(op.weight_zp)], op.output.type.scalar
    elements = [value.type.scalar for value in (op.input, op.weight, op.output)]
    if None in zero_points or not all(isinstance(e, IntegerType | FloatType) for e in elements):
        return NoMatch("a zero point is not constant, or the types are quantized")
    factors = [reshape(rewriter, op.input, [*op.input.type.shape, 1]), op.weight]
    for at, factor in enumerate(factors):
        if factor.type.scalar is not element:
            factors[at] = inferred(rewriter, CastOp, factor, element=element)
    for at, (factor, zero) in enumerate(zip(factors, zero_points, strict=True)):
        if zero:
            offset = splat(rewriter, zero, element, [1] * factor.type.rank)
            factors[at] = inferred(rewriter, SUB, factor, offset)
    image = pad(rewriter, factors[0], [0, 0, *op.pad, 0, 0, 0, 0]) if any(op.pad) else factors[0]
    product = inferred(
        rewriter, MulOp, image, with_rank(rewriter, factors[1], 5), splat(rewriter, 0, I8)
    )
    merged = ReshapeOp(product, op.output.type, shape(rewriter, op.output.type.shape))
    return _add_bias(op, rewriter, rewriter.value(merged))


def _mirrored(rewriter: Rewriter, weight: Value) -> Value:
    return inferred(rewriter, ReverseOp, inferred(rewriter, ReverseOp, weight, axis=1), axis=2)


def _convolution(
    op: TransposeConv2DOp, operands: Sequence[Value], amounts: Sequence[int]
) -> Conv2DOp:
    image, weight, bias, input_zp, weight_zp = operands
    return Conv2DOp(
        image, op.output.type, (1, 1), amounts, weight, bias, input_zp, weight_zp, op.acc_type,
        local_bound=False, dilation=(1, 1),
    )  # fmt: skip


@pattern(TransposeConv2DOp, label="TransposeConvNonStridedConverter")
def transposed_as_mirrored(op: TransposeConv2DOp, rewriter: Rewriter) -> Outcome:
    if set(op.stride) != {1} or _is_dynamic(op) or not op.bias.type.has_static_shape:
        return NoMatch("it has strides, or dynamic sizes")
    amounts = [op.window[side // 2] - 1 + amount for side, amount in enumerate(op.pad)]
    operands = [op.input, _mirrored(rewriter, op.weight), *op.operands[2:]]
    return rewriter.replace(op, _convolution(op, operands, amounts))


@pattern(TransposeConv2DOp, label="TransposeConvStridedConverter")
def transposed_as_interleaved(op: TransposeConv2DOp, rewriter: Rewriter) -> Outcome:
    """Each phase of the stride gets filters of its own, whose results are then interleaved."""
    zero_points = [n for n in map(scalar_of, op.operands[3:]) if n is not None]
    is_known = op.bias.type.has_static_shape and len(zero_points) == 2
    if set(op.stride) == {1} or _is_dynamic(op) or not is_known:
        return NoMatch("it has no strides, or a size or a zero point is not constant")
    (down, across), (filters, tall, wide, channels) = op.stride, op.weight.type.shape
    padding = shape(rewriter, [0, 0, 0, -tall % down, 0, -wide % across, 0, 0])
    fillers = [
        splat(rewriter, n, v.type.scalar) for n, v in zip(zero_points, op.operands, strict=False)
    ]
    weight = inferred(rewriter, PadOp, op.weight, padding, fillers[1])
    tall, wide, phases = -(-tall // down), -(-wide // across), down * across
    weight = reshape(rewriter, weight, [filters, tall, down, wide, across, channels])
    weight = inferred(rewriter, TransposeOp, weight, perms=(2, 4, 0, 1, 3, 5))
    weight = _mirrored(
        rewriter, reshape(rewriter, weight, [phases * filters, tall, wide, channels])
    )
    padding = shape(rewriter, [0, 0, tall - 1, tall - 1, wide - 1, wide - 1, 0, 0])
    image = inferred(rewriter, PadOp, op.input, padding, fillers[0])
    no_bias = splat(rewriter, 0, op.bias.type.scalar, [phases * filters])
    zeros = [
        splat(rewriter, n, v.type.scalar) for n, v in zip(zero_points, op.operands[3:], strict=True)
    ]
    convolution = _convolution(op, [image, weight, no_bias, *zeros], [0] * 4)
    (sizes,) = convolution.inferred_shapes()
    assert sizes is not None
    convolution.set_result_types([op.output.type.with_shape(sizes)])
    batch, height, width, _ = sizes
    sums = reshape(
        rewriter, rewriter.value(convolution), [batch, height, width, down, across, filters]
    )
    sums = inferred(rewriter, TransposeOp, sums, perms=(0, 1, 3, 2, 4, 5))
    sums = reshape(rewriter, sums, [batch, height * down, width * across, filters])
    starts, kept, amounts = [], [], []
    for before, there, wanted in zip(
        op.pad[::2], sums.type.shape[1:], op.output.type.shape[1:], strict=False
    ):
        starts.append(max(-before, 0))
        kept.append(min(there - starts[-1], wanted - max(before, 0)))
        amounts += [max(before, 0), wanted - max(before, 0) - kept[-1]]
    box = shape(rewriter, [0, *starts, 0]), shape(rewriter, [batch, *kept, filters])
    sums = pad(rewriter, inferred(rewriter, SliceOp, sums, *box), [0, 0, *amounts, 0, 0])
    return _add_bias(op, rewriter, sums)


PATTERNS: Final = (transposed_as_mirrored, transposed_as_interleaved, depthwise_as_product)
