"""The fields of an op declaration. `Layout` turns each into a property of the op's class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from pyopt.ir import UNIT, Attribute, DenseArrayAttr, Type
from pyopt.ir.core import Block, Native, Operation, Region, Typed, Value
from pyopt.ir.effects import EffectKind
from pyopt.opdef.attribute_constraints import UNIT_ATTR, AttrConstraint
from pyopt.opdef.type_constraints import TypeConstraint

if TYPE_CHECKING:
    import typing_extensions

    T = typing_extensions.TypeVar("T", default=Any)
else:
    T = TypeVar("T")
TypeT = TypeVar("TypeT", bound=Type)
Arity = Literal["one", "optional", "variadic"]
Group = Literal["operands", "results", "regions", "successors", "attributes"]

RESULT_SEGMENTS = "resultSegmentSizes"
"""The attribute that divides the results of an op among several variadic fields."""


def result_segments(op: Operation) -> tuple[int, ...]:
    sizes = op.attributes.get(RESULT_SEGMENTS)
    return sizes.values if isinstance(sizes, DenseArrayAttr) else ()


if TYPE_CHECKING:

    class _Descriptor(Typed[T]):
        def __get__(self, op: object, owner: object = None) -> T: ...
        def __set__(self, op: object, value: Any) -> None: ...

else:
    _Descriptor = Typed


class Field(Native, _Descriptor[T]):
    """Reads as a `T` on an op. `key` is its name in the IR and in MLIR's messages."""

    def __init__(self, group: Group, arity: Arity, key: str | None, *arguments: object) -> None:
        self.name = ""
        self.key = key or ""
        self.group = group
        self.arity = arity
        self._arguments = arguments  # Those of the subclass's constructor.

    def named(self, name: str) -> Self:
        """A copy for one class, since subclasses may place the same field differently."""
        copy = type(self)(*self._arguments)  # type: ignore[arg-type]
        copy.name, copy.key = name, self.key or name
        return copy


class PartField(Field):
    """A run of an op's operands, results, regions or successors."""

    def place(self, position: int, arities: Sequence[Arity], segmented: bool) -> None:
        """`arities` are those of all the fields of its group."""
        count = len(arities)
        self.position, self.field_count, self.segmented = position, count, segmented
        # How many fields can vary in length: before this one, and in all.
        self.variable_before = position - list(arities[:position]).count("one")
        self.variable_count = count - list(arities).count("one")
        self.window: slice | None = None  # Its span, where that can be counted from the two ends.
        if self.variable_count <= 1:
            start = position - count if self.variable_before else position
            is_after = self.variable_before or self.arity != "one"
            self.window = slice(start, (position + 1 - count or None) if is_after else position + 1)

    def span(self, op: Operation) -> tuple[int, int]:
        if self.segmented:
            sizes = op.segments if self.group == "operands" else result_segments(op)
            start = sum(sizes[: self.position])
            return start, start + sizes[self.position]
        if not self.variable_count:
            return self.position, self.position + 1
        fixed = self.field_count - self.variable_count
        length = (len(getattr(op, self.group)) - fixed) // self.variable_count
        start = self.position + self.variable_before * (length - 1)
        return start, start + (1 if self.arity == "one" else length)

    def parts(self, op: Operation) -> Sequence[Any]:
        every: Sequence[Any] = op.operands if self.group == "operands" else getattr(op, self.group)
        if self.window is not None:
            return every[self.window]
        start, stop = self.span(op)
        return every[start:stop]

    def get(self, op: Operation) -> Any:
        parts = self.parts(op)
        return parts if self.arity == "variadic" else parts[0] if parts else None

    def as_list(self, given: Any) -> list[Any]:
        """What a constructor or setter was given for this field, as a list."""
        return [] if given is None else list(given) if self.arity == "variadic" else [given]


class ValueField(PartField):
    def __init__(
        self,
        group: Group,
        arity: Arity,
        constraint: TypeConstraint[Any],
        effects: Sequence[EffectKind],
    ) -> None:
        super().__init__(group, arity, None, group, arity, constraint, effects)
        self.constraint = constraint
        self.effects = effects

    def set(self, op: Operation, given: object) -> None:
        values, (start, stop) = self.as_list(given), self.span(op)
        if len(values) == stop - start:
            for position, value in enumerate(values, start):
                if op.operands[position] is not value:
                    op.set_operand(position, value)
            return
        op.set_operands([*op.operands[:start], *values, *op.operands[stop:]])
        if self.segmented:
            at = self.position
            op.segments = (*op.segments[:at], len(values), *op.segments[at + 1 :])


