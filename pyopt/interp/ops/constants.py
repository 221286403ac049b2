"""The values of constant attributes."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pyopt.interp.errors import UnsupportedError
from pyopt.interp.exchange import run_type
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.numbers import Data, dtype_of, from_bits, round_to, width_of, wrap
from pyopt.interp.values import Array, index_value
from pyopt.ir import (
    Attribute,
    BaseMemRefType,
    FloatAttr,
    IntegerAttr,
    IntegralType,
    Operation,
    ShapedType,
    Type,
    VectorType,
)
from pyopt.ir.dense import (
    DenseElementsAttr,
    DenseResourceAttr,
    SparseElementsAttr,
    element_size,
)
from pyopt.support.strings import to_bytes

if TYPE_CHECKING:
    from pyopt.dialects.complex.ops import ConstantOp as ComplexConstantOp


def _decode(data: bytes | memoryview, scalar: Type) -> Data:
    dtype, size = dtype_of(scalar), element_size(scalar)
    if size == dtype.itemsize and not dtype.hasobject:
        numbers = np.frombuffer(data, dtype)
        return wrap(numbers, scalar.width) if isinstance(scalar, IntegralType) else numbers
    bits = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    return from_bits(np.array(bits, object), scalar)


def fan_in(shape: Sequence[int]) -> int:
    """A guess at how many products a layer with weights of this shape sums; 1 for a vector."""
    if sum(size > 1 for size in shape) < 2 or not all(shape):
        return 1
    return math.prod(shape) // max(shape[0], shape[-1])


def _invented(name: str, type_: ShapedType) -> Data:
    """Stands in for a resource without data, with weights that keep the size of a layer's input."""
    random = np.random.default_rng(zlib.crc32(to_bytes(name)))
    scalar, count, terms = type_.element_type, type_.element_count, fan_in(type_.shape)
    if isinstance(scalar, IntegralType) and (scalar.width > 8 or terms == 1):
        # Wide integers are likely to be indices.
        return wrap(random.integers(0, 256 if scalar.width <= 8 else 8, count), scalar.width)
    signed = 2 * random.random(count, np.float32) - 1
    if isinstance(scalar, IntegralType):
        # The scales of quantized weights are invented too, near 1, so few weights are nonzero.
        return wrap(np.sign(signed).astype(np.int8) * (abs(signed) < 3 / terms), scalar.width)
    # A vector may be a variance, which must be positive.
    numbers = 1 + signed / 2 if terms == 1 else signed * math.sqrt(3 / terms)
    return round_to(numbers, dtype_of(scalar))


def _elements(attribute: Attribute, type_: ShapedType) -> Data:
    scalar, count = type_.element_type, type_.element_count
    if isinstance(attribute, DenseElementsAttr):
        numbers = _decode(attribute.data, scalar)
        return np.broadcast_to(numbers[:1], count) if attribute.is_splat else numbers
    if isinstance(attribute, DenseResourceAttr):
        resource = attribute.resource
        if resource.data is None:
            return _invented(resource.name, type_)
        if len(resource.data) != count * element_size(scalar):
            raise UnsupportedError(f"has a resource whose size does not fit '{type_}'")
        return _decode(resource.data, scalar)
    if isinstance(attribute, SparseElementsAttr):
        dense = np.zeros(type_.shape, dtype_of(scalar))
        values = _elements(attribute.values, attribute.values.type)
        places = _elements(attribute.indices, attribute.indices.type)
        if places.size:  # Of two values for one place, the first counts.
            dense[tuple(places.reshape(-1, type_.rank)[::-1].T)] = values[::-1]
        return dense
    raise UnsupportedError("has a value that cannot be run")


def constant_value(machine: Machine, attribute: Attribute) -> Array:
    if attribute not in machine.constants:
        if isinstance(attribute, IntegerAttr | FloatAttr):
            dtype_of(attribute.type)
            bits = attribute.value if isinstance(attribute, IntegerAttr) else attribute.bits
            data = from_bits(bits, attribute.type)
        else:
            type_ = _fixed_shape(machine, getattr(attribute, "type", None))
            data = _elements(attribute, type_).reshape(type_.shape)
        machine.constants[attribute] = Array(data)
    return machine.constants[attribute]


def _fixed_shape(machine: Machine, type_: Type | None) -> ShapedType:
    if (
        not isinstance(type_, ShapedType)
        or not type_.has_static_shape
        or isinstance(type_, BaseMemRefType)
    ):
        raise UnsupportedError(f"has a value of type '{type_}', which cannot be run")
    dtype_of(type_)
    fixed = run_type(type_, machine.vscale) if isinstance(type_, VectorType) else type_
    assert isinstance(fixed, ShapedType)
    machine.reserve(fixed.shape)
    return fixed


@meaning("arith.constant", "index.constant", "index.bool.constant", lanewise=True)
def _constant(machine: Machine, op: Operation) -> Array:
    return constant_value(machine, op.attributes["value"])


@meaning("complex.constant", lanewise=True)
def _complex_constant(machine: Machine, op: ComplexConstantOp) -> Array:
    dtype = dtype_of(op.results[0].type)
    parts = [constant_value(machine, part).data for part in op.value]
    return Array(np.array(parts).view(dtype)[0])


@meaning("ub.poison", lanewise=True)
def _poison(machine: Machine, op: Operation) -> Array:
    type_ = op.results[0].type
    shape = _fixed_shape(machine, type_).shape if isinstance(type_, ShapedType) else ()
    return Array.undefined(shape, dtype_of(type_))


@meaning("index.sizeof", lanewise=True)
def _size_of_index(machine: Machine, op: Operation) -> Array:
    return index_value(width_of(op.results[0].type))
