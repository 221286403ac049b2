"""Branches between the blocks of a function."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from pyopt.dialects.cf.jumps import (
    JumpOp,
    ManyWayJumpOp,
    OneWayJumpOp,
    TwoWayJumpOp,
    WrittenEdge,
    spell_edge,
    verify_weights,
)
from pyopt.dialects.llvm.constraints import ANY_POINTER, COMPATIBLE
from pyopt.dialects.llvm.metadata import node
from pyopt.dialects.llvm.ops.functions import FuncOp
from pyopt.ir import DictionaryAttr, Operation, SymbolTables, Trait, Type, Value
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_attribute,
    variadic_operand,
    variadic_successor,
)
from pyopt.opdef.attribute_constraints import DENSE_I32S
from pyopt.opdef.type_constraints import ANY, SIGNLESS_INTEGER
from pyopt.support.integers import decimal, to_signed
from pyopt.syntax import Parser, Printer, Token

# Each function is searched once, for as long as one verification lasts.
_TAGS: WeakKeyDictionary[SymbolTables, dict[Operation, dict[object, Operation]]]
_TAGS = WeakKeyDictionary()


class BrOp(OneWayJumpOp, name="llvm.br"):
    """Go to a block."""

    dest_operands = variadic_operand(COMPATIBLE)
    loop_annotation = optional_attribute(node("loop_annotation"))


class CondBrOp(TwoWayJumpOp, name="llvm.cond_br"):
    """Go to one of two blocks."""

    true_dest_operands = variadic_operand(COMPATIBLE)
    false_dest_operands = variadic_operand(COMPATIBLE)
    loop_annotation = optional_attribute(node("loop_annotation"))


class SwitchOp(ManyWayJumpOp, name="llvm.switch"):
    """Go to the block that an integer selects."""

    flag = operand(SIGNLESS_INTEGER)
    branch_weights = optional_attribute(DENSE_I32S)

    def print(self, printer: Printer) -> str:
        width = self.flag.type.width
        cases = [
            f"{printer.newline}  {decimal(to_signed(number, width))}: {spell_edge(printer, edge)}"
            for number, edge in self.cases
        ]
        head = f" {printer.typed_values([self.flag])}, {spell_edge(printer, self.edge(0))}"
        tail = printer.attribute_dict(self, ("case_values", "case_operand_segments"))
        return f"{head} [{','.join(cases)}{printer.newline}]{tail}"

    def verify_signature(self) -> None:
        values = self.case_values
        if (values.type.element_count if values else 0) != len(self.case_destinations):
            raise self.error("expects number of case values to match number of case destinations")
        if values and values.type.element_type is not self.flag.type:
            raise self.plain_error("expects case value type to match condition value type")
        super().verify_signature()
        verify_weights(self, self.branch_weights)


class IndirectBrOp(JumpOp, name="llvm.indirectbr"):
    """Go to the block whose address is given."""

    addr = operand(ANY_POINTER)
    dest_operands = variadic_operand(ANY)
    sizes = attribute(DENSE_I32S, key="indbr_operand_segments")
    dests = variadic_successor()

    def _span(self, successor: int) -> slice:
        start = sum(self.sizes[:successor])
        return slice(start, start + self.sizes[successor])

    def forwarded(self, successor: int) -> Sequence[Value]:
        return self.dest_operands[self._span(successor)]

    def set_forwarded(self, successor: int, values: Sequence[Value]) -> None:
        operands, sizes = self.dest_operands, list(self.sizes)
        operands[self._span(successor)], sizes[successor] = values, len(values)
        self.dest_operands, self.sizes = operands, sizes

    @classmethod
    def parse(
        cls,
        parser: Parser,
        address: Token,
        type_: Type,
        edges: list[WrittenEdge] | None,
        attributes: DictionaryAttr | None,
    ) -> Op:
        passed = [parser.resolve_all(names, types) for _, names, types in edges or ()]
        values = [value for group in passed for value in group]
        blocks = [edge[0] for edge in edges or ()]
        op = cls(parser.resolve(address, type_), values, list(map(len, passed)), blocks)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        edges = [spell_edge(printer, self.edge(at)) for at in range(len(self.successors))]
        lines = ",".join([printer.newline + edge for edge in edges])
        tail = printer.attribute_dict(self, ("indbr_operand_segments",))
        return (
            f" {printer.typed_values([self.addr])}, [{lines}{printer.newline * bool(edges)}]{tail}"
        )

    def verify_signature(self) -> None:
        if min(self.sizes, default=0) < 0:
            raise self.error("'indbr_operand_segments' attribute cannot have negative elements")
        if len(self.sizes) != len(self.dests) or sum(self.sizes) != len(self.dest_operands):
            raise self.error("'indbr_operand_segments' does not match the successors' operands")


class UnreachableOp(Op, name="llvm.unreachable", traits=Trait.TERMINATOR):
    """Running this is undefined behaviour."""

    syntax = "{attrs}"


class BlockTagOp(Op, name="llvm.blocktag"):
    """Name a block, so that its address can be taken."""

    tag = attribute(node("blocktag"))

    syntax = "{tag} {attrs}"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        function = self.enclosing(FuncOp)
        if function is not None and block_tags(function, symbols)[self.tag] is not self:
            number = "".join(map(str, self.tag.get("id")))
            raise self.plain_error(f"duplicate block tag '{number}' in the same function: ")


def block_tags(function: Operation, symbols: SymbolTables) -> dict[object, Operation]:
    """The first op with each tag. One that was kept as unknown text has none."""
    known = _TAGS.setdefault(symbols, {})
    if function not in known:
        known[function] = {op.tag: op for op in function.walk()[::-1] if isinstance(op, BlockTagOp)}
    return known[function]
