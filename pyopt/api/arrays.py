"""From attributes of elements to NumPy arrays, and back."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyopt.api.text import parse_type
from pyopt.interp import exchange
from pyopt.interp.errors import ExecutionError
from pyopt.interp.machine import Machine
from pyopt.interp.numbers import scalar_type_of
from pyopt.interp.ops.constants import constant_value
from pyopt.ir import (
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    IntegralType,
    RankedTensorType,
    ShapedType,
    Type,
)
from pyopt.ir.dense import DenseResourceAttr
from pyopt.support.diagnostics import InvalidValueError, error_at

_WHOLE = (8, 16, 32, 64)  # NumPy holds these integers as an attribute does.


def to_numpy(attribute: Attribute) -> np.ndarray[Any, Any]:
    """A new array of the elements of a dense, sparse or resource attribute."""
    if not isinstance(attribute, ElementsAttr):
        raise error_at(None, f"expected an attribute of elements, but got {attribute}")
    if isinstance(attribute, DenseResourceAttr) and attribute.resource.data is None:
        raise error_at(None, f"the resource '{attribute.resource.name}' has no data")
    try:
        return np.asarray(exchange.to_numpy(constant_value(Machine(), attribute), attribute.type))
    except ExecutionError as error:
        raise error_at(None, f"the attribute {error.message}") from None


def from_numpy(array: Any, type: Type | str | None = None) -> Attribute:
    """A dense attribute: of `type`, or else of the tensor type that matches the array."""
    if type is None:
        array = np.asarray(array)
        if (scalar := scalar_type_of(array.dtype)) is None:
            raise error_at(None, f"no element type matches the dtype {array.dtype}")
        type = RankedTensorType(array.shape, scalar)
    shaped = parse_type(type) if isinstance(type, str) else type
    if not isinstance(shaped, ShapedType) or not shaped.has_static_shape:
        raise error_at(None, f"expected a type of static shape, but got '{shaped}'")
    try:
        data = exchange.from_numpy(array, shaped).defined("an element")
    except (InvalidValueError, ExecutionError) as problem:
        reason = f"it {problem.message}" if isinstance(problem, ExecutionError) else problem
        raise error_at(None, f"the array is no '{shaped}': {reason}") from None
    if isinstance(shaped.element_type, IntegralType) and shaped.element_type.width not in _WHOLE:
        return DenseElementsAttr.from_numbers(shaped, data.reshape(-1).tolist())
    return DenseElementsAttr(shaped, data.tobytes())
