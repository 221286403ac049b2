"""Inlining must not let stack memory pile up, nor let two copies of a body share alias scopes."""

from __future__ import annotations

from typing import Any

from pyopt.dialects.llvm import alias_scopes
from pyopt.dialects.llvm.layout import has_own_layout, portable_size_and_alignment
from pyopt.dialects.llvm.metadata import Metadata, is_node
from pyopt.dialects.llvm.ops.branches import BlockTagOp, BrOp
from pyopt.dialects.llvm.ops.constants import ConstantOp
from pyopt.dialects.llvm.ops.functions import CallOp, FuncOp, ReturnOp
from pyopt.dialects.llvm.ops.globals import AddressOfOp, GlobalOp
from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.dialects.llvm.ops.memory import AllocaOp
from pyopt.dialects.llvm.types import POINTER
from pyopt.interfaces.inlining import CallSite, Immovable, Inlining, InliningHost, InliningRules
from pyopt.ir import (
    I64,
    Attribute,
    Block,
    BlockArgument,
    IntegerAttr,
    Operation,
    Region,
    SymbolTables,
    Trait,
    Value,
)
from pyopt.ir.locations import CallSiteLoc, FusedLoc, fuse_locations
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
        for extras in _parameter_attributes(site):
            if "llvm.inalloca" in extras:
                return "an argument is marked 'inalloca'"
            if "llvm.byval" in extras and (
                has_own_layout(callee)
                or not portable_size_and_alignment(extras["llvm.byval"].value)
            ):
                return "an argument is copied, and its size depends on the target"
        return None

    def prepare(self, rewriter: Rewriter, site: CallSite, body: Region) -> None:
        scope = next(op for op in self.op.ancestors() if op.traits & Trait.ALLOCATION_SCOPE)
        entry, restricted = scope.regions[0].entry, []
        alias_scopes.renew_scopes(body)
        for parameter, extras in zip(
            body.entry.arguments, _parameter_attributes(site), strict=False
        ):
            if "llvm.byval" in extras:
                self._copy(rewriter, site, parameter, extras, entry)
            elif "llvm.noalias" in extras:
                restricted.append(parameter)
        if restricted:
            alias_scopes.scope_parameters(rewriter, self.op, body, restricted)
        alias_scopes.inherit_scopes(self.op, body)
        _release_stack(rewriter, self.op, body, entry)
        _relocate_loops(self.op, body)

    def _copy(
        self,
        rewriter: Rewriter,
        site: CallSite,
        parameter: BlockArgument,
        extras: dict[str, Any],
        entry: Block,
    ) -> None:
        """Give the body its own copy of a `byval` argument, unless it cannot tell."""
        type_, source = extras["llvm.byval"].value, site.arguments[parameter.index]
        size, least = portable_size_and_alignment(type_) or (0, 0)
        alignment = max(least, extras["llvm.align"].value if "llvm.align" in extras else 1)
        if _writes_nothing(site.body.parent) and alignment <= max(least, _alignment_of(source)):
            return
        rewriter.at_start(entry)
        rewriter.loc = source.loc
        one = rewriter.value(ConstantOp(IntegerAttr(1), I64))
        copy = rewriter.value(AllocaOp(one, type_, source.type, alignment))
        rewriter.before(self.op)
        rewriter.loc = source.loc
        length = rewriter.value(ConstantOp(IntegerAttr(size), I64))
        rewriter.insert(intrinsic("memcpy")(dst=copy, src=source, len=length, isVolatile=False))
        rewriter.replace_uses(parameter, copy)


def _parameter_attributes(site: CallSite) -> list[dict[str, Any]]:
    callee: Any = site.body.parent
    return [extras.value for extras in callee.arg_attrs or ()]


def _alignment_of(pointer: Value) -> int:
    """What its allocation, its global or its parameter promises."""
    origin, function = pointer.op, pointer.owner
    if isinstance(origin, AddressOfOp):
        origin = SymbolTables().lookup(origin, origin.target)
    if isinstance(origin, AllocaOp | GlobalOp):
        return origin.alignment or 1
    if (
        isinstance(function, FuncOp)
        and function.arg_attrs
        and pointer in function.body.entry.arguments
    ):
        promised: Any = function.arg_attrs[pointer.index].value.get("llvm.align")
        return int(promised.value) if promised else 1
    return 1


def _writes_nothing(callee: Any) -> bool:
    """A write to other memory than that of its arguments might reach the original of a copy."""
    effects = callee.memory_effects
    return effects is not None and all(
        effects.get(kind) in (("none",), ("read",)) for kind in ("argMem", "other")
    )


def _release_stack(rewriter: Rewriter, call: CallOp, body: Region, entry: Block) -> None:
    """Move allocations of a fixed size to the caller's `entry`, and undo the others on return."""
    allocas = [op for block in body.blocks for op in block.ops if isinstance(op, AllocaOp)]
    fixed = [op for op in allocas if op.parent is body.entry and op.count.constant is not None]
    endings = []
    if len(fixed) < len(allocas):
        rewriter.at_start(body.entry)
        rewriter.loc = call.loc
        endings.append(("stackrestore", rewriter.value(intrinsic("stacksave")(POINTER))))
    first = entry.first
    assert first is not None
    for alloca in fixed:
        if alloca.count.constant_int != 0 and not _has_lifetime(alloca.result):
            rewriter.before(alloca)
            rewriter.insert(intrinsic("lifetime.start")(alloca.result))
            endings.append(("lifetime.end", alloca.result))
        rewriter.before(first)
        rewriter.loc = alloca.loc
        count = rewriter.value(ConstantOp(alloca.count.constant, alloca.count.type))
        rewriter.move_before(alloca, first)
        rewriter.set_operand(alloca, 0, count)
    for block in body.blocks:
        if isinstance(block.last, ReturnOp):
            rewriter.before(block.last)
            for name, pointer in endings:
                rewriter.loc = pointer.loc
                rewriter.insert(intrinsic(name)(pointer))


def _relocate_loops(call: CallOp, body: Region) -> None:
    """The ends of an annotated loop are now in the caller's subprogram, by way of the call."""
    caller = call.enclosing(FuncOp)
    subprogram = getattr(caller.loc, "metadata", None) if caller else None

    def relocated(item: Attribute) -> Attribute:
        if isinstance(item, FusedLoc):
            return fuse_locations([CallSiteLoc(item, call.loc.resolved())], subprogram)
        is_about_loop = isinstance(item, Metadata) and item.mnemonic.startswith("loop_")
        return item.with_children(relocated) if is_about_loop else item

    for op in body.walk() if is_node(subprogram, "di_subprogram") else ():
        for key, value in op.attributes.items():
            if is_node(value, "loop_annotation"):
                op.attributes[key] = relocated(value)


def _has_lifetime(pointer: Value) -> bool:
    return any(user.name.startswith("llvm.intr.lifetime.") for user in pointer.users)
