"""What a plugin declares ops, types, attributes and rewrites with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar, cast, get_args

from pyopt import opdef, rewrite
from pyopt.api.answers import checked_fold, checked_shapes
from pyopt.api.building import op_kind
from pyopt.interfaces.result_shapes import ResultShapes, ShapesModel
from pyopt.ir import Operation, Region, Value
from pyopt.opdef import attribute_constraints, models, parametrized, type_constraints
from pyopt.opdef.fields import Field
from pyopt.opdef.models import Interface
from pyopt.opdef.parametrized import AttrDef, TypeDef
from pyopt.rewrite.folding import FoldT
from pyopt.rewrite.patterns import Pattern, PatternFunction

TypeKind = Literal["any", "integer", "float", "index", "tensor", "memref", "vector", "handle"]
AttributeKind = Literal["any", "integer", "integers", "bool", "string", "type"]
Declared = TypeVar("Declared")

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
    "integers": attribute_constraints.DENSE_I64S,
    "type": attribute_constraints.TYPE_ATTR,
    "bool": attribute_constraints.BOOL_ATTR,
    "string": attribute_constraints.STRING_ATTR,
}


def _derives(kind: object, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


def _check_kind(kind: object, names: Sequence[str], base: type) -> None:
    if kind not in names and not _derives(kind, base):
        listed = ", ".join(map(repr, names))
        raise TypeError(f"the kind {kind!r} is not {listed} or a subclass of {base.__name__}")


def _kinds(roots: tuple[str | type[Operation], ...]) -> list[type[Operation]]:
    for root in roots:
        if not isinstance(root, str) and not _derives(root, Operation):
            raise TypeError(f"expected an op's class or name in the decorator's (), not {root!r}")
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


def fold(*roots: str | type[Operation]) -> Callable[[FoldT], FoldT]:
    """Make a function of an op its fold. It returns a value, a constant's attribute, or None."""
    add = rewrite.fold(*_kinds(roots))

    def register(function: FoldT) -> FoldT:
        add(checked_fold(function))
        return function

    return register


def implements(
    interface: Interface[Any], *roots: str | type[Operation]
) -> Callable[[Declared], Declared]:
    """Make a function or class these ops' model of an interface."""
    if not isinstance(interface, Interface):
        raise TypeError(f"expected an interface, such as pyopt.Execution, first; not {interface!r}")
    add = models.implements(interface, *_kinds(roots))

    def register(model: Declared) -> Declared:
        add(checked_shapes(cast(ShapesModel, model)) if interface is ResultShapes else model)
        return model

    return register


def _type(kind: TypeKind | type[TypeDef]) -> type_constraints.TypeConstraint[Any]:
    _check_kind(kind, get_args(TypeKind), TypeDef)
    if kind == "handle":
        from pyopt.dialects.transform.types import OPS

        return OPS
    if isinstance(kind, str):
        return _TYPES[kind]
    name = getattr(kind, "full_name", "")
    only = kind() if name and not kind.declared_fields else None
    return type_constraints.TypeConstraint(f"!{name}" if name else kind.__name__, kind, only=only)


def _attribute(kind: AttributeKind | type[AttrDef]) -> attribute_constraints.AttrConstraint[Any]:
    _check_kind(kind, get_args(AttributeKind), AttrDef)
    if isinstance(kind, str):
        return _ATTRIBUTES[kind]
    name = getattr(kind, "full_name", "")
    constraint = attribute_constraints.instance_of(kind, f"#{name}" if name else kind.__name__)
    return constraint.spelled("UNTYPED_ATTRIBUTE", None)


def operand(kind: TypeKind | type[TypeDef] = "any") -> Field[Value]:
    """Declare one operand."""
    return opdef.operand(_type(kind))


def variadic_operand(kind: TypeKind | type[TypeDef] = "any") -> Field[list[Value]]:
    """Declare a list of operands."""
    return opdef.variadic_operand(_type(kind))


def result(kind: TypeKind | type[TypeDef] = "any") -> Field[Value]:
    """Declare one result."""
    return opdef.result(_type(kind))


def variadic_result(kind: TypeKind | type[TypeDef] = "any") -> Field[list[Value]]:
    """Declare a list of results."""
    return opdef.variadic_result(_type(kind))


def attribute(kind: AttributeKind | type[AttrDef] = "any", *, default: object = None) -> Field[Any]:
    """Declare an op's attribute, which reads as the Python value that its kind names."""
    return opdef.attribute(_attribute(kind), default=default)


def parameter(kind: AttributeKind | type[AttrDef] = "any", *, default: object = None) -> Field[Any]:
    """Declare a parameter of a type or an attribute."""
    return parametrized.parameter(_attribute(kind), default=default)


def region() -> Field[Region]:
    """Declare one region."""
    return opdef.region()
