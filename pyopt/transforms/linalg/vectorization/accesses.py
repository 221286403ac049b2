"""Transfers that cover a whole tensor or memref with one vector, which may be larger."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor.builders import mixed_sizes
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import Dim, dims_of, vector_of
from pyopt.ir import DYNAMIC, I1, Operation, Value
from pyopt.rewrite import Rewriter


def origin(rewriter: Rewriter, base: Value) -> list[Value]:
    return [rewriter.constant(0)] * base.type.rank


def _fitting(base: Value, dims: Sequence[Dim]) -> list[bool]:
    """For each dimension, whether the vector is sure to end within it."""
    pairs = zip(dims, base.type.shape, strict=True)
    return [
        not scalable and extent != DYNAMIC and size <= extent for (size, scalable), extent in pairs
    ]


def mask_of(rewriter: Rewriter, base: Value, dims: Sequence[Dim]) -> Value:
    """The lanes that lie within the base."""
    return vector.create_mask(rewriter, mixed_sizes(rewriter, base), vector_of(dims, I1))


def _bounds(
    rewriter: Rewriter, base: Value, dims: Sequence[Dim], masks: bool
) -> tuple[list[bool], Value | None]:
    """The `in_bounds` of a transfer, and the mask to put around it."""
    fitting = _fitting(base, dims)
    if not masks or all(fitting):
        return fitting, None
    return [True] * len(dims), mask_of(rewriter, base, dims)


def read_whole(
    rewriter: Rewriter, base: Value, dims: Sequence[Dim], padding: Value | None, masks: bool
) -> Value:
    """The lanes past the end hold the padding, or poison. Without `masks`, the read checks them."""
    indices, element = origin(rewriter, base), base.type.element_type
    padding = padding or vector.poison(rewriter, element)
    in_bounds, mask = _bounds(rewriter, base, dims, masks)
    read = vector.read_op(base, indices, vector_of(dims, element), padding, in_bounds=in_bounds)
    return vector.masked(rewriter, read, mask).results[0]


def write_whole(rewriter: Rewriter, value: Value, base: Value, masks: bool) -> Operation:
    """The lanes past the end are dropped."""
    indices = origin(rewriter, base)
    in_bounds, mask = _bounds(rewriter, base, dims_of(value.type), masks)
    return vector.masked(rewriter, vector.write_op(value, base, indices, in_bounds=in_bounds), mask)
