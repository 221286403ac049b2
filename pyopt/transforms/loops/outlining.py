"""Moves an op into a function of its own."""

from __future__ import annotations

from pyopt.dialects.arith.ops import ConstantOp
from pyopt.dialects.func.ops import CallOp, FuncOp, ReturnOp
from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, YieldOp
from pyopt.ir import INDEX, Block, FunctionLike, FunctionType, Operation, Region, Trait
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained


@explained
def outline(rewriter: Rewriter, op: Operation, name: str) -> tuple[FuncOp, CallOp] | NoMatch:
    """The function goes before the op's own, and the call into an `scf.execute_region`."""
    home = op.enclosing(FunctionLike)
    if home is None or len(op.regions) != 1 or op.traits & (Trait.TERMINATOR | Trait.SYMBOL):
        return NoMatch("it is not an op with one region inside a function")
    used = (value for inner in op.walk_post_order() for value in inner.operands)
    captured = [value for value in dict.fromkeys(used) if not op.defines(value)]
    entry = Block([value.type for value in captured])
    signature = FunctionType(entry.argument_types, op.result_types)
    rewriter.before(home)
    rewriter.loc = op.loc
    function = rewriter.insert(FuncOp(name, signature, body=Region(entry)))
    mapping = dict(zip(captured, entry.arguments, strict=True))
    for value in captured:
        if value.type is INDEX and isinstance(value.op, ConstantOp):
            rewriter.at_start(entry)
            rewriter.clone(value.op, mapping)
    rewriter.at_end(entry)
    rewriter.insert(ReturnOp(rewriter.clone(op, mapping).results))
    rewriter.before(op)
    wrapper = rewriter.insert(ExecuteRegionOp(False, op.result_types, Region(Block())))
    rewriter.at_end(wrapper.region.entry)
    call = rewriter.insert(CallOp(name, captured, op.result_types))
    rewriter.insert(YieldOp(call.results))
    rewriter.replace(op, wrapper)
    return function, call
