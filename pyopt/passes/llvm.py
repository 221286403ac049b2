"""The passes that lower to the llvm dialect."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar

from pyopt.ir import INDEX, UNIT, Context, IntegerAttr, Operation, StringAttr
from pyopt.passes.base import Pass, list_option, option
from pyopt.support.diagnostics import InvalidValueError

AREA = "Lowering"

_CAST = "builtin.unrealized_conversion_cast"


class _ToLLVM(Pass):
    """Runs the lowerings of the dialects that it `converts`, under its own options."""

    is_required: ClassVar[bool] = False  # Whether it fails on an op of theirs that remains.
    legal: ClassVar[Sequence[str]] = (_CAST,)  # What it does not even fold.
    others_are_legal: ClassVar[bool | None] = None
    reads_data_layout: ClassVar[bool] = False

    @classmethod
    def can_convert(cls, op: Operation) -> bool:
        return _has_lowering(type(op))  # type: ignore[arg-type]

    def dialects(self, root: Operation) -> Sequence[str] | None:
        return self.converts

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.llvm_common.lowering import lower_to_llvm
        from pyopt.conversion.llvm_common.types import Options

        values = {name: getattr(self, name) for name in self.options}
        if self.reads_data_layout and not values.get("index_bitwidth"):
            values["index_bitwidth"] = _declared_index_width(root)
        try:
            options = Options(**values)
        except InvalidValueError as problem:
            raise root.error(f"has an unusable data layout: {problem}") from None
        rules: dict[str, Any] = dict.fromkeys(self.legal, True)
        rules |= dict.fromkeys(self.converts, False) if self.is_required else {}
        lower_to_llvm(root, self.dialects(root), options, rules, self.others_are_legal)


@cache
def _has_lowering(kind: type[Operation]) -> bool:
    from pyopt.conversion.llvm_common.lowering import LLVMPatterns

    return bool(LLVMPatterns(None).for_kind(kind))


def _declared_index_width(root: Operation) -> int:
    """What a module's data layout says, or 0."""
    from pyopt.dialects.dlti.ops import declared_layout

    width = (declared_layout(root) or {}).get(INDEX)
    return width.value if isinstance(width, IntegerAttr) else 0


class _WithIndexWidth(_ToLLVM):
    index_bitwidth = option(0, "The width of the integer that `index` becomes; 0 means 64")

    def check_options(self) -> None:
        from pyopt.conversion.llvm_common.types import Options

        Options(index_bitwidth=self.index_bitwidth)


class ArithToLLVMConversionPass(_WithIndexWidth, name="convert-arith-to-llvm"):
    """Lower arith ops on scalars and vectors to llvm."""

    converts = ("arith",)


class ConvertControlFlowToLLVMPass(_WithIndexWidth, name="convert-cf-to-llvm"):
    """Lower branches and assertions to llvm."""

    converts = ("cf",)
    is_required = others_are_legal = True


class ConvertComplexToLLVMPass(_ToLLVM, name="convert-complex-to-llvm"):
    """Lower complex numbers to llvm structs. Run --convert-complex-to-standard first."""

    converts = ("complex",)
    is_required = True
    complex_range = option(
        "basic", "With improved, a division avoids overflow", ("improved", "basic", "none")
    )


class ConvertFuncToLLVMPass(_WithIndexWidth, name="convert-func-to-llvm"):
    """Lower functions, calls and returns to llvm."""

    anchor = "builtin.module"
    converts = ("func",)
    reads_data_layout = True
    use_bare_ptr_memref_call_conv = option(False, "Pass a memref of static shape as one pointer")


class ConvertIndexToLLVMPass(_WithIndexWidth, name="convert-index-to-llvm"):
    """Lower index ops to llvm."""

    converts = ("index",)
    is_required = True
    legal = ()


class ConvertMathToLLVMPass(_ToLLVM, name="convert-math-to-llvm"):
    """Lower the math ops that LLVM has intrinsics for."""

    converts = ("math",)
    approximate_log1p = option(True, "Lower log1p(x) as log(1 + x)")


class UBToLLVMConversionPass(_WithIndexWidth, name="convert-ub-to-llvm"):
    """Lower poison and unreachable to llvm."""

    converts = ("ub",)


