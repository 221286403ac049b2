"""Ops that make, cast and measure tensors, and that read and write their elements."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from pyopt.interfaces.shapes import DimLike, SizedByOperands, verify_size_count
from pyopt.interfaces.slices import without_dims
from pyopt.ir import (
    DestinationStyle,
    FloatType,
    IntegerType,
    RankedTensorType,
    TensorType,
    Trait,
    Type,
    Value,
    shapes_agree,
)
from pyopt.opdef import (
    Castable,
    Derived,
    Holds,
    Op,
    attribute,
    element_type,
    flag,
    operand,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import (
    ANY,
    INDEX,
    RANKED_TENSOR,
    SIGNLESS_INTEGER_OR_INDEX,
    TENSOR,
    container,
)

_NUMBER_TENSOR = TENSOR.where(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    lambda tensor: isinstance(tensor.element_type, IntegerType | FloatType),
)
_TENSOR_WITH_DIMS = TENSOR.where(
    "non-0-ranked or unranked tensor", lambda tensor: not tensor.has_rank or tensor.rank > 0
)
_STATIC_TENSOR = RANKED_TENSOR.where(
    "statically shaped tensor of any type values", lambda tensor: tensor.has_static_shape
)
_COORDINATES = container("ranked tensor", RankedTensorType, SIGNLESS_INTEGER_OR_INDEX)
_CAST_SYNTAX = "{source} {attrs} : {source.type} to {dest.type}"


def can_cast(source: TensorType, dest: TensorType) -> bool:
    return source.element_type is dest.element_type and shapes_agree(source, dest)


class BitcastOp(Op, name="tensor.bitcast", traits=Trait.PURE | Trait.CAST):
    """Read the bits of each element as another type of the same width."""

    source = operand(_NUMBER_TENSOR)
    dest = result(_NUMBER_TENSOR)

    syntax = _CAST_SYNTAX
    rules = (Castable(lambda a, b: a.scalar.width == b.scalar.width and shapes_agree(a, b)),)


class CastOp(Op, name="tensor.cast", traits=Trait.PURE | Trait.CAST):
    """Add or forget what a tensor's type says of its shape."""

    source = operand(TENSOR)
    dest = result(TENSOR)

    syntax = _CAST_SYNTAX
    rules = (Castable(can_cast),)
    result_name = "cast"


class DimOp(DimLike, name="tensor.dim"):
    """The size of one dimension of a tensor."""

    source = operand(_TENSOR_WITH_DIMS)
    index = operand(INDEX)
    result = result(INDEX)


class RankOp(Op, name="tensor.rank", traits=Trait.PURE):
    """The number of dimensions of a tensor."""

    tensor = operand(TENSOR)
    result = result(INDEX)

    syntax = "{tensor} {attrs} : {tensor.type}"
    result_name = "rank"


class EmptyOp(Op, SizedByOperands, name="tensor.empty", traits=Trait.PURE):
    """A tensor with a shape and unspecified contents."""

    dynamic_sizes = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)

    syntax = "({dynamic_sizes}) {attrs} : {result.type}"

    def verify_signature(self) -> None:
        verify_size_count(self, self.size_operands)


class SplatOp(Op, SizedByOperands, name="tensor.splat", traits=Trait.PURE):
    """A tensor whose elements all equal one value."""

    input = operand(ANY)
    dynamic_sizes = variadic_operand(INDEX)
    aggregate = result(RANKED_TENSOR)

    syntax = "{input}[?[{dynamic_sizes}]?] {attrs} : {aggregate.type}"
    rules = (
        Derived("input", "aggregate", element_type, "operand type matches element type of result"),
    )
    result_name = "splat"

    @property
    def size_operands(self) -> Sequence[Value]:
        return self.dynamic_sizes

    def verify_signature(self) -> None:
        verify_size_count(self, self.size_operands)


_MOST_LISTED_TYPES = 1 << 16
_ELEMENTS_MATCH = "operand types match result element type"


def _type_of_each_element(tensor: RankedTensorType) -> Type | Sequence[Type]:
    # A huge shape costs no memory: the count is then left to the verifier.
    is_small = tensor.element_count <= _MOST_LISTED_TYPES
    return [tensor.element_type] * tensor.element_count if is_small else tensor.element_type


class FromElementsOp(Op, name="tensor.from_elements", traits=Trait.PURE):
    """A tensor of the given values, in row-major order."""

    elements = variadic_operand(ANY)
    result = result(_STATIC_TENSOR)

    syntax = "~{elements} {attrs} : {result.type}"
    rules = (
        Derived("elements", "result", _type_of_each_element, _ELEMENTS_MATCH),
        Holds(
            lambda op: len(op.operands) == op.result.type.element_count,
            f"failed to verify that {_ELEMENTS_MATCH}",
        ),
    )
    result_name = "from_elements"


