"""What a plugin declares patterns and ops with."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from pyopt import opdef, rewrite
from pyopt.api.building import op_kind
from pyopt.ir import Operation, Region, Value
from pyopt.opdef import attribute_constraints, type_constraints
from pyopt.opdef.fields import Field
from pyopt.rewrite.patterns import Pattern, PatternFunction

TypeKind = Literal["any", "integer", "float", "index", "tensor", "memref", "vector"]
AttributeKind = Literal["any", "integer", "bool", "string"]

_TYPES: dict[TypeKind, type_constraints.TypeConstraint[Any]] = {
    "any": type_constraints.ANY,
    "integer": type_constraints.INTEGER,
    "float": type_constraints.FLOAT,
    "index": type_constraints.INDEX,
    "tensor": type_constraints.TENSOR,
    "memref": type_constraints.MEMREF,
    "vector": type_constraints.VECTOR,
}
_ATTRIBUTES: dict[AttributeKind, attribute_constraints.AttrConstraint[Any]] = {
    "any": attribute_constraints.ANY_ATTR,
    "integer": attribute_constraints.I64_ATTR,
    "bool": attribute_constraints.BOOL_ATTR,
    "string": attribute_constraints.STRING_ATTR,
}


def _kinds(roots: tuple[str | type[Operation], ...]) -> list[type[Operation]]:
    return [op_kind(root) if isinstance(root, str) else root for root in roots] or [Operation]


def pattern(
    *roots: str | type[Operation], benefit: int = 1
) -> Callable[[PatternFunction], Pattern]:
    """Make a function of `(op, rewriter)` a pattern for these ops, or with none, for every op."""
    return rewrite.pattern(*_kinds(roots), benefit=benefit)


def canonicalization(
    *roots: str | type[Operation], benefit: int = 1
) -> Callable[[PatternFunction], Pattern]:
    """Like `pattern`, and `--canonicalize` runs it."""
    return rewrite.canonicalization(*_kinds(roots), benefit=benefit, generic=True)


def operand(kind: TypeKind = "any") -> Field[Value]:
    """Declare one operand."""
    return opdef.operand(_TYPES[kind])


def variadic_operand(kind: TypeKind = "any") -> Field[list[Value]]:
    """Declare a list of operands."""
    return opdef.variadic_operand(_TYPES[kind])


def result(kind: TypeKind = "any") -> Field[Value]:
    """Declare one result."""
    return opdef.result(_TYPES[kind])


def attribute(kind: AttributeKind = "any", *, default: object = None) -> Field[Any]:
    """Declare an attribute, which reads as an `Attribute`, `int`, `bool` or `str`."""
    return opdef.attribute(_ATTRIBUTES[kind], default=default)


def region() -> Field[Region]:
    """Declare one region."""
    return opdef.region()
