"""Runs one version of a function, and collects what a caller can observe."""

from __future__ import annotations

from typing import Final, NamedTuple

import numpy as np

from pyopt.dialects.bufferization.ops import MaterializeInDestinationOp, ToTensorOp
from pyopt.dialects.memref.ops.allocation import GlobalOp
from pyopt.dialects.util.ops import globals as util
from pyopt.equivalence.inputs import Case
from pyopt.equivalence.placement import describe_placement, placed_arguments
from pyopt.equivalence.surroundings import Surroundings, Variables
from pyopt.interp.errors import UnsupportedError, spell_shape
from pyopt.interp.exchange import run_signature
from pyopt.interp.execution import call, running
from pyopt.interp.machine import Machine
from pyopt.interp.noise import Noise
from pyopt.interp.ops.iree import as_memref_global
from pyopt.interp.ops.memrefs import global_buffer, starting_contents
from pyopt.interp.text import spell_value
from pyopt.interp.values import Array, MemRef, joined
from pyopt.ir import Attribute, FunctionLike, Operation, Region, Type
from pyopt.ir.symbols import symbol_visibility

_LONGEST_LITERAL: Final = 64


class Version(NamedTuple):
    """A function. If it is detached from its module, `copies` is as for `Machine`.

    `bufferized` has the arguments that only one of the two versions takes as memrefs.
    """

    function: FunctionLike
    copies: dict[Operation, Operation] | None
    constants: dict[Attribute, Array]
    variables: Variables
    vscale: int
    bufferized: frozenset[int] = frozenset()

    def machine(self, budget: float, noise: Noise | None = None) -> Machine:
        return Machine(budget, noise, self.copies, self.constants, self.vscale)


class Output(NamedTuple):
    """`is_written` is false for memory that still holds what it started with."""

    value: Array
    type: Type
    is_written: bool = True


class Run:
    """`outputs` has the results, the memref arguments, and what was printed or passed outside."""

    def __init__(self, version: Version, case: Case, machine: Machine) -> None:
        self.function, self.case, self.machine = version.function, case, machine
        machine.outside = self.surroundings = Surroundings(case, version.variables)
        signature = run_signature(self.function)
        with running(self.function):
            self._placed = placed_arguments(machine, self.function, case, version.bufferized)
            starts = [held.read() if isinstance(held, MemRef) else None for held in self._placed]
        results, _ = call(machine, self.function, self._placed)
        self.outputs = {
            f"result {at}": Output(*pair)
            for at, pair in enumerate(zip(results, signature.results, strict=True))
        }
        for at, start in enumerate(starts):
            if start is not None and not _is_given_up(self.function.function_body, at):
                output = _left_in(self._placed[at], start, signature.inputs[at])
                self.outputs[f"argument {at}"] = output
        for number, (name, arguments) in enumerate(self.surroundings.calls, 1):
            for at, pair in enumerate(arguments):
                self.outputs[f"argument {at} of call {number}, to @{name},"] = Output(*pair)
        for type_, parts in self.surroundings.printed.items():
            self.outputs[f"what it prints as {type_}"] = Output(
                joined(parts, np.concatenate), type_
            )

    @property
    def callees(self) -> list[str]:
        return [called.name for called in self.surroundings.calls]

    def global_named(self, name: str) -> GlobalOp | None:
        try:
            definition = self.machine.symbol(self.function, name)
        except UnsupportedError:
            return None
        if isinstance(definition, util.GlobalOp):
            return as_memref_global(definition)
        return definition if isinstance(definition, GlobalOp) else None

    def observe_global(self, name: str) -> None:
        if definition := self.global_named(name):
            self.machine.budget = float("inf")  # The run is over.
            with running(self.function):
                buffer = global_buffer(self.machine, definition)
                start = starting_contents(self.machine, definition)
            self.outputs[f"global @{name}"] = _left_in(buffer, start, definition.type)

    def publishes(self, name: str) -> bool:
        """Whether the run left something in a global that other modules can read."""
        definition = self.global_named(name)
        is_public = definition is not None and symbol_visibility(definition) == "public"
        return is_public and self.outputs[f"global @{name}"].is_written

    def conditions(self) -> tuple[str, ...]:
        """What the run depended on, beside the values of its arguments."""
        starts = [
            f"@{name} starts as {describe(*pair)}"
            for name, pair in self.surroundings.seeded_globals.items()
        ]
        unknown = [f"@{name} gives seeded results" for name in dict.fromkeys(self.callees)]
        wraps = ["conversions to integers wrap"] * self.machine.wraps_conversions
        return (*describe_placement(self._placed, self.case), *starts, *unknown, *wraps)


def _is_given_up(body: Region, position: int) -> bool:
    """Whether an argument becomes a writable tensor, so that bufferization may reuse its memory."""
    users = body.entry.arguments[position].users
    is_lent = any(isinstance(user, ToTensorOp) and user.writable for user in users)
    return is_lent and not any(isinstance(user, MaterializeInDestinationOp) for user in users)


def _left_in(buffer: MemRef, start: Array, type_: Type) -> Output:
    if buffer.allocation.is_freed:
        return Output(Array.undefined(buffer.shape, buffer.data.dtype), type_, is_written=False)
    final = buffer.read()
    is_same = final.data.tobytes() == start.data.tobytes() and (final.mask == start.mask).all()
    return Output(final, type_, is_written=not is_same)


def describe(value: Array, type_: Type) -> str:
    if value.data.size > _LONGEST_LITERAL or not value.data.size:
        return f"{spell_shape(value.shape)} seeded elements of {type_}"
    return f"{spell_value(value, type_)} : {type_}"
