"""Relations among an op's types. Stated once, they both infer types and verify them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pyopt.ir import ShapedType, Type, shapes_agree
from pyopt.support.diagnostics import InvalidValueError

if TYPE_CHECKING:
    from pyopt.opdef.layout import Layout
    from pyopt.opdef.op import Op

KnownTypes = dict[str, Type | Sequence[Type]]
"""Types by field name. A lone type stands for every value of the field."""


def _types_of(op: Op, name: str) -> list[Type]:
    field = op.layout.fields[name]
    if field.group == "attributes":
        return [op.attributes[field.key].type] if field.key in op.attributes else []  # type: ignore[attr-defined]
    return [value.type for value in field.parts(op)]


def _first(types: Type | Sequence[Type] | None) -> Type | None:
    return types if types is None or isinstance(types, Type) else types[0] if types else None


class TypeRule:
    def infer(self, known: KnownTypes, layout: Layout) -> None:
        """Add to `known` what follows from it."""

    def verify(self, op: Op) -> None:
        raise NotImplementedError


class SameType(TypeRule):
    """The named fields have one type; with no names, all operands and results do.

    A field may be an attribute that has a type.
    """

    def __init__(self, *names: str) -> None:
        self.names = names

    def infer(self, known: KnownTypes, layout: Layout) -> None:
        names = self.names or [field.name for field in layout.operands + layout.results]
        for source in names:
            type_ = _first(known.get(source))
            if type_ is not None:
                for name in names:
                    known.setdefault(name, type_)
                return

    def verify(self, op: Op) -> None:
        if not self.names:
            _verify_same_operands_and_results(op)
        elif len({type_ for name in self.names for type_ in _types_of(op, name)}) > 1:
            raise op.error(
                f"failed to verify that all of {{{', '.join(self.names)}}} have same type"
            )


def _verify_same_operands_and_results(op: Op) -> None:
    first, *others = op.result_types + op.operand_types
    for other in others:
        if other.scalar is not first.scalar or not shapes_agree(first, other):
            raise op.error("requires the same type for all operands and results")
    if any(
        getattr(other, "encoding", None) is not getattr(first, "encoding", None) for other in others
    ):
        raise op.error("requires the same encoding for all operands and results")


class Derived(TypeRule):
    """The type of `target`, or its list of types, is a function of the type of `source`."""

    def __init__(
        self, target: str, source: str, derive: Callable[[Any], Type | Sequence[Type]], claim: str
    ) -> None:
        self.target = target
        self.source = source
        self.derive = derive
        self.claim = claim

    def infer(self, known: KnownTypes, layout: Layout) -> None:
        source = _first(known.get(self.source))
        if source is None or self.target in known:
            return
        field = layout.fields[self.source]
        if field.group != "attributes" and not field.constraint.accepts(source):
            description = field.constraint.description
            raise InvalidValueError(f"'{self.source}' must be {description}, but got '{source}'")
        known[self.target] = self.derive(source)

    def verify(self, op: Op) -> None:
        found = _types_of(op, self.target)
        for source in _types_of(op, self.source)[:1]:
            wanted = self.derive(source)
            if found != ([wanted] * len(found) if isinstance(wanted, Type) else list(wanted)):
                raise op.error(f"failed to verify that {self.claim}")


def element_type(shaped: ShapedType) -> Type:
    return shaped.element_type


class Holds(TypeRule):
    """A test of the op's types and attributes, and the error if it fails."""

    def __init__(self, test: Callable[[Any], bool], message: str) -> None:
        self.test = test
        self.message = message

    def verify(self, op: Op) -> None:
        if not self.test(op):
            raise op.error(self.message)


def all_shapes_agree(types: Sequence[Type]) -> bool:
    distinct = list(dict.fromkeys(types))
    vectors = {any(getattr(type_, "scalable", ())) for type_ in distinct}
    return len(vectors) <= 1 and all(shapes_agree(a, b) for a in distinct for b in distinct)


SAME_SHAPE = Holds(
    lambda op: all_shapes_agree(op.operand_types + op.result_types),
    "requires the same shape for all operands and results",
)
SAME_OPERAND_SHAPE = Holds(
    lambda op: all_shapes_agree(op.operand_types), "requires the same shape for all operands"
)
SAME_ELEMENT_TYPE = Holds(
    lambda op: len({type_.scalar for type_ in op.operand_types + op.result_types}) == 1,
    "requires the same element type for all operands and results",
)
SAME_OPERAND_ELEMENT_TYPE = Holds(
    lambda op: len({type_.scalar for type_ in op.operand_types}) == 1,
    "requires the same element type for all operands",
)


class SameOperandType(TypeRule):
    def infer(self, known: KnownTypes, layout: Layout) -> None:
        SameType(*[field.name for field in layout.operands]).infer(known, layout)

    def verify(self, op: Op) -> None:
        if len(set(op.operand_types)) > 1:
            raise op.error("requires all operands to have the same type")


class Castable(TypeRule):
    """`test` says whether the first operand's type can be cast to the result's."""

    def __init__(self, test: Callable[[Any, Any], bool]) -> None:
        self.test = test

    def verify(self, op: Op) -> None:
        if not self.test(op.operands[0].type, op.results[0].type):
            plural = "s" if len(op.operands) > 1 else ""
            raise op.error(
                f"operand type{plural} {quoted(op.operand_types)} and result type "
                f"{quoted(op.result_types)} are cast incompatible"
            )


def quoted(types: Sequence[Type]) -> str:
    """Types as MLIR's messages list them."""
    return ", ".join(f"'{type_}'" for type_ in types)
