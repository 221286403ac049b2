"""Lowers the ops that work element by element to `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Final

from pyopt.conversion.driver import Converter, Replacement, conversion
from pyopt.conversion.tosa import common
from pyopt.conversion.tosa.common import constant, extract, generic, resized, unfit
from pyopt.conversion.tosa.scalars import ON_FLOATS, ON_INTEGERS
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.quant.ops import integer_range
from pyopt.dialects.scf.builders import branch
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import DimOp
from pyopt.dialects.tosa.base import dense_of, scalar_of
from pyopt.dialects.tosa.ops.elementwise import ElementwiseOp, IdentityOp, MulOp
from pyopt.dialects.tosa.ops.scaling import RescaleOp, TableOp
from pyopt.ir import (
    DYNAMIC,
    I8,
    I16,
    I32,
    INDEX,
    AffineMap,
    DenseElementsAttr,
    FloatType,
    IntegerType,
    Mixed,
    RankedTensorType,
    Value,
    dim_expr,
)
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.scalars.formulas import Term

_SHIFTS_ALL_OUT: Final = 64


class _Sizes:
    """Reads sizes, with one constant for each number."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self._constants: dict[int, Value] = {}

    def index(self, number: int) -> Value:
        if number not in self._constants:
            self._constants[number] = self.rewriter.constant(number)
        return self._constants[number]

    def of(self, value: Value, axis: int) -> Mixed:
        size: int = value.type.shape[axis]
        return self.rewriter.value(DimOp(value, self.index(axis))) if size == DYNAMIC else size

    def joint(self, values: Sequence[Value], axis: int) -> tuple[Mixed, Value | None]:
        """The size that they are broadcast to, and the one that is known to have it."""
        widest = max(values, key=lambda value: value.type.shape[axis])
        dynamic = [value for value in values if value.type.shape[axis] == DYNAMIC]
        if widest.type.shape[axis] > 1 or not dynamic:
            return widest.type.shape[axis], widest
        sizes = (self.of(value, axis) for value in dynamic)
        size = reduce(lambda a, b: self.rewriter.value(arith.MaxUIOp(a, b)), sizes)
        return size, dynamic[0] if len(dynamic) == 1 else None

    def stretched(self, value: Value, axis: int, size: Mixed) -> Value:
        """The tensor with this size along a dynamic axis, on which it may turn out to have 1."""
        rank = value.type.rank

        def stretch(inside: Rewriter) -> list[Value]:
            own = _Sizes(inside)
            sizes = [size if dim == axis else own.of(value, dim) for dim in range(rank)]
            empty = tensor.empty(inside, sizes, value.type.scalar)
            (copy,) = generic(inside, [value], [empty], [_map(rank, [axis])], lambda x, _: x)
            return [tensor.cast(inside, copy, value.type)]

        one = self.index(1)
        is_one = self.rewriter.value(arith.CmpIOp("eq", self.of(value, axis), one))
        return branch(self.rewriter, is_one, stretch, lambda _: [value])[0]


def _map(loops: int, fixed: Sequence[int], rank: int | None = None) -> AffineMap:
    """The identity, but for 0 on the `fixed` axes."""
    axes = range(loops if rank is None else rank)
    return AffineMap(loops, 0, [0 if axis in fixed else dim_expr(axis) for axis in axes])


@pattern(IdentityOp)
def drop_identity(op: IdentityOp, rewriter: Rewriter) -> Outcome:
    if op.input.type.scalar is not op.output.type.scalar:
        return NoMatch("the element types differ")
    return rewriter.replace(op, tensor.cast(rewriter, op.input, op.output.type))


@conversion(ElementwiseOp)
def lower_elementwise(
    op: ElementwiseOp, operands: list[Value], converter: Converter
) -> Replacement | NoMatch:
    if refusal := unfit(op, takes_unsigned=True):
        return refusal
    count = len(op.broadcast_operands)
    element = op.operands[count - 1].type.scalar
    formula = (ON_FLOATS if isinstance(element, FloatType) else ON_INTEGERS).get(op.name[5:])
    if formula is None:
        return NoMatch(f"it is not defined on elements of type '{element}'")
    is_wide = isinstance(element, IntegerType) and common.width(op.output.type) > 32
    if isinstance(op, MulOp) and is_wide and scalar_of(op.shift) != 0:
        return NoMatch("a product of more than 32 bits needs a constant shift of 0")
    inputs, sizes = operands[:count], _Sizes(converter)
    joint = [sizes.joint(inputs, axis) for axis in range(inputs[0].type.rank)]
    for position in range(count if count > 1 else 0):
        for axis, (size, leader) in enumerate(joint):
            value = inputs[position]
            if value.type.shape[axis] == DYNAMIC and value is not leader:
                inputs[position] = sizes.stretched(value, axis, size)
    # One constant tells all of a float's zero points, since they must be 0.
    if not (any if isinstance(element, FloatType) else all)(map(dense_of, op.operands[count:])):
        inputs += operands[count:]
    type_ = converter.types.convert(op.output.type)
    assert isinstance(type_, RankedTensorType)
    empty = tensor.empty(converter, [size for size, _ in joint], type_.scalar)
    maps = []
    for value in inputs:
        ones = [axis for axis, size in enumerate(value.type.shape) if size == 1]
        fixed = [axis for axis in ones if type_.shape[axis : axis + 1] != (1,)]
        maps.append(_map(type_.rank, fixed, value.type.rank))
    (result,) = generic(converter, inputs, [empty], maps, lambda *terms: formula(op, *terms[:-1]))
    return tensor.cast(converter, result, type_)


