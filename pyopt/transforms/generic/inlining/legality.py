"""Whether a function's body may stand in the place of a call."""

from __future__ import annotations

from pyopt.interfaces.inlining import CallSite, inlining_rules
from pyopt.ir import Operation, Trait


def why_not_inline(site: CallSite, callee: Operation) -> str | None:
    call, body = site.call, site.body
    if "no_inline" in call.attributes or "no_inline" in callee.attributes:
        return "the call or the callee is marked 'no_inline'"
    if call.traits & Trait.TERMINATOR or callee.contains(call):
        return "the call ends its block, or is inside the callee"
    if reason := inlining_rules(call).why_not_replace(site):
        return reason
    if reason := inlining_rules(site.host).why_not_host(site):
        return reason
    if body.has_one_block and not body.entry.terminator.traits & Trait.RETURN_LIKE:
        return "the callee does not return"
    for op in body.walk():
        if op.traits & (Trait.UNREGISTERED | Trait.SYMBOL):
            return f"'{op.name}' cannot be moved"
        if reason := inlining_rules(op).why_not_move(site):
            return reason
    return None
