"""The passes that simplify slices and shape queries."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.generic.result_dims import RESULT_DIM_PATTERNS

AREA = "Linalg and tensors"


class FoldTensorSubsetOpsPass(Pass, name="fold-tensor-subset-ops"):
    """Merge tensor slices into the vector transfers and slices that use them."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.tensor.subset_folding import SUBSET_PATTERNS

        apply_greedily(root, SUBSET_PATTERNS)


class ResolveShapedTypeResultDimsPass(Pass, name="resolve-shaped-type-result-dims"):
    """Compute the sizes of ops' results from their operands."""

    error_on_pattern_iteration_limit = option(True, "Fail if the IR still changes at the limit")

    def run(self, root: Operation, context: Context) -> None:
        if not apply_greedily(root, RESULT_DIM_PATTERNS) and self.error_on_pattern_iteration_limit:
            raise root.error("dim operation resolution hit pattern iteration limit")


class ResolveRankedShapeTypeResultDimsPass(
    ResolveShapedTypeResultDimsPass, name="resolve-ranked-shaped-type-result-dims"
):
    """Compute the sizes of ops' ranked results from their operands."""
