"""Branches between the blocks of a region, and assertions."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.cf.jumps import ManyWayJumpOp, OneWayJumpOp, TwoWayJumpOp, spell_edge
from pyopt.ir import Effect
from pyopt.opdef import Op, attribute, operand
from pyopt.opdef.attribute_constraints import STRING_ATTR
from pyopt.opdef.type_constraints import BOOL
from pyopt.support.integers import decimal, to_unsigned
from pyopt.syntax import Printer


class AssertOp(Op, name="cf.assert"):
    """Abort with a message unless a condition holds."""

    arg = operand(BOOL)
    msg = attribute(STRING_ATTR)

    syntax = "{arg}, {msg} {attrs}"

    def own_effects(self) -> Sequence[Effect]:
        return (Effect("write"),)


class BranchOp(OneWayJumpOp, name="cf.br"):
    """Go to a block."""


class CondBranchOp(TwoWayJumpOp, name="cf.cond_br"):
    """Go to one of two blocks."""


class SwitchOp(ManyWayJumpOp, name="cf.switch"):
    """Go to the block that an integer selects."""

    def print(self, printer: Printer) -> str:
        head, width = f" {printer.typed_values([self.flag])}, [", self.flag.type.width
        lines = [f"default: {spell_edge(printer, self.edge(0))}"]
        for number, edge in self.cases:
            lines.append(f"{decimal(to_unsigned(number, width))}: {spell_edge(printer, edge)}")
        body = ",".join([f"{printer.newline}  {line}" for line in lines])
        tail = printer.attribute_dict(self, ("case_values", "case_operand_segments"))
        return f"{head}{body}{printer.newline if lines[1:] else ''}]{tail}"
