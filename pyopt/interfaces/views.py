"""Ops whose result is another way to look at the memory of an operand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyopt.ir import Value
from pyopt.opdef.models import Interface

Viewing: Interface[Callable[[Any, Value], Value | None]] = Interface("views")
"""A model gets the op and one of its results, and gives the operand that it is a view of."""


def viewed_by(value: Value) -> Value | None:
    model = Viewing.model_of(value.op) if value.op is not None else None
    return model(value.op, value) if model else None


Separating: Interface[bool] = Interface("views")
"""Has a model for each op which promises that no two of its results share memory."""


Selecting: Interface[Callable[[Any], tuple[Value, Value, Value]]] = Interface("views")
"""A model gives a condition, and the operands that the op's result is if it holds and if not."""


def selected_by(value: Value) -> tuple[Value, Value, Value] | None:
    model = Selecting.model_of(value.op) if value.op is not None else None
    return model(value.op) if model else None


Addressing: Interface[bool] = Interface("views")
"""Has a model for each op whose integer result is the address of a memref."""
