"""The ops that work element by element. An operand's size of 1 is broadcast."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Final

from pyopt.dialects.quant.ops import storage_of
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import (
    ModalOp,
    NanModeOp,
    PureOp,
    Shape,
    declare,
    known,
    scalar_of,
    shape_of,
)
from pyopt.ir import DYNAMIC, FloatAttr, IntegerAttr, IntegerType, Trait, Value
from pyopt.ir.types import shapes_agree, sizes_agree, spell_size
from pyopt.opdef import (
    SAME_ELEMENT_TYPE,
    SAME_OPERAND_ELEMENT_TYPE,
    SAME_SHAPE,
    attribute,
    operand,
    result,
)
from pyopt.opdef.attribute_constraints import BOOL_ATTR, AttrConstraint
from pyopt.opdef.rules import TypeRule

_BOUND: Final[AttrConstraint[Any]] = AttrConstraint(
    "arbitrary integer attribute or arbitrary float attribute",
    lambda bound: isinstance(bound, IntegerAttr | FloatAttr),
)


def broadcast_shape(shapes: Iterable[Sequence[int]]) -> Shape:
    """None if they cannot be broadcast. Shorter shapes line up with the end of longer ones."""
    shapes = list(shapes)
    rank, sizes = max(map(len, shapes)), []
    for column in zip(*[[1] * (rank - len(shape)) + list(shape) for shape in shapes], strict=True):
        if len(set(column) - {1, DYNAMIC}) > 1:
            return None
        sizes.append(known(*[size for size in column if size != 1]) if set(column) != {1} else 1)
    return sizes


class ElementwiseOp(PureOp):
    output = result(types.TENSOR)

    @property
    def broadcast_operands(self) -> Sequence[Value]:
        """All but those that hold one number for every element."""
        return self.operands

    def inferred_shapes(self) -> Sequence[Shape]:
        shapes = [shape for shape in map(shape_of, self.broadcast_operands) if shape is not None]
        # MLIR infers nothing once a dynamic size meets a static one other than 1.
        columns = zip(*[shape[::-1] for shape in shapes], strict=False)
        is_plain = all(len(set(column) - {1}) <= 1 for column in columns)
        is_known = is_plain and len(shapes) == len(self.broadcast_operands)
        return [broadcast_shape(shapes) if is_known else None]

    def verify_signature(self) -> None:
        shapes = [shape for shape in map(shape_of, self.broadcast_operands) if shape is not None]
        if not shapes:
            return
        joint, given = broadcast_shape(shapes), shape_of(self.output)
        if joint is None:
            raise self.error("operands don't have broadcast-compatible shapes")
        if given is not None and not sizes_agree(given[len(given) - len(joint) :], joint):
            found, wanted = ("x".join(map(spell_size, shape)) for shape in (given, joint))
            raise self.error(
                f"result type '{found}' not broadcast compatible with broadcasted operands's "
                f"shapes '{wanted}'"
            )
        self.require(len(set(map(len, shapes))) == 1, "operands don't have matching ranks")
        self.require(
            given is None or len(given) == len(joint),
            "result type has different rank than operands",
        )


class UnaryOp(ElementwiseOp):
    input = operand(types.TENSOR)

    rules: ClassVar[Sequence[TypeRule]] = (SAME_SHAPE, SAME_ELEMENT_TYPE)


class BinaryOp(ElementwiseOp):
    input1 = operand(types.TENSOR)
    input2 = operand(types.TENSOR)

    rules: ClassVar[Sequence[TypeRule]] = (SAME_ELEMENT_TYPE,)


class ComparisonOp(BinaryOp):
    output = result(types.BOOLS)

    rules = (SAME_OPERAND_ELEMENT_TYPE,)


class ExtremumOp(BinaryOp, NanModeOp):
    pass


def _on(base: type[ElementwiseOp], tensor: types.Tensor) -> type[ElementwiseOp]:
    """The same kind of op, for only these tensors."""
    fields = {
        name: (result if name == "output" else operand)(tensor) for name in base.layout.fields
    }
    return type(base.__name__, (base,), {**fields, "__module__": __name__})


declare(
    UnaryOp,
    {
        "abs": "Absolute value.",
        "bitwise_not": "Flip every bit.",
        "ceil": "Round up to a whole number.",
        "clz": "The number of zeros above the highest set bit.",
        "erf": "The error function.",
        "exp": "e to a power.",
        "floor": "Round down to a whole number.",
        "log": "Natural logarithm.",
        "reciprocal": "`1 / x`.",
        "rsqrt": "`1 / sqrt(x)`.",
        "sigmoid": "`1 / (1 + exp(-x))`.",
        "tanh": "Hyperbolic tangent.",
    },
)
declare(_on(UnaryOp, types.FLOATS), {"cos": "Cosine.", "sin": "Sine."})
declare(_on(UnaryOp, types.BOOLS), {"logical_not": "Negate booleans."})
declare(
    BinaryOp,
    {
        "logical_left_shift": "Shift bits left.",
        "logical_right_shift": "Shift bits right, filling with zeros.",
        "pow": "A float to a float power.",
        "sub": "Subtract.",
    },
)
declare(_on(BinaryOp, types.WIDE_INTEGERS), {"intdiv": "Divide integers, rounding toward zero."})
declare(ComparisonOp, {"greater": "Whether `a > b`.", "greater_equal": "Whether `a >= b`."})
for _base, _rows in (
    (BinaryOp, {"add": "Add."} | {f"bitwise_{f}": f"Bitwise {f}." for f in ("and", "or", "xor")}),
    (_on(BinaryOp, types.BOOLS), {f"logical_{f}": f"Boolean {f}." for f in ("and", "or", "xor")}),
    (ExtremumOp, {"maximum": "The greater of two.", "minimum": "The lesser of two."}),
):
    declare(_base, _rows, Trait.COMMUTATIVE)


class EqualOp(ComparisonOp, name="tosa.equal", traits=Trait.COMMUTATIVE):
    """Whether `a == b`."""


class ArithmeticRightShiftOp(BinaryOp, name="tosa.arithmetic_right_shift"):
    """Shift bits right, keeping the sign, and perhaps round to the nearest."""

    round = attribute(BOOL_ATTR)


class ClampOp(UnaryOp, NanModeOp, name="tosa.clamp"):
    """The nearest number within a range."""

    min_val = attribute(_BOUND)
    max_val = attribute(_BOUND)

    def verify_signature(self) -> None:
        low, high = self.min_val, self.max_val
        self.require(
            low.type is high.type is storage_of(self.input.type),
            "min/max attributes types are incompatible with input/output element types.",
        )
        bounds = f"got min_val={low}, max_val={high}"
        self.require(
            not any(isinstance(end, FloatAttr) and math.isnan(end.value) for end in (low, high)),
            f"min/max attributes should not be 'NaN', {bounds}",
        )
        self.require(low.value <= high.value, f"expected min_val <= max_val, {bounds}")


class MulOp(BinaryOp, name="tosa.mul"):
    """Multiply. A product of integers may be wider than they are, or be shifted right."""

    shift = operand(types.SCALAR_I8)

    rules = ()

    @property
    def broadcast_operands(self) -> Sequence[Value]:
        return self.operands[:2]

    def verify_signature(self) -> None:
        a, b, product = self.input1.type, self.input2.type, self.output.type
        if isinstance(product.scalar, IntegerType):
            if a.scalar is not b.scalar or not isinstance(a.scalar, IntegerType):
                raise self.error("requires the same element type for all operands")
            self.require(
                a.scalar.width <= product.scalar.width,
                "invalid data type size for operands or result",
            )
        else:
            self.require(a.scalar is b.scalar is product.scalar, SAME_ELEMENT_TYPE.message)
        if a.has_rank and b.has_rank:
            self.require(
                a.rank == b.rank,
                f"a and b operands don't have matching ranks, got {a.rank} and {b.rank}",
            )
            self.require(
                broadcast_shape([a.shape, b.shape]) is not None,
                f"a and b operands don't have broadcast-compatible shapes, got '{a}' and '{b}'",
            )
        for name, factor in (("a", a), ("b", b)):
            if factor.has_rank and product.has_rank and factor.rank != product.rank:
                raise self.error(
                    f"result type has different rank than {name}, "
                    f"got {product.rank} vs {factor.rank}"
                )

    def verify(self) -> None:
        if not isinstance(self.output.type.scalar, IntegerType) and scalar_of(self.shift):
            raise self.error("require shift to be 0 for float type")


class NegateOp(UnaryOp, name="tosa.negate"):
    """Negate, about zero points. An integer saturates."""

    input_zp = operand(types.ZERO_POINT)
    output_zp = operand(types.ZERO_POINT)

    rules = ()

    @property
    def broadcast_operands(self) -> Sequence[Value]:
        return self.operands[:1]

    def verify_signature(self) -> None:
        self.require_same_elements(self.input, self.output)
        self.require(
            shapes_agree(self.input.type, self.output.type),
            "requires the same shape for input1 and output",
        )
        self.require_zero_point_type("input1", self.input, self.input_zp)
        self.require_zero_point_type("output", self.output, self.output_zp)

    def verify(self) -> None:
        self.require_zero_points(input1=self.input_zp, output=self.output_zp)


class SelectOp(ElementwiseOp, name="tosa.select"):
    """Choose between two elements by a boolean."""

    condition = operand(types.BOOLS)
    on_true = operand(types.TENSOR)
    on_false = operand(types.TENSOR)

    def verify_signature(self) -> None:
        super().verify_signature()
        self.require_same_elements(self.on_true, self.on_false, self.output)


class CastOp(UnaryOp, name="tosa.cast"):
    """Convert to another element type. A float rounds to the nearest, and saturates an integer."""

    rules = (SAME_SHAPE,)


class IdentityOp(UnaryOp, name="tosa.identity"):
    """The tensor as it is."""

    rules = ()

    def verify_signature(self) -> None:
        """MLIR relates the two types in no way."""


class ApplyScaleOp(ModalOp, name="tosa.apply_scale", traits=Trait.ELEMENTWISE):
    """`value * multiplier >> shift`, rounded. Lowering leaves it for `--tosa-to-arith`."""

    value = operand(types.INTEGER_LIKE)
    multiplier = operand(types.INTEGER_LIKE)
    shift = operand(types.I8_LIKE)
    rounding_mode = attribute(types.ROUNDING_MODE)
    output = result(types.INTEGER_LIKE)