class FinalizeMemRefToLLVMConversionPass(_WithIndexWidth, name="finalize-memref-to-llvm"):
    """Lower memref ops to llvm. Run --expand-strided-metadata first."""

    anchor = "builtin.module"
    converts = ("memref",)
    legal = (_CAST, "func.func")
    reads_data_layout = True
    use_aligned_alloc = option(False, "Call aligned_alloc instead of malloc")
    use_generic_functions = option(
        False, "Call _mlir_memref_to_llvm_alloc and its kin instead of the C library"
    )


class ConvertVectorToLLVMPass(_ToLLVM, name="convert-vector-to-llvm"):
    """Lower vector ops to llvm. Run --convert-vector-to-scf first for transfers of several rows."""

    converts = ("vector",)
    legal = (_CAST, "arith", "memref")
    reassociate_fp_reductions = option(False, "Let LLVM reorder the reduction of floats")
    force_32bit_vector_indices = option(True, "Assume that the indices of a mask fit 32 bits")
    use_vector_alignment = option(False, "Assume that each access is aligned for its whole vector")
    vector_contract_lowering = option(
        "dot", "What a contraction becomes", ("dot", "llvmintr", "outerproduct", "parallelarith")
    )
    vector_transpose_lowering = option(
        "eltwise", "What a transpose becomes", ("eltwise", "llvmintr", "shuffle1d", "shuffle16x16")
    )
    enable_amx = enable_x86vector = enable_arm_neon = enable_arm_sve = option(
        False, "Makes no difference, as pyopt lacks that dialect"
    )
    enable_arm_i8mm = enable_arm_bf16 = option(False, "Not supported")

    @classmethod
    def can_convert(cls, op: Operation) -> bool:
        return True  # It first rewrites the ops that have no lowering.

    def check_options(self) -> None:
        if self.enable_arm_i8mm or self.enable_arm_bf16:
            raise InvalidValueError("pyopt lacks Arm's matrix instructions")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.vector_to_llvm.preparation import prepare_vectors

        strategies = self.vector_contract_lowering, self.vector_transpose_lowering
        prepare_vectors(root, *strategies, self.force_32bit_vector_indices)
        super().run(root, context)


class ConvertOpenMPToLLVMPass(_ToLLVM, name="convert-openmp-to-llvm"):
    """Lower arith, cf, func and memref to llvm, as mlir-opt's pass does beside OpenMP ops."""

    anchor = "builtin.module"

    def dialects(self, root: Operation) -> Sequence[str]:
        for op in root.walk():
            if op.dialect == "omp":
                raise op.error("cannot be lowered, since pyopt lacks the omp dialect")
        return "arith", "cf", "func", "memref"


class ConvertToLLVMPass(_ToLLVM, name="convert-to-llvm"):
    """Lower the ops of every dialect that has a lowering to llvm."""

    converts = ("arith", "cf", "complex", "func", "index", "math", "memref", "ub", "vector")
    legal = ()
    filter_dialects = list_option(str, "Lower only these dialects")
    dynamic = option(False, "Take the width of `index` from the module's data layout")
    allow_pattern_rollback = option(True, "Makes no difference, as no pattern is ever undone")

    @property
    def reads_data_layout(self) -> bool:  # type: ignore[override]
        return self.dynamic

    def dialects(self, root: Operation) -> Sequence[str] | None:
        from pyopt.conversion.llvm_common.lowering import can_lower
        from pyopt.opdef.registry import load_dialect

        for name in self.filter_dialects:
            if load_dialect(name) is None:
                raise root.plain_error(f"dialect not loaded: {name}")
            if not can_lower(name):
                raise root.plain_error(
                    f"dialect does not implement ConvertToLLVMPatternInterface: {name}"
                )
        return self.filter_dialects or None


class LLVMRequestCWrappersPass(Pass, name="llvm-request-c-wrappers"):
    """Mark each function, so that --convert-func-to-llvm gives it a wrapper that C can call."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        root.attributes["llvm.emit_c_interface"] = UNIT


class SetLLVMModuleDataLayoutPass(Pass, name="set-llvm-module-datalayout"):
    """Attach an LLVM data layout to the module."""

    anchor = "builtin.module"
    data_layout = option("", "The layout, as LLVM writes it")

    def run(self, root: Operation, context: Context) -> None:
        root.attributes["llvm.data_layout"] = StringAttr(self.data_layout)
