"""Ops that find payload ops, or test one, by name, attribute or interface."""

from __future__ import annotations

from pyopt.dialects.transform.base import MatcherOp, QueryOp
from pyopt.dialects.transform.types import (
    OPS,
    PARAMS,
)
from pyopt.ir import I32
from pyopt.opdef import (
    SameOperandType,
    attribute,
    integer_enum,
    operand,
    optional_attribute,
    result,
)
from pyopt.opdef.attribute_constraints import (
    DICTIONARY_ATTR,
    STRING_ARRAY_ATTR,
    TYPE_ATTR,
    array_of,
)

_INTERFACE = integer_enum(
    ("LinalgOp", "TilingInterface", "LoopLikeInterface"), I32, "An interface to match"
)
_WITHOUT_RESULTS = "{operand_handle} {attrs} : {operand_handle.type}"


class MatchOp(QueryOp, name="transform.structured.match"):
    """The ops inside one op that pass all the given filters."""

    target = operand(OPS)
    ops = optional_attribute(STRING_ARRAY_ATTR)
    interface = optional_attribute(_INTERFACE)
    op_attrs = optional_attribute(DICTIONARY_ATTR)
    filter_result_type = optional_attribute(TYPE_ATTR)
    filter_operand_types = optional_attribute(array_of(TYPE_ATTR, "type array attribute"))
    result = result(OPS)

    syntax = (
        "[?ops{{{ops}}}?] [?interface{{{interface}}}?] [?attributes {op_attrs}?] "
        "[?filter_result_type = {filter_result_type}?] "
        "[?filter_operand_types = {filter_operand_types}?] in {target} {attrs} : "
        "{signature(target, result)}"
    )


class MatchOperationEmptyOp(MatcherOp, name="transform.match.operation_empty"):
    """Require a handle to have no op."""

    operand_handle = operand(OPS)

    syntax = _WITHOUT_RESULTS


class MatchOperationNameOp(MatcherOp, name="transform.match.operation_name"):
    """Require an op to have one of some names."""

    operand_handle = operand(OPS)
    op_names = attribute(STRING_ARRAY_ATTR)

    syntax = "{operand_handle} {op_names} {attrs} : {operand_handle.type}"


class MatchParamCmpIOp(MatcherOp, name="transform.match.param.cmpi"):
    """Require integer parameters to compare to others in a given way."""

    param = operand(PARAMS)
    reference = operand(PARAMS)
    predicate = attribute(integer_enum(("eq", "ne", "lt", "le", "gt", "ge"), I32))

    syntax = "{predicate} {param}, {reference} {attrs} : {param.type}"
    rules = (SameOperandType(),)
