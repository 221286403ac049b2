"""Compares what two versions of a function compute on the same seeded inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, Literal, NamedTuple

import numpy as np

from pyopt.dialects.func.function import FunctionOp
from pyopt.dialects.memref.ops.allocation import GlobalOp
from pyopt.equivalence.inputs import InputSearch
from pyopt.equivalence.proof import state_refinement
from pyopt.equivalence.tolerance import unequal
from pyopt.interp.errors import (
    BudgetError,
    ExecutionError,
    TrapError,
    UnsupportedError,
    spell_shape,
)
from pyopt.interp.exchange import plain_numbers, run_signature
from pyopt.interp.execution import call, functions_in, running
from pyopt.interp.machine import Machine, can_run
from pyopt.interp.noise import Noise, noises
from pyopt.interp.numbers import Data
from pyopt.interp.ops.memrefs import global_buffer
from pyopt.interp.text import spell_value
from pyopt.interp.values import Array, MemRef
from pyopt.ir import Attribute, BaseMemRefType, Operation, ShapedType, Type
from pyopt.ir.symbols import symbol_visibility
from pyopt.support.source import Position

_LEAST_BUDGET: Final = 20_000
_AMPLE_BUDGET: Final = 100_000
_BUDGET_OVER_FIRST_RUN: Final = 200
_BUDGET_AFTER: Final = 10  # Tiling may add much work, so the changed function gets more.
_SCALAR_TRIALS: Final = 3
_LONGEST_LITERAL: Final = 64


class Settings(NamedTuple):
    """`budget` is the steps of work that one run of the original may take."""

    seed: int = 0
    trials: int = 7
    budget: int = 2_000_000


class Verdict(NamedTuple):
    """`detail` is the first difference, or the reason that a function is unchecked.

    A difference has its arguments as text in `inputs`, and as NumPy arrays in `arrays`.
    `conditions` says what else it needs, such as a layout or the contents of a global.
    """

    function: str
    status: Literal["equal", "different", "unchecked"]
    detail: str = ""
    inputs: tuple[str, ...] = ()
    position: Position | None = None
    arrays: tuple[Data, ...] = ()
    conditions: tuple[str, ...] = ()
    is_proved: bool = False  # Otherwise an "equal" rests on trials.


class _Version(NamedTuple):
    """A function. If it is detached from its module, `copies` is as for `Machine`."""

    function: FunctionOp
    copies: dict[Operation, Operation] | None
    constants: dict[Attribute, Array]
    wraps_conversions: bool = False


class _Run:
    """What a caller can observe: the results, the memref arguments and the mutable globals."""

    def __init__(
        self, version: _Version, inputs: list[Array], budget: float, noise: Noise | None = None
    ) -> None:
        function, machine = (
            version.function,
            Machine(budget, noise, version.copies, version.constants),
        )
        machine.wraps_conversions = version.wraps_conversions
        results, arguments = call(machine, function, inputs)
        self.version, self.inputs, self.steps = version, inputs, machine.steps
        self.globals = machine.globals
        self.outputs: dict[str, tuple[Array, Type]] = {
            f"result {at}": pair
            for at, pair in enumerate(zip(results, run_signature(function).results, strict=True))
        }
        for at, (held, type_) in enumerate(
            zip(arguments, run_signature(function).inputs, strict=True)
        ):
            if isinstance(held, MemRef):
                self.outputs[f"argument {at}"] = _final_contents(held), type_

    def add_globals(self, other: _Run) -> None:
        """Also observe the globals that either run used, if both versions have them."""
        machines = [Machine(copies=run.version.copies) for run in (self, other)]
        for name in sorted({*self.globals, *other.globals}):
            try:
                for run, machine in zip((self, other), machines, strict=True):
                    machine.globals = run.globals
                    definition = machine.symbol(run.version.function, name)
                    if isinstance(definition, GlobalOp):
                        contents = _final_contents(global_buffer(machine, definition))
                        run.outputs[f"global @{name}"] = contents, definition.type
            except UnsupportedError:
                continue

    @property
    def is_all_poison(self) -> bool:
        masks = [value.mask for value, _ in self.outputs.values() if value.data.size]
        return bool(masks) and not self.globals and all(mask.all() for mask in masks)


def _final_contents(buffer: MemRef) -> Array:
    is_freed = buffer.allocation.is_freed
    return Array.undefined(buffer.shape, buffer.data.dtype) if is_freed else buffer.read()


def _first_difference(before: _Run, after: _Run, noisy: Sequence[_Run] = ()) -> str | None:
    for label, (expected, type_) in before.outputs.items():
        if label not in after.outputs:
            continue
        actual, others = after.outputs[label][0], [run.outputs[label][0] for run in noisy]
        if actual.shape != expected.shape:
            was, now = spell_shape(expected.shape), spell_shape(actual.shape)
            return f"{label} had the shape {was}, and now has {now}"
        wrong = unequal(expected, actual, type_, others)
        if wrong.any():
            index = np.unravel_index(np.argmax(wrong), expected.shape)
            was, now = (spell_value(value.read(index), type_) for value in (expected, actual))
            place = f" at {list(map(int, index))}" if index else ""
            return f"{label}{place} was {was}, and is now {now}"
    return None


def _describe(value: Array, type_: Type) -> str:
    if value.data.size > _LONGEST_LITERAL or not value.data.size:
        return f"{spell_shape(value.shape)} seeded elements of {type_}"
    return f"{spell_value(value, type_)} : {type_}"


def _outline(type_: Type) -> object:
    """What must stay the same about a type for the same values to pass through it."""
    if isinstance(type_, ShapedType):
        rank = type_.rank if type_.has_rank else None
        return isinstance(type_, BaseMemRefType), rank, type_.element_type
    return type_


def _same_signature(first: FunctionOp, second: FunctionOp) -> bool:
    old, new = run_signature(first), run_signature(second)
    return all(
        list(map(_outline, before)) == list(map(_outline, after))
        for before, after in ((old.inputs, new.inputs), (old.results, new.results))
    )


class _Comparison:
    def __init__(self, name: str, before: _Version, after: _Version, settings: Settings) -> None:
        self.name, self.before, self.after, self.settings = name, before, after, settings
        self.position = before.function.loc.position()

    def verdict(self) -> Verdict:
        if not _same_signature(self.before.function, self.after.function):
            return self._unchecked("its signature changed")
        for op in self.before.function.regions[0].walk():
            if not can_run(op):
                return self._unchecked(f"'{op.name}' is an unknown op", op.loc.position())
        try:
            with np.errstate(all="ignore"):
                tested = self._try_inputs()
                return tested if tested.status == "different" else self._try_proof(tested)
        except (UnsupportedError, BudgetError) as error:
            return self._unchecked(error.message, error.diagnostics[0].position)

    def _unchecked(self, reason: str, position: Position | None = None) -> Verdict:
        return Verdict(self.name, "unchecked", reason, (), position or self.position)

    def _different(self, original: _Run, detail: str, position: Position | None) -> Verdict:
        types = run_signature(self.before.function).inputs
        inputs = tuple(map(_describe, original.inputs, types))
        arrays = tuple(map(np.array, map(plain_numbers, original.inputs, types)))
        return Verdict(self.name, "different", detail, inputs, position, arrays)

    def _try_proof(self, tested: Verdict) -> Verdict:
        """A proof, or a counterexample that a run confirms, is better than what trials found."""
        claim = state_refinement(self.before.function, self.after.function)
        for inputs in claim.counterexamples() if claim else ():
            with suppress(ExecutionError, _InconclusiveError):
                original = _Run(self.before, inputs, self.settings.budget)
                if difference := self._difference(original):
                    return self._different(original, *difference)
        if claim and claim.is_proved and (tested.status == "equal" or claim.is_ever_defined()):
            return Verdict(self.name, "equal", position=self.position, is_proved=True)
        return tested

    def _try_inputs(self) -> Verdict:
        failures: list[ExecutionError] = []
        is_checked = False
        for original in self._originals(failures):
            try:
                difference = self._difference(original)
            except _InconclusiveError:
                continue
            if difference:
                return self._different(original, *difference)
            is_checked |= not original.is_all_poison or self._agree_if_wrapping(original.inputs)
        if is_checked:
            return Verdict(self.name, "equal", position=self.position)
        if not failures:
            return self._unchecked("no valid input found: its results are always undefined")
        reason = "no valid input found: " * isinstance(failures[0], TrapError) + failures[0].message
        return self._unchecked(reason, failures[0].diagnostics[0].position)

    def _agree_if_wrapping(self, inputs: list[Array]) -> bool:
        """Quantized models convert floats that are out of range, and count on them to wrap."""
        before, after = (v._replace(wraps_conversions=True) for v in (self.before, self.after))
        try:
            original = _Run(before, inputs, self.settings.budget)
            wrapping = _Comparison(self.name, before, after, self.settings)
            return not original.is_all_poison and wrapping._difference(original) is None
        except (ExecutionError, _InconclusiveError):
            return False

    def _originals(self, failures: list[ExecutionError]) -> Iterator[_Run]:
        """A run of the original for each trial that finds valid inputs."""
        budget, function = float(self.settings.budget), self.before.function
        has_run = False
        takes = run_signature(function).inputs
        trials = self.settings.trials if takes else 1
        # One trial tries only one value of each scalar, so a function of scalars gets more.
        is_scalar = not any(isinstance(type_, ShapedType) for type_ in takes)
        spent = 0.0
        for trial in range(trials * _SCALAR_TRIALS if takes and is_scalar else trials):
            if trial >= trials and (spent > _LEAST_BUDGET or not has_run):
                return
            search = InputSearch(function, self.settings.seed, trial)
            try:
                run = search.find(partial(_Run, self.before, budget=budget))
            except BudgetError as excess:
                if not has_run:
                    raise
                failures.append(excess)
                spent += budget
            except TrapError as trap:
                failures.append(trap)
            else:
                if not has_run:  # An extreme loop bound must not use up the whole budget.
                    ample = min(_LEAST_BUDGET + _BUDGET_OVER_FIRST_RUN * run.steps, _AMPLE_BUDGET)
                    budget = min(budget, max(ample, 4 * run.steps))
                has_run, spent = True, spent + run.steps
                yield run

    def _difference(self, original: _Run) -> tuple[str, Position | None] | None:
        try:
            changed = _Run(self.after, original.inputs, _BUDGET_AFTER * self.settings.budget)
        except TrapError as trap:
            self._noisy_runs(original)
            return f"it now traps: {trap.message}", trap.diagnostics[0].position or self.position
        with running(self.before.function):
            original.add_globals(changed)
        if _first_difference(original, changed) is None:
            return None
        noisy = self._noisy_runs(original)
        for run in noisy:
            run.add_globals(changed)
            run.add_globals(original)
        difference = _first_difference(original, changed, noisy)
        return None if difference is None else (difference, self.position)

    def _noisy_runs(self, original: _Run) -> list[_Run]:
        budget = _LEAST_BUDGET + _BUDGET_AFTER * original.steps
        try:
            return [_Run(self.before, original.inputs, budget, noise) for noise in noises()]
        except (TrapError, BudgetError):
            raise _InconclusiveError from None


class _InconclusiveError(Exception):
    """The original is defined on these inputs only by luck of rounding or wrapping."""


def compare_modules(
    before: Operation,
    after: Operation,
    settings: Settings | None = None,
    copies: dict[Operation, Operation] | None = None,
) -> list[Verdict]:
    """A verdict for each function of `before` that has a body, but for private ones now gone.

    If `before` is a detached copy of an op in a module, `copies` maps that op to it.
    """
    changed, verdicts = functions_in(after), []
    for name, function in functions_in(before).items():
        if name in changed:
            constants: dict[Attribute, Array] = {}
            versions = (
                _Version(function, copies, constants),
                _Version(changed[name], None, constants),
            )
            verdicts.append(_Comparison(name, *versions, settings or Settings()).verdict())
        elif all(symbol_visibility(op) == "public" for op in (function, *function.ancestors())):
            position = function.loc.position()
            verdicts.append(Verdict(name, "unchecked", "it no longer exists", (), position))
    return verdicts
