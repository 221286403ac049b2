"""Ops that make handles from other handles, or find their way through the payload."""

from __future__ import annotations

from pyopt.dialects.transform.base import MatcherOp, QueryOp, verify_positions
from pyopt.dialects.transform.types import ANY_HANDLE, OPS, PARAMS, VALUES, hold_alike
from pyopt.ir import IntegerAttr
from pyopt.opdef import (
    Holds,
    SameType,
    attribute,
    flag,
    operand,
    optional_attribute,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import (
    ANY_ATTR,
    BOOL_ATTR,
    DENSE_I64S,
    I64_ATTR,
    STRING_ATTR,
)
from pyopt.opdef.layout import Layout
from pyopt.opdef.rules import KnownTypes

POSITIVE_I64 = I64_ATTR.where("{} whose value is positive", lambda value: value > 0)


class CastOp(QueryOp, name="transform.cast"):
    """The same ops under a handle of another type."""

    input = operand(OPS)
    output = result(OPS)

    syntax = "{input} {attrs} : {input.type} to {output.type}"


class MergeHandlesOp(MatcherOp, name="transform.merge_handles"):
    """Join the entries of several handles."""

    handles = variadic_operand(ANY_HANDLE)
    deduplicate = flag()
    result = result(ANY_HANDLE)

    syntax = "{deduplicate} {handles} {attrs} : {result.type}"
    rules = (Holds(lambda op: op.operands, "expected 1 or more operands, but found 0"), SameType())


class SplitHandleOp(QueryOp, name="transform.split_handle"):
    """A handle for each entry of a handle."""

    handle = operand(ANY_HANDLE)
    pass_through_empty_handle = attribute(BOOL_ATTR, default=True)
    fail_on_payload_too_small = attribute(BOOL_ATTR, default=True)
    overflow_result = optional_attribute(I64_ATTR)
    outputs = variadic_result(ANY_HANDLE)

    syntax = "{handle} {attrs} : {signature(handle, outputs)}"

    def verify_signature(self) -> None:
        if self.overflow_result is not None and not 0 <= self.overflow_result < len(self.outputs):
            raise self.error("overflow_result is not a valid result index")
        if not all(hold_alike(self.handle.type, type_) for type_ in self.result_types):
            raise self.error(
                "expects result types to implement the same transform interface as the operand type"
            )


class _ReplicasKeepTypes(Holds):
    def infer(self, known: KnownTypes, layout: Layout) -> None:
        known.setdefault("replicated", known.get("handles", ()))


class ReplicateOp(QueryOp, name="transform.replicate"):
    """Repeat the entries of handles, once for each op of another."""

    pattern = operand(OPS)
    handles = variadic_operand(ANY_HANDLE)
    replicated = variadic_result(ANY_HANDLE)

    syntax = "num({pattern}) {handles} {attrs} : {pattern.type}, {handles.type}"
    rules = (
        _ReplicasKeepTypes(
            lambda op: op.operand_types[1:] == op.result_types,
            "failed to verify that all of {handles, replicated} have same type",
        ),
    )


class SelectOp(QueryOp, name="transform.select"):
    """Those of a handle's ops that have a name."""

    target = operand(OPS)
    op_name = attribute(STRING_ATTR)
    result = result(OPS)

    syntax = "{op_name} in {target} {attrs} : {signature(target, result)}"


class NumAssociationsOp(MatcherOp, name="transform.num_associations"):
    """How many entries a handle has."""

    handle = operand(ANY_HANDLE)
    num = result(PARAMS)

    syntax = "{handle} {attrs} : {signature(handle, num)}"

    def verify_signature(self) -> None:
        if problem := self.num.type.payload_error(IntegerAttr(0)):
            raise self.plain_error(problem)


class ParamConstantOp(MatcherOp, name="transform.param.constant"):
    """A parameter that holds one attribute."""

    value = attribute(ANY_ATTR)
    param = result(PARAMS)

    syntax = "{value} {attrs} -> {param.type}"


class GetParentOp(MatcherOp, name="transform.get_parent_op"):
    """For each op, the nearest one around it that meets the given conditions."""

    target = operand(OPS)
    isolated_from_above = flag()
    allow_empty_results = flag()
    op_name = optional_attribute(STRING_ATTR)
    deduplicate = flag()
    nth_parent = attribute(POSITIVE_I64, default=1)
    result = result(OPS)

    syntax = "{target} {attrs} : {signature(target, result)}"


class GetConsumersOfResult(QueryOp, name="transform.get_consumers_of_result"):
    """The users of one result of an op."""

    target = operand(OPS)
    result_number = attribute(I64_ATTR)
    consumers = result(OPS)

    syntax = "{target}[{result_number}] {attrs} : {signature(target, consumers)}"


class GetProducerOfOperand(MatcherOp, name="transform.get_producer_of_operand"):
    """For each op, the op that defines one of its operands."""

    target = operand(OPS)
    operand_number = attribute(I64_ATTR)
    producer = result(OPS)

    syntax = "{target}[{operand_number}] {attrs} : {signature(target, producer)}"


class GetDefiningOp(MatcherOp, name="transform.get_defining_op"):
    """For each value, the op that defines it."""

    target = operand(VALUES)
    result = result(OPS)

    syntax = "{target} {attrs} : {signature(target, result)}"


class GetValuesOp(QueryOp):
    target = operand(OPS)
    raw_position_list = attribute(DENSE_I64S)
    is_inverted = flag()
    is_all = flag()
    result = result(VALUES)

    syntax = (
        "{target}[{positions(raw_position_list, is_inverted, is_all)}] {attrs} : "
        "{signature(target, result)}"
    )

    def verify_signature(self) -> None:
        verify_positions(self, self.raw_position_list, self.is_inverted, self.is_all)


class GetOperandOp(GetValuesOp, name="transform.get_operand"):
    """Some operands of each op."""

    is_matcher = True


class GetResultOp(GetValuesOp, name="transform.get_result"):
    """Some results of each op."""


class GetTypeOp(MatcherOp, name="transform.get_type"):
    """The type, or the element type, of each value."""

    value = operand(VALUES)
    elemental = flag()
    type_param = result(PARAMS)

    syntax = "{elemental} {value} {attrs} : {signature(value, type_param)}"
