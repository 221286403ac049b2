"""Convolutions and pools, which slide a window over an image whose channels come last."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar, Final, NamedTuple

from pyopt.dialects.quant.ops import storage_of
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import NanModeOp, PureOp, Shape, known, listed, sizes_of
from pyopt.dialects.tosa.types import integers, tensor_of_rank
from pyopt.ir import DYNAMIC, FloatType, IntegerType
from pyopt.ir.sizes import agree, size_product
from pyopt.opdef import attribute, operand, result
from pyopt.opdef.attribute_constraints import BOOL_ATTR
from pyopt.support.integers import trunc_div

# Of each axis: its name, its letter, and the names of its two ends.
_NAMES: Final = (
    ("depth", "d", "front", "back"),
    ("height", "y", "top", "bottom"),
    ("width", "x", "left", "right"),
)
# By the input's elements: what messages call them, and the types that may hold their sums.
_ACCUMULATORS: Final = {
    **dict.fromkeys(("i8", "ui8"), ("i8", "i32")),
    **dict.fromkeys(("i16", "ui16"), ("i16", "i48")),
    **dict.fromkeys(("f8E5M2", "f8E4M3"), ("f8", "f16")),
    "f16": ("f16", "f16/f32"),
    "bf16": ("bf16", "f32"),
    "f32": ("f32", "f32"),
}


class Slide(NamedTuple):
    """How the window moves along one axis of the image, of which `size` is the input's."""

    size: int
    kernel: int
    before: int
    after: int
    stride: int
    dilation: int

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in (self.size, self.kernel)

    @property
    def travel(self) -> int:
        """How far the window can move."""
        return self.size - 1 + self.before + self.after - (self.kernel - 1) * self.dilation


class WindowOp(PureOp):
    input = operand(tensor_of_rank(4))
    output = result(tensor_of_rank(4))
    stride = attribute(integers(2))
    pad = attribute(integers(4))

    @property
    def rank(self) -> int:
        return len(self.stride) + 2

    @property
    def window(self) -> Sequence[int]:
        raise NotImplementedError

    @property
    def channels(self) -> int:
        """Those of the output."""
        return sizes_of(self.input, self.rank)[-1]

    @property
    def slides(self) -> list[Slide]:
        dilation = getattr(self, "dilation", (1, 1))
        sizes, pad = sizes_of(self.input, self.rank)[1:-1], self.pad
        return list(map(Slide, sizes, self.window, pad[::2], pad[1::2], self.stride, dilation))

    def output_size(self, slide: Slide) -> int:
        return trunc_div(slide.travel, slide.stride) + 1

    def inferred_shapes(self) -> Sequence[Shape]:
        image = [self.output_size(slide) if slide.is_static else DYNAMIC for slide in self.slides]
        return [[sizes_of(self.input, self.rank)[0], *image, self.channels]]

    def _require_at_least(self, least: int, **lists: Sequence[int]) -> None:
        for name, numbers in lists.items():
            self.require(
                min(numbers) >= least,
                f"expect all {name} values to be >= {least}, got {listed(numbers)}",
            )

    def _require_accumulator(self, noun: str, allowed: str) -> None:
        self.require(
            str(self.attributes["acc_type"]) in allowed.split("/"),
            f"accumulator type for {noun} tensor is not {allowed}",
        )

    def _static_axes(self) -> Iterator[tuple[Slide, int, tuple[str, str, str, str]]]:
        """Each with the size that the result's type gives it, and its names."""
        if self.output.type.has_rank:
            axes = zip(
                self.slides, self.output.type.shape[1:], _NAMES[5 - self.rank :], strict=False
            )
            yield from (axis for axis in axes if axis[0].is_static)

    def _require_size(self, name: str, slide: Slide, given: int) -> None:
        size = self.output_size(slide)
        self.require(
            agree(size, given),
            f"calculated output {name} did not match expected: calculated={size}, expected={given}",
        )