class ExtractOp(Op, name="tensor.extract", traits=Trait.PURE):
    """Read one element of a ranked tensor."""

    tensor = operand(RANKED_TENSOR)
    indices = variadic_operand(INDEX)
    result = result(ANY)

    syntax = "{tensor}[{indices}] {attrs} : {tensor.type}"
    rules = (
        Derived("result", "tensor", element_type, "result type matches element type of tensor"),
    )
    result_name = "extracted"

    def verify_signature(self) -> None:
        if len(self.indices) != self.tensor.type.rank:
            raise self.error("incorrect number of indices for extract_element")


class InsertOp(Op, DestinationStyle, name="tensor.insert", traits=Trait.PURE):
    """A copy of a tensor with one element replaced."""

    scalar = operand(ANY)
    dest = operand(RANKED_TENSOR)
    indices = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)

    syntax = "{scalar} into {dest}[{indices}] {attrs} : {dest.type}"
    rules = (
        Derived("result", "dest", lambda dest: dest, "result type matches type of dest"),
        Derived("scalar", "dest", element_type, "scalar type matches element type of dest"),
    )
    result_name = "inserted"

    @property
    def dps_init_positions(self) -> range:
        return range(1, 2)

    def verify_signature(self) -> None:
        if len(self.indices) != self.dest.type.rank:
            raise self.error("incorrect number of indices")


def _verify_dims(
    op: Op, role: str, dims: Sequence[int], indices: RankedTensorType, rank: int
) -> None:
    """`role` names the operand that the coordinates point into."""
    problems = {
        "must be non-empty": not dims,
        f"overflow {role} rank": len(dims) > rank,
        "length must match the size of last dimension of indices": (
            indices.shape[-1:] != (len(dims),)
        ),
        "value must be non-negative": any(dim < 0 for dim in dims),
        f"value must be smaller than {role} rank": any(dim >= rank for dim in dims),
        "values must be strictly increasing": any(a >= b for a, b in pairwise(dims)),
    }
    for problem, is_found in problems.items():
        if is_found:
            raise op.error(f"{op.name.partition('.')[2]}_dims {problem}")


def _verify_gathered(
    op: Op,
    role: str,
    gathered: RankedTensorType,
    whole: RankedTensorType,
    indices: RankedTensorType,
    dims: Sequence[int],
) -> None:
    slices = [1 if dim in dims else size for dim, size in enumerate(whole.shape)]
    full, reduced = (
        RankedTensorType([*indices.shape[:-1], *shape], whole.element_type, whole.encoding)
        for shape in (slices, without_dims(slices, dims))
    )
    if gathered not in (full, reduced):
        raise op.error(
            f"{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' "
            f"(got: '{gathered}')"
        )


class GatherOp(Op, name="tensor.gather", traits=Trait.PURE):
    """Collect the elements or slices of a tensor that lie at given coordinates."""

    source = operand(RANKED_TENSOR)
    indices = operand(_COORDINATES)
    gather_dims = attribute(DENSE_I64S)
    unique = flag()
    result = result(RANKED_TENSOR)

    syntax = (
        "{source}[{indices}] gather_dims({gather_dims}) {unique} {attrs} "
        ": {signature(source, indices, result)}"
    )
    result_name = "gather"

    def verify_signature(self) -> None:
        source, indices = self.source.type, self.indices.type
        _verify_dims(self, "source", self.gather_dims, indices, source.rank)
        _verify_gathered(self, "result", self.result.type, source, indices, self.gather_dims)


class ScatterOp(Op, name="tensor.scatter", traits=Trait.PURE):
    """A copy of a tensor with the elements or slices at given coordinates replaced."""

    source = operand(RANKED_TENSOR)
    dest = operand(RANKED_TENSOR)
    indices = operand(_COORDINATES)
    scatter_dims = attribute(DENSE_I64S)
    unique = flag()
    result = result(RANKED_TENSOR)

    syntax = (
        "{source} into {dest}[{indices}] scatter_dims({scatter_dims}) {unique} {attrs} "
        ": {signature(source, dest, indices, result)}"
    )
    result_name = "scatter"

    def verify_signature(self) -> None:
        dest, indices = self.dest.type, self.indices.type
        _verify_dims(self, "dest", self.scatter_dims, indices, dest.rank)
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        _verify_gathered(self, "source", self.source.type, dest, indices, self.scatter_dims)
