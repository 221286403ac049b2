"""Ops that find payload ops, or fail silenceably unless a condition holds."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.transform.base import FAILURE_MODE, MatcherOp, verify_positions
from pyopt.dialects.transform.types import (
    ANY_HANDLE,
    OPS,
    OPS_OR_VALUES,
    PARAMS,
    VALUES,
    AffineMapParamType,
)
from pyopt.ir import Effect, Trait
from pyopt.opdef import (
    Op,
    attribute,
    flag,
    operand,
    optional_attribute,
    optional_result,
    region,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import (
    DENSE_I64S,
    I64_ATTR,
    STRING_ARRAY_ATTR,
)
from pyopt.opdef.type_constraints import TypeConstraint, any_of

_WITHOUT_RESULTS = "{operand_handle} {attrs} : {operand_handle.type}"
_BODY_CONDITIONS = ("reduction_position", "passthrough", "elementwise", "contraction")


def _giving(results: str) -> str:
    return f"{{operand_handle}} {{attrs}} : {{signature(operand_handle, {results})}}"


class MatchStructuredYieldOp(Op, name="transform.match.structured.yield", traits=Trait.TERMINATOR):
    """End a `match.structured` with its results."""

    handles = variadic_operand(ANY_HANDLE)

    syntax = "~{handles} {attrs} [?: {handles.type}?]"


class MatchStructuredOp(MatcherOp, name="transform.match.structured"):
    """Require a linalg op for which the conditions inside hold."""

    current = operand(OPS)
    failure_propagation_mode = optional_attribute(FAILURE_MODE)
    outputs = variadic_result(ANY_HANDLE)
    body_region = region(blocks=1)

    syntax = (
        "[?failures({failure_propagation_mode})?] {current} : "
        "{type_or_signature(current, outputs)} {attributes} {body_region}"
    )
    implicit_terminator = MatchStructuredYieldOp

    def own_effects(self) -> Sequence[Effect] | None:
        return None

    def verify(self) -> None:
        block = self.body_region.entry
        if len(block.arguments) != 1:
            raise self.error("expected one body argument")
        if not OPS.accepts(block.arguments[0].type):
            raise self.error("expected body argument to implement TransformHandleTypeInterface")
        for child in block.ops[:-1]:
            if not getattr(child, "is_matcher", False):
                error = self.error("expects nested operations to implement MatchOpInterface")
                raise error.note("offending operation", child.loc.position())


class StructuredPredicateOp(MatcherOp):
    """A condition on the op of the surrounding `match.structured`."""

    operand_handle = operand(OPS)

    parents = ("transform.match.structured",)

    def verify(self) -> None:
        if self.operand_handle not in self.block.arguments[:1]:
            raise self.error("expected predicate to apply to the surrounding structured op")


class MatchStructuredBodyOp(StructuredPredicateOp, name="transform.match.structured.body"):
    """Require the body to be a reduction, a copy, elementwise or a contraction."""

    reduction_position = optional_attribute(I64_ATTR)
    passthrough = flag()
    elementwise = flag()
    contraction = optional_attribute(STRING_ARRAY_ATTR)

    syntax = _WITHOUT_RESULTS

    def verify_signature(self) -> None:
        if sum(key in self.attributes for key in _BODY_CONDITIONS) > 1:
            listed = ", ".join(f'"{key}"' for key in _BODY_CONDITIONS)
            raise self.error(f"only one of {{{listed}}} is allowed")
        if self.contraction is not None and len(self.contraction) != 2:
            raise self.error('expects "contraction" to contain two elements')


class MatchStructuredClassifyContractionDimsOp(
    StructuredPredicateOp, name="transform.match.structured.classify_contraction_dims"
):
    """The loops of a contraction, by role."""

    batch = result(PARAMS)
    m = result(PARAMS)
    n = result(PARAMS)
    k = result(PARAMS)

    syntax = _giving("batch, m, n, k")


class MatchStructuredClassifyConvolutionDimsOp(
    StructuredPredicateOp, name="transform.match.structured.classify_convolution_dims"
):
    """The loops of a convolution, by role, and its strides and dilations."""

    batch = result(PARAMS)
    output_image = result(PARAMS)
    output_channel = result(PARAMS)
    filter_loop = result(PARAMS)
    input_channel = result(PARAMS)
    depth = result(PARAMS)
    strides = result(PARAMS)
    dilations = result(PARAMS)

    syntax = _giving(
        "batch, output_image, output_channel, filter_loop, input_channel, depth, strides, dilations"
    )


class MatchStructuredDimOp(StructuredPredicateOp, name="transform.match.structured.dim"):
    """Require some loops to be parallel or reductions, and give their sizes."""

    raw_dim_list = attribute(DENSE_I64S)
    is_inverted = flag()
    is_all = flag()
    parallel = flag()
    reduction = flag()
    result = optional_result(PARAMS)

    syntax = (
        "{operand_handle}[{positions(raw_dim_list, is_inverted, is_all)}] {attrs} : "
        "{type_or_signature(operand_handle, result)}"
    )

    def verify_signature(self) -> None:
        if self.parallel and self.reduction:
            raise self.error("cannot request the same dimension to be both parallel and reduction")
        verify_positions(self, self.raw_dim_list, self.is_inverted, self.is_all)


class MatchStructuredElementalBitwidthOp(
    MatcherOp, name="transform.match.structured.elemental_bitwidth"
):
    """The width of a value's elements."""

    operand_handle = operand(VALUES)
    result = result(PARAMS)

    syntax = _giving("result")