class RegionField(PartField):
    def __init__(
        self, arity: Arity, key: str | None, blocks: int | None, max_blocks: int | None
    ) -> None:
        super().__init__("regions", arity, key, arity, key, blocks, max_blocks)
        self.blocks = blocks
        self.max_blocks = max_blocks


class SuccessorField(PartField):
    def __init__(self, arity: Arity) -> None:
        super().__init__("successors", arity, None, arity)


class AttributeField(Field):
    def __init__(
        self,
        constraint: AttrConstraint[Any],
        key: str | None,
        arity: Arity = "one",
        default: object = None,
        stored: bool = False,
    ) -> None:
        super().__init__("attributes", arity, key, constraint, key, arity, default, stored)
        self.constraint = constraint
        self.default: Attribute | None = None if default is None else self.to_attribute(default)
        self.stored = stored and self.default is not None

    def to_attribute(self, value: object) -> Attribute | None:
        return (
            value if value is None or isinstance(value, Attribute) else self.constraint.wrap(value)
        )

    def get(self, op: Operation) -> Any:
        attribute = op.attributes.get(self.key, self.default)
        return None if attribute is None else self.constraint.unwrap(attribute)

    def set(self, op: Operation, value: object) -> None:
        attribute = self.to_attribute(value)
        if attribute is None:
            op.attributes.pop(self.key, None)
        else:
            op.attributes[self.key] = attribute


class FlagField(AttributeField):
    def __init__(self, key: str | None, keyword: str | None) -> None:
        super().__init__(UNIT_ATTR, key, "optional")
        self.keyword = keyword
        self._arguments = (key, keyword)

    def to_attribute(self, value: object) -> Attribute | None:
        return UNIT if value else None

    def get(self, op: Operation) -> bool:
        return self.key in op.attributes


def operand(constraint: TypeConstraint[TypeT], *effects: EffectKind) -> Field[Value[TypeT]]:
    return ValueField("operands", "one", constraint, effects)


def optional_operand(
    constraint: TypeConstraint[TypeT], *effects: EffectKind
) -> Field[Value[TypeT] | None]:
    return ValueField("operands", "optional", constraint, effects)


def variadic_operand(
    constraint: TypeConstraint[TypeT], *effects: EffectKind
) -> Field[list[Value[TypeT]]]:
    return ValueField("operands", "variadic", constraint, effects)


def result(constraint: TypeConstraint[TypeT], *effects: EffectKind) -> Field[Value[TypeT]]:
    return ValueField("results", "one", constraint, effects)


def optional_result(constraint: TypeConstraint[TypeT]) -> Field[Value[TypeT] | None]:
    return ValueField("results", "optional", constraint, ())


def variadic_result(constraint: TypeConstraint[TypeT]) -> Field[list[Value[TypeT]]]:
    return ValueField("results", "variadic", constraint, ())


def attribute(
    constraint: AttrConstraint[T],
    *,
    key: str | None = None,
    default: object = None,
    stored: bool = True,
) -> Field[T]:
    """`key` is its name in the IR, if not the field's.

    A `default` is put on each op that lacks the attribute, unless `stored` is false (ODS's
    `DefaultValuedOptionalAttr`).
    """
    return AttributeField(
        constraint, key, "one" if default is None else "optional", default, stored
    )


def optional_attribute(constraint: AttrConstraint[T], *, key: str | None = None) -> Field[T | None]:
    return AttributeField(constraint, key, "optional")


def flag(*, key: str | None = None, keyword: str | None = None) -> Field[bool]:
    """A unit attribute. A template spells it as `keyword`, by default its key."""
    return FlagField(key, keyword)


def region(
    *, key: str | None = None, blocks: int | None = None, max_blocks: int | None = None
) -> Field[Region]:
    return RegionField("one", key, blocks, max_blocks)


def variadic_region(
    *, key: str | None = None, blocks: int | None = None
) -> Field[Sequence[Region]]:
    return RegionField("variadic", key, blocks, None)


def successor() -> Field[Block]:
    return SuccessorField("one")


def variadic_successor() -> Field[Sequence[Block]]:
    return SuccessorField("variadic")
