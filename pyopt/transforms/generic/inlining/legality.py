"""Whether a function's body may stand in the place of a call."""

from __future__ import annotations

from pyopt.interfaces.loops import LoopLike
from pyopt.ir import Block, CallLike, FunctionLike, Operation, Trait
from pyopt.transforms.generic.inlining.affine_rules import stays_affine

_AFFINE_REGIONS = ("affine.for", "affine.if", "affine.parallel")
# The dialects whose regions take inlined code, and those whose ops stay where they are.
_HOSTS = ("affine", "func", "linalg", "memref", "scf", "tensor")
_IMMOVABLE = ("sparse_tensor", "transform")


def why_not_inline(call: CallLike, callee: FunctionLike, is_recursive: bool) -> str | None:
    host, body = call.parent_op, callee.function_body
    assert host is not None
    if "no_inline" in call.attributes or "no_inline" in callee.attributes:
        return "the call or the callee is marked 'no_inline'"
    if call.traits & Trait.TERMINATOR or callee.contains(call):
        return "the call ends its block, or is inside the callee"
    if host.dialect not in _HOSTS or host.traits & Trait.UNREGISTERED:
        return f"'{host.name}' takes no inlined code"
    if not body.has_one_block and not _takes_many_blocks(host):
        return f"the callee has several blocks, and '{host.name}' holds one"
    if body.has_one_block and not body.entry.terminator.traits & Trait.RETURN_LIKE:
        return "the callee does not return"
    keeps_affine_scope = host.traits & Trait.AFFINE_SCOPE or host.name in _AFFINE_REGIONS
    for op in body.walk():
        if op.traits & (Trait.UNREGISTERED | Trait.SYMBOL) or op.dialect in _IMMOVABLE:
            return f"'{op.name}' cannot be moved"
        if op.dialect == "affine" and not keeps_affine_scope:
            return f"'{op.name}' cannot be moved into '{host.name}'"
    has_stack = any(op.name == "memref.alloca" for op in body.walk())
    if has_stack and (is_recursive or _is_in_loop(call)):
        return "the callee's stack memory would pile up, since the call may repeat"
    if host.dialect == "affine" and not all(stays_affine(op, call, body) for op in body.walk()):
        return f"the body would not be valid inside '{host.name}'"
    return None


def _is_in_loop(op: Operation) -> bool:
    """Whether the op may run again before its function returns."""
    while (host := op.parent_op) is not None:
        pending, seen = [op.block], set[Block]()
        while pending:
            last = pending.pop().last
            ahead = set(last.successors if last else ()) - seen
            seen |= ahead
            pending += ahead
        if op.block in seen or isinstance(host, LoopLike) or host.dialect in ("linalg", "tensor"):
            return True
        if isinstance(host, FunctionLike):
            break
        op = host
    return False


def _takes_many_blocks(host: Operation) -> bool:
    return isinstance(host, FunctionLike) or host.name == "scf.execute_region"
