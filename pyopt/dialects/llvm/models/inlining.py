"""Inlining must not let stack memory pile up, nor let two copies of a body share alias scopes."""

from __future__ import annotations

from functools import cache

from pyopt.dialects.llvm.metadata import Metadata
from pyopt.dialects.llvm.ops.branches import BlockTagOp, BrOp
from pyopt.dialects.llvm.ops.constants import ConstantOp
from pyopt.dialects.llvm.ops.functions import CallOp, FuncOp, ReturnOp
from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.dialects.llvm.ops.memory import AllocaOp
from pyopt.dialects.llvm.types import POINTER
from pyopt.interfaces.inlining import CallSite, Immovable, Inlining, InliningHost, InliningRules
from pyopt.ir import (
    UNIT,
    ArrayAttr,
    Attribute,
    Block,
    DistinctAttr,
    Operation,
    Region,
    Trait,
    Value,
)
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter

_PINNING = ('"noduplicate"', '"presplitcoroutine"', '"returns_twice"', '"strictfp"')

implements(Inlining, BlockTagOp, intrinsic("vastart"))(Immovable)


@implements(Inlining, FuncOp)
class FunctionHost(InliningHost[FuncOp]):
    takes_many_blocks = True


@implements(Inlining, ReturnOp)
class Return(InliningRules[ReturnOp]):
    def branch_to(self, block: Block) -> Operation:
        return BrOp(self.op.operands, block)


@implements(Inlining, CallOp)
class Call(InliningRules[CallOp]):
    def why_not_replace(self, site: CallSite) -> str | None:
        callee = site.body.parent
        assert isinstance(callee, FuncOp)
        if callee.llvm_type.is_variadic or callee.personality is not None:
            return "the callee is variadic, or handles exceptions"
        if any(str(trait) in _PINNING for trait in callee.passthrough or ()):
            return "a passthrough attribute of the callee forbids it"
        for extras in callee.arg_attrs or ():
            if extras.value.keys() & {"llvm.byval", "llvm.inalloca"}:
                return "an argument is copied, and its size depends on the target"
        return None

    def prepare(self, rewriter: Rewriter, body: Region) -> None:
        scope = next(op for op in self.op.ancestors() if op.traits & Trait.ALLOCATION_SCOPE)
        _release_stack(rewriter, body, scope.regions[0].entry)
        _renew_alias_scopes(body)


def _release_stack(rewriter: Rewriter, body: Region, entry: Block) -> None:
    """Move allocations of a fixed size to the caller's `entry`, and undo the others on return."""
    allocas = [op for block in body.blocks for op in block.ops if isinstance(op, AllocaOp)]
    fixed = [op for op in allocas if op.parent is body.entry and op.count.constant is not None]
    endings = []
    if len(fixed) < len(allocas):
        rewriter.at_start(body.entry)
        endings.append(("stackrestore", rewriter.value(intrinsic("stacksave")(POINTER))))
    first = entry.first
    assert first is not None
    for alloca in fixed:
        if alloca.count.constant_int != 0 and not _has_lifetime(alloca.result):
            rewriter.before(alloca)
            rewriter.insert(intrinsic("lifetime.start")(alloca.result))
            endings.append(("lifetime.end", alloca.result))
        rewriter.before(first)
        count = rewriter.value(ConstantOp(alloca.count.constant, alloca.count.type))
        rewriter.move_before(alloca, first)
        rewriter.set_operand(alloca, 0, count)
    for block in body.blocks:
        if isinstance(block.last, ReturnOp):
            rewriter.before(block.last)
            for name, pointer in endings:
                rewriter.insert(intrinsic(name)(pointer))


def _has_lifetime(pointer: Value) -> bool:
    return any(user.name.startswith("llvm.intr.lifetime.") for user in pointer.users)


def _renew_alias_scopes(body: Region) -> None:
    @cache
    def renewed(item: Attribute) -> Attribute:
        if isinstance(item, ArrayAttr):
            return item.with_children(renewed)
        if not isinstance(item, Metadata) or not item.mnemonic.startswith("alias_scope"):
            return item
        entries = dict(item.with_children(renewed).entries) | {"id": (DistinctAttr(UNIT),)}
        return Metadata(item.mnemonic, list(entries.items()))

    for op in body.walk():
        for key in op.attributes.keys() & {"alias_scopes", "noalias_scopes", "scope"}:
            op.attributes[key] = renewed(op.attributes[key])
