"""Runs the ops whose dialects give an `Execution` model."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pyopt.interfaces.execution import Execution
from pyopt.interp.errors import ExecutionError, TrapError, UnsupportedError
from pyopt.interp.exchange import from_numpy, plain_numbers, run_type
from pyopt.interp.values import Array, MemRef
from pyopt.ir import BaseMemRefType, Operation, Value
from pyopt.support.diagnostics import InvalidValueError, PyoptError

if TYPE_CHECKING:
    from pyopt.interp.machine import Machine


def run_model(machine: Machine, op: Operation) -> list[Array]:
    model = Execution.model_of(op)
    assert model is not None
    if any(isinstance(run_type(result.type), BaseMemRefType) for result in op.results):
        raise UnsupportedError("returns a memref, which a model of execution cannot")
    inputs = [machine.contents(operand) for operand in op.operands]
    machine.spend(sum(array.data.size for array in inputs))
    numbers = [
        np.array(plain_numbers(array, run_type(operand.type)))
        for array, operand in zip(inputs, op.operands, strict=True)
    ]
    try:
        answer = model(op, *[data if data.ndim else data[()] for data in numbers])
    except PyoptError as error:
        if isinstance(error, ExecutionError):
            raise
        raise TrapError(error.diagnostics[0].message.removeprefix(f"'{op.name}' op ")) from None
    has_poison = any(array.poison is not None for array in inputs)
    for operand, before, after in zip(op.operands, inputs, numbers, strict=True):
        held = machine.values[operand]
        if isinstance(held, MemRef) and after.tobytes() != before.data.tobytes():
            held.write(..., _converted(machine, after, operand, has_poison))
    answers = _as_results(answer, op)
    if len(answers) != len(op.results):
        raise UnsupportedError(f"has {len(op.results)} results, but its model gave {len(answers)}")
    return [
        _converted(machine, *pair, has_poison) for pair in zip(answers, op.results, strict=True)
    ]


def _as_results(answer: object, op: Operation) -> Sequence[object]:
    """For a kind of op that always has one result, a list or tuple is that result's elements."""
    is_single = len(op.results) == 1
    if is_single and all(field.arity == "one" for field in op.layout.results):
        return [answer]
    if isinstance(answer, tuple) or (isinstance(answer, list) and not is_single):
        return answer
    return [] if answer is None else [answer]


def _converted(machine: Machine, given: object, value: Value, is_poison: bool) -> Array:
    type_ = run_type(value.type, machine.vscale)
    try:
        array = from_numpy(given, type_, wraps=True)
    except InvalidValueError as problem:
        raise UnsupportedError(f"has a model whose answer is no '{type_}': {problem}") from None
    return Array(array.data, True) if is_poison else array
