"""Dialect attributes that are a list of named fields: `#dialect.name<key = value, ...>`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from pyopt.ir import Attribute, DialectAttr, Speller, StringAttr
from pyopt.opdef.attribute_constraints import INDEX_ATTR, TYPE_ATTR, AttrConstraint, array_of
from pyopt.opdef.registry import dialect_named
from pyopt.support.diagnostics import InvalidValueError

INDEX_FIELD = INDEX_ATTR.spelled("ATTRIBUTE", None)
TYPES_FIELD = array_of(TYPE_ATTR, "type array attribute")


def keyword_among(*cases: str) -> AttrConstraint[str]:
    """A field of a record that is spelled as a bare word."""
    return AttrConstraint(
        f"one of {', '.join(cases)}",
        lambda attribute: isinstance(attribute, StringAttr) and attribute.value in cases,
        lambda attribute: attribute.value,
        StringAttr,
        "keyword",
        lambda word, _: word,
    )


class RecordAttr(DialectAttr):
    """Its rule in the dialect's grammar yields one list of (key token, value) pairs."""

    parameters = ("entries",)
    entries: tuple[tuple[str, Attribute], ...]

    name: ClassVar[str]
    fields: ClassVar[Mapping[str, AttrConstraint[Any]]]  # In the order in which they print.
    required: ClassVar[Sequence[str]] = ()

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        dialect, _, mnemonic = name.partition(".")
        dialect_named(dialect).add_attribute(mnemonic, cls._parse)

    def __new__(cls, **values: Any) -> Self:
        """Each value is an attribute, its Python form, or None to leave the field out."""
        entries = []
        for key, constraint in cls.fields.items():
            value = values.get(key)
            if value is None and key in cls.required:
                raise InvalidValueError(f"struct is missing required parameter: {key}")
            if value is not None:
                attribute = value if isinstance(value, Attribute) else constraint.wrap(value)
                if not constraint.test(attribute):
                    raise InvalidValueError(f"'{key}' must be {constraint.description}")
                entries.append((key, attribute))
        return cls._intern(tuple(entries))

    @classmethod
    def _parse(cls, _: object, pairs: list[tuple[Any, Any]]) -> Self:
        values = {key.text: value for key, value in pairs}
        if len(values) < len(pairs):
            raise InvalidValueError("duplicate struct parameter name")
        return cls(**values)

    def __getitem__(self, key: str) -> Any:
        """A field's Python form, or None if it is left out."""
        attribute = dict(self.entries).get(key)
        return None if attribute is None else self.fields[key].unwrap(attribute)

    def changed(self, **values: Any) -> Self:
        return type(self)(**dict(self.entries) | values)

    def spell(self, speller: Speller) -> str:
        texts = []
        for key, attribute in self.entries:
            write = self.fields[key].write
            text = speller.attribute(attribute) if write is None else write(self[key], speller)
            texts.append(f"{key} = {text}")
        return f"#{self.name}<{', '.join(texts)}>"
