"""`Op`, the base class from which every kind of op is declared."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pyopt.ir import I32, Attribute, DenseArrayAttr, Effect, Trait, Type
from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.opdef import checks
from pyopt.opdef.fields import RESULT_SEGMENTS, Field
from pyopt.opdef.layout import Layout
from pyopt.opdef.registry import dialect_of_class, rule_name
from pyopt.opdef.rules import KnownTypes, TypeRule

_TERMINATOR, _SYMBOL = Trait.TERMINATOR, Trait.SYMBOL
_VALID_SIGNATURES: set[tuple[object, ...]] = set()


def _signature_of(op: Operation) -> tuple[object, ...]:
    """Equal for ops of one kind that have the same types, attributes and numbers of parts."""
    key: list[object] = [type(op), op.segments, len(op.regions), len(op.successors)]
    for value in op.operands:
        key.append(value.type)
    key.append(None)
    for value in op.results:
        key.append(value.type)
    if op.attributes:
        key += op.attributes
        key += op.attributes.values()
    return tuple(key)


class _LayoutOnDemand:
    """Most kinds are declared and never used, so each is laid out when first asked."""

    def __get__(self, op: object, kind: type[Op]) -> Layout:
        layout = kind.layout = Layout(kind.declared_fields, kind.even_operands, kind.even_results)
        layout.install_accessors(kind)
        return layout


_LAYOUT_ON_DEMAND: Any = _LayoutOnDemand()


class Op(Operation):
    """Declare a kind as `class AddOp(Op, name="my.add", traits=Trait.PURE)` with fields.

    The fields give accessors, checks and the constructor, which takes them in order or by name:
    values for operands, types for results. What is optional, variadic or inferred may be omitted.
    Without `name` the class is an abstract base. Traits add to those of the bases.
    """

    declared_fields: ClassVar[dict[str, Field]]
    layout: ClassVar[Layout]
    rules: ClassVar[Sequence[TypeRule]] = ()
    parents: ClassVar[Sequence[str]] = ()
    single_block: ClassVar[bool] = False
    implicit_terminator: ClassVar[type[Op] | None] = None  # Implies `single_block`.
    has_linkage: ClassVar[bool] = False  # A linker resolves it, so a declaration may be public.
    was_laxer: ClassVar[bool] = False  # A release printed ops of this kind that are now invalid.
    even_operands: ClassVar[bool] = False  # Its variadic operands are equally long.
    even_results: ClassVar[bool] = False

    # The custom form is a template, or a grammar `rule` with `parse` and `print` methods.
    syntax: ClassVar[str | None] = None
    rule: ClassVar[str | None] = None
    result_name: ClassVar[str | None] = None
    default_dialect: ClassVar[str] = ""  # Whose prefix the ops directly inside may drop.

    def __init_subclass__(cls, name: str = "", traits: int = 0) -> None:
        declared: dict[str, Field] = {}
        for base in cls.__bases__:
            if issubclass(base, Op) and base is not Op:
                declared |= base.declared_fields
                traits |= base.traits
        declared |= {key: field for key, field in vars(cls).items() if isinstance(field, Field)}
        cls.traits = traits | cls.traits
        cls.declared_fields = declared
        cls.layout = _LAYOUT_ON_DEMAND
        if name:
            cls.name = name
            cls.dialect = name.partition(".")[0]
            dialect = dialect_of_class(cls, cls.dialect)
            if not dialect.is_built_in:
                from pyopt.opdef.mistakes import check_op

                check_op(cls)
            dialect.ops[name] = cls

    @classmethod
    def start_rule(cls) -> str:
        return cls.rule or rule_name("op", cls.name.partition(".")[2])

    def __init__(self, *arguments: Any, **given: Any) -> None:
        layout: Layout = self.layout
        if len(arguments) > len(layout.fields) or not given.keys() <= layout.fields.keys():
            raise TypeError(f"'{self.name}' takes only {', '.join(layout.fields)}")
        for position, name in enumerate(layout.fields):
            if position < len(arguments):
                given[name] = arguments[position]
        operands: list[Value] = []
        segments = []
        known: KnownTypes = {}
        for field in layout.operands:
            values = field.as_list(
                given[field.name] if field.arity == "one" else given.get(field.name)
            )
            operands += values
            segments.append(len(values))
            known[field.name] = [value.type for value in values]
        for field in layout.results:
            if given.get(field.name) is not None:
                known[field.name] = field.as_list(given[field.name])
        attributes = dict(layout.stored_defaults)
        for key, attribute_field in layout.attributes.items():
            attribute = attribute_field.to_attribute(given.get(attribute_field.name))
            if attribute is not None:
                attributes[key] = attribute
        regions = [
            region
            for part in layout.regions
            for region in part.as_list(
                given.get(part.name) or (Region() if part.arity == "one" else ())
            )
        ]
        successors = [b for part in layout.successors for b in part.as_list(given.get(part.name))]
        sizes = tuple(segments) if layout.segmented else ()
        self.infer_types(known, attributes)
        self._assemble(operands, (), attributes, regions, successors, sizes)
        self.add_results(known)

    @classmethod
    def infer_types(cls, known: KnownTypes, attributes: dict[str, Attribute]) -> None:
        """Add to `known` the types that the op's rules derive from it."""
        layout: Layout = cls.layout
        if not cls.rules or layout.value_names <= known.keys():
            return
        for field in layout.sorted_attributes:
            if (type_ := getattr(attributes.get(field.key), "type", None)) is not None:
                known[field.name] = type_
        count = -1
        while count < len(known) and not layout.value_names <= known.keys():
            count = len(known)
            for rule in cls.rules:
                rule.infer(known, layout)

    def add_results(self, known: KnownTypes) -> None:
        """Finish a new op by giving it results, asking `infer_result_types` for any not known."""
        types: list[Type] = []
        sizes = []
        layout: Layout = self.layout
        for field in layout.results:
            before = len(types)
            found = known.get(field.name)
            if found is None and field.arity == "one":
                found = field.constraint.only
            if found is not None:
                types += [found] if isinstance(found, Type) else found
            elif (inferred := self.infer_result_types()) is not None:
                types = list(inferred)
                break
            elif field.arity == "one":
                raise TypeError(f"'{self.name}' needs the type of '{field.name}'")
            sizes.append(len(types) - before)
        if layout.has_result_segments and len(sizes) == len(layout.results):
            self.attributes[RESULT_SEGMENTS] = DenseArrayAttr(sizes, I32)
        self.set_result_types(types)

    def ensure_terminators(self) -> Self:
        """Give each region that needs one a block, and end it with the implicit terminator."""
        optional = [field.get(self) for field in self.layout.regions if field.max_blocks]
        for region in self.regions:
            if self.implicit_terminator is None or (region.is_empty and region in optional):
                continue
            block = region.last or region.append(Block())
            if block.last is None or not block.last.traits & Trait.TERMINATOR:
                block.append(self.implicit_terminator.implicit()).loc = self.loc
        return self

    @classmethod
    def implicit(cls) -> Op:
        """This terminator as it is when the text leaves it out."""
        return cls()

    @property
    def discardable_attributes(self) -> dict[str, Attribute]:
        inherent = self.layout.attributes
        return {key: value for key, value in self.attributes.items() if key not in inherent}

    def fits_custom_form(self) -> bool:
        """Whether the custom form has a place for all of this op. If not, it prints generic."""
        if not self.attributes:
            return True
        if self.syntax is None or "{attrs}" in self.syntax or "{attributes}" in self.syntax:
            return True
        return not self.discardable_attributes

    def own_effects(self) -> Sequence[Effect] | None:
        layout: Layout = self.layout
        if not layout.effectful:
            return Operation.own_effects(self)
        return [
            Effect(kind, value)
            for field in layout.effectful
            for value in field.parts(self)
            for kind in field.effects
        ]

    def verify_declaration(self) -> None:
        op: Operation = self
        if self.parents:
            checks.verify_parent(self)
        signature = _signature_of(op)
        if signature not in _VALID_SIGNATURES:
            checks.verify_signature(self)
            if not any([getattr(part, "is_large", False) for part in signature]):  # noqa: C419
                _VALID_SIGNATURES.add(signature)
        traits = self.traits
        if op.next is not None and traits & _TERMINATOR:
            raise self.error("must be the last operation in the parent block")
        if op.regions or op.successors or traits & _SYMBOL:
            checks.verify_structure(self)

    # What each kind of op may refine, beside the hooks of `Operation`.

    def verify_signature(self) -> None:
        """Like `verify`, for checks that read only types and attributes. A pass is remembered."""

    def infer_result_types(self) -> Sequence[Type] | None:
        """The result types, where they follow from operands and attributes but not by `rules`."""
        return None

    def accepts_result_types(self, inferred: Sequence[Type]) -> bool:
        return list(inferred) == self.result_types

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        """For a kind with the CONSTANT trait: an op that gives this constant, if one can."""
        field, (result,) = cls.layout.attributes["value"], cls.layout.results
        if not field.constraint.test(value) or not result.constraint.accepts(type_):
            return None
        return cls(**{field.name: value, result.name: type_})

    @property
    def is_declaration(self) -> bool:
        """For a symbol: whether it is defined elsewhere."""
        return False

    def derived_attributes(self) -> dict[str, Attribute]:
        """Attributes that only the generic form shows, since they follow from the others."""
        return {}

    def result_names(self) -> Sequence[str | None]:
        """Names to print the first results under. Each name starts a group such as `%a:2`.

        Where there are several result fields, each goes by its own name.
        """
        if self.result_name or len(self.layout.results) < 2:
            return (self.result_name,) if self.result_name else ()
        return [
            None if at else field.name
            for field in self.layout.results
            for at in range(len(field.parts(self)))
        ]

    def argument_names(self, region: Region) -> Sequence[str | None]:
        """Names to print the arguments of the region's entry block under."""
        return ()


class UnregisteredOp(Operation):
    """An op of an unknown dialect. Its `<{...}>` part is kept among the attributes."""

    PROPERTIES_KEY: ClassVar[str] = ""  # No attribute has an empty name.
    traits = Trait.UNREGISTERED
    implicit_terminator: ClassVar[None] = None


_UNREGISTERED: dict[str, type[UnregisteredOp]] = {}


def unregistered_op(name: str) -> type[UnregisteredOp]:
    if name not in _UNREGISTERED:
        members = {"name": name, "dialect": name.partition(".")[0]}
        _UNREGISTERED[name] = type("UnregisteredOp", (UnregisteredOp,), members)
    return _UNREGISTERED[name]
