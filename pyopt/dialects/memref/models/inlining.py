"""Inlining must not let stack memory pile up."""

from pyopt.dialects.memref.ops.access import GenericAtomicRMWOp
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocaScopeOp
from pyopt.interfaces.inlining import CallSite, Inlining, InliningHost, InliningRules
from pyopt.opdef.models import implements

implements(Inlining, AllocaScopeOp, GenericAtomicRMWOp)(InliningHost)


@implements(Inlining, AllocaOp)
class StackBuffer(InliningRules[AllocaOp]):
    def why_not_move(self, site: CallSite) -> str | None:
        """Lowering drops the allocation scope of a loop, so only an explicit scope counts."""
        is_scoped = any(isinstance(op, AllocaScopeOp) for op in self.op.ancestors())
        if is_scoped or not site.may_repeat:
            return None
        return "the callee's stack memory would pile up, since the call may repeat"
