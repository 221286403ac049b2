"""Lowers branches and assertions to llvm. A branch converts the arguments of its successors."""

from __future__ import annotations

from typing import Any, Final

from pyopt.conversion.blocks import branching_refusal, split_after
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.dialects.cf import ops as cf
from pyopt.dialects.llvm.ops import branches as llvm
from pyopt.ir import Block, Operation, Value
from pyopt.opdef import Op
from pyopt.rewrite import NoMatch, Outcome

_BRANCHES: Final[dict[type[Operation], type[Op]]] = {
    cf.BranchOp: llvm.BrOp,
    cf.CondBranchOp: llvm.CondBrOp,
    cf.SwitchOp: llvm.SwitchOp,
}


@lowers(*_BRANCHES)
def branch(op: Operation, operands: list[Value], b: Builder) -> Operation | NoMatch:
    converter: Any = b.rewriter
    for block in op.successors:
        types = block.argument_types
        if (wanted := [b.types.of(type_) for type_ in types]) != types:
            converter.retype_arguments(block, [[type_] for type_ in wanted])
    kind = _BRANCHES[type(op)]
    return kind.create(operands, (), dict(op.attributes), (), op.successors, op.segments)


@lowers(cf.AssertOp)
def abort_unless(op: cf.AssertOp, operands: list[Value], b: Builder) -> Outcome:
    rewriter, region = b.rewriter, op.parent_region
    assert region is not None
    if refusal := branching_refusal(op):
        return refusal
    rest, failure = split_after(op), region.append(Block())
    rewriter.insert(llvm.CondBrOp(operands[0], true_dest=rest, false_dest=failure))
    rewriter.at_end(failure)
    b.print_text(op.msg, "assert_msg", "puts")
    b.call_runtime("abort")
    b.do(llvm.UnreachableOp)
    return rewriter.erase(op)
