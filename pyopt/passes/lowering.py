"""The passes that lower control flow, and tidy up after conversions."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, option


class SCFToControlFlowPass(Pass, name="convert-scf-to-cf"):
    """Rewrite scf ops as blocks and cf branches."""

    converts = ("scf",)
    allow_pattern_rollback = option(True, "Makes no difference, as no pattern is ever undone")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.scf_to_cf import convert_scf_to_cf

        convert_scf_to_cf(root)


class ReconcileUnrealizedCastsPass(Pass, name="reconcile-unrealized-casts"):
    """Remove the unrealized_conversion_cast ops that cancel each other or are unused."""

    converts = ("builtin.unrealized_conversion_cast",)

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.casts import reconcile_casts
        from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp

        reconcile_casts([op for op in root.walk() if type(op) is UnrealizedConversionCastOp])
