"""Calls a function of a module, with NumPy values going in and coming out."""

from __future__ import annotations

import itertools
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

import pyopt.interp.ops  # noqa: F401 (fills the machine's tables)
from pyopt.dialects.vector.common import dims_of
from pyopt.interfaces.execution import DEFAULT_VSCALE
from pyopt.interp.errors import BudgetError, ExecutionError
from pyopt.interp.exchange import from_numpy, run_signature, to_numpy
from pyopt.interp.machine import Held, Machine
from pyopt.interp.numbers import dtype_of
from pyopt.interp.ops.memrefs import buffer_of
from pyopt.interp.runtime import Runtime
from pyopt.interp.values import Array, MemRef
from pyopt.ir import BaseMemRefType, FunctionLike, Operation, Type, VectorType
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.symbols import symbol_name
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, did_you_mean, error_at
from pyopt.support.limits import room_to_nest
from pyopt.support.strings import to_bytes


def _is_function(op: Operation) -> bool:
    return isinstance(op, FunctionLike) or "function_type" in op.attributes


def definitions_in(root: Operation) -> dict[str, Operation]:
    """The ops that define a function, known or not, by name: `module::name` if nested.

    The sequences of a transform script compute nothing, and are left out.
    """
    found: dict[str, Operation] = {}
    pending = [("", [root] if _is_function(root) else root.children())]
    for prefix, ops in pending:
        unnamed = itertools.count()  # Their names stay when the symbols between them go.
        for position, op in enumerate(ops):
            if op.regions and not op.name.startswith("transform."):
                name = f"{prefix}{symbol_name(op) or position}"
                if not _is_function(op):
                    pending.append((f"{name}::", op.children()))
                elif symbol_name(op) is None:
                    found[f"{prefix}{op.name}.{next(unnamed)}"] = op
                elif not op.regions[0].is_empty:
                    found[name] = op
    return found


def functions_in(root: Operation) -> dict[str, FunctionLike]:
    """The functions with a body, by name. One in a nested module is `module::name`."""
    return {name: op for name, op in definitions_in(root).items() if isinstance(op, FunctionLike)}


def find_function(root: Operation, name: str) -> FunctionLike:
    functions = functions_in(root)
    nested = [op for op in functions.values() if symbol_name(op) == name]
    if name in functions or len(nested) == 1:
        return functions.get(name) or nested[0]
    listed = f"the functions are: {', '.join(list(functions)[:10])}" if functions else None
    raise error_at(None, f"there is no function {spell_symbol(name)} with a body").hint(
        did_you_mean(name, functions) or listed
    )


@contextmanager
def running(function: Operation) -> Iterator[None]:
    """Overflow is silent in here, and whatever stops the run has a location."""
    try:
        try:
            with room_to_nest(), np.errstate(all="ignore"):
                yield
        except (MemoryError, RecursionError):
            raise BudgetError("needs more memory than there is") from None
    except ExecutionError as error:
        error.locate(function)
        raise


def _as_declared(held: Held, type_: Type) -> Held:
    """A memref of vectors is exchanged as one of scalars."""
    is_nested = isinstance(held, MemRef) and isinstance(type_.scalar, VectorType)
    return held.regrouped(len(dims_of(type_.scalar))) if is_nested else held


def call(
    machine: Machine, function: FunctionLike, inputs: Sequence[Held]
) -> tuple[list[Array], list[Held]]:
    """Returns the results, and the arguments as the function left them.

    An array for a memref is copied into one.
    """
    with running(function):
        arguments = [
            buffer_of(machine, type_, given)
            if isinstance(type_, BaseMemRefType) and isinstance(given, Array)
            else given
            for type_, given in zip(run_signature(function).inputs, inputs, strict=True)
        ]
        for type_ in run_signature(function).results:
            dtype_of(type_)
        results = machine.call(
            function, list(map(_as_declared, arguments, function.signature.inputs))
        )
        for held in results:
            if isinstance(held, MemRef):
                machine.heap.pop(held.allocation, None)  # It is the caller's to free.
        return [held.read() if isinstance(held, MemRef) else held for held in results], arguments


def leaks(machine: Machine) -> list[Diagnostic]:
    """After a call, a warning on each op whose buffers were neither freed nor returned."""
    return [
        op.diagnostic("warning", f"'{op.name}' op leaks {count} buffer{'s' * (count > 1)}")
        for op, count in Counter(machine.heap.values()).items()
    ]


def convert_arguments(
    function: FunctionLike, arguments: Sequence[object], vscale: int = DEFAULT_VSCALE
) -> list[Array]:
    types, name = run_signature(function, vscale).inputs, spell_symbol(symbol_name(function) or "")
    if len(arguments) != len(types):
        raise function.plain_error(
            f"{name} takes {len(types)} argument{'s' * (len(types) != 1)}, but got {len(arguments)}"
        )
    inputs = []
    for position, (given, type_) in enumerate(zip(arguments, types, strict=True)):
        try:
            with running(function):
                inputs.append(from_numpy(given, type_))
        except InvalidValueError as problem:
            raise function.plain_error(
                f"argument {position} of {name} must be '{type_}', but {problem}"
            ) from None
    return inputs


def execute(
    root: Operation, function_name: str, arguments: Sequence[Any] = (), vscale: int = DEFAULT_VSCALE
) -> list[Any]:
    """Run a function, and return its results. Raises `PyoptError` if it traps or cannot be run.

    Poison and uninitialized elements come back masked (`numpy.ma`). A writable array that is
    passed for a memref receives what the function stored.
    """
    function = find_function(root, function_name)
    if not isinstance(vscale, int) or vscale < 1:
        raise error_at(None, f"vscale must be a positive integer, but is {vscale!r}")
    machine = Machine(vscale=vscale)
    machine.outside = Runtime(
        lambda text: sys.stdout.write(to_bytes(text).decode(errors="replace"))
    )
    results, finals = call(machine, function, convert_arguments(function, arguments, vscale))
    for given, final, type_ in zip(arguments, finals, run_signature(function).inputs, strict=True):
        is_writable = isinstance(given, np.ndarray) and given.flags.writeable
        if is_writable and isinstance(final, MemRef) and not final.allocation.is_freed:
            given[...] = to_numpy(final.read(), type_)
    return list(map(to_numpy, results, run_signature(function).results))