class MatchStructuredOperandOp(StructuredPredicateOp):
    """Its result, by its type, is the operands, their producers or their indexing maps."""

    raw_position_list = attribute(DENSE_I64S)
    is_inverted = flag()
    is_all = flag()
    permutation = flag()
    projected_permutation = flag()
    result = optional_result(any_of(OPS_OR_VALUES, TypeConstraint("", AffineMapParamType)))

    syntax = (
        "{operand_handle}[{positions(raw_position_list, is_inverted, is_all)}] {attrs} : "
        "{type_or_signature(operand_handle, result)}"
    )

    def verify_signature(self) -> None:
        if self.permutation and self.projected_permutation:
            raise self.error('"permutation" and "projected_permutation" are mutually exclusive')
        if len(self.raw_position_list) > 1 and self.result is not None:
            raise self.error("cannot bind multiple inputs/inits to the same value")
        verify_positions(self, self.raw_position_list, self.is_inverted, self.is_all)


class MatchStructuredInputOp(MatchStructuredOperandOp, name="transform.match.structured.input"):
    """Require some inputs to have a kind of indexing map, and give them."""


class MatchStructuredInitOp(MatchStructuredOperandOp, name="transform.match.structured.init"):
    """Require some inits to have a kind of indexing map, and give them."""


class StructuredCountOp(StructuredPredicateOp):
    result = result(PARAMS)

    syntax = _giving("result")


class MatchStructuredNumInputsOp(StructuredCountOp, name="transform.match.structured.num_inputs"):
    """The number of inputs."""


class MatchStructuredNumInitsOp(StructuredCountOp, name="transform.match.structured.num_inits"):
    """The number of inits."""


class MatchStructuredRankOp(StructuredCountOp, name="transform.match.structured.rank"):
    """The number of loops."""


class MatchStructuredResultOp(StructuredPredicateOp, name="transform.match.structured.result"):
    """One result, or an op that uses it."""

    position = attribute(I64_ATTR)
    any = flag()
    single = flag()
    result = result(OPS_OR_VALUES)

    syntax = (
        "{operand_handle}[{position}] {any} {single} {attrs} : {signature(operand_handle, result)}"
    )

    def verify_signature(self) -> None:
        if (self.any or self.single) != OPS.accepts(self.result.type):
            raise self.error(
                "expects either the any/single keyword or the type value handle result type"
            )
        if self.any and self.single:
            raise self.error("'any' and 'single' are mutually exclusive")
