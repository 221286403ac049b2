"""The pass that hoists subsets."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass
from pyopt.rewrite import Rewriter

AREA = "Loops"


class LoopInvariantSubsetHoisting(Pass, name="loop-invariant-subset-hoisting"):
    """Let loops carry the slices and vectors that they take out of a tensor and put back."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.generic.subset_hoisting import hoist_all_subsets

        hoist_all_subsets(Rewriter(), root)
