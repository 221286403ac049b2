"""The passes that simplify and expand memref ops."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, option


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
