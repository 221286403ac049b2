"""Constants, and the ops that compute shapes."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.quant.ops import storage_of
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import UNKNOWN_SIZE, PureOp, TosaOp, declare, scalar_of, shape_of
from pyopt.dialects.tosa.types import ShapeType
from pyopt.ir import (
    DYNAMIC,
    INDEX,
    Attribute,
    DenseElementsAttr,
    RankedTensorType,
    TensorType,
    Trait,
    Type,
)
from pyopt.ir.dense import ElementsAttr
from pyopt.opdef import Op, attribute, operand, result, variadic_operand
from pyopt.opdef.attribute_constraints import I32_ATTR, instance_of


class ConstOp(TosaOp, name="tosa.const", traits=Trait.PURE | Trait.CONSTANT):
    """A constant tensor. The values of a quantized one are its stored integers."""

    values = attribute(instance_of(ElementsAttr, "constant vector/tensor attribute"))
    output = result(types.TENSOR)

    def implied_constant(self) -> Attribute | None:
        return self.attributes.get("values")

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        is_tensor = isinstance(value, ElementsAttr) and types.TENSOR.accepts(type_)
        return cls(value, type_) if is_tensor else None

    def verify_signature(self) -> None:
        given, wanted = self.values.type, self.output.type
        self.require(
            given.shape == shape_of(self.output),
            "failed to verify that all of {values, output} have same shape",
        )
        self.require(isinstance(given, TensorType), "expected tensors for attr/result type")
        self.require(
            given.scalar in (wanted.scalar, storage_of(wanted)),
            "expected same attr/result element types",
        )


class ShapeOp(PureOp):
    output = result(types.SHAPE)

    gives_shapes = True


def index_elements(sizes: Sequence[int]) -> DenseElementsAttr:
    """A shape as TOSA's attributes hold it."""
    numbers = [UNKNOWN_SIZE if size == DYNAMIC else size for size in sizes]
    return DenseElementsAttr.from_numbers(RankedTensorType([len(sizes)], INDEX), numbers)


class ConstShapeOp(ShapeOp, name="tosa.const_shape", traits=Trait.CONSTANT):
    """A constant shape."""

    values = attribute(types.INDEX_ELEMENTS)

    @classmethod
    def of(cls, sizes: Sequence[int]) -> ConstShapeOp:
        return cls(ShapeType(len(sizes)), index_elements(sizes))

    def implied_constant(self) -> Attribute | None:
        return self.attributes.get("values")

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return cls(type_, value) if isinstance(type_, ShapeType) else None

    def verify_signature(self) -> None:
        self.require(self.values.type.rank == 1, "expect elements in attribute values with rank 1")
        count, rank = self.values.type.element_count, self.output.type.rank
        self.require(
            count == rank or (count, rank) == (1, 0),
            f"expect number of elements in attribute values ({count}) to be equal to the rank "
            f"({rank}) for the result shape type",
        )


class ShapeFunctionOp(ShapeOp):
    input = operand(types.SHAPE)

    def verify_signature(self) -> None:
        self.require(len(set(self.operand_types)) == 1, "operands don't have matching ranks")
        self.require(
            self.output.type is self.input.type, "result shape has different rank than operands"
        )


class ShapeArithmeticOp(ShapeFunctionOp):
    other = operand(types.SHAPE)


declare(
    ShapeFunctionOp,
    {
        "exp2_shape": "Two to the power of each size.",
        "log2_ceil_shape": "The binary logarithm of each size, rounded up.",
        "log2_floor_shape": "The binary logarithm of each size, rounded down.",
    },
)
declare(
    ShapeArithmeticOp,
    {
        "add_shape": "Add two shapes, size by size.",
        "div_ceil_shape": "Divide two shapes, rounding up.",
        "div_floor_shape": "Divide two shapes, rounding down.",
        "max_shape": "The greater of each two sizes.",
        "min_shape": "The lesser of each two sizes.",
        "mod_shape": "The remainder of each two sizes.",
        "mul_shape": "Multiply two shapes, size by size.",
        "sub_shape": "Subtract two shapes, size by size.",
    },
)


class ConcatShapeOp(ShapeOp, name="tosa.concat_shape"):
    """Join shapes."""

    inputs = variadic_operand(types.SHAPE)

    def verify_signature(self) -> None:
        total, rank = sum(value.type.rank for value in self.inputs), self.output.type.rank
        self.require(
            total == rank,
            "requires output shape rank to be equal to the sum of the input shape ranks "
            f"({total}), got {rank}",
        )


class DimOp(ShapeOp, name="tosa.dim"):
    """One size of a tensor, as a shape."""

    input = operand(types.WITH_AXES)
    axis = attribute(I32_ATTR)

    def verify_signature(self) -> None:
        count, rank = self.output.type.rank, len(shape_of(self.input) or ())
        self.require(
            count == 1, f"expect output shape type to contain one element, got '{self.output.type}'"
        )
        self.require(
            not rank or 0 <= self.axis < rank,
            f"expect axis to be in the range [0, {rank}), got {self.axis}",
        )


class SliceShapeOp(ShapeOp, name="tosa.slice_shape"):
    """A run of the sizes of a shape."""

    input = operand(types.SHAPE)
    start = operand(types.SCALAR_I32)
    size = operand(types.SCALAR_I32)

    def verify(self) -> None:
        super().verify()
        start, size = scalar_of(self.start), scalar_of(self.size)
        self.require((start or 0) >= 0, f"expected non-negative start index, got {start}")
        if size is None:
            return
        self.require(size > 0, f"expected positive size, got {size}")
        self.require(
            size == self.output.type.rank,
            "expected output type size to be equal to size attribute, "
            f"got {self.output.type.rank} vs {size}",
        )
        if start is not None and start + size > self.input.type.rank:
            raise self.error(
                "expected start + size to be less than or equal to input shape rank "
                f"({self.input.type.rank}), got {start + size}"
            )
