"""Reads the sizes that a script gives as numbers, as parameters, or as handles to index ops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.transform.types import ParamType
from pyopt.ir import INDEX, Attribute, IntegerAttr, Mixed, Operation, Value
from pyopt.schedule.failures import silenceable
from pyopt.schedule.interpreter import Interpreter


def is_param(handle: Value) -> bool:
    return issubclass(handle.type.holds, Attribute)


def index_result(producer: Operation) -> Value | None:
    return producer.results[0] if producer.result_types == [INDEX] else None


def number_in(op: Operation, param: Attribute) -> int:
    if not isinstance(param, IntegerAttr):
        raise op.plain_error("expected the parameter to be associated with an integer attribute")
    return param.value


def sizes_in(op: Operation, handle: Value, run: Interpreter) -> list[Mixed]:
    """One size for each entry of a handle."""
    if is_param(handle):
        return [number_in(op, param) for param in run.params(handle)]
    sizes: list[Mixed] = []
    for producer in run.ops(handle):
        if (size := index_result(producer)) is None:
            error = silenceable(op, "payload op must have exactly 1 index result")
            raise error.note(f"has {len(producer.results)} results", producer.loc.position())
        sizes.append(size)
    return sizes


def single_sizes(op: Operation, items: Sequence[Mixed], run: Interpreter) -> list[Mixed]:
    """The list, with the one entry of each handle in its place."""
    sizes: list[Mixed] = []
    for item in items:
        if isinstance(item, int):
            sizes.append(item)
        elif (count := len(run.handles[item])) == 1:
            sizes += sizes_in(op, item, run)
        elif is_param(item):
            raise op.plain_error("requires exactly one parameter associated")
        else:
            error = silenceable(op, "handle must be mapped to exactly one payload op")
            raise error.note(f"mapped to {count} payload ops", item.loc.position())
    return sizes


def _constant_size(op: Operation, handle: Value, run: Interpreter) -> int:
    entries = run.handles[handle]
    if isinstance(handle.type, ParamType):
        if len(entries) != 1:
            raise silenceable(op, "expected a single param")
        return number_in(op, run.params(handle)[0])
    if is_param(handle):
        raise silenceable(op, "unexpected value handle").hint(
            "give the parameter a type such as !transform.param<i64>"
        )
    if len(entries) != 1:
        raise silenceable(op, "requires param or handle that is mapped to 1 payload op")
    if (size := index_result(run.ops(handle)[0])) is None:
        raise silenceable(op, "requires param or handle to be result of op with 1 index result")
    if size.constant_int is None:
        raise silenceable(op, "requires param or handle to be the result of a constant like op")
    return size.constant_int


def constant_sizes(op: Operation, items: Sequence[Mixed], run: Interpreter) -> list[int]:
    """Like `single_sizes`, where each must be known before the payload runs."""
    return [item if isinstance(item, int) else _constant_size(op, item, run) for item in items]
