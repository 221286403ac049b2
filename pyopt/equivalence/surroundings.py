"""What a function meets beside its arguments: globals, and functions without a body."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

from pyopt.dialects.affine.ops.memory import AffineLoadOp
from pyopt.dialects.memref.ops.access import LoadOp
from pyopt.dialects.memref.ops.allocation import GetGlobalOp
from pyopt.dialects.util.ops.globals import AddressOp, StoreOp
from pyopt.equivalence.inputs import Case, stated_shape
from pyopt.interp.errors import UnsupportedError
from pyopt.interp.exchange import run_signature
from pyopt.interp.machine import Held, Machine, Outside
from pyopt.interp.numbers import wrap
from pyopt.interp.ops.memrefs import buffer_of
from pyopt.interp.printing import Printout, without_sign
from pyopt.interp.runtime import printout_of
from pyopt.interp.values import Array, MemRef
from pyopt.ir import I64, BaseMemRefType, FunctionLike, IntegralType, Operation, Type
from pyopt.ir.symbols import symbol_name, symbol_visibility

_OPEN_SIZE: Final = 5


class Variables:
    """Tells which globals may hold something else than their initial value at a call."""

    def __init__(self, roots: Sequence[Operation]) -> None:
        self._roots = roots

    @cached_property
    def _written(self) -> set[str]:
        return {
            op.symbol
            for root in self._roots
            for op in root.walk()
            if isinstance(op, StoreOp | AddressOp)
            or (
                isinstance(op, GetGlobalOp)
                and not all(isinstance(user, LoadOp | AffineLoadOp) for user in op.results[0].users)
            )
        }

    def may_change(self, definition: Any) -> bool:
        is_public = symbol_visibility(definition) == "public"
        return not definition.constant and (is_public or definition.sym_name in self._written)


class ExternalCall(NamedTuple):
    name: str
    arguments: list[tuple[Array, Type]]


class Surroundings(Outside):
    """Seeded answers for one run, the same in each run of a case. It records calls and prints."""

    seeds_globals = True

    def __init__(self, case: Case, variables: Variables) -> None:
        self._case, self._variables = case, variables
        self.calls: list[ExternalCall] = []
        self.seeded_globals: dict[str, tuple[Array, Type]] = {}
        self.layouts: list[str] = []  # What was printed, but for its numbers.
        self.printed: dict[Type, list[Array]] = {}
        self._first_calls: dict[object, int] = {}

    def contents_of(self, definition: Any) -> Array | None:
        is_varied = self._case.trial.varies_globals and self._variables.may_change(definition)
        if definition.initial_value is not None and not is_varied:
            return None
        name, type_ = definition.sym_name, definition.type
        contents = self._case.elements(f"@{name}").array(type_, type_.shape)
        self.seeded_globals[name] = contents, type_
        return contents

    def print(self, printout: Printout) -> None:
        """Integers are kept in one type, since a lowering may widen them before it prints."""
        self.layouts.append(printout.layout)
        if printout.numbers:
            value, type_ = printout.numbers
            if isinstance(type_, IntegralType):
                value, type_ = Array(wrap(without_sign(value, type_).data, 64), value.poison), I64
            self.printed.setdefault(type_, []).append(value.reshaped([-1]))

    def call(self, machine: Machine, function: Operation, arguments: Sequence[Held]) -> list[Held]:
        """Gives seeded results, and writes seeded contents to each memref."""
        if printout := printout_of(function, arguments, shows_layout=False):
            machine.print(printout)
            return []
        is_data = all(isinstance(held, Array | MemRef) for held in arguments)
        if not isinstance(function, FunctionLike) or not is_data:
            raise UnsupportedError("passes a function to one that has no body")
        name, signature = symbol_name(function) or "", run_signature(function, machine.vscale)
        given = [held.read() if isinstance(held, MemRef) else held for held in arguments]
        machine.spend(sum(value.data.size for value in given))
        # Equal arguments get equal answers. The seed is a count of calls and not a hash of the
        # arguments, so that another rounding of one does not change everything after it.
        key = name, *[(value.shape, _contents(value)) for value in given]
        first = self._first_calls.setdefault(key, len(self.calls))
        self.calls.append(ExternalCall(name, list(zip(given, signature.inputs, strict=True))))
        source = self._case.elements(f"@{name} {first}")
        # The results stay the same if bufferization turns an argument into a memref.
        scribbles = self._case.elements(f"@{name} {first} writes")
        for at, (held, type_) in enumerate(zip(arguments, signature.inputs, strict=True)):
            is_writable = isinstance(held, MemRef) and not held.allocation.is_constant
            if is_writable and _may_write(function, at):
                held.write(..., scribbles.array(type_, held.shape))
        results: list[Held] = []
        for type_ in signature.results:
            stated = stated_shape(type_)
            likes = [value.shape for value in given if len(value.shape) == len(stated)]
            like = likes[0] if likes else [_OPEN_SIZE] * len(stated)
            shape = [other if size < 0 else size for size, other in zip(stated, like, strict=True)]
            machine.reserve(shape)
            value = source.array(type_, shape)
            is_memref = isinstance(type_, BaseMemRefType)
            results.append(buffer_of(machine, type_, value) if is_memref else value)
        return results


def _may_write(function: Operation, position: int) -> bool:
    hints = getattr(function, "arg_attrs", None)
    access = dict(hints[position].entries).get("bufferization.access") if hints else None
    return access is None or "write" in access.value


def _contents(value: Array) -> object:
    return tuple(value.data.flat) if value.data.dtype.hasobject else value.data.tobytes()
