"""Lowers the index dialect to llvm."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.formulas import terms
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.rows import add_rows
from pyopt.dialects.arith.ops import DivUIOp
from pyopt.dialects.index import ops as index
from pyopt.dialects.llvm.ops import arithmetic as llvm
from pyopt.ir import Operation, Value
from pyopt.transforms.scalars.arith_expansion import ceil_div_signed
from pyopt.transforms.scalars.formulas import Term

add_rows(
    {
        index.AddOp: llvm.AddOp,
        index.SubOp: llvm.SubOp,
        index.MulOp: llvm.MulOp,
        index.DivSOp: llvm.SDivOp,
        index.DivUOp: llvm.UDivOp,
        index.RemSOp: llvm.SRemOp,
        index.RemUOp: llvm.URemOp,
        index.MaxSOp: "smax",
        index.MaxUOp: "umax",
        index.MinSOp: "smin",
        index.MinUOp: "umin",
        index.ShlOp: llvm.ShlOp,
        index.ShrSOp: llvm.AShrOp,
        index.ShrUOp: llvm.LShrOp,
        index.AndOp: llvm.AndOp,
        index.OrOp: llvm.OrOp,
        index.XOrOp: llvm.XOrOp,
    }
)


def _ceil_div_unsigned(_: Operation, n: Term, m: Term) -> Term:
    zero, one = n.numbers(0, 1)
    quotient = (n - one).to(DivUIOp, m) + one
    return n.test("eq", zero).choose(zero, quotient)


def _floor_div_signed(_: Operation, n: Term, m: Term) -> Term:
    zero, one, minus_one = n.numbers(0, 1, -1)
    by_negative = m.test("slt", zero)
    negative = minus_one - (by_negative.choose(one, minus_one) - n) / m
    positive = n / m
    is_negative = n.test("slt", zero).test("ne", by_negative) & n.test("ne", zero)
    return is_negative.choose(negative, positive)


_DIVISIONS: Final[dict[type[Operation], Callable[..., Term]]] = {
    index.CeilDivSOp: ceil_div_signed,
    index.CeilDivUOp: _ceil_div_unsigned,
    index.FloorDivSOp: _floor_div_signed,
}


@lowers(*_DIVISIONS)
def rounded_division(op: Operation, operands: list[Value], b: Builder) -> Value:
    return _DIVISIONS[type(op)](op, *terms(b, operands)).value


@lowers(index.CmpOp)
def compare(op: index.CmpOp, operands: list[Value], b: Builder) -> Value:
    return b.compare(op.pred, *operands)


@lowers(index.CastSOp, index.CastUOp)
def cast(op: Any, operands: list[Value], b: Builder) -> Value:
    return b.resize(operands[0], b.types.of(op.output.type), isinstance(op, index.CastSOp))


@lowers(index.ConstantOp, index.BoolConstantOp)
def constant(op: Any, _: list[Value], b: Builder) -> Value:
    return b.number(op.attributes["value"].value, b.types.of(op.result.type))


@lowers(index.SizeOfOp)
def size_of(_: Operation, __: list[Value], b: Builder) -> Value:
    return b.number(b.types.index.width, b.types.index)
