"""Ops that run a dialect conversion on the payload."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.types import OPS
from pyopt.ir import Trait
from pyopt.opdef import Op, attribute, flag, operand, optional_attribute, region, variadic_region
from pyopt.opdef.attribute_constraints import BOOL_ATTR, I64_ATTR, STRING_ARRAY_ATTR, STRING_ATTR
from pyopt.opdef.registry import load_dialect

_PREFIX = "transform.apply_conversion_patterns"


class ConversionPatternOp(Op):
    """Names a group of patterns inside `transform.apply_conversion_patterns`."""

    syntax = "{attrs}"


class LLVMTypeConverterOp(Op, name=f"{_PREFIX}.memref.memref_to_llvm_type_converter"):
    """The types of the llvm dialect, with the options that they depend on."""

    use_aligned_alloc = attribute(BOOL_ATTR, default=False, stored=False)
    index_bitwidth = attribute(I64_ATTR, default=64, stored=False)
    use_generic_functions = attribute(BOOL_ATTR, default=False, stored=False)
    use_bare_ptr_call_conv = attribute(BOOL_ATTR, default=False, stored=False)
    data_layout = optional_attribute(STRING_ATTR)

    syntax = "{attrs}"


class ApplyConversionPatternsOp(
    TransformOp, name=_PREFIX, traits=Trait.NO_TERMINATOR | Trait.GRAPH_REGIONS
):
    """Convert the target and the ops in it. Unless partial, every op must end up legal."""

    target = operand(OPS)
    legal_ops = optional_attribute(STRING_ARRAY_ATTR)
    illegal_ops = optional_attribute(STRING_ARRAY_ATTR)
    legal_dialects = optional_attribute(STRING_ARRAY_ATTR)
    illegal_dialects = optional_attribute(STRING_ARRAY_ATTR)
    partial_conversion = flag()
    preserve_handles = flag()
    patterns = region(max_blocks=1)
    converters = variadic_region(key="default_type_converter_region")

    syntax = "to {target} {patterns} [?with type_converter {converters}?] {attrs} : {target.type}"

    def consumed_positions(self) -> Sequence[int]:
        return () if self.preserve_handles else (0,)

    def verify(self) -> None:
        if len(self.converters) > 1:
            raise self.error("expected 1 or 2 regions")
        for child in self.patterns.walk():
            if not isinstance(child, ConversionPatternOp):
                raise self.error(
                    "expected pattern children ops to implement "
                    "ConversionPatternDescriptorOpInterface"
                ).note("op without interface", child.loc.position())
        for children in [converter.walk() for converter in self.converters]:
            if len(children) != 1:
                raise self.error("expected exactly one op in default type converter region")
            if not isinstance(children[0], LLVMTypeConverterOp):
                raise self.error(
                    "expected default converter child op to implement "
                    "TypeConverterBuilderOpInterface"
                ).note("op without interface", children[0].loc.position())


class DialectToLLVMOp(ConversionPatternOp, name=f"{_PREFIX}.dialect_to_llvm"):
    """The lowerings of one dialect to llvm."""

    dialect_name = attribute(STRING_ATTR)

    syntax = "{dialect_name} {attrs}"

    def verify(self) -> None:
        if load_dialect(self.dialect_name) is None:
            raise self.error(f"unknown dialect or dialect not loaded: {self.dialect_name}")


class FuncToLLVMOp(ConversionPatternOp, name=f"{_PREFIX}.func.func_to_llvm"):
    """The patterns of `--convert-func-to-llvm`."""

    dialect_name = "func"


class VectorToLLVMOp(ConversionPatternOp, name=f"{_PREFIX}.vector.vector_to_llvm"):
    """The lowerings of simple vector ops to llvm."""

    reassociate_fp_reductions = attribute(BOOL_ATTR, default=False)
    force_32bit_vector_indices = attribute(BOOL_ATTR, default=True)
    use_vector_alignment = attribute(BOOL_ATTR, default=False)

    dialect_name = "vector"


class SCFStructuralConversionsOp(ConversionPatternOp, name=f"{_PREFIX}.scf.structural_conversions"):
    """Convert the types that scf ops carry, and keep those ops."""


class SCFToControlFlowOp(ConversionPatternOp, name=f"{_PREFIX}.scf.scf_to_control_flow"):
    """The patterns of `--convert-scf-to-cf`."""
