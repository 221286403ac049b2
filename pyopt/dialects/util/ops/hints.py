"""Ops that tell IREE's optimizer more, or less, than it could see by itself."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import DictionaryAttr, Trait, Type
from pyopt.opdef import Op, SameType, attribute, result, variadic_operand, variadic_result
from pyopt.opdef.attribute_constraints import I64_ATTR, TYPED_ATTR, array_of, instance_of
from pyopt.opdef.parametrized import AttrDef, optional_parameter
from pyopt.opdef.type_constraints import ANY, SIGNLESS_INTEGER_OR_INDEX
from pyopt.syntax import Parser, Printer
from pyopt.syntax.actions.table import dialect_action
from pyopt.syntax.lexer import Token

_UNSIGNED = I64_ATTR.spelled("bits", lambda bits, _: str(bits % (1 << 64)))


class BarrierOp(Op, name="util.optimization_barrier"):
    """The same values, of which no pass may know anything."""

    values = variadic_operand(ANY)
    outputs = variadic_result(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"

    def infer_result_types(self) -> Sequence[Type]:
        return self.operand_types


class UnfoldableConstantOp(Op, name="util.unfoldable_constant"):
    """A constant that no pass may fold."""

    value = attribute(TYPED_ATTR)
    result = result(ANY)

    syntax = "{attrs} {value}"
    rules = (SameType("value", "result"),)


class NullOp(Op, name="util.null", traits=Trait.PURE):
    """A reference to nothing."""

    result = result(ANY)

    syntax = "{attrs} : {result.type}"


class AssumptionAttr(AttrDef, name="util.int.assumption"):
    """The unsigned range of an integer, and a number that divides it."""

    umin = optional_parameter(_UNSIGNED)
    umax = optional_parameter(_UNSIGNED)
    udiv = optional_parameter(_UNSIGNED)

    syntax = "<{struct}>"


@dialect_action("util")
def assumption(parser: Parser, entries: list[tuple[Token, int]] | None) -> AssumptionAttr:
    given: dict[str, int] = {}
    for key, number in entries or ():
        if key.text in given:
            raise parser.error(f"duplicate or unknown struct parameter name: {key.text}", key)
        given[key.text] = number
    return AssumptionAttr(**given)


class AssumeIntOp(Op, name="util.assume.int", traits=Trait.NO_EFFECTS):
    """The same integers. One row of assumptions, the same for each of them, holds."""

    values = variadic_operand(SIGNLESS_INTEGER_OR_INDEX)
    outputs = variadic_result(ANY)
    assumptions = attribute(
        array_of(array_of(instance_of(AssumptionAttr, ""), ""), "arrays of int assumptions")
    )

    def infer_result_types(self) -> Sequence[Type]:
        return self.operand_types

    @classmethod
    def parse(
        cls,
        parser: Parser,
        items: list[tuple[Token, list[AssumptionAttr]]],
        types: list[Type],
        attributes: DictionaryAttr | None,
    ) -> Op:
        values = parser.resolve_all([name for name, _ in items], types)
        return parser.with_attributes(cls(values, types, [rows for _, rows in items]), attributes)

    def print(self, printer: Printer) -> str:
        items = []
        for value, rows in zip(self.values, self.assumptions, strict=True):
            text = ", ".join(row.spell(printer).removeprefix(f"#{row.full_name}") for row in rows)
            items.append(printer.value(value) + (text if len(rows) == 1 else f"[{text}]"))
        start, end = (f"{printer.newline}{pad}" * (len(items) > 1) for pad in ("    ", "  "))
        tail = printer.types_of(self.values) + printer.attribute_dict(self, ("assumptions",))
        return f" {', '.join(start + item for item in items)}{end or ' '}: {tail}"

    def verify_signature(self) -> None:
        if len(self.assumptions) != len(self.values) or not self.values:
            raise self.error("needs at least one operand, and a list of assumptions for each")
