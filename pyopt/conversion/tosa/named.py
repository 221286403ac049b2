"""Lowers convolutions, pools, matmuls and transposes to linalg's named ops."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Final

from pyopt.conversion.driver import Converter, Replacement, Target, conversion, convert
from pyopt.conversion.tosa import common
from pyopt.conversion.tosa.common import constant, fill, generic, loop_index, resized, unfit
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.math.ops import CountLeadingZerosOp
from pyopt.dialects.quant.ops import integer_range
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tosa import builders as tosa
from pyopt.dialects.tosa.base import ignores_nan, scalar_of
from pyopt.dialects.tosa.ops.elementwise import CastOp
from pyopt.dialects.tosa.ops.layout import TransposeOp
from pyopt.dialects.tosa.ops.reductions import MatMulOp
from pyopt.dialects.tosa.ops.windows import (
    AvgPool2dOp,
    Conv2DOp,
    Conv3DOp,
    ConvolutionOp,
    DepthwiseConv2DOp,
    MaxPool2dOp,
    PoolOp,
    Slide,
    WindowOp,
)
from pyopt.ir import (
    DYNAMIC,
    I1,
    I8,
    I32,
    I64,
    AffineMap,
    Attribute,
    DenseElementsAttr,
    Mixed,
    Operation,
    RankedTensorType,
    Type,
    Value,
    VectorType,
)
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.permutations import permuted
from pyopt.transforms.scalars.formulas import Term

_NOT_CONSTANT: Final = "a zero point is not a constant"


def _zero_points(op: Operation) -> list[int] | None:
    """Those of its last two operands."""
    numbers = [number for number in map(scalar_of, op.operands[-2:]) if number is not None]
    return numbers if len(numbers) == 2 else None


def _output_sizes(op: WindowOp, rewriter: Rewriter, image: Value) -> list[Mixed]:
    """MLIR computes the batch of a pool first, and that of a convolution after the image."""
    sizes: list[Mixed] = list(op.output.type.shape)
    last, is_pool = op.rank - 1, isinstance(op, PoolOp)
    for axis in range(op.rank) if is_pool else (*range(1, last), 0, last):
        if sizes[axis] != DYNAMIC:
            continue
        if axis == last and not is_pool:
            sizes[axis] = rewriter.constant(op.channels)
            continue
        sizes[axis] = size = common.dim(rewriter, image, axis)
        if 0 < axis < last:
            slide = op.slides[axis - 1]
            if isinstance(op, ConvolutionOp):
                kernel = common.dim(rewriter, op.weight, axis - 1 + op.window_start)
            else:
                kernel = rewriter.constant(slide.kernel)
            one = constant(rewriter, 1)
            padded = Term(rewriter, size) + slide.before + slide.after
            gaps = Term(rewriter, kernel) - one
            travel = padded - (one.number(slide.dilation) * gaps + one)
            sizes[axis] = (travel.to(arith.DivUIOp, slide.stride) + one).value
    return sizes


def _padded(op: WindowOp, rewriter: Rewriter, image: Value, number: Attribute | float) -> Value:
    if not any(op.pad):
        return image
    value = rewriter.constant(number, image.type.scalar)
    return tensor.pad(rewriter, image, [0, *op.pad[::2], 0], [0, *op.pad[1::2], 0], value)


def _slid(op: WindowOp, name: str, inputs: Sequence[Value], init: Value) -> Any:
    """The named op that moves its window as this one does."""
    kind = VectorType if isinstance(op, PoolOp) else RankedTensorType
    steps = {"strides": op.stride, "dilations": [slide.dilation for slide in op.slides]}
    type_ = kind([len(op.stride)], I64)
    attributes = {key: DenseElementsAttr.from_numbers(type_, n) for key, n in steps.items()}
    return linalg.named_op(f"linalg.{name}", inputs, [init], attributes)


def _convolved(op: ConvolutionOp, rewriter: Rewriter, name: str, *operands: Value) -> Value:
    """The operands are the image, the weights and the init."""
    *inputs, init = operands
    zero_points = _zero_points(op) or []
    if any(zero_points):
        name += "_q"
        inputs += [rewriter.constant(number, I32) for number in zero_points]
    return rewriter.value(_slid(op, name, inputs, init))


def _narrowed(rewriter: Rewriter, sums: Value, element: Type) -> Value:
    is_same = sums.type.scalar is element
    return sums if is_same else tosa.inferred(rewriter, CastOp, sums, element=element)


def _bias_map(op: ConvolutionOp) -> AffineMap:
    is_shared = op.bias.type.shape == (1,)
    return AffineMap(op.rank, 0, [0]) if is_shared else AffineMap.of_dims(op.rank, [op.rank - 1])


def _unfit_convolution(op: ConvolutionOp) -> NoMatch | None:
    if not (op.weight.type.has_static_shape and op.bias.type.has_static_shape):
        return NoMatch("the weights or the bias have a dynamic shape")
    return unfit(op) or (None if _zero_points(op) else NoMatch(_NOT_CONSTANT))


def _convolution_pattern(filters_last: bool) -> Pattern:
    @pattern(Conv2DOp, Conv3DOp)
    def lower_convolution(op: ConvolutionOp, rewriter: Rewriter) -> Outcome:
        if refusal := _unfit_convolution(op):
            return refusal
        sizes = _output_sizes(op, rewriter, op.input)
        image = _padded(op, rewriter, op.input, scalar_of(op.input_zp) or 0)
        name, weight = "conv_2d_nhwc_fhwc", op.weight
        if filters_last or op.rank == 5:
            name = "conv_3d_ndhwc_dhwcf" if op.rank == 5 else "conv_2d_nhwc_hwcf"
            weight = tosa.inferred(rewriter, TransposeOp, weight, perms=[*range(1, op.rank), 0])
        empty = tensor.empty(rewriter, sizes, op.acc_type)
        (init,) = generic(
            rewriter, [op.bias], [empty], [_bias_map(op)], lambda x, _: resized(x, op.acc_type)
        )
        sums = _convolved(op, rewriter, name, image, weight, init)
        return rewriter.replace(op, _narrowed(rewriter, sums, op.output.type.scalar))

    return lower_convolution


@pattern(DepthwiseConv2DOp)
def lower_depthwise_convolution(op: DepthwiseConv2DOp, rewriter: Rewriter) -> Outcome:
    if refusal := _unfit_convolution(op):
        return refusal
    sizes, element = _output_sizes(op, rewriter, op.input), op.output.type.scalar
    image = _padded(op, rewriter, op.input, scalar_of(op.input_zp) or 0)
    init = common.filled(rewriter, [*sizes[:3], *op.weight.type.shape[2:]], op.acc_type, 0)
    empty = tensor.empty(rewriter, sizes, element)
    sums = _convolved(op, rewriter, "depthwise_conv_2d_nhwc_hwcm", image, op.weight, init)
    merged = tensor.collapse_shape(
        rewriter, _narrowed(rewriter, sums, element), [[0], [1], [2], [3, 4]]
    )
    biased = generic(
        rewriter,
        [op.bias, merged],
        [empty],
        [_bias_map(op)],
        lambda x, y, _: resized(x, element) + y,
    )
    return rewriter.replace(op, biased)


@pattern(MatMulOp)
def lower_matmul(op: MatMulOp, rewriter: Rewriter) -> Outcome:
    zero_points = _zero_points(op)
    if zero_points is None or unfit(op):
        return unfit(op) or NoMatch(_NOT_CONSTANT)
    sizes = common.sizes_from(rewriter, op.output.type.shape, (op.a, 0), (op.a, 1), (op.b, 2))
    init = fill(rewriter, constant(rewriter, 0, op.output.type.scalar), sizes)
    name, inputs = "linalg.batch_matmul", [op.a, op.b]
    if any(zero_points):
        name = "linalg.quantized_batch_matmul"
        inputs += [rewriter.constant(number, I32) for number in zero_points]
    return rewriter.replace(op, linalg.named_op(name, inputs, [init]))


@conversion(MaxPool2dOp)
def lower_max_pool(
    op: MaxPool2dOp, operands: list[Value], converter: Converter
) -> Replacement | NoMatch:
    if refusal := unfit(op, takes_unsigned=True):
        return refusal
    element, is_unsigned = operands[0].type.scalar, common.is_unsigned(op.input.type)
    if element is I1:
        return NoMatch("linalg cannot pool booleans")
    sizes = _output_sizes(op, converter, operands[0])
    start = 0 if is_unsigned else common.extremum_start(op.input, element, is_greatest=False)
    least = math.nan if ignores_nan(op) else start
    image = _padded(op, converter, operands[0], least)
    init = fill(converter, constant(converter, least, element), sizes)
    inputs = [image, tensor.empty(converter, op.kernel, element)]
    pool = _slid(op, "pooling_nhwc_max" + "_unsigned" * is_unsigned, inputs, init)
    if not ignores_nan(op):
        return converter.value(pool)
    maps = pool.indexing_maps
    pool.erase()
    return generic(converter, inputs, [init], maps, lambda x, _, best: best.to(arith.MaxNumFOp, x))


def _covered(slide: Slide, axis: int, last: Term, zero: Term, one: Term) -> Term:
    """How many pixels of a window are not padding. `last` is the index of the last window."""
    stride, count = zero.numbers(slide.stride, slide.kernel)
    index = loop_index(zero, axis)
    from_end = last - index
    for distance, pad in ((index * stride, slide.before), (from_end * stride, slide.after)):
        if pad:
            count += (distance - pad).to(arith.MinSIOp, zero)
    return one.to(arith.MaxSIOp, count)


def _integer_mean(total: Term, count: Term, zero_points: Sequence[int], element: Type) -> Term:
    """TOSA divides by multiplying with a reciprocal of 31 bits."""
    if zero_points[0]:
        total -= count * zero_points[0]
    one, all_bits = count.numbers(1, 32)
    bits = all_bits - (count - one).to(CountLeadingZerosOp)
    wide_bits = resized(bits, I64, is_signed=False)
    numerator = wide_bits.number((1 << 30) + 1) << wide_bits
    multiplier = resized(numerator.to(arith.DivUIOp, resized(count, I64, is_signed=False)), I32)
    mean = common.apply_scale(total, multiplier, resized(bits, I8) + 30)
    if zero_points[1]:
        mean += zero_points[1]
    low, high = mean.numbers(*integer_range(element))
    return resized(common.clamp(mean, low, high), element)


@pattern(AvgPool2dOp)
def lower_average_pool(op: AvgPool2dOp, rewriter: Rewriter) -> Outcome:
    zero_points, element = _zero_points(op), op.output.type.scalar
    if zero_points is None or common.unfit_image(op):
        return common.unfit_image(op) or NoMatch(_NOT_CONSTANT)
    sizes = common.sizes_like(rewriter, op.output.type.shape, op.input)
    image = _padded(op, rewriter, op.input, 0)
    init = fill(rewriter, constant(rewriter, 0, op.acc_type), sizes)
    window = tensor.empty(rewriter, op.kernel, op.acc_type)
    sums = rewriter.value(_slid(op, "pooling_nhwc_sum", [image, window], init))
    counts = [Term(rewriter, common.dim(rewriter, sums, axis)) for axis in (1, 2)]
    one = constant(rewriter, 1)
    lasts = [(count - one).value for count in counts]

    def body(total: Term, _: Term) -> Term:
        inside = total.rewriter
        zero = constant(inside, 0)
        tall, wide = (
            _covered(slide, axis, Term(inside, last), zero, Term(inside, one.value))
            for slide, axis, last in zip(op.slides, (1, 2), lasts, strict=True)
        )
        count = (tall * wide).cast(arith.IndexCastOp, I32)
        if total.is_float:
            return resized(total / count.cast(arith.SIToFPOp, total.scalar), element)
        return _integer_mean(total, count, zero_points, element)

    empty = tensor.empty(rewriter, sizes, element)
    return rewriter.replace(op, generic(rewriter, [sums], [empty], (), body))


@pattern(TransposeOp)
def lower_transpose(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    if not op.input.type.has_rank:
        return NoMatch("the input is unranked")
    sizes = permuted(tensor.mixed_sizes(rewriter, op.input), op.perms)
    empty = tensor.empty(rewriter, sizes, op.input.type.scalar)
    result = rewriter.value(linalg.transpose(op.input, empty, op.perms))
    return rewriter.replace(op, tensor.cast(rewriter, result, op.output.type))


def convert_to_named_ops(root: Operation, filters_last: bool = False) -> None:
    patterns = [_convolution_pattern(filters_last), lower_depthwise_convolution, lower_matmul]
    patterns += [lower_max_pool, lower_average_pool, lower_transpose]
    illegal = {kind.name: False for each in patterns for kind in each.roots}
    convert(root, Target(illegal, others=True), patterns, common.Signless(), is_full=True)
