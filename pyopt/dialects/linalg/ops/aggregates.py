"""Ops that stand for several structured ops: softmax and the Winograd transforms."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.ops.shapes import destination_problem
from pyopt.ir import (
    DYNAMIC,
    I32,
    BaseMemRefType,
    DestinationStyle,
    Effect,
    RankedTensorType,
    sizes_agree,
)
from pyopt.opdef import Holds, Op, attribute, integer_enum, operand, result, variadic_result
from pyopt.opdef.attribute_constraints import I64_ATTR
from pyopt.opdef.type_constraints import RANKED_TENSOR, SHAPED, TypeConstraint


def _same_elements(claim: str) -> tuple[Holds]:
    return (
        Holds(
            lambda op: op.operands[0].type.scalar is op.operands[1].type.scalar,
            f"failed to verify that {claim} have same element type",
        ),
    )


def _syntax(head: str, source: str, tail: str) -> str:
    inputs = f"ins({{{source}}} : {{{source}.type}})"
    return f"{{attrs}} {head} {inputs} outs({{output}} : {{output.type}}) {tail}"


class AggregateOp(Op, DestinationStyle):
    """It has one input, and then one output."""

    @property
    def dps_init_positions(self) -> range:
        return range(1, 2)

    def verify(self) -> None:
        if problem := destination_problem(tuple(self.operand_types), 1, tuple(self.result_types)):
            raise self.error(problem)


class SoftmaxOp(AggregateOp, name="linalg.softmax"):
    """The exponentials along a dimension, scaled to sum to one."""

    input = operand(SHAPED)
    output = operand(SHAPED)
    dimension = attribute(I64_ATTR)
    result_tensors = variadic_result(RANKED_TENSOR)

    syntax = _syntax("dimension({dimension})", "input", "[?-> {result_tensors.type}?]")
    rules = _same_elements("input and output")

    def verify_signature(self) -> None:
        source, target = self.input.type, self.output.type
        if not (source.has_rank and target.has_rank and sizes_agree(source.shape, target.shape)):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < source.rank:
            raise self.error("incorrect dimension specified")

    def own_effects(self) -> Sequence[Effect]:
        effects = [
            Effect("read", self.input),
            Effect("read", self.output),
            Effect("write", self.output),
        ]
        return [e for e in effects if e.value and isinstance(e.value.type, BaseMemRefType)]


def _of_rank(rank: int) -> TypeConstraint[RankedTensorType]:
    return RANKED_TENSOR.where(f"{rank}D tensor of any type values", lambda t: t.rank == rank)


# For each variant, the size of an output tile and of the filter.
_WINOGRAD_SIZES = {"F_2_3": (2, 3), "F_4_3": (4, 3), "F_2_5": (2, 5)}
_FMR = integer_enum(tuple(_WINOGRAD_SIZES), I32)


class WinogradOp(AggregateOp):
    @property
    def tile_and_kernel(self) -> tuple[int, int]:
        return _WINOGRAD_SIZES[_FMR.unwrap(self.attributes["fmr"])]

    def output_shape(self, shape: Sequence[int], tile: int, kernel: int) -> Sequence[int]:
        raise NotImplementedError

    def verify_signature(self) -> None:
        sizes = self.tile_and_kernel
        source, output = self.operands
        if not sizes_agree(self.output_shape(source.type.shape, *sizes), output.type.shape):
            raise self.error("the output shape is not expected")


class WinogradFilterTransformOp(WinogradOp, name="linalg.winograd_filter_transform"):
    """Take a filter into the domain of a Winograd convolution."""

    filter = operand(_of_rank(4))
    output = operand(_of_rank(4))
    fmr = attribute(_FMR)
    result = result(_of_rank(4))

    syntax = _syntax("fmr({fmr})", "filter", "-> {result.type}")
    rules = _same_elements("all of {filter, output}")

    def output_shape(self, shape: Sequence[int], tile: int, kernel: int) -> Sequence[int]:
        filters, height, width, channels = shape
        for noun, size in (("height", height), ("width", width)):
            if size not in (kernel, 1):
                raise self.error(f"expect filter {noun} either equals to r or 1")
        if height == width == 1:
            raise self.error("expect either filter height or width equals to r")
        alphas = [tile + kernel - 1 if size == kernel else 1 for size in (height, width)]
        return [*alphas, channels, filters]


class WinogradInputTransformOp(WinogradOp, name="linalg.winograd_input_transform"):
    """Take an image into the domain of a Winograd convolution."""

    input = operand(_of_rank(4))
    output = operand(_of_rank(6))
    fmr = attribute(_FMR)
    result = result(_of_rank(6))

    syntax = _syntax("fmr({fmr})", "input", "-> {result.type}")
    rules = _same_elements("all of {input, output}")

    def output_shape(self, shape: Sequence[int], tile: int, kernel: int) -> Sequence[int]:
        alphas, counts = [], []
        for size, alpha in zip(shape[1:3], self.output.type.shape, strict=False):
            is_kept = alpha == 1 and size != DYNAMIC
            alphas.append(1 if is_kept else tile + kernel - 1)
            counts.append(size if is_kept or size == DYNAMIC else max(size - kernel + 1, 0) // tile)
        return [*alphas, *counts, shape[0], shape[3]]


class WinogradOutputTransformOp(WinogradOp, name="linalg.winograd_output_transform"):
    """Bring a product back from the domain of a Winograd convolution."""

    value = operand(_of_rank(6))
    output = operand(_of_rank(4))
    fmr = attribute(_FMR)
    result = result(_of_rank(4))

    syntax = _syntax("fmr({fmr})", "value", "-> {result.type}")
    rules = _same_elements("all of {value, output}")

    def output_shape(self, shape: Sequence[int], tile: int, kernel: int) -> Sequence[int]:
        sizes = []
        for noun, alpha, count in zip(("height", "width"), shape[:2], shape[2:4], strict=True):
            if DYNAMIC in (alpha, count):
                sizes.append(DYNAMIC)
            elif alpha in (1, tile + kernel - 1):
                sizes.append(count if alpha == 1 else count * tile)
            else:
                raise self.error(f"expect input {noun} equals to input tile size")
        return [shape[4], *sizes, shape[5]]
