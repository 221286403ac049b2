"""Rewrites structured control flow as blocks and branches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any, Final

from pyopt.conversion.blocks import split_after
from pyopt.conversion.driver import illegal_op_error
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.cf.ops import BranchOp, CondBranchOp, SwitchOp
from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp
from pyopt.dialects.scf.ops.loops import ForOp, WhileOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.ir import I32, I64, Attribute, Block, Mixed, Operation, Region, Value, as_constant
from pyopt.rewrite import NoMatch, Rewriter, fold_op
from pyopt.rewrite.tracing import explained
from pyopt.transforms.loops.forall_lowering import (
    forall_to_for,
    forall_to_parallel,
    parallel_to_nested_fors,
)


def _splice(rewriter: Rewriter, region: Region, before: Block) -> Block:
    entry = region.entry
    assert before.parent is not None
    rewriter.move_blocks(region, before.parent, before)
    return entry


def _end_with(rewriter: Rewriter, old: Operation, new: Operation) -> None:
    """Replace a terminator."""
    rewriter.next_op = old
    rewriter.replace(old, new)


def _leave_for(rewriter: Rewriter, region: Region, join: Block) -> Block:
    """Put the region's blocks before `join`, to which they then yield. Returns the first."""
    for block in region.blocks:
        if isinstance(leave := block.last, YieldOp):
            branch = BranchOp(leave.operands, join)
            if isinstance(region.parent, IndexSwitchOp):
                branch.loc = leave.loc
            _end_with(rewriter, leave, branch)
    return _splice(rewriter, region, join)


def _with_results(block: Block, op: Operation) -> Block:
    for type_ in op.result_types:
        block.add_argument(type_, op.loc)
    return block


def _annotated(branch: Operation, loop: Operation) -> Operation:
    """LLVM's attributes of a loop, such as its annotation, belong on its back edge."""
    kept: dict[str, Attribute] = {
        key: value for key, value in loop.attributes.items() if str(value).startswith("#llvm.")
    }
    branch.attributes.update(kept)
    return branch


def _lower_for(rewriter: Rewriter, op: ForOp, rest: Block) -> Sequence[Value]:
    body = _splice(rewriter, op.region, rest)
    assert rest.parent is not None
    test = rest.parent.insert(Block(), body)
    test.set_arguments(body.arguments)
    body.set_arguments(())
    counter, *carried = test.arguments
    rewriter.insert(BranchOp([op.lower_bound, *op.init_args], test))
    last = rewriter.next_op = body.terminator
    stepped = rewriter.value(arith.AddIOp(counter, op.step))
    _end_with(rewriter, last, _annotated(BranchOp([stepped, *last.operands], test), op))
    rewriter.at_end(test)
    goes_on = arith.CmpIOp("ult" if op.unsigned_cmp else "slt", counter, op.upper_bound)
    rewriter.insert(CondBranchOp(rewriter.value(goes_on), true_dest=body, false_dest=rest))
    return carried


def _lower_while(rewriter: Rewriter, op: WhileOp, rest: Block) -> Sequence[Value]:
    test, last = op.condition_op, op.after.entry.terminator
    passed = list(test.args)
    before = _splice(rewriter, op.before, rest)
    rewriter.insert(BranchOp(op.inits, before))
    if op.after.entry.first is last and last.operands == op.after.entry.arguments:
        again = _annotated(CondBranchOp(test.condition, passed, (), None, before, rest), op)
        again.loc = test.loc
        _end_with(rewriter, test, again)
    else:
        after = _splice(rewriter, op.after, rest)
        choice = CondBranchOp(test.condition, passed, (), None, after, rest)
        again = _annotated(BranchOp(last.operands, before), op)
        choice.loc, again.loc = test.loc, last.loc
        _end_with(rewriter, test, choice)
        _end_with(rewriter, last, again)
    return passed


def _lower_if(rewriter: Rewriter, op: IfOp, rest: Block) -> Sequence[Value]:
    join = rest
    if op.results:
        assert rest.parent is not None
        join = rest.parent.insert(_with_results(Block(), op), rest)
        join.append(BranchOp((), rest)).loc = op.loc
    then, otherwise = (join if r.is_empty else _leave_for(rewriter, r, join) for r in op.regions)
    rewriter.next_op = op
    rewriter.insert(CondBranchOp(op.condition, true_dest=then, false_dest=otherwise))
    return join.arguments


def _lower_execute_region(rewriter: Rewriter, op: ExecuteRegionOp, rest: Block) -> Sequence[Value]:
    rewriter.insert(BranchOp((), op.region.entry))
    _leave_for(rewriter, op.region, _with_results(rest, op))
    return rest.arguments


def _fits_i32(index: Mixed) -> bool:
    """Otherwise a switch on its low half would take 2**32 + 1 for case 1."""
    cast = index.defined_by(arith.IndexCastOp) if isinstance(index, Value) else None
    if cast is not None:
        return bool(cast.source.type.width <= I32.width)
    number = as_constant(index)
    return number is not None and I32.wrap(number) == number


def _lower_switch(rewriter: Rewriter, op: IndexSwitchOp, rest: Block) -> Sequence[Value]:
    _with_results(rest, op)
    cases = [_leave_for(rewriter, region, rest) for region in op.case_regions]
    default = _leave_for(rewriter, op.default_region, rest)
    rewriter.next_op = op
    type_ = I32 if _fits_i32(op.arg) and all(map(_fits_i32, op.cases)) else I64
    flag = rewriter.value(arith.IndexCastOp(op.arg, type_))
    edges = [(case, (block, ())) for case, block in zip(op.cases, cases, strict=True)]
    rewriter.insert(SwitchOp.of(flag, (default, ()), edges))
    return rest.arguments


_LOWERINGS: Final[dict[type[Operation], Callable[[Rewriter, Any, Block], Sequence[Value]]]] = {
    ForOp: _lower_for,
    WhileOp: _lower_while,
    IfOp: _lower_if,
    ExecuteRegionOp: _lower_execute_region,
    IndexSwitchOp: _lower_switch,
}


@explained
def lower_to_branches(rewriter: Rewriter, op: Operation) -> None:
    rest = split_after(op)
    rewriter.before(op)
    rewriter.replace(op, _LOWERINGS[type(op)](rewriter, op, rest))


def convert_scf_to_cf(
    rewriter: Rewriter, root: Operation, stays: Callable[[Operation], object] = lambda _: False
) -> None:
    for op in filterfalse(stays, root.walk()):
        if isinstance(op, ForallOp):
            new = forall_to_parallel(rewriter, op) if op.rank else forall_to_for(rewriter, op)
            if isinstance(new, NoMatch):
                raise illegal_op_error(op).hint(f"{new.reason}; bufferize it first")
            op = new if isinstance(new, Operation) else op
        if isinstance(op, ParallelOp):
            parallel_to_nested_fors(rewriter, op)
    # Inner ops come later, so that each loop's body is still one block when its turn comes.
    for op in root.walk():
        if type(op) in _LOWERINGS and op.parent is not None and not stays(op):
            fold_op(op)
            lower_to_branches(rewriter, op)
