"""Checks the `bufferization.*` attributes that other dialects' ops and arguments may carry."""

from __future__ import annotations

from typing import Final

from pyopt.ir import (
    I1,
    AffineMapAttr,
    Attribute,
    IntegerAttr,
    Operation,
    StridedLayoutAttr,
    StringAttr,
)
from pyopt.opdef import Op

_ACCESSES: Final = ("none", "read", "write", "read-write")


def verify_op_attribute(op: Operation, key: str) -> None:
    if key != "bufferization.manual_deallocation":
        raise op.plain_error(
            f"attribute '\"{key}\"' not supported as an op attribute by the bufferization dialect"
        )
    if not any(effect.kind in ("allocate", "free") for effect in op.own_effects() or ()):
        raise op.error(
            f"attribute '{key}' can be used only on ops that have an allocation and/or free "
            "side effect"
        )


def _argument_problem(function: Op, key: str, value: Attribute) -> str | None:
    if key == "bufferization.writable":
        if not (isinstance(value, IntegerAttr) and value.type is I1):
            return f"'{key}' is expected to be a boolean attribute"
        return f"'{key}' is invalid on external functions" if function.is_declaration else None
    if key == "bufferization.access":
        if not isinstance(value, StringAttr):
            return f"'{key}' is expected to be a string attribute"
        return None if value.value in _ACCESSES else f"invalid value for '{key}'"
    if key == "bufferization.buffer_layout":
        is_layout = isinstance(value, AffineMapAttr | StridedLayoutAttr)
        return None if is_layout else f"'{key}' is expected to be a memref layout attribute"
    return f"attribute '{key}' not supported as a region arg attribute by the bufferization dialect"


def verify_argument_attribute(function: Op, key: str, value: Attribute) -> None:
    if problem := _argument_problem(function, key, value):
        raise function.plain_error(problem)
