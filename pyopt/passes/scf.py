"""The passes that restructure scf loops. Each imports its transform when it runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import REWRITTEN, NoMatch, Rewriter, apply_greedily
from pyopt.rewrite.tracing import explained
from pyopt.support.diagnostics import InvalidValueError

AREA = "Loops"


def _for_each(root: Operation, name: str, transform: Callable[[Rewriter, Any], object]) -> None:
    """Inner loops go first."""
    rewriter = Rewriter()
    for op in root.walk_post_order():
        if op.name == name and op is not root:
            transform(rewriter, op)


class SCFForallToForLoop(Pass, name="scf-forall-to-for"):
    """Turn each scf.forall on buffers into a nest of scf.for loops."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.forall_lowering import forall_to_for

        _for_each(root, "scf.forall", explained(forall_to_for))


class SCFForallToParallelLoop(Pass, name="scf-forall-to-parallel"):
    """Turn each scf.forall on buffers into an scf.parallel."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.forall_lowering import forall_to_parallel

        _for_each(root, "scf.forall", explained(forall_to_parallel))


class SCFParallelForToNestedFors(Pass, name="scf-parallel-for-to-nested-fors"):
    """Turn each scf.parallel without reductions into a nest of scf.for loops."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.forall_lowering import parallel_to_nested_fors

        @explained
        def parallel_to_for(rewriter: Rewriter, loop: Any) -> object:
            if loop.results:
                return NoMatch("it has reductions")
            return parallel_to_nested_fors(rewriter, loop)

        _for_each(root, "scf.parallel", parallel_to_for)


class SCFForToWhileLoop(Pass, name="scf-for-to-while"):
    """Turn each scf.for into an scf.while."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.lowering import for_to_while

        apply_greedily(root, [for_to_while])


class SCFForLoopRangeFolding(Pass, name="scf-for-loop-range-folding"):
    """Move sums and products of an induction variable into the bounds of its loop."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.lowering import fold_into_range

        def fold_all(rewriter: Rewriter, loop: Any) -> None:
            while fold_into_range(rewriter, loop) is REWRITTEN:
                pass

        _for_each(root, "scf.for", fold_all)


class SCFForLoopSpecialization(Pass, name="scf-for-loop-specialization"):
    """Give each scf.for that ends at an affine.min a copy with a constant bound."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.lowering import specialize

        _for_each(root, "scf.for", specialize)


class SCFParallelLoopSpecialization(Pass, name="scf-parallel-loop-specialization"):
    """Give each scf.parallel that ends at affine.min ops a copy with constant bounds."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.lowering import specialize

        _for_each(root, "scf.parallel", specialize)


class SCFParallelLoopFusion(Pass, name="scf-parallel-loop-fusion"):
    """Fuse neighbouring scf.parallel loops whose iterations stay independent."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.merging import fuse_parallel_loops

        fuse_parallel_loops(Rewriter(), root)


class SCFParallelLoopTiling(Pass, name="scf-parallel-loop-tiling"):
    """Tile each innermost scf.parallel."""

    parallel_loop_tile_sizes = list_option(int, "Iterations of a tile in each dimension; else 1")
    no_min_max_bounds = option(False, "Give partial tiles their full size, and test each iteration")

    def check_options(self) -> None:
        if (least := min(self.parallel_loop_tile_sizes, default=1)) < 1:
            raise InvalidValueError(f"tile size cannot be {least}")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.loops.parallel_tiling import tile_parallel

        options = self.parallel_loop_tile_sizes, self.no_min_max_bounds
        _for_each(root, "scf.parallel", lambda rewriter, op: tile_parallel(rewriter, op, *options))
