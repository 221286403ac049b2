"""The passes that simplify and expand memref ops."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, option
from pyopt.rewrite import apply_greedily

AREA = "Buffers"


class ExpandReallocPass(Pass, name="expand-realloc"):
    """Rewrite memref.realloc as an allocation and a copy, if the buffer must grow."""

    converts = ("memref.realloc",)
    emit_deallocs = option(True, "Free the old buffer after the copy")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.driver import expand
        from pyopt.transforms.memref.expansion import realloc_expansion

        expand(root, [realloc_expansion(self.emit_deallocs)], ("arith", "scf", "memref"))


class ExpandOpsPass(Pass, name="memref-expand"):
    """Rewrite memref.reshape to a known rank as a memref.reinterpret_cast."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.driver import expand
        from pyopt.transforms.memref.expansion import expand_reshape

        expand(root, [expand_reshape], ("arith", "memref"))


class ExpandStridedMetadataPass(Pass, name="expand-strided-metadata"):
    """Rewrite subviews and reshapes as arithmetic on offsets, sizes and strides."""

    converts = ("memref.subview", "memref.expand_shape", "memref.collapse_shape")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.memref.strided_metadata import STRIDED_METADATA_PATTERNS

        apply_greedily(root, STRIDED_METADATA_PATTERNS)


class FoldMemRefAliasOpsPass(Pass, name="fold-memref-alias-ops"):
    """Let loads and stores reach through subviews and reshapes to their sources."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.memref.view_folding import VIEW_FOLDING_PATTERNS

        apply_greedily(root, VIEW_FOLDING_PATTERNS)


class MergeAllocationsPass(Pass, name="merge-allocations"):
    """Carve the buffers that a block allocates, uses together and frees out of one allocation."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.memref.merging import merge_allocations

        merge_allocations(root)
