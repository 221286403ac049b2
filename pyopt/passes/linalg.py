"""The passes that generalize, fuse and lower linalg ops. Each imports only what it needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass

if TYPE_CHECKING:
    from pyopt.conversion.linalg_to_loops import LoopKind

AREA = "Linalg and tensors"


class LinalgGeneralizeNamedOpsPass(Pass, name="linalg-generalize-named-ops"):
    """Rewrite named linalg ops as linalg.generic."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.generalize import generalize_named_ops

        generalize_named_ops(root)


class LinalgElementwiseOpFusionPass(Pass, name="linalg-fuse-elementwise-ops"):
    """Fuse elementwise generics on tensors with their producers, reshapes and constants."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.elementwise_fusion import fuse_elementwise_ops

        fuse_elementwise_ops(root)


class ConvertElementwiseToLinalgPass(Pass, name="convert-elementwise-to-linalg"):
    """Rewrite arith and math ops on ranked tensors as linalg.generic."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.generalize import convert_elementwise_ops

        convert_elementwise_ops(root)


class ConvertLinalgToLoopsPass(Pass, name="convert-linalg-to-loops"):
    """Lower linalg ops on memrefs to scf.for loops."""

    converts: ClassVar[Sequence[str]] = ("linalg",)
    loop_kind: ClassVar[LoopKind] = "for"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.linalg_to_loops import convert_to_loops

        convert_to_loops(root, self.loop_kind)


class ConvertLinalgToAffineLoopsPass(
    ConvertLinalgToLoopsPass, name="convert-linalg-to-affine-loops"
):
    """Lower linalg ops on memrefs to affine.for loops."""

    converts = ()
    loop_kind = "affine"


class ConvertLinalgToParallelLoopsPass(
    ConvertLinalgToLoopsPass, name="convert-linalg-to-parallel-loops"
):
    """Lower linalg ops on memrefs to scf.parallel loops, and scf.for loops for reductions."""

    converts = ()
    loop_kind = "parallel"
