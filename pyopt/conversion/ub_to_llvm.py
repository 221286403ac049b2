"""Lowers the ub dialect to llvm."""

from __future__ import annotations

from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.dialects.llvm.ops import branches
from pyopt.dialects.ub.ops import PoisonOp, UnreachableOp
from pyopt.ir import Operation, Value


@lowers(PoisonOp)
def poison(op: PoisonOp, _: list[Value], b: Builder) -> Value:
    return b.poison(b.types.of(op.result.type))


@lowers(UnreachableOp)
def unreachable(*_: object) -> Operation:
    return branches.UnreachableOp()
