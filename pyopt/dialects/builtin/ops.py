"""The builtin ops."""

from __future__ import annotations

from pyopt.ir import Block, DictionaryAttr, Region, Trait
from pyopt.ir.attributes import spell_symbol
from pyopt.opdef import Op, optional_attribute, region, variadic_operand, variadic_result
from pyopt.opdef.attribute_constraints import STRING_ATTR, SYMBOL_NAME_ATTR
from pyopt.opdef.type_constraints import ANY
from pyopt.syntax import Parser, Printer

_MODULE_TRAITS = (
    Trait.ISOLATED
    | Trait.NO_TERMINATOR
    | Trait.GRAPH_REGIONS
    | Trait.SYMBOL_TABLE
    | Trait.SYMBOL
    | Trait.AFFINE_SCOPE
)


class ModuleOp(Op, name="builtin.module", traits=_MODULE_TRAITS):
    """A container of symbols, and the root of most files."""

    sym_name = optional_attribute(SYMBOL_NAME_ATTR)
    sym_visibility = optional_attribute(STRING_ATTR)
    body = region(key="bodyRegion", blocks=1)

    single_block = True
    default_dialect = "builtin"

    @classmethod
    def parse(
        cls, parser: Parser, name: str | None, attributes: DictionaryAttr | None, body: Region
    ) -> Op:
        if body.is_empty:
            body.append(Block())
        return parser.with_attributes(cls(name, body=body), attributes)

    def print(self, printer: Printer) -> str:
        name = "" if self.sym_name is None else f" {spell_symbol(self.sym_name)}"
        attributes = printer.attribute_dict(self, ("sym_name",), keyword=True)
        return f"{name}{attributes} {printer.region(self.body)}"

    def verify(self) -> None:
        if self.body.entry.arguments:
            raise self.error("region should have no arguments")
        for key in sorted(self.discardable_attributes):
            if "." not in key:
                raise self.error(
                    f"can only contain attributes with dialect-prefixed names, found: '{key}'"
                )


class UnrealizedConversionCastOp(Op, name="builtin.unrealized_conversion_cast", traits=Trait.PURE):
    """A conversion between types that a later step is expected to remove."""

    inputs = variadic_operand(ANY)
    outputs = variadic_result(ANY)

    syntax = "[?{inputs} : {inputs.type}?] to {outputs.type} {attrs}"

    def verify_signature(self) -> None:
        if not self.outputs:
            raise self.error("expected at least one result for cast operation")
