"""An initializer takes inlined code, and a function may forbid its own inlining."""

from __future__ import annotations

from pyopt.dialects.util.ops.functions import CallOp, InitializerOp
from pyopt.interfaces.inlining import CallSite, Inlining, InliningHost, InliningRules
from pyopt.opdef.models import implements


@implements(Inlining, InitializerOp)
class InitializerHost(InliningHost[InitializerOp]):
    takes_many_blocks = True


@implements(Inlining, CallOp)
class CallRules(InliningRules[CallOp]):
    def why_not_replace(self, site: CallSite) -> str | None:
        policy = getattr(site.body.parent, "inlining_policy", None)
        return "the callee's policy is never" if str(policy) == "#util.inline.never" else None
