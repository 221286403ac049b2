"""Lowers complex numbers to structs, and their four basic operations to llvm."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from pyopt.conversion.complex_to_standard.arithmetic import quotient, scaled_quotient
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.formulas import terms
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.dialects.complex import ops as complex_
from pyopt.dialects.llvm.ops.constants import ConstantOp
from pyopt.dialects.llvm.types import is_float
from pyopt.dialects.math.ops import SqrtOp
from pyopt.ir import Operation, Value
from pyopt.rewrite import NoMatch
from pyopt.transforms.scalars.formulas import Term

# Of `a + bi` and `c + di`.
_FORMULAS: Final[dict[type[Operation], Callable[..., tuple[Term, ...]]]] = {
    complex_.AddOp: lambda a, b, c, d: (a + c, b + d),
    complex_.SubOp: lambda a, b, c, d: (a - c, b - d),
    complex_.MulOp: lambda a, b, c, d: (c * a - d * b, b * c + a * d),
    complex_.DivOp: quotient,
}


def _parts(op: Any, operands: list[Value], b: Builder) -> list[Term] | NoMatch:
    if not is_float(part := op.operands[0].type.element_type):
        return NoMatch(f"LLVM has no arithmetic on '{part}'")
    return terms(b, [part for operand in operands for part in b.unpack(operand)], op.fastmath)


@lowers(*_FORMULAS)
def arithmetic(op: Operation, operands: list[Value], b: Builder) -> Value | NoMatch:
    parts, formula = _parts(op, operands, b), _FORMULAS[type(op)]
    if isinstance(parts, NoMatch):
        return parts
    if formula is quotient and b.options.complex_range == "improved":
        formula = scaled_quotient
    result = b.poison(operands[0].type)
    for position, part in enumerate(formula(*parts)):
        result = b.insert(result, part.value, position)
    return result


@lowers(complex_.AbsOp)
def magnitude(op: Operation, operands: list[Value], b: Builder) -> Value | NoMatch:
    parts = _parts(op, operands, b)
    if isinstance(parts, NoMatch):
        return parts
    re, im = parts
    return (re * re + im * im).to(SqrtOp, flagged=False).value


@lowers(complex_.ConstantOp)
def constant(op: complex_.ConstantOp, _: list[Value], b: Builder) -> Value:
    return b.raw(ConstantOp, [], b.types.of(op.complex.type), dict(op.attributes))


@lowers(complex_.CreateOp)
def create(op: complex_.CreateOp, operands: list[Value], b: Builder) -> Value:
    return b.pack(b.types.of(op.complex.type), operands)


@lowers(complex_.ReOp, complex_.ImOp)
def part(op: Operation, operands: list[Value], b: Builder) -> Value:
    return b.extract(operands[0], int(isinstance(op, complex_.ImOp)))
