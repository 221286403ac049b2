"""Making handles from handles, and finding payload ops by their place."""

from __future__ import annotations

from pyopt.dialects.transform.ops.handles import (
    CastOp,
    GetConsumersOfResult,
    GetDefiningOp,
    GetOperandOp,
    GetParentOp,
    GetProducerOfOperand,
    GetResultOp,
    GetTypeOp,
    GetValuesOp,
    MergeHandlesOp,
    NumAssociationsOp,
    ParamConstantOp,
    ReplicateOp,
    SelectOp,
    SplitHandleOp,
)
from pyopt.dialects.transform.types import Payload
from pyopt.ir import IntegerAttr, Operation, Trait, TypeAttr, Value
from pyopt.schedule.failures import Results, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.selection import chosen_positions
from pyopt.schedule.table import behaviour
from pyopt.syntax import PrintOptions, print_op


@behaviour(CastOp)
def cast(op: CastOp, run: Interpreter) -> Results:
    return run.payloads(op.operands)


@behaviour(MergeHandlesOp)
def merge_handles(op: MergeHandlesOp, run: Interpreter) -> Results:
    items = [item for payload in run.payloads(op.handles) for item in payload]
    return [list(dict.fromkeys(items)) if op.deduplicate else items]


def _describe(handle: Value) -> str:
    if handle.op is None:
        return f"<block argument> of type '{handle.type}' at index: {handle.index}"
    return print_op(handle.op, PrintOptions(local_scope=True))


@behaviour(SplitHandleOp)
def split_handle(op: SplitHandleOp, run: Interpreter) -> Results:
    items, count = run.handles[op.handle], len(op.results)
    may_be_short = not op.fail_on_payload_too_small or (not items and op.pass_through_empty_handle)
    is_too_long = len(items) > count and op.overflow_result is None
    if is_too_long or (len(items) < count and not may_be_short):
        raise silenceable(
            op,
            f"{_describe(op.handle)} expected to contain {count} payloads but it contains "
            f"{len(items)} payloads",
        )
    results = [items[position : position + 1] for position in range(count)]
    if op.overflow_result is not None:
        results[op.overflow_result] += items[count:]
    return results


@behaviour(ReplicateOp)
def replicate(op: ReplicateOp, run: Interpreter) -> Results:
    return [items * len(run.ops(op.pattern)) for items in run.payloads(op.handles)]


@behaviour(SelectOp)
def select(op: SelectOp, run: Interpreter) -> Results:
    return [[target for target in run.ops(op.target) if target.name == op.op_name]]


@behaviour(NumAssociationsOp)
def num_associations(op: NumAssociationsOp, run: Interpreter) -> Results:
    return [[IntegerAttr(len(run.handles[op.handle]))]]


@behaviour(ParamConstantOp)
def param_constant(op: ParamConstantOp, _: Interpreter) -> Results:
    return [[op.value]]


@behaviour(GetParentOp)
def get_parent_op(op: GetParentOp, run: Interpreter) -> Results:
    parents: list[Operation] = []
    for target in run.ops(op.target):
        fitting = [
            outer
            for outer in target.ancestors()
            if op.op_name in (None, outer.name)
            and (outer.traits & Trait.ISOLATED or not op.isolated_from_above)
        ]
        if len(fitting) >= op.nth_parent:
            parents.append(fitting[op.nth_parent - 1])
        elif op.allow_empty_results:
            break
        else:
            error = silenceable(op, "could not find a parent op that matches all requirements")
            raise error.note("target op", target.loc.position())
    return [list(dict.fromkeys(parents)) if op.deduplicate else parents]


@behaviour(GetConsumersOfResult)
def get_consumers_of_result(op: GetConsumersOfResult, run: Interpreter) -> Results:
    targets = run.ops(op.target)
    if not targets:
        return [[]]
    if len(targets) > 1:
        raise op.plain_error("handle must be mapped to exactly one payload op")
    if not 0 <= op.result_number < len(targets[0].results):
        raise op.plain_error("result number overflow")
    return [[user for user, _ in targets[0].results[op.result_number].uses()]]


@behaviour(GetProducerOfOperand)
def get_producer_of_operand(op: GetProducerOfOperand, run: Interpreter) -> Results:
    producers, number = [], op.operand_number
    for target in run.ops(op.target):
        producer = target.operands[number].op if 0 <= number < len(target.operands) else None
        if producer is None:
            message = (
                f"could not find a producer for operand number: {number} of {print_op(target)}"
            )
            raise silenceable(op, message).note("target op", target.loc.position())
        producers.append(producer)
    return [producers]


@behaviour(GetDefiningOp)
def get_defining_op(op: GetDefiningOp, run: Interpreter) -> Results:
    producers = []
    for value in run.values(op.target):
        if value.op is None:
            error = silenceable(op, "cannot get defining op of block argument")
            raise error.note("target value", value.loc.position())
        producers.append(value.op)
    return [producers]


@behaviour(GetOperandOp, GetResultOp)
def get_values(op: GetValuesOp, run: Interpreter) -> Results:
    found: list[Payload] = []
    for target in run.ops(op.target):
        values = target.operands if isinstance(op, GetOperandOp) else target.results
        chosen = chosen_positions(
            op, op.raw_position_list, len(values), target, "positions of this"
        )
        found += [values[position] for position in chosen]
    return [found]


@behaviour(GetTypeOp)
def get_type(op: GetTypeOp, run: Interpreter) -> Results:
    types = [value.type for value in run.values(op.value)]
    return [[TypeAttr(type_.scalar if op.elemental else type_) for type_ in types]]
