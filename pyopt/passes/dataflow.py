"""The passes that follow values. Each imports its transform when it runs."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import Rewriter
from pyopt.support.diagnostics import InvalidValueError

AREA = "Dataflow"


class _AcrossCalls(Pass):
    relies_on_callers = True


class SCCP(_AcrossCalls, name="sccp"):
    """Propagate constants through branches, regions and calls, along the paths that can run."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.constants import propagate_constants

        propagate_constants(Rewriter(), root)


class ArithIntRangeOpts(_AcrossCalls, name="int-range-optimizations"):
    """Replace the integers whose range is one value, and remainders that change nothing."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.ranges import optimize_by_ranges

        optimize_by_ranges(root)


class ArithUnsignedWhenEquivalentPass(_AcrossCalls, name="arith-unsigned-when-equivalent"):
    """Replace signed ops by unsigned ones where no value is negative."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.ranges import make_unsigned

        make_unsigned(Rewriter(), root)


class ArithIntRangeNarrowing(_AcrossCalls, name="arith-int-range-narrowing"):
    """Do integer arithmetic in fewer bits where the ranges of its values allow."""

    int_bitwidths_supported = list_option(int, "The widths to try, in order")

    def check_options(self) -> None:
        if min(self.int_bitwidths_supported, default=1) < 1:
            raise InvalidValueError("each of int-bitwidths-supported must be positive")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.narrowing import narrow_integers

        narrow_integers(root, self.int_bitwidths_supported)


class RemoveDeadValues(_AcrossCalls, name="remove-dead-values"):
    """Remove the ops, arguments and results that nothing needs, also of private functions."""

    canonicalize = option(True, "Then simplify loops and branches; if not, they are passed poison")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.dead_values import remove_dead_values

        remove_dead_values(Rewriter(), root, self.canonicalize)


class Mem2Reg(Pass, name="mem2reg"):
    """Turn stack memory that holds one value into that value, and block arguments."""

    region_simplify = option(True, "Has no effect, as in mlir-opt")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.slots import promote_slots

        if not self.region_simplify:
            context.warn(root, "region-simplify has no effect: mem2reg never simplifies regions")
        self.count("promoted slots", promote_slots(Rewriter(), root))


class SROA(Pass, name="sroa"):
    """Split small stack buffers, structs and arrays into one slot for each part that is used."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.slots import split_slots

        self.count("destructured slots", split_slots(Rewriter(), root))


class ControlFlowSink(Pass, name="control-flow-sink"):
    """Move ops without effects into the conditional regions that alone use them."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.sinking import sink_into_branches

        self.count("num-sunk", sink_into_branches(Rewriter(), root))


class DuplicateFunctionEliminationPass(Pass, name="duplicate-function-elimination"):
    """Keep only the first of the functions that differ in nothing but their names."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.dataflow.duplicates import merge_duplicate_functions

        merge_duplicate_functions(Rewriter(), root)
