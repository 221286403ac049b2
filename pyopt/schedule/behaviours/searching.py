"""Finding payload ops, and testing one, by name, attribute or interface."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Final

from pyopt.dialects.transform.ops.searching import (
    MatchOp,
    MatchOperationEmptyOp,
    MatchOperationNameOp,
    MatchParamCmpIOp,
)
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.tiling import Tiling
from pyopt.ir import IntegerAttr, Operation
from pyopt.schedule.failures import Results, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.selection import single_op
from pyopt.schedule.table import behaviour

_COMPARISONS: Final[dict[str, tuple[Callable[[int, int], bool], str]]] = {
    "eq": (operator.eq, "equal to"),
    "ne": (operator.ne, "not equal to"),
    "lt": (operator.lt, "less than"),
    "le": (operator.le, "less than or equal to"),
    "gt": (operator.gt, "greater than"),
    "ge": (operator.ge, "greater than or equal to"),
}


@behaviour(MatchOperationEmptyOp)
def match_operation_empty(op: MatchOperationEmptyOp, run: Interpreter) -> None:
    count = len(run.ops(op.operand_handle))
    if count > 1:
        raise op.plain_error(
            "AtMostOneOpMatcherOpTrait requires the operand handle to point to at most one "
            "payload op"
        )
    if count:
        raise silenceable(op, "operation is not empty")


@behaviour(MatchOperationNameOp)
def match_operation_name(op: MatchOperationNameOp, run: Interpreter) -> None:
    if single_op(op, run).name not in op.op_names:
        raise silenceable(op, "wrong operation name")


@behaviour(MatchParamCmpIOp)
def match_param_cmpi(op: MatchParamCmpIOp, run: Interpreter) -> None:
    params, references = run.params(op.param), run.params(op.reference)
    if len(params) != len(references):
        raise silenceable(
            op, f"parameters have different payload lengths ({len(params)} vs {len(references)})"
        )
    holds, relation = _COMPARISONS[op.predicate]
    for number, (param, reference) in enumerate(zip(params, references, strict=True)):
        if not isinstance(param, IntegerAttr) or not isinstance(reference, IntegerAttr):
            raise op.plain_error("non-integer parameter value not expected")
        if param.type is not reference.type:
            raise op.plain_error(f"mismatching integer attribute types in parameter #{number}")
        if not holds(param.signed, reference.signed):
            raise silenceable(
                op, f"expected parameter to be {relation} {reference.signed}, got {param.signed}"
            ).note(
                f"value # {number} associated with the parameter defined here",
                op.param.loc.position(),
            )


def _implements(candidate: Operation, interface: str) -> bool:
    if interface == "LoopLikeInterface":
        return isinstance(candidate, LoopLike)
    if interface == "TilingInterface":
        return Tiling.model_of(candidate) is not None
    from pyopt.dialects.linalg.ops.structured import LinalgOp  # Most scripts need no linalg.

    return isinstance(candidate, LinalgOp)


def _passes_filters(op: MatchOp, candidate: Operation) -> bool:
    if op.interface is not None and not _implements(candidate, op.interface):
        return False
    entries = op.op_attrs.entries if op.op_attrs else ()
    if any(candidate.attributes.get(key) is not wanted for key, wanted in entries):
        return False
    if op.filter_result_type is not None and candidate.result_types != [op.filter_result_type]:
        return False
    types: Sequence[object] | None = op.filter_operand_types
    if types is None:
        return True
    if len(types) == 1:
        return all(found is types[0] for found in candidate.operand_types)
    if len(types) != len(candidate.operands):
        raise op.plain_error(
            "If filter_operand_types contains more than a type, then it must contain as much "
            "types as the number of operands in the target ops"
        )
    return list(types) == candidate.operand_types


@behaviour(MatchOp)
def match(op: MatchOp, run: Interpreter) -> Results:
    targets, names = run.ops(op.target), op.ops
    if len(targets) != 1:
        raise op.plain_error("requires exactly one target handle")
    named = [
        inner for inner in targets[0].walk_post_order() if names is None or inner.name in names
    ]
    return [[candidate for candidate in named if _passes_filters(op, candidate)]]
