"""Lets a formula, which is written in arith and math ops, build llvm ops instead."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.conversion import arith_to_llvm, math_to_llvm  # noqa: F401 (they have the rows)
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.rows import build_row
from pyopt.dialects.arith.ops import ConstantOp
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.scalars.formulas import Term


class _Translating(Rewriter):
    """The ops that it is given never reach the IR, so the driver does not fold them."""

    def __init__(self, b: Builder) -> None:
        super().__init__()
        self.b = b

    def value(self, op: Operation) -> Value:
        operands, type_ = op.operands, op.results[0].type
        op.erase()
        if isinstance(op, ConstantOp):
            return self.b.constant(op.value, type_)
        return build_row(self.b, op, type_, *operands)


def terms(b: Builder, values: Iterable[Value], flags: Iterable[str] = ()) -> list[Term]:
    rewriter = _Translating(b)
    return [Term(rewriter, value, flags) for value in values]