class PoolOp(WindowOp):
    kernel = attribute(integers(2))

    @property
    def window(self) -> Sequence[int]:
        return self.kernel

    def verify_signature(self) -> None:
        self._require_at_least(1, kernel=self.kernel, stride=self.stride)
        self._require_at_least(0, padding=self.pad)
        for slide, (name, letter, low, high) in zip(self.slides[::-1], _NAMES[::-1], strict=False):
            self.require(
                max(slide.before, slide.after) < slide.kernel,
                f"expected {low}/{high} padding to be less than the {name} of the kernel, got "
                f"pad_{low}={slide.before}, pad_{high}={slide.after}, "
                f"kernel_{letter}={slide.kernel}",
            )
        for slide, given, (name, letter, low, high) in self._static_axes():
            self.require(
                slide.travel % slide.stride == 0,
                f"expected input_{name} + pad_{low} + pad_{high} - kernel_{letter} to be wholly "
                f"divisible by stride_{letter}, got ({slide.size} + {slide.before} + {slide.after} "
                f"- {slide.kernel}) / {slide.stride}",
            )
            self._require_size(name, slide, given)


class MaxPool2dOp(PoolOp, NanModeOp, name="tosa.max_pool2d"):
    """The greatest element of each window."""

    def verify_signature(self) -> None:
        self.require_same_elements(self.input, self.output)
        super().verify_signature()


class AvgPool2dOp(PoolOp, name="tosa.avg_pool2d"):
    """The mean of each window, not counting padding."""

    input_zp = operand(types.ZERO_POINT)
    output_zp = operand(types.ZERO_POINT)
    acc_type = attribute(types.ACCUMULATOR)

    def verify_signature(self) -> None:
        super().verify_signature()
        element = storage_of(self.input.type)
        if isinstance(element, IntegerType):
            self._require_accumulator("integer", "i32")
        elif str(element) in ("f16", "bf16", "f32"):
            self._require_accumulator(*_ACCUMULATORS[str(element)])
        self.require_zero_point_type("input", self.input, self.input_zp)
        self.require_zero_point_type("output", self.output, self.output_zp)

    def verify(self) -> None:
        self.require_zero_points(input=self.input_zp, output=self.output_zp)


class ConvolutionOp(WindowOp):
    weight = operand(tensor_of_rank(4))
    bias = operand(tensor_of_rank(1))
    input_zp = operand(types.ZERO_POINT)
    weight_zp = operand(types.ZERO_POINT)
    acc_type = attribute(types.ACCUMULATOR)
    local_bound = attribute(BOOL_ATTR, default=False, stored=False)

    window_start: ClassVar[int] = 1  # Among the axes of the weights.

    @property
    def window(self) -> Sequence[int]:
        return sizes_of(self.weight, self.rank)[self.window_start :][: self.rank - 2]

    @property
    def filters(self) -> int:
        return sizes_of(self.weight, self.rank)[0]

    @property
    def channels(self) -> int:
        (biases,) = sizes_of(self.bias, 1)
        return known(self.filters, DYNAMIC if biases == 1 else biases)

    def verify_signature(self) -> None:
        image, weight, bias, total = (
            storage_of(value.type) for value in (self.input, self.weight, self.bias, self.output)
        )
        self.require(
            bias is total or not (isinstance(bias, FloatType) and isinstance(total, FloatType)),
            f"expect both bias and result to have same element type, got '{bias}' and '{total}'",
        )
        self.require(
            image is weight or {"f8E5M2", "f8E4M3FN"}.isdisjoint(map(str, (image, weight))),
            f"expect both input and weight to have same element type, got '{image}' and '{weight}'",
        )
        self.require(
            isinstance(image, FloatType) == isinstance(weight, FloatType),
            "expect both input and weight to be float or not together, "
            f"got '{image}' and '{weight}'",
        )
        self.require_zero_point_type("input", self.input, self.input_zp)
        self.require_zero_point_type("weight", self.weight, self.weight_zp)
        if str(image) in _ACCUMULATORS:
            self._require_accumulator(*_ACCUMULATORS[str(image)])
        self._verify_window()
        (biases,), channels = sizes_of(self.bias, 1), sizes_of(self.output, self.rank)[-1]
        self.require(
            biases == 1 or agree(biases, channels),
            f"bias channels expected to be equal to output channels ({channels}) or 1, "
            f"got {biases}",
        )

    def _verify_window(self) -> None:
        self._require_at_least(0, padding=self.pad)
        dilations = [slide.dilation for slide in self.slides]
        self._require_at_least(1, stride=self.stride, dilation=dilations)
        for slide, given, (name, letter, low, high) in self._static_axes():
            self.require(
                slide.travel % slide.stride == 0,
                f"expected input_{name} - 1 + pad_{low} + pad_{high} - (kernel_{name} - 1) * "
                f"dilation_{letter} to be wholly divisible by stride_{letter}, got ({slide.size} - "
                f"1 + {slide.before} + {slide.after} - ({slide.kernel} - 1) * {slide.dilation}) / "
                f"{slide.stride}",
            )
            self._require_size(name, slide, given)

    def verify(self) -> None:
        self.require_zero_points(input=self.input_zp, weight=self.weight_zp)


