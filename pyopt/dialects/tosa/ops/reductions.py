"""The ops that combine the elements along an axis."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.quant.ops import UniformType, storage_of
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import (
    NanModeOp,
    PureOp,
    Shape,
    declare,
    known,
    listed,
    shape_of,
    sizes_of,
    tensor_type,
)
from pyopt.dialects.tosa.types import tensor_of_rank
from pyopt.ir import DYNAMIC, IntegerType, Type
from pyopt.ir.sizes import agree
from pyopt.ir.types import shapes_agree, sizes_agree
from pyopt.opdef import SAME_ELEMENT_TYPE, SAME_SHAPE, attribute, operand, quoted, result
from pyopt.opdef.attribute_constraints import BOOL_ATTR, I32_ATTR
from pyopt.opdef.rules import all_shapes_agree


class AxisOp(PureOp):
    input = operand(types.WITH_AXES)
    axis = attribute(I32_ATTR)
    output = result(types.WITH_AXES)

    def require_axis(self, verb: str) -> None:
        """For an op that keeps the rank."""
        ranks = {name: getattr(self, name).type for name in ("input", "output")}
        ranks = {name: type_.rank for name, type_ in ranks.items() if type_.has_rank}
        for name, rank in ranks.items():
            self.require(
                rank == ranks.get("input", rank),
                "expect output tensor rank to be equal to input tensor rank",
            )
            self.require(
                self.axis < rank,
                f"expect {name} tensor rank ({rank}) to be larger than {verb} axis ({self.axis})",
            )


class ReduceOp(AxisOp):
    def inferred_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input)
        return [shape and [1 if dim == self.axis else size for dim, size in enumerate(shape)]]

    def infer_result_types(self) -> Sequence[Type]:
        return [tensor_type(self.inferred_shapes()[0], self.input.type.scalar)]

    def accepts_result_types(self, inferred: Sequence[Type]) -> bool:
        given = self.output.type
        return inferred[0].scalar is given.scalar and shapes_agree(inferred[0], given)

    def verify_signature(self) -> None:
        self.require(self.axis >= 0, "reduce axis must not be negative")
        self.require_axis("reduce")
        if shape := shape_of(self.output):
            size = shape[self.axis]
            self.require(agree(size, 1), f"expect reduced dimension size to be 1, got {size}")


class ReduceExtremumOp(ReduceOp, NanModeOp):
    pass


declare(
    ReduceOp,
    {
        "reduce_all": "Whether all booleans along an axis are true.",
        "reduce_any": "Whether any boolean along an axis is true.",
        "reduce_product": "The product along an axis.",
        "reduce_sum": "The sum along an axis.",
    },
)
declare(
    ReduceExtremumOp,
    {"reduce_max": "The greatest along an axis.", "reduce_min": "The least along an axis."},
)


class ArgMaxOp(AxisOp, NanModeOp, name="tosa.argmax"):
    """The index of the first greatest element along an axis."""

    output = result(types.TENSOR)

    def inferred_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input)
        return [shape and [size for dim, size in enumerate(shape) if dim != self.axis]]

    def verify_signature(self) -> None:
        is_integer = isinstance(self.output.type.scalar, IntegerType)
        self.require(is_integer, "result tensor is not of integer type")
        (wanted,), given = self.inferred_shapes(), shape_of(self.output)
        if wanted is None:
            return
        self.require(
            0 <= self.axis < self.input.type.rank,
            "specified axis is outside the rank of the tensor",
        )
        if given is not None and not sizes_agree(wanted, given):
            raise self.error(f"expected output shape '{listed(wanted)}', got '{listed(given)}'")


class MatMulOp(PureOp, name="tosa.matmul"):
    """Multiply two batches of matrices, less their zero points."""

    a = operand(tensor_of_rank(3))
    b = operand(tensor_of_rank(3))
    a_zp = operand(types.ZERO_POINT)
    b_zp = operand(types.ZERO_POINT)
    output = result(tensor_of_rank(3))

    def inferred_shapes(self) -> Sequence[Shape]:
        a, b = sizes_of(self.a, 3), sizes_of(self.b, 3)
        return [[known(a[0], b[0]), a[1], b[2]]]

    def verify_signature(self) -> None:
        a, b = self.a.type.scalar, self.b.type.scalar
        widths = [q.storage.width for q in (a, b) if isinstance(q, UniformType) and q.is_per_tensor]
        self.require(
            len(widths) != 1,
            f"expect operands to be both quantized or both not quantized, got '{a}' and '{b}'",
        )
        if len(set(widths)) > 1:
            raise self.error(
                f"expect quantized operands to have same widths, got {widths[0]} and {widths[1]}"
            )
        for name, element, zero_point in (("a", a, self.a_zp), ("b", b, self.b_zp)):
            wanted, found = storage_of(element), zero_point.type.scalar
            self.require(
                wanted is found,
                f"expect input {name} and {name}_zp have the same element type, "
                f"got '{wanted}' and '{found}'",
            )

    def verify(self) -> None:
        self.require_zero_points(a=self.a_zp, b=self.b_zp)


class FourierOp(PureOp):
    input_real = operand(tensor_of_rank(3))
    local_bound = attribute(BOOL_ATTR, default=False, stored=False)
    output_real = result(tensor_of_rank(3))
    output_imag = result(tensor_of_rank(3))

    def verify_signature(self) -> None:
        self.require(types.FLOATS.accepts(self.output_real.type), "requires a floating point type")
        _, height, width = sizes_of(self.input_real, 3)
        for name, size in (("height", height), ("width", width)):
            self.require(
                size == DYNAMIC or size.bit_count() == 1,
                f"expected {name} to be a power of two, got {size}",
            )


class FFT2dOp(FourierOp, name="tosa.fft2d"):
    """The Fourier transform of a batch of complex images, or its inverse, unscaled."""

    input_imag = operand(tensor_of_rank(3))
    inverse = attribute(BOOL_ATTR)

    rules = (SAME_ELEMENT_TYPE, SAME_SHAPE)

    def inferred_shapes(self) -> Sequence[Shape]:
        return list(map(shape_of, self.operands))


class RFFT2dOp(FourierOp, name="tosa.rfft2d"):
    """The half of the Fourier transform of a batch of real images that tells the rest."""

    rules = (SAME_ELEMENT_TYPE,)

    def inferred_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input_real)
        return [shape and [*shape[:2], DYNAMIC if shape[2] == DYNAMIC else shape[2] // 2 + 1]] * 2

    def verify_signature(self) -> None:
        self.require(
            all_shapes_agree(self.result_types),
            f"expected output shapes to match, got {quoted(self.result_types)}",
        )
        super().verify_signature()
        wanted, given = self.inferred_shapes()[0], shape_of(self.output_real)
        if wanted and given:
            self.require(
                sizes_agree(wanted[:2], given[:2]),
                "expected batch and height dimensions of input/output to match, got "
                f"input='{self.input_real.type}' output='{self.output_real.type}'",
            )
            self.require(
                agree(wanted[2], given[2]),
                f"expected output width to be equal to input_width / 2 + 1, got {given[2]}",
            )
