"""Runs the ops whose dialects give a model of `Execution` or `Interpretation`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from pyopt.interfaces.execution import Data, Execution, Interpretation
from pyopt.interp.errors import (
    BadIndexError,
    ExecutionError,
    TrapError,
    UnsupportedError,
    either_way,
    require_shape,
)
from pyopt.interp.exchange import from_numpy, plain_numbers, run_type
from pyopt.interp.numbers import dtype_of
from pyopt.interp.values import Array, MemRef
from pyopt.ir import (
    Attribute,
    BaseMemRefType,
    Operation,
    Region,
    TensorType,
    Trait,
    Type,
    UnrankedTensorType,
    Value,
)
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
    answer = _ask(model, op, *[data if data.ndim else data[()] for data in numbers])
    has_poison = any(array.poison is not None for array in inputs)
    for operand, before, after in zip(op.operands, inputs, numbers, strict=True):
        held = machine.values[operand]
        if isinstance(held, MemRef) and after.tobytes() != before.data.tobytes():
            held.write(..., _converted(machine, after, operand, has_poison))
    pairs = zip(_answers(answer, op), op.results, strict=True)
    return [_converted(machine, *pair, has_poison) for pair in pairs]


def interpret(machine: Machine, op: Operation) -> list[Array]:
    model, run = Interpretation.model_of(op), _Run(machine, op)
    assert model is not None
    for result in op.results:
        dtype_of(run_type(result.type))  # Spares the model a type that cannot be run.
    return list(map(run.taken, op.results, _answers(_ask(model, op, run), op)))


class _Run:
    """The `Run` that a model gets for one op."""

    def __init__(self, machine: Machine, op: Operation) -> None:
        self._machine, self._op = machine, op
        self._read: dict[Value, Data] = {}
        self.state, self.is_noisy = machine.state, machine.noise is not None

    def _type_of(self, value: Value) -> Type:
        """The machine checks a tensor's shape itself, and may run many scalars at once."""
        type_ = run_type(value.type, self._machine.vscale)
        if isinstance(type_, BaseMemRefType):
            raise UnsupportedError("passes a memref, which a model of interpretation cannot")
        has_any_shape = isinstance(type_, TensorType) or self._op.traits & Trait.ELEMENTWISE
        return UnrankedTensorType(type_.scalar) if has_any_shape else type_

    def taken(self, value: Value, given: object) -> Array:
        if isinstance(given, np.ndarray) and given.flags.writeable:
            given = given.copy()  # The model may keep its own, and change it.
        return _from_model(given, self._type_of(value))

    def of(self, value: Value) -> Data:
        if value not in self._read:
            self._read[value] = _for_model(self._machine.array(value), self._type_of(value))
            self._machine.spend(self._read[value].size)
        return self._read[value]

    def constant(self, attribute: Attribute) -> Data:
        from pyopt.interp.ops.constants import constant_value

        return _for_model(constant_value(self._machine, attribute), attribute.type)  # type: ignore[attr-defined]

    def symbol(self, name: str) -> Operation:
        return self._machine.symbol(self._op, name)

    def region(self, region: Region, *arguments: Data) -> tuple[Data, ...]:
        if region.is_empty:
            raise UnsupportedError("has a model that runs an empty region")
        wanted = region.entry.arguments
        if len(arguments) != len(wanted):
            raise UnsupportedError(
                f"has a region with {len(wanted)} arguments, but its model gave {len(arguments)}"
            )
        yielded = self._machine.run_region(region, list(map(self.taken, wanted, arguments)))
        end = next(block.terminator for block in region.blocks if not block.terminator.successors)
        return tuple(map(_for_model, yielded, map(self._type_of, end.operands)))

    def reserve(self, shape: Sequence[int], terms: int = 1) -> None:
        self._machine.reserve(shape)
        self._machine.spend(math.prod(shape) * (terms - 1))

    require_shape = staticmethod(require_shape)

    def require_indices(self, indices: Data, size: int) -> None:
        for index in np.extract((indices < 0) | (indices >= size), indices)[:1].tolist():
            message = f"is out of bounds: index {index} in a dimension of size {size}"
            raise BadIndexError(message, either_way(index, size - 1))

    def inexact(self, result: Value, data: Data, magnitude: Data, error: Data = None) -> Data:
        if self._machine.noise is None:
            return data
        moved = self._machine.noise.disturb(self.taken(result, data), magnitude, error)
        return _for_model(moved, result.type)

    def summed(
        self, result: Value, data: Data, magnitude: Data, count: int, terms: Sequence[Data] = ()
    ) -> Data:
        if self._machine.noise is None:
            return data
        moved = self._machine.noise.disturb_sum(self.taken(result, data), magnitude, count, terms)
        return _for_model(moved, result.type)


def _for_model(array: Array, type_: Type) -> Data:
    data = plain_numbers(array, type_).view()
    data.flags.writeable = False
    return np.ma.MaskedArray(data, np.ma.nomask if array.poison is None else array.poison.copy())


def _ask(model: Callable[..., object], op: Operation, *arguments: object) -> object:
    try:
        return model(op, *arguments)
    except NotImplementedError as gap:
        raise UnsupportedError(str(gap) or "has a model that cannot compute this") from None
    except ExecutionError:
        raise
    except PyoptError as error:
        raise TrapError(error.diagnostics[0].message.removeprefix(f"'{op.name}' op ")) from None


def _answers(answer: object, op: Operation) -> Sequence[object]:
    answers = _as_results(answer, op)
    if len(answers) != len(op.results):
        raise UnsupportedError(f"has {len(op.results)} results, but its model gave {len(answers)}")
    return answers


def _as_results(answer: object, op: Operation) -> Sequence[object]:
    """For a kind of op that always has one result, a list or tuple is that result's elements."""
    is_single = len(op.results) == 1
    if is_single and all(field.arity == "one" for field in op.layout.results):
        return [answer]
    if isinstance(answer, tuple) or (isinstance(answer, list) and not is_single):
        return answer
    return [] if answer is None else [answer]


def _from_model(given: object, type_: Type) -> Array:
    try:
        return from_numpy(given, type_, wraps=True)
    except InvalidValueError as problem:
        raise UnsupportedError(f"has a model whose answer is no '{type_}': {problem}") from None


def _converted(machine: Machine, given: object, value: Value, is_poison: bool) -> Array:
    array = _from_model(given, run_type(value.type, machine.vscale))
    return Array(array.data, True) if is_poison else array
