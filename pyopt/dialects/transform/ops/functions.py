"""Ops that insert calls and change the signatures of functions."""

from __future__ import annotations

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.types import OPS, VALUES
from pyopt.ir import Trait
from pyopt.opdef import (
    Op,
    attribute,
    flag,
    operand,
    optional_attribute,
    optional_operand,
    region,
    result,
)
from pyopt.opdef.attribute_constraints import DENSE_I32S, SYMBOL_REF_ATTR


class CastShapeDynamicDimsOp(Op, name="transform.type_conversion.tensor.cast_shape_dynamic_dims"):
    """Cast tensors. An argument gains static sizes only with `ignore_dynamic_info`."""

    ignore_dynamic_info = flag()

    syntax = "{ignore_dynamic_info} {attrs}"


class CastAndCallOp(
    TransformOp,
    name="transform.func.cast_and_call",
    traits=Trait.NO_TERMINATOR | Trait.GRAPH_REGIONS,
):
    """Call a function on some values, and use its results in the place of others."""

    insertion_point = operand(OPS)
    insert_after = flag(keyword="after")
    inputs = optional_operand(VALUES)
    outputs = optional_operand(VALUES)
    function_name = optional_attribute(SYMBOL_REF_ATTR)
    function = optional_operand(OPS)
    result = result(OPS)
    conversions = region(max_blocks=1)

    syntax = (
        "[?{function_name}?] [?{function}?][?({inputs})?] [?-> {outputs}?] {side(insert_after)} "
        "{insertion_point} [?{conversions}?] {attrs} : "
        "{signature(insertion_point, inputs, outputs, function, result)}"
    )

    def verify(self) -> None:
        for child in self.children():
            if not isinstance(child, CastShapeDynamicDimsOp):
                raise self.error(
                    "expected children ops to implement TypeConverterBuilderOpInterface"
                ).note("op without interface", child.loc.position())
        if self.function is None and self.function_name is None:
            raise self.error("expected a function handle or name to call")
        if self.function is not None and self.function_name is not None:
            raise self.error("function handle and name are mutually exclusive")


class SignatureOp(TransformOp):
    module = operand(OPS)
    function_name = attribute(SYMBOL_REF_ATTR)
    transformed_module = result(OPS)
    transformed_function = result(OPS)

    consumes = ("module",)


_AT_MODULE = "at {module} {attrs} : {signature(module, transformed_module, transformed_function)}"


class ReplaceFuncSignatureOp(SignatureOp, name="transform.func.replace_func_signature"):
    """Reorder the arguments and results of a function, and perhaps of its calls."""

    args_interchange = attribute(DENSE_I32S)
    results_interchange = attribute(DENSE_I32S)
    adjust_func_calls = flag()

    syntax = (
        "{function_name} args_interchange = {args_interchange} "
        "results_interchange = {results_interchange} " + _AT_MODULE
    )


class DeduplicateFuncArgsOp(SignatureOp, name="transform.func.deduplicate_func_args"):
    """Merge the arguments of a function that its one call gives the same value."""

    syntax = "{function_name} " + _AT_MODULE
