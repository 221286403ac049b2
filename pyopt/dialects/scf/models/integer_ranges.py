"""The ranges of induction variables."""

from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.interfaces.integer_ranges import CounterRanges, ranges_of_counters
from pyopt.opdef.models import implements

implements(CounterRanges, ForOp, ForallOp, ParallelOp)(ranges_of_counters)
