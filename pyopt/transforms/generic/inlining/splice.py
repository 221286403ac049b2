"""Puts a region in the place of a call."""

from __future__ import annotations

from pyopt.dialects.cf.ops import BranchOp
from pyopt.interfaces.inlining import CallSite, inlining_rules
from pyopt.ir import UNKNOWN_LOC, Block, Location, Operation, Region, Trait
from pyopt.ir.locations import CallSiteLoc
from pyopt.rewrite import Rewriter


def splice_body(rewriter: Rewriter, site: CallSite, body: Region) -> None:
    """Move the blocks of `body`, the callee's or a copy, to where the call is, and erase that."""
    call = site.call
    if call.loc is not UNKNOWN_LOC:
        _record_call_site(body, call.loc.resolved())
    inlining_rules(call).prepare(rewriter, site, body)
    entry = body.entry
    if body.has_one_block:
        leave = entry.terminator
        rewriter.inline_block(entry, call, site.arguments)
        rewriter.replace(call, list(leave.operands))
        rewriter.erase(leave)
        return
    tail, region = call.block, call.parent_region
    assert region is not None
    head = _split_before(rewriter, call, region)
    results = [rewriter.add_argument(tail, result.type, call.loc) for result in call.results]
    for block in body.blocks:
        leave = block.terminator
        if leave.traits & Trait.RETURN_LIKE:
            rewriter.before(leave)
            branch = inlining_rules(leave).branch_to(tail)
            rewriter.replace(leave, branch or BranchOp(leave.operands, tail))
    rewriter.inline_block(entry, head, site.arguments)
    rewriter.move_blocks(body, region, before=tail)
    rewriter.replace(call, results)


def _record_call_site(body: Region, caller: Location) -> None:
    ops = body.walk()
    for op in ops:
        op.loc = CallSiteLoc(op.loc, caller)
    for region in (body, *[region for op in ops for region in op.regions]):
        for block in region.blocks:
            for argument in block.arguments:
                argument.location = CallSiteLoc(argument.location, caller)


def _split_before(rewriter: Rewriter, op: Operation, region: Region) -> Block:
    """Give the arguments, the predecessors and the earlier ops of a block to a new one.

    Calls are inlined first to last, so moving what precedes each moves an op just once.
    """
    tail = op.block
    head = region.insert(Block(), tail)
    rewriter.set_arguments(head, tail.arguments)
    rewriter.set_arguments(tail, ())
    for branch in list(tail.users):
        with rewriter.modifying(branch):
            branch.set_successors(head if old is tail else old for old in branch.successors)
    while tail.first is not None and tail.first is not op:
        rewriter.move(tail.first, head)
    return head
