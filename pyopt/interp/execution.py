"""Calls a function of a module, with NumPy values going in and coming out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

import pyopt.interp.ops  # noqa: F401 (fills the machine's tables)
from pyopt.dialects.func.function import FunctionOp
from pyopt.interp.errors import BudgetError, ExecutionError, spell_shape
from pyopt.interp.machine import Held, Machine
from pyopt.interp.numbers import Data, dtype_of, exact, round_to, unsigned, wrap
from pyopt.interp.ops.memrefs import buffer_of
from pyopt.interp.values import Array, MemRef
from pyopt.ir import BaseMemRefType, ComplexType, IntegralType, Operation, ShapedType, Type
from pyopt.ir.attributes import spell_symbol
from pyopt.support.diagnostics import InvalidValueError, did_you_mean, error_at
from pyopt.support.limits import room_to_nest


def functions_in(root: Operation) -> dict[str, FunctionOp]:
    """The functions with a body, by name. One in a nested module is `module::name`."""
    if isinstance(root, FunctionOp):
        return {} if root.is_declaration else {root.sym_name: root}
    found: dict[str, FunctionOp] = {}
    pending = [("", root)]
    for prefix, table in pending:
        for position, op in enumerate(table.children()):
            if isinstance(op, FunctionOp):
                if op.name == "func.func" and not op.is_declaration:
                    found[prefix + op.sym_name] = op
            elif op.regions:
                name = getattr(op.attributes.get("sym_name"), "value", position)
                pending.append((f"{prefix}{name}::", op))
    return found


def find_function(root: Operation, name: str) -> FunctionOp:
    functions = functions_in(root)
    nested = [op for op in functions.values() if op.sym_name == name]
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


def call(
    machine: Machine, function: FunctionOp, inputs: Sequence[Array]
) -> tuple[list[Array], list[Held]]:
    """Returns the results, and the arguments as the function left them."""
    with running(function):
        arguments = [
            buffer_of(machine, type_, given) if isinstance(type_, BaseMemRefType) else given
            for type_, given in zip(function.signature.inputs, inputs, strict=True)
        ]
        for type_ in function.signature.results:
            dtype_of(type_)
        results = machine.call(function, arguments)
        return [held.read() if isinstance(held, MemRef) else held for held in results], arguments


def _integers(data: Data, scalar: IntegralType) -> Data:
    if data.dtype.kind not in "biu" and not all(
        isinstance(number, int | float) and number % 1 == 0 for number in exact(data).flat
    ):
        raise InvalidValueError("it holds something other than integers")
    if data.dtype.kind not in "iu":
        data = exact(np.frompyfunc(int, 1, 1)(data))
    for number in (data.min(), data.max()) if data.size else ():
        if not -(1 << (scalar.width - 1)) <= int(number) < 1 << scalar.width:
            raise InvalidValueError(f"{number} does not fit")
    return wrap(data, scalar.width)


def from_numpy(given: Any, type_: Type) -> Array:
    """Raises `InvalidValueError` unless the value fits the type. Masked elements are poison."""
    dtype, scalar = dtype_of(type_), type_.scalar
    is_numpy = isinstance(given, np.ndarray | np.generic)
    data = np.asarray(given) if is_numpy else np.array(given, object)
    if data.dtype.kind == "V" and data.dtype.type is np.void and data.itemsize == dtype.itemsize:
        data = data.view(dtype)  # A .npy file does not name the small float types.
    if not isinstance(type_, ShapedType) or type_.has_rank:
        shape = type_.shape if isinstance(type_, ShapedType) else ()
        sizes = zip(data.shape, shape, strict=False)
        if data.ndim != len(shape) or any(0 <= wanted != size for size, wanted in sizes):
            raise InvalidValueError(f"its shape is {spell_shape(data.shape)}")
    if isinstance(scalar, IntegralType):
        data = _integers(data, scalar)
    elif data.dtype != dtype:
        is_complex = isinstance(scalar, ComplexType)
        try:
            if data.dtype.kind in "SUMm" or (data.dtype.kind == "c" and not is_complex):
                raise TypeError
            data = round_to(data.astype(complex if is_complex else float), dtype)
        except (TypeError, ValueError, OverflowError):
            raise InvalidValueError("it holds something other than such numbers") from None
    return Array(data, np.ma.getmaskarray(given) if np.ma.isMaskedArray(given) else None)


def plain_numbers(value: Array, type_: Type) -> Data:
    """The data as users know it: `i1` as booleans, and unsigned types without a sign."""
    scalar = type_.scalar
    if isinstance(scalar, IntegralType) and scalar.width == 1:
        return np.asarray(value.data != 0)
    if isinstance(scalar, IntegralType) and scalar.signedness == "ui":
        return np.asarray(unsigned(value.data, scalar.width))
    return value.data


def to_numpy(value: Array, type_: Type) -> Any:
    """An array, or a scalar for a scalar type. Poison is masked."""
    data = np.array(plain_numbers(value, type_))
    if value.poison is not None:
        data = np.ma.MaskedArray(data, value.poison.copy())
    return data if isinstance(type_, ShapedType) else data[()]


def convert_arguments(function: FunctionOp, arguments: Sequence[Any]) -> list[Array]:
    types, name = function.signature.inputs, spell_symbol(function.sym_name)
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


def execute(root: Operation, function_name: str, arguments: Sequence[Any] = ()) -> list[Any]:
    """Run a function, and return its results. Raises `PyoptError` if it traps or cannot be run.

    Poison and uninitialized elements come back masked (`numpy.ma`). A writable array that is
    passed for a memref receives what the function stored.
    """
    function = find_function(root, function_name)
    results, finals = call(Machine(), function, convert_arguments(function, arguments))
    for given, final, type_ in zip(arguments, finals, function.signature.inputs, strict=True):
        is_writable = isinstance(given, np.ndarray) and given.flags.writeable
        if is_writable and isinstance(final, MemRef) and not final.allocation.is_freed:
            given[...] = to_numpy(final.read(), type_)
    return list(map(to_numpy, results, function.signature.results))
