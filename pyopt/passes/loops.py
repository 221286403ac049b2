"""The passes on loops. Each imports its transform when it runs, as they load different dialects."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, option
from pyopt.rewrite import Rewriter, apply_greedily

AREA = "Loops"


class LoopInvariantCodeMotion(Pass, name="loop-invariant-code-motion"):
    """Move pure ops that do not depend on the iteration out of loops."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.generic.licm import hoist_all_invariants

        hoist_all_invariants(Rewriter(), root)


class LowerAffinePass(Pass, name="lower-affine"):
    """Rewrite affine ops as arith, scf, memref and vector ops."""

    converts = ("affine",)

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.affine_to_standard.lowering import lower_affine

        lower_affine(Rewriter(), root)


class SCFForLoopPeeling(Pass, name="scf-for-loop-peeling"):
    """Split the partial last iteration, or the first one, off each scf.for."""

    peel_front = option(False, "Peel the first iteration instead of the last")
    skip_partial = option(True, "Leave alone the loops inside another's partial iteration")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.peeling import peel_loops

        peel_loops(root, front=self.peel_front, skip_partial=self.skip_partial)


class SCFForLoopCanonicalization(
    Pass, name="scf-for-loop-canonicalization", aliases=("for-loop-canonicalization",)
):
    """Simplify affine.min, affine.max and dim ops by what their loops guarantee."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.canonicalization import LOOP_CANONICALIZATION_PATTERNS

        apply_greedily(root, LOOP_CANONICALIZATION_PATTERNS)