@pattern(TableOp)
def lower_table(op: TableOp, rewriter: Rewriter) -> Outcome:
    def look_up(x: Term, _: Term) -> Term:
        return extract(op.table, x.cast(arith.IndexCastOp, INDEX) + 128)

    def interpolate(x: Term, _: Term) -> Term:
        wide = resized(x, I32)
        offset, seven, one, low_bits = wide.numbers(32768, 7, 1, 127)
        position = wide + offset
        entry, fraction = position >> seven, position & low_bits
        indices = [index.cast(arith.IndexCastOp, INDEX) for index in (entry, entry + one)]
        base, following = (resized(term, I32) for term in [extract(op.table, i) for i in indices])
        return (base << seven) + (following - base) * fraction

    bodies = {(I8, I8, I8): look_up, (I16, I16, I32): interpolate}
    body = bodies.get(tuple(value.type.scalar for value in (op.input, op.table, op.output)))  # type: ignore[arg-type]
    if body is None or unfit(op):
        return unfit(op) or NoMatch("a table takes i8 to i8, or i16 to i32")
    sizes = common.sizes_like(rewriter, op.output.type.shape, op.input)
    empty = tensor.empty(rewriter, sizes, op.output.type.scalar)
    return rewriter.replace(op, generic(rewriter, [op.input], [empty], (), body))


class _Parameters:
    """The inputs of a generic op, which get numbers for all elements or for each channel."""

    def __init__(self, rewriter: Rewriter, first: Value) -> None:
        self.rewriter, self.rank = rewriter, first.type.rank
        self.inputs, self.maps = [first], [AffineMap.identity(self.rank)]

    def add(self, given: Value | list[int], element: IntegerType = I32) -> Value | int:
        """Returns a constant for all, or else the position of the new input."""
        if isinstance(given, list):
            if len(given) == 1:
                return self.rewriter.constant(given[0], element)
            type_ = RankedTensorType([len(given)], element)
            given = self.rewriter.constant(DenseElementsAttr.from_numbers(type_, given))
        if given.type.shape == (1,):
            given = tensor.collapse_shape(self.rewriter, given, [])
        self.inputs.append(given)
        self.maps.append(AffineMap.of_dims(self.rank, [self.rank - 1] * given.type.rank))
        return len(self.inputs) - 1


@pattern(RescaleOp)
def lower_rescale(op: RescaleOp, rewriter: Rewriter) -> Outcome:
    if refusal := unfit(op, takes_unsigned=True):
        return refusal
    mode, target = op.rounding_mode, op.output.type.scalar
    if mode == "INEXACT_ROUND" or (mode == "DOUBLE_ROUND" and not op.scale32):
        return NoMatch(f"rounding_mode = {mode} is not supported with this multiplier")
    bits = common.width(target)
    if bits + op.output_unsigned > 32 or (op.input_unsigned and common.width(op.input.type) >= 32):
        return NoMatch("its numbers may not fit 32 signed bits")
    sizes = common.sizes_like(rewriter, op.output.type.shape, op.input)
    factors: list[Value | list[int]] = [op.multiplier, op.shift]
    if (multipliers := dense_of(op.multiplier)) and (shifts := dense_of(op.shift)):
        pairs = zip(multipliers.numbers(), shifts.numbers(), strict=True)
        kept = [pair if pair[1] < _SHIFTS_ALL_OUT else (0, 0) for pair in pairs]
        factors = [list(column) for column in zip(*kept, strict=True)]
        mode = mode if any(shift > 31 for _, shift in kept) else "SINGLE_ROUND"
    parameters = _Parameters(rewriter, op.input)
    scale = [parameters.add(factors[0]), parameters.add(factors[1], I8)]
    zero_points = [None if dense_of(zero) else parameters.add(zero) for _, _, zero, _ in op.sides]

    def body(*terms: Term) -> Term:
        inside = terms[0].rewriter
        wide = IntegerType(max(32, common.width(op.input.type)))

        def given(item: Value | int) -> Term:
            return terms[item] if isinstance(item, int) else Term(inside, item)

        def widened(term: Term, type_: IntegerType, is_unsigned: bool) -> Term:
            signless = common.reinterpret(term, IntegerType(common.width(term.scalar)))
            return resized(signless, type_, not is_unsigned)

        before, after = (
            constant(inside, scalar_of(zero, not is_unsigned) or 0, type_)
            if item is None
            else widened(given(item), type_, is_unsigned)
            for item, type_, (_, _, zero, is_unsigned) in zip(
                zero_points, (wide, I32), op.sides, strict=True
            )
        )
        centered = widened(terms[0], wide, op.input_unsigned) - before
        value = common.apply_scale(centered, given(scale[0]), given(scale[1]), mode) + after
        low, high = integer_range(IntegerType(bits, "ui" if op.output_unsigned else "i"))
        value = common.clamp(value, value.number(low), value.number(high))
        return common.reinterpret(resized(value, IntegerType(bits)), target)

    empty = tensor.empty(rewriter, sizes, target)
    return rewriter.replace(
        op, generic(rewriter, parameters.inputs, [empty], parameters.maps, body)
    )


PATTERNS: Final = (drop_identity, lower_elementwise, lower_table, lower_rescale)
