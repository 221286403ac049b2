"""`--one-shot-bufferize`, and the passes that prepare tensors for it."""

from __future__ import annotations

from typing import Final

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.support.diagnostics import InvalidValueError

AREA = "Buffers"

_LAYOUTS: Final = ("infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map")
_HEURISTICS: Final = ("bottom-up", "top-down", "bottom-up-from-terminators", "fuzzer")


class OneShotBufferizePass(Pass, name="one-shot-bufferize"):
    """Turn tensors into memrefs, with a copy only where a write would spoil a later read."""

    anchor = "builtin.module"
    converts = ("tensor",)

    allow_return_allocs_from_loops = option(False, "Let a loop hand on another buffer than it got")
    allow_unknown_ops = option(False, "Leave ops that cannot be bufferized on tensors")
    analysis_fuzzer_seed = option(0, "The seed of the fuzzer heuristic")
    analysis_heuristic = option(_HEURISTICS[0], "Which ops may work in place first", _HEURISTICS)
    buffer_alignment = option(64, "The alignment of new buffers in bytes, or 0 for none")
    bufferize_function_boundaries = option(False, "Bufferize signatures, calls and returns too")
    check_parallel_regions = option(True, "Give each thread its own copy of what it writes to")
    copy_before_write = option(False, "Skip the analysis, and copy before every write")
    dialect_filter = list_option(str, "Bufferize only the ops of these dialects")
    dump_alias_sets = option(False, "Mark each tensor with those that may share its buffer")
    function_boundary_type_conversion = option(_LAYOUTS[0], "The layouts in signatures", _LAYOUTS)
    must_infer_memory_space = option(False, "Fail where no op gives a tensor its memory space")
    no_analysis_func_filter = list_option(str, "Functions in which to copy before every write")
    print_conflicts = option(False, "Mark the write, the read and the value of each conflict")
    test_analysis_only = option(False, "Only mark which operands would be used in place")
    unknown_type_conversion = option(_LAYOUTS[2], "The layout where none follows", _LAYOUTS[1:])
    use_encoding_for_memory_space = option(False, "Take a tensor's encoding as its memory space")

    def check_options(self) -> None:
        def is_set(name: str) -> bool:
            return bool(getattr(self, name.replace("-", "_")))

        for name, needed in (
            ("print-conflicts", "test-analysis-only"),
            ("dump-alias-sets", "test-analysis-only"),
            ("no-analysis-func-filter", "bufferize-function-boundaries"),
        ):
            if is_set(name) and not is_set(needed):
                raise InvalidValueError(f"Invalid option: '{name}' requires '{needed}'")
        if self.copy_before_write and self.test_analysis_only:
            raise InvalidValueError(
                "Invalid option: 'copy-before-write' cannot be used with 'test-analysis-only'"
            )
        if self.must_infer_memory_space and self.use_encoding_for_memory_space:
            raise InvalidValueError(
                "only one of 'must-infer-memory-space' and 'use-encoding-for-memory-space' are "
                "allowed in one-shot-bufferize"
            )
        if self.buffer_alignment < 0 or self.buffer_alignment.bit_count() > 1:
            raise InvalidValueError("'buffer-alignment' must be a power of two, or 0")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.interfaces.buffer_options import Options
        from pyopt.transforms.bufferization.one_shot.driver import OneShot

        one_shot = OneShot(root, Options(**{name: getattr(self, name) for name in self.options}))
        one_shot.run()
        for statistic, amount in one_shot.statistics.items():
            self.count(statistic, amount)


class EmptyTensorEliminationPass(Pass, name="eliminate-empty-tensors"):
    """Compute a tensor in the place that it is inserted into, rather than in a tensor.empty."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.empty_tensors import eliminate_empty_tensors

        eliminate_empty_tensors(Rewriter(), root)


class EmptyTensorToAllocTensorPass(Pass, name="empty-tensor-to-alloc-tensor"):
    """Give each tensor.empty a buffer of its own."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.bufferization.empty_tensors import empty_to_allocation

        apply_greedily(root, [empty_to_allocation])


class ConvertTensorToLinalgPass(Pass, name="convert-tensor-to-linalg"):
    """Rewrite tensor.pad as a fill and an insertion."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.driver import Target, convert
        from pyopt.transforms.tensor.pad_decomposition import decompose_pad

        legal = dict.fromkeys(("arith", "linalg", "tensor"), True)
        convert(root, Target(legal | {"tensor.pad": False}), [decompose_pad])
