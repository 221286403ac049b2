"""What a caller asks of vectorization, and whether that fits a shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.vector.common import Dim
from pyopt.ir import DYNAMIC, FloatType, IntegralType, Type


class Request(NamedTuple):
    dims: Sequence[Dim] = ()  # The size of the vectors along each loop or dimension, if given.
    extracts_any_rank: bool = False  # Also take a `tensor.extract` with several indices.
    flattens_depthwise: bool = False  # Merge the width and the channels of a depthwise convolution.
    sizes_match: bool = False  # Each dynamic size is promised to equal its vector size.
    as_contraction: bool = False  # A named contraction becomes one `vector.contract`.

    def dims_for(self, shape: Sequence[int]) -> list[Dim]:
        return list(self.dims) or [(size, False) for size in shape]

    def shape_problem(self, shape: Sequence[int], noun: str = "dimension") -> str | None:
        """Why the vectors cannot cover this shape."""
        if self.dims and len(self.dims) != len(shape):
            return f"it needs {len(shape)} vector sizes, one for each {noun}"
        for at, (extent, (size, _)) in enumerate(zip(shape, self.dims_for(shape), strict=True)):
            if size == DYNAMIC:
                return f"{noun} {at} is dynamic, and no vector sizes are given"
            if size < 1:
                return f"a vector cannot have the size {size} of {noun} {at}"
            if extent != DYNAMIC and extent > size:
                return f"{noun} {at} has the size {extent}, which is over its vector size of {size}"
        return None


def element_problem(type_: Type) -> str | None:
    if isinstance(type_, IntegralType | FloatType):
        return None
    return f"a vector cannot hold '{type_}'"
