"""The ops that run at most one of their regions, once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt.interfaces.region_flow import Edge, KnownInts, RegionBranch
from pyopt.interfaces.structured_control import Conditional
from pyopt.ir import I1, Block, DictionaryAttr, Region, Trait, Type
from pyopt.ir import INDEX as INDEX_TYPE
from pyopt.opdef import (
    Op,
    attribute,
    flag,
    operand,
    variadic_operand,
    variadic_region,
    variadic_result,
)
from pyopt.opdef import region as region_field
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import ANY, BOOL, INDEX
from pyopt.syntax import Parser, Printer, Token


class YieldOp(Op, name="scf.yield", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE):
    """Hand values to the enclosing op."""

    values = variadic_operand(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"
    parents = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")


class IfOp(Conditional, name="scf.if"):
    """Run one of two regions, as a condition says."""

    condition = operand(BOOL)
    outputs = variadic_result(ANY)
    then_region = region_field(key="thenRegion", blocks=1)
    else_region = region_field(key="elseRegion", max_blocks=1)

    implicit_terminator = YieldOp

    @classmethod
    def parse(
        cls,
        parser: Parser,
        condition: Token,
        types: list[Type] | None,
        then: Region,
        otherwise: Region | None,
        attributes: DictionaryAttr | None,
    ) -> Op:
        op = cls(parser.resolve(condition, I1), types or (), then, otherwise)
        if otherwise is not None and otherwise.is_empty:
            otherwise.append(Block())
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        types = f" -> ({printer.types_of(self.results)})" if self.results else ""
        head = f" {printer.value(self.condition)}{types} "
        return head + self.print_branches(printer) + printer.attribute_dict(self)

    def may_take(self, edge: Edge, known: KnownInts) -> bool:
        holds = known(self.condition) if edge.source is self else None
        return holds is None or bool(holds) == (edge.target is self.then_region)

    def verify(self) -> None:
        self.verify_no_arguments()
        if self.results and self.else_block is None:
            raise self.error("must have an else block if defining values")

    def verify_regions(self) -> None:
        self.verify_edges()


class ExecuteRegionOp(Op, RegionBranch, name="scf.execute_region", traits=Trait.RECURSIVE_EFFECTS):
    """Run a region, which may have several blocks, once."""

    no_inline = flag()
    outputs = variadic_result(ANY)
    region = region_field()

    @classmethod
    def parse(
        cls,
        parser: Parser,
        types: list[Type] | None,
        no_inline: Token | None,
        body: Region,
        attributes: DictionaryAttr | None,
    ) -> Op:
        return parser.with_attributes(cls(no_inline is not None, types or (), body), attributes)

    def print(self, printer: Printer) -> str:
        head = printer.result_types(self.result_types) + " no_inline" * self.no_inline
        body = printer.region(self.region, arguments=False)
        return f"{head} {body}{printer.attribute_dict(self, ('no_inline',))}"

    def verify(self) -> None:
        if self.region.is_empty:
            raise self.error("region needs to have at least one block")
        if self.region.entry.arguments:
            raise self.error("region cannot have any arguments")

    def verify_regions(self) -> None:
        self.verify_edges()


class IndexSwitchOp(Op, RegionBranch, name="scf.index_switch", traits=Trait.RECURSIVE_EFFECTS):
    """Run the region of the case that equals an index, or the default one."""

    arg = operand(INDEX)
    cases = attribute(DENSE_I64S)
    outputs = variadic_result(ANY)
    default_region = region_field(key="defaultRegion", blocks=1)
    case_regions = variadic_region(key="caseRegions", blocks=1)

    implicit_terminator = YieldOp

    @classmethod
    def parse(
        cls,
        parser: Parser,
        arg: Token,
        attributes: DictionaryAttr | None,
        types: list[Type] | None,
        cases: Sequence[tuple[int, Region]] | None,
        default: Region,
    ) -> Op:
        numbers, regions = zip(*cases, strict=True) if cases else ((), ())
        op = cls(parser.resolve(arg, INDEX_TYPE), numbers, types or (), default, regions)
        return parser.with_attributes(op, attributes)

    def ensure_terminators(self) -> Self:
        """Only the default region may leave its terminator out."""
        regions, self.regions = self.regions, self.regions[:1]
        super().ensure_terminators()
        self.regions = regions
        return self

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.arg)}{printer.attribute_dict(self, ('cases',))}"
        text += f" -> {printer.types_of(self.results)} " if self.results else " "
        for number, region in zip(self.cases, self.case_regions, strict=True):
            text += f"{printer.newline}case {number} {printer.region(region, arguments=False)}"
        default = printer.region(self.default_region, terminator=None)
        return f"{text}{printer.newline}default {default}"

    def region_for(self, number: int) -> Region:
        is_listed = number in self.cases
        return self.case_regions[self.cases.index(number)] if is_listed else self.default_region

    def may_take(self, edge: Edge, known: KnownInts) -> bool:
        number = known(self.arg) if edge.source is self else None
        return number is None or edge.target is self.region_for(number)

    def verify_declaration(self) -> None:
        for last in [region.entry.last for region in self.regions if region.has_one_block]:
            if last is not None and not isinstance(last, YieldOp):
                raise self.error(f"expected region to end with scf.yield, but got {last.name}")
        super().verify_declaration()

    def verify(self) -> None:
        if len(self.cases) != len(self.case_regions):
            raise self.error(
                f"has {len(self.case_regions)} case regions but {len(self.cases)} case values"
            )
        seen = set()
        for number in self.cases:
            if number in seen:
                raise self.error(f"has duplicate case value: {number}")
            seen.add(number)
        for at, region in enumerate(self.regions):
            self._verify_branch(region, f"case region #{at - 1}" if at else "default region")

    def _verify_branch(self, region: Region, noun: str) -> None:
        last = region.entry.terminator
        if region.entry.arguments:
            raise self.error(f"{noun} should have no arguments")
        if len(last.operands) != len(self.results):
            raise self.error(
                f"expected each region to return {len(self.results)} values, "
                f"but {noun} returns {len(last.operands)}"
            ).note("see yield operation here", last.loc.position())
        for output, value in zip(self.results, last.operands, strict=True):
            if output.type is not value.type:
                raise self.error(
                    f"expected result #{output.index} of each region to be '{output.type}'"
                ).note(f"{noun} returns '{value.type}' here", last.loc.position())
