"""Calls, and the ops that can be called."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyopt.ir import Operation, Region, SymbolRefAttr, Value
from pyopt.opdef.models import Interface


class Call(NamedTuple):
    """What a call runs, and with what. The op's results are the callee's."""

    target: SymbolRefAttr | Value
    arguments: Sequence[Value]


Calling: Interface[Callable[[Any], Call]] = Interface("calls")
"""A model gives the op's `Call`."""

Callee: Interface[Callable[[Any], Region]] = Interface("calls")
"""A model gives the region that a call of this symbol runs, which is empty for a declaration."""


def call_of(op: Operation) -> Call | None:
    model = Calling.model_of(op)
    return model(op) if model else None


def body_of(op: Operation) -> Region | None:
    """The region that a call runs, if the op can be called."""
    model = Callee.model_of(op)
    return model(op) if model else None
