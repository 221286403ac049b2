"""`TypeDef` and `AttrDef`, the base classes from which a dialect declares types and attributes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self, TypeVar

from pyopt.ir import DialectAttr, DialectType, Speller, Type
from pyopt.ir.interned import Interned
from pyopt.opdef.attribute_constraints import AttrConstraint
from pyopt.opdef.fields import AttributeField, Field
from pyopt.opdef.registry import Spelling, dialect_of_class, rule_name
from pyopt.opdef.template import Element, Group, read_template
from pyopt.support.diagnostics import InvalidValueError

T = TypeVar("T")


def parameter(constraint: AttrConstraint[T], *, default: object = None) -> Field[T]:
    return AttributeField(constraint, None, "one" if default is None else "optional", default)


def optional_parameter(constraint: AttrConstraint[T]) -> Field[T | None]:
    return AttributeField(constraint, None, "optional")


def _checked(field: AttributeField, given: object) -> object:
    """The Python form of a parameter that is given in that form, or as an attribute."""
    attribute = field.to_attribute(given) or field.default
    if attribute is None:
        if field.arity == "one":
            raise InvalidValueError(f"struct is missing required parameter: {field.name}")
        return None
    if not field.constraint.test(attribute):
        raise InvalidValueError(f"'{field.name}' must be {field.constraint.description}")
    return field.constraint.unwrap(attribute)


class _Parametrized(Interned):
    """The `parameter` fields give accessors and the constructor, which takes them in order or by
    name. `syntax` is the template of what follows the name. Without `name` the class is abstract.
    """

    full_name: ClassVar[str]
    declared_fields: ClassVar[dict[str, AttributeField]] = {}
    syntax: ClassVar[str] = ""
    alias: ClassVar[str | None] = None  # The stem of the alias that it is printed under.

    def __init_subclass__(cls, name: str = "") -> None:
        declared = vars(cls).items()
        own = {key: f.named(key) for key, f in declared if isinstance(f, AttributeField)}
        cls.declared_fields = cls.declared_fields | own
        cls.parameters = tuple(cls.declared_fields)
        if name:
            cls.full_name = name
            prefix, _, mnemonic = name.partition(".")
            dialect, is_type = dialect_of_class(cls, prefix), issubclass(cls, DialectType)
            if not dialect.is_built_in:
                from pyopt.opdef.mistakes import check_placeholders

                if not mnemonic:
                    raise TypeError(f"the name '{name}' needs its dialect, as in 'my.{name}'")
                check_placeholders(name, cls.syntax, [*cls.declared_fields, "struct"])
                _syntax_of(cls)
            rule = rule_name("type" if is_type else "attr", mnemonic)
            (dialect.types if is_type else dialect.attributes)[mnemonic] = Spelling(
                rule,
                lambda _, *children: _syntax_of(cls).build(children),
                lambda: _syntax_of(cls).grammar(rule),
            )

    def __new__(cls, *arguments: object, **given: object) -> Self:
        fields = cls.declared_fields
        given.update(zip(fields, arguments, strict=False))
        if len(arguments) > len(fields) or not given.keys() <= fields.keys():
            raise TypeError(f"'{cls.full_name}' takes only {', '.join(fields) or 'nothing'}")
        made = cls._intern(*[_checked(field, given.get(key)) for key, field in fields.items()])
        made.verify()
        return made

    def verify(self) -> None:
        """Check what the declaration cannot say, and `raise self.error(text)`."""

    def error(self, message: str) -> InvalidValueError:
        return InvalidValueError(message)

    def changed(self, **values: object) -> Self:
        """The same, but for these parameters."""
        return type(self)(**{key: getattr(self, key) for key in self.declared_fields} | values)

    def children(self) -> Iterator[Interned]:
        """The parameters as attributes: the Python form of one, such as a map, hides its alias."""
        for key, field in self.declared_fields.items():
            if (attribute := field.to_attribute(getattr(self, key))) is not None:
                yield attribute

    def spell(self, speller: Speller) -> str:
        sigil = "!" if isinstance(self, DialectType) else "#"
        return sigil + self.full_name + _syntax_of(type(self)).root.write(self, speller)

    def alias_name(self) -> str | None:
        return self.alias


class TypeDef(_Parametrized, DialectType):
    """Declare a type as `class ArrayType(TypeDef, name="my.array")`, with `parameter` fields."""

    def representation(self) -> Type | None:
        """The builtin type whose values stand for this one's when a program is run."""
        return None


