"""The passes that lower control flow, and tidy up after conversions."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, option
from pyopt.rewrite import Rewriter
from pyopt.support.diagnostics import InvalidValueError

AREA = "Lowering"


class SCFToControlFlowPass(Pass, name="convert-scf-to-cf"):
    """Rewrite scf ops as blocks and cf branches."""

    converts = ("scf",)
    allow_pattern_rollback = option(True, "Makes no difference, as no pattern is ever undone")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.scf_to_cf import convert_scf_to_cf

        convert_scf_to_cf(Rewriter(), root)


class ReconcileUnrealizedCastsPass(Pass, name="reconcile-unrealized-casts"):
    """Remove the unrealized_conversion_cast ops that cancel each other or are unused."""

    converts = ("builtin.unrealized_conversion_cast",)

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.casts import reconcile_casts
        from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp

        reconcile_casts([op for op in root.walk() if type(op) is UnrealizedConversionCastOp])


class GenerateRuntimeVerificationPass(Pass, name="generate-runtime-verification"):
    """Assert, before memref, tensor and linalg ops, that their indices and sizes are valid."""

    verbose_level = option(1, "1 shows the op in each message, 0 only its location")

    def check_options(self) -> None:
        if self.verbose_level not in (0, 1):
            raise InvalidValueError(f"the verbose-level of pass '{self.name}' is 0 or 1")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.runtime_checks import insert_runtime_checks

        insert_runtime_checks(root, shows_ops=self.verbose_level == 1)