class Conv2DOp(ConvolutionOp, name="tosa.conv2d"):
    """Convolve an `nhwc` image with `fhwc` weights, and add a bias."""

    dilation = attribute(integers(2))


class Conv3DOp(ConvolutionOp, name="tosa.conv3d"):
    """Convolve an `ndhwc` image with `fdhwc` weights, and add a bias."""

    input = operand(tensor_of_rank(5))
    weight = operand(tensor_of_rank(5))
    output = result(tensor_of_rank(5))
    stride = attribute(integers(3))
    pad = attribute(integers(6))
    dilation = attribute(integers(3))


class DepthwiseConv2DOp(ConvolutionOp, name="tosa.depthwise_conv2d"):
    """Convolve each channel of an `nhwc` image with its own `hwcm` weights, and add a bias."""

    dilation = attribute(integers(2))

    window_start = 0

    @property
    def filters(self) -> int:
        *_, channels, multiplier = sizes_of(self.weight, 4)
        return size_product([known(sizes_of(self.input, 4)[3], channels), multiplier])


class TransposeConv2DOp(ConvolutionOp, name="tosa.transpose_conv2d"):
    """Spread each element of an `nhwc` image over a window of `fhwc` weights, and add a bias."""

    pad = attribute(integers(4), key="out_pad")

    def output_size(self, slide: Slide) -> int:
        return (slide.size - 1) * slide.stride + slide.before + slide.after + slide.kernel

    def _verify_window(self) -> None:
        self.require(
            min(self.stride) >= 1,
            f"expect all stride values to be >= 1, got [{listed(self.stride)}]",
        )
        for slide, (name, _, *ends) in zip(self.slides, _NAMES[1:], strict=True):
            for end, pad in zip(ends, (slide.before, slide.after), strict=True):
                kernel = f"K{name[0].upper()}"
                self.require(
                    slide.kernel == DYNAMIC or pad > -slide.kernel,
                    f"expected out_pad_{end} > -{kernel}, but got: out_pad_{end}={pad} and "
                    f"{kernel}={slide.kernel}",
                )
        for slide, given, (name, letter, low, high) in self._static_axes():
            axis = name[0].upper()
            self.require(
                agree(given, self.output_size(slide)),
                f"dimension mismatch: expected O{axis} == (I{axis} - 1) * stride_{letter} + "
                f"out_pad_{low} + out_pad_{high} + K{axis}, but got {given} != ({slide.size} - 1) "
                f"* {slide.stride} + {slide.before} + {slide.after} + {slide.kernel}",
            )