class AttrDef(_Parametrized, DialectAttr):
    """Declare an attribute as `class SizeAttr(AttrDef, name="my.size")`, with such fields."""


class _Parameter(Element):
    """`{field}`, spelled as its constraint says."""

    def __init__(self, field: AttributeField) -> None:
        self.field = field
        self.rule = field.constraint.rule

    def read(self, child: object) -> dict[str, object]:
        return {self.field.name: child}

    def write(self, subject: _Parametrized, speller: Speller) -> str:
        value, constraint = getattr(subject, self.field.name), self.field.constraint
        if value is None:
            return ""
        if constraint.write is None:
            return speller.attribute(constraint.wrap(value))
        return constraint.write(value, speller)

    def is_present(self, subject: _Parametrized) -> bool:
        return self.field.to_attribute(getattr(subject, self.field.name)) is not self.field.default


class _Struct(Element):
    """`{struct}`: `key = value` for each parameter that is set, which are read in any order."""

    is_optional = True

    def __init__(self, owner: str, fields: Sequence[AttributeField]) -> None:
        self.entries = [_Parameter(field) for field in fields]
        self.entry_rule = rule_name("entry", owner)
        self.rule = f"commas{{{self.entry_rule}}}"

    def entry_expansion(self) -> str:
        return "\n    | ".join(f'word{{"{e.field.name}"}} "=" {e.rule}' for e in self.entries)

    def read(self, child: list[tuple[Any, object]]) -> dict[str, object]:
        values = {key.text: value for key, value in child}
        if len(values) < len(child):
            raise InvalidValueError("duplicate struct parameter name")
        return values

    def write(self, subject: _Parametrized, speller: Speller) -> str:
        present = [entry for entry in self.entries if entry.is_present(subject)]
        return ", ".join([f"{e.field.name} = {e.write(subject, speller)}" for e in present])

    def is_present(self, subject: _Parametrized) -> bool:
        return any(entry.is_present(subject) for entry in self.entries)


class _Syntax:
    def __init__(self, kind: type[_Parametrized]) -> None:
        self.kind = kind
        self.elements: list[_Parameter | _Struct] = []
        self.root: Group = read_template(kind.syntax, self._element)
        spelled = {entry.field.name for e in self.elements for entry in getattr(e, "entries", [e])}
        if missing := [key for key in kind.declared_fields if key not in spelled]:
            raise TypeError(f"the syntax of '{kind.full_name}' leaves out '{missing[0]}'")

    def _element(self, name: str, arguments: list[str]) -> Element:
        fields = self.kind.declared_fields
        if name == "struct":
            chosen = [fields[key] for key in arguments or fields]
            self.elements.append(_Struct(self.kind.full_name.partition(".")[2], chosen))
        else:
            self.elements.append(_Parameter(fields[name]))
        return self.elements[-1]

    def grammar(self, rule: str) -> dict[str, str]:
        structs = [element for element in self.elements if isinstance(element, _Struct)]
        return {rule: self.root.expansion()} | {s.entry_rule: s.entry_expansion() for s in structs}

    def build(self, children: Sequence[Any]) -> _Parametrized:
        values: dict[str, object] = {}
        for element, child in zip(self.elements, children, strict=True):
            if child is not None:
                values |= element.read(child)
        return self.kind(**values)


_SYNTAXES: dict[type[_Parametrized], _Syntax] = {}


def _syntax_of(kind: type[_Parametrized]) -> _Syntax:
    if kind not in _SYNTAXES:
        _SYNTAXES[kind] = _Syntax(kind)
    return _SYNTAXES[kind]
