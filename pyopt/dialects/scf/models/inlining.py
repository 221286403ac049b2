"""Every region of structured control flow takes inlined code."""

from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp
from pyopt.dialects.scf.ops.loops import ForOp, WhileOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp, ReduceOp
from pyopt.interfaces.inlining import Inlining, InliningHost
from pyopt.opdef.models import implements

implements(Inlining, IfOp, IndexSwitchOp, ForOp, WhileOp, ForallOp, ParallelOp, ReduceOp)(
    InliningHost
)


@implements(Inlining, ExecuteRegionOp)
class RegionHost(InliningHost[ExecuteRegionOp]):
    takes_many_blocks = True
