"""The passes that follow bufferization: they place, return and free buffers."""

from __future__ import annotations

from typing import Final

from pyopt.ir import Context, Operation
from pyopt.passes.base import NamedPipeline, Pass, option
from pyopt.rewrite import Rewriter

AREA = "Buffers"

_DYNAMIC_OWNERSHIP: Final = option(
    False, "Let a private function say whether its caller owns a result, rather than clone it"
)


class BufferDeallocationPipeline(NamedPipeline, name="buffer-deallocation-pipeline"):
    """Free every buffer: add bufferization.dealloc ops, simplify them and lower them."""

    private_function_dynamic_ownership = _DYNAMIC_OWNERSHIP

    def steps(self) -> str:
        ownership = f"private-function-dynamic-ownership={self.private_function_dynamic_ownership}"
        return (
            "expand-realloc{emit-deallocs=false},canonicalize,"
            f"ownership-based-buffer-deallocation{{{ownership}}},canonicalize,"
            "buffer-deallocation-simplification,bufferization-lower-deallocations,cse,canonicalize"
        )


class OwnershipBasedBufferDeallocationPass(Pass, name="ownership-based-buffer-deallocation"):
    """End each block with a bufferization.dealloc of the buffers that it owns."""

    private_function_dynamic_ownership = _DYNAMIC_OWNERSHIP

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.deallocation.ownership import insert_deallocations

        insert_deallocations(root, self.private_function_dynamic_ownership)


class BufferDeallocationSimplificationPass(Pass, name="buffer-deallocation-simplification"):
    """Split and shorten bufferization.dealloc ops where it is known which buffers are the same."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.deallocation import simplification

        simplification.simplify_deallocations(root)


class LowerDeallocationsPass(Pass, name="bufferization-lower-deallocations"):
    """Rewrite bufferization.dealloc as comparisons of addresses and memref.dealloc."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.bufferization_to_memref import lower_deallocations

        lower_deallocations(root)


class ConvertBufferizationToMemRefPass(Pass, name="convert-bufferization-to-memref"):
    """Rewrite bufferization.clone and bufferization.dealloc with memref ops."""

    converts = ("bufferization.clone", "bufferization.dealloc")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.bufferization_to_memref import convert_bufferization_to_memref

        convert_bufferization_to_memref(root)


class BufferHoistingPass(Pass, name="buffer-hoisting"):
    """Move each allocation up to the block that dominates all uses of its buffer."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.placement import hoist_buffers

        hoist_buffers(Rewriter(), root, from_loops=False)


class BufferLoopHoistingPass(Pass, name="buffer-loop-hoisting"):
    """Move allocations out of the loops whose iterations can share them."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.placement import hoist_buffers

        hoist_buffers(Rewriter(), root, from_loops=True)


class PromoteBuffersToStackPass(Pass, name="promote-buffers-to-stack"):
    """Turn a small memref.alloc into a memref.alloca if its buffer stays in its scope."""

    anchor = "func.func"

    max_alloc_size_in_bytes = option(1024, "The largest static buffer to promote")
    max_rank_of_allocated_memref = option(
        1, "The highest rank for sizes that come from memref.rank"
    )

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.placement import promote_buffers

        limits = self.max_alloc_size_in_bytes, self.max_rank_of_allocated_memref
        promote_buffers(Rewriter(), root, *limits)


class OptimizeAllocationLivenessPass(Pass, name="optimize-allocation-liveness"):
    """Free each buffer right after its last use."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.placement import shorten_lifetimes

        shorten_lifetimes(Rewriter(), root)


class BufferResultsToOutParamsPass(Pass, name="buffer-results-to-out-params"):
    """Turn the memref results of functions into arguments that their callers allocate."""

    anchor = "builtin.module"

    add_result_attr = option(False, "Mark each new argument with bufferize.result")
    hoist_static_allocs = option(False, "Use the argument in place of a static allocation")
    hoist_dynamic_allocs = option(False, "The same for one whose sizes are arguments")
    modify_public_functions = option(False, "Change public functions too")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.signatures import OutParams, results_to_out_params

        results_to_out_params(root, OutParams(**{key: getattr(self, key) for key in self.options}))


class DropEquivalentBufferResultsPass(Pass, name="drop-equivalent-buffer-results"):
    """Remove the results of private functions that are their own arguments."""

    anchor = "builtin.module"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.signatures import drop_equivalent_results

        drop_equivalent_results(root)
