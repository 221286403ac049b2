"""Refuses a faulty declaration while its plugin loads, so that the error points at its class."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from pyopt.ir import INDEX, Operation, Trait
from pyopt.opdef.rules import KnownTypes, SameType
from pyopt.opdef.template import Element, read_template

if TYPE_CHECKING:
    from pyopt.opdef.op import Op


def _require(place: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise TypeError(f"{place} names '{name}', which is not one of: {', '.join(choices)}")


def check_placeholders(owner: str, syntax: str, choices: Collection[str]) -> list[str]:
    """Returns the names that the template holds. A directive is taken to spell all of a field."""
    names: list[str] = []

    def visit(name: str, arguments: list[str]) -> Element:
        if not arguments:
            _require(f"the syntax of '{owner}'", name, choices)
        names.extend([*arguments, *[f"{each}.type" for each in arguments]] or [name])
        return Element()

    read_template(syntax, visit)
    return names


def check_op(kind: type[Op]) -> None:
    for name in kind.declared_fields:
        if name == "name" or name in Operation.__slots__:
            raise TypeError(f"'{kind.name}' cannot call a field '{name}', which every op has")
    layout = kind.layout
    if kind.traits & Trait.CONSTANT and (
        "value" not in layout.attributes or len(layout.results) != 1
    ):
        raise TypeError(f"the constant '{kind.name}' needs an attribute 'value' and one result")
    for rule in kind.rules:
        for name in rule.names if isinstance(rule, SameType) else ():
            _require(f"a rule of '{kind.name}'", name, layout.fields)
    if kind.syntax is not None:
        _check_syntax(kind, kind.syntax)


def _check_syntax(kind: type[Op], syntax: str) -> None:
    layout = kind.layout
    choices = [name for name, field in layout.fields.items() if field.group != "results"]
    choices += [f"{field.name}.type" for field in layout.operands + layout.results]
    spelled = check_placeholders(kind.name, syntax, [*choices, "attrs", "attributes"])
    known: KnownTypes = {field.name: INDEX for field in layout.sorted_attributes}
    known |= {name.removesuffix(".type"): INDEX for name in spelled if name.endswith(".type")}
    rules = [rule for rule in kind.rules if isinstance(rule, SameType)]
    for rule in rules * len(rules):
        rule.infer(known, layout)
    for field in layout.operands:
        has_type = field.name in known or field.constraint.only or len(rules) < len(kind.rules)
        if field.arity == "one" and not (field.name in spelled and has_type):
            missing = f"{field.name}.type" if field.name in spelled else field.name
            raise TypeError(f"the syntax of '{kind.name}' leaves out '{missing}'")
