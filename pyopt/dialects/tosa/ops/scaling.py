"""The ops that change the scale of numbers, or of an image."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.quant.ops import storage_of
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import (
    ModalOp,
    PureOp,
    Shape,
    known,
    listed,
    scalar_of,
    shape_of,
    shape_values,
    sizes_of,
)
from pyopt.dialects.tosa.types import BLOCK, shape_of_rank, tensor_of_rank
from pyopt.ir import DYNAMIC, IntegerType, Value
from pyopt.ir.sizes import agree
from pyopt.ir.types import shapes_agree, sizes_agree, spell_size
from pyopt.opdef import attribute, operand, result
from pyopt.opdef.attribute_constraints import BOOL_ATTR
from pyopt.support.integers import trunc_div


class TableOp(PureOp, name="tosa.table"):
    """Look each `i8` up in a table, or interpolate in it for an `i16`."""

    input = operand(types.TENSOR)
    table = operand(tensor_of_rank(1))
    output = result(types.TENSOR)

    def inferred_shapes(self) -> Sequence[Shape]:
        return [shape_of(self.input)]

    def verify_signature(self) -> None:
        source, target = shape_of(self.input), shape_of(self.output)
        if source is None or target is None:
            return
        self.require(
            len(source) == len(target), "expected input tensor rank to equal result tensor rank"
        )
        for dim, (size, given) in enumerate(zip(source, target, strict=True)):
            self.require(
                given in (size, DYNAMIC),
                f"dim(result, {dim}) = {given} doesn't match dim(input, {dim}) = {size}",
            )


class RescaleOp(ModalOp, name="tosa.rescale"):
    """Move quantized integers to another scale and zero point, saturating."""

    input = operand(types.TENSOR)
    multiplier = operand(types.MULTIPLIERS)
    shift = operand(types.SHIFTS)
    input_zp = operand(types.ZERO_POINT)
    output_zp = operand(types.ZERO_POINT)
    scale32 = attribute(BOOL_ATTR)
    rounding_mode = attribute(types.ROUNDING_MODE)
    per_channel = attribute(BOOL_ATTR)
    input_unsigned = attribute(BOOL_ATTR)
    output_unsigned = attribute(BOOL_ATTR)
    output = result(types.TENSOR)

    @property
    def sides(self) -> list[tuple[str, Value, Value, bool]]:
        """Of the input and the output: its name, itself, its zero point, and if it is unsigned."""
        return [
            ("input", self.input, self.input_zp, self.input_unsigned),
            ("output", self.output, self.output_zp, self.output_unsigned),
        ]

    def inferred_shapes(self) -> Sequence[Shape]:
        return [shape_of(self.input)]

    def verify_signature(self) -> None:
        for name, value, zero_point, _ in self.sides:
            element, zero = storage_of(value.type), zero_point.type.scalar
            self.require(
                isinstance(element, IntegerType),
                f"expect {name} to have integer element type, got '{element}'",
            )
            self.require(
                isinstance(zero, IntegerType) and zero.width == element.width,
                f"expected {name} and {name}_zp to both be integer of the same bitwidth, but got "
                f"'{element}' vs. '{zero}'",
            )
        wanted, found = IntegerType(32 if self.scale32 else 16), self.multiplier.type.scalar
        self.require(
            wanted is found,
            f"expect {wanted} element type for multiplier for scale32={str(self.scale32).lower()}, "
            f"got '{found}'",
        )
        shape = shape_of(self.input)
        if shape is None:
            return
        self.require(
            shape or not self.per_channel,
            "requires input to be at least rank 1 when per_channel is true, but got rank 0",
        )
        channels = shape[-1] if self.per_channel else 1
        for name, value in (("multiplier", self.multiplier), ("shift", self.shift)):
            (count,) = value.type.shape
            self.require(
                count in (channels, DYNAMIC),
                f"expect shape of {{ {channels} }} for {name} input, got {{ {count} }}",
            )

    def verify(self) -> None:
        for name, _, zero_point, is_unsigned in self.sides:
            zero, width = scalar_of(zero_point, not is_unsigned), zero_point.type.scalar.width
            if zero and width == 16 and is_unsigned:
                self.require(
                    zero == 1 << 15,
                    f"expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {zero}",
                )
            elif zero and width != 8:
                raise self.error(f"expect {name}_zp of 0, got {zero}")


class ResizeOp(ModalOp, name="tosa.resize"):
    """Sample an `nhwc` image on another grid. `scale` has a fraction for each of `h` and `w`."""

    input = operand(tensor_of_rank(4))
    scale = operand(shape_of_rank(4))
    offset = operand(shape_of_rank(2))
    border = operand(shape_of_rank(2))
    mode = attribute(types.RESIZE_MODE)
    output = result(tensor_of_rank(4))

    @property
    def grid(self) -> list[tuple[int, int, int, int, int]]:
        """For `h` and `w`: the input's size, the scale's two parts, the offset and the border.

        Empty unless those are constants.
        """
        scale, offset, border = (shape_values(value) or [] for value in self.operands[1:])
        sizes = sizes_of(self.input, 4)[1:3]
        return list(zip(sizes, scale[::2], scale[1::2], offset, border, strict=False))

    def inferred_shapes(self) -> Sequence[Shape]:
        batch, *image, channels = sizes_of(self.input, 4)
        if DYNAMIC in image or not self.grid:
            return ()
        image = [
            trunc_div((size - 1) * up - offset + border, down) + 1
            for size, up, down, offset, border in self.grid
        ]
        if min(image) < 0:
            raise self.plain_error(
                "calculated output height and width must be non-negative, "
                f"got height = {image[0]}, width = {image[1]}"
            )
        return [[batch, *image, channels]]

    def verify(self) -> None:
        super().verify()
        if (scale := shape_values(self.scale)) and min(scale) <= 0:
            raise self.error(f"expect all scale values to be > 0, got {listed(scale)}")
        axes = zip(
            self.grid, (shape_of(self.output) or ())[1:], ("height", "width"), "yx", strict=False
        )
        for (size, up, down, offset, border), given, name, axis in axes:
            if size in (DYNAMIC, 1):  # A size of 1 is broadcast.
                continue
            steps, rest = divmod((size - 1) * up - offset + border, down)
            self.require(
                not rest,
                f"expected (input_{name} - 1) * scale_{axis}_n - offset_{axis} + border_{axis} to "
                f"be wholly divisible by scale_{axis}_d, got (({size} - 1) * {up} - {offset} + "
                f"{border}) / {down}",
            )
            self.require(
                agree(steps + 1, given),
                f"calculated output {name} did not match expected: calculated={steps + 1}, "
                f"expected={given}",
            )


class BlockScaledOp(ModalOp):
    """Each block of 32 numbers along the last axis shares one scale."""

    block_size = attribute(types.BLOCK_SIZE)

    def _verify_cast(self, source: Value, target: Value, side: str, scales: Value) -> None:
        """`side` is where the scaled numbers are."""
        self.require(
            shapes_agree(source.type, target.type),
            f"require compatible shapes for input_data ('{source.type}') and "
            f"output_data ('{target.type}')",
        )
        last = (shape_of(source) or [DYNAMIC])[-1]
        self.require(
            last % BLOCK == 0,
            f"expect last dimension of input_data ({last}) to be divisible by block_size ({BLOCK})",
        )
        data = source if side == "input" else target
        sizes, counts = shape_of(data), shape_of(scales)
        if sizes and counts:
            self.require(
                sizes_agree(sizes[:-1], counts[:-1]),
                f"require compatible shapes for {side}_data ('{data.type}') and {side}_scale "
                f"('{scales.type}') except for the last dimension",
            )
            self.require(
                agree(_blocks(sizes[-1]), counts[-1]),
                f"expect last dimension of {side}_scale ({counts[-1]}) to be equal to last "
                f"dimension of {side}_data / block_size ({_blocks(sizes[-1])})",
            )


def _blocks(size: int) -> int:
    return DYNAMIC if size == DYNAMIC else size // BLOCK


class CastFromBlockScaledOp(BlockScaledOp, name="tosa.cast_from_block_scaled"):
    """Multiply each block of narrow numbers by its scale."""

    input_data = operand(types.MX_DATA)
    input_scale = operand(types.MX_SCALES)
    output_data = result(types.WITH_AXES)

    def inferred_shapes(self) -> Sequence[Shape]:
        return [shape_of(self.input_data)]

    def verify_signature(self) -> None:
        self._verify_cast(self.input_data, self.output_data, "input", self.input_scale)


class CastToBlockScaledOp(BlockScaledOp, name="tosa.cast_to_block_scaled"):
    """Split floats into narrow numbers, and a power of two for each block of them."""

    input_data = operand(types.WITH_AXES)
    output_data = result(types.MX_DATA)
    output_scale = result(types.MX_SCALES)

    def inferred_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input_data)
        return [shape, shape and [*shape[:-1], _blocks(shape[-1])]]

    def verify_signature(self) -> None:
        self._verify_cast(self.input_data, self.output_data, "output", self.output_scale)


class MatmulTBlockScaledOp(BlockScaledOp, name="tosa.matmul_t_block_scaled"):
    """Multiply a batch of block-scaled matrices by the transposes of others."""

    a_data = operand(types.MX_DATA_3D)
    a_scale = operand(types.MX_SCALES_3D)
    b_data = operand(types.MX_DATA_3D)
    b_scale = operand(types.MX_SCALES_3D)
    output_data = result(tensor_of_rank(3))

    def _sizes(self) -> dict[str, int]:
        """By the letters of TOSA's specification, with `B` for the number of blocks."""
        nouns = dict(
            zip("NDHWCB", "batch batch height width channels C/block_size".split(), strict=True)
        )
        sizes = dict.fromkeys(nouns, DYNAMIC)
        for field, letters in zip(self.layout.operands, ("NHC", "NHB", "DWC", "DWB"), strict=True):
            for letter, size in zip(letters, sizes_of(field.get(self), 3), strict=True):
                self.require(
                    agree(size, sizes[letter]),
                    f"expected {nouns[letter]} of {field.name} to match size {sizes[letter]}, "
                    f"got {size}",
                )
                sizes[letter] = known(sizes[letter], size)
        return sizes

    def inferred_shapes(self) -> Sequence[Shape]:
        sizes = self._sizes()
        batch = known(sizes["N"], DYNAMIC if sizes["D"] == 1 else sizes["D"])
        return [[batch, sizes["H"], sizes["W"]]]

    def verify_signature(self) -> None:
        self.require_same_elements(self.a_data, self.b_data, names="A_data and B_data")
        batch, others, channels, blocks = map(self._sizes().__getitem__, "NDCB")
        self.require(
            others == 1 or agree(batch, others),
            "expect B matrix batch size to be broadcast compatible with A, "
            f"got D={others} vs N={batch}",
        )
        self.require(
            channels % BLOCK == 0,
            f"expect C to be a multiple of block size, got C={channels}, block_size={BLOCK}",
        )
        self.require(
            agree(_blocks(channels), blocks),
            f"expect scale operands dimension 2 to equal C/block_size ({channels}/{BLOCK}), "
            f"got {blocks}",
        )
        shapes = sizes_of(self.output_data, 3), self.inferred_shapes()[0] or ()
        given, wanted = (", ".join(map(spell_size, shape)) for shape in shapes)
        self.require(
            sizes_agree(*shapes),
            f"expected output shape {given} to be compatible with expected output shape {wanted}",
        )
