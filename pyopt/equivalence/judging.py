"""Runs both versions of a function on one case, and says what that shows."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from itertools import zip_longest
from typing import Final, NamedTuple

import numpy as np

from pyopt.equivalence.inputs import Case
from pyopt.equivalence.runs import Run, Version
from pyopt.equivalence.tolerance import is_far, known_share, unequal
from pyopt.interp.errors import BudgetError, TrapError, spell_shape
from pyopt.interp.machine import ELEMENTS_PER_STEP
from pyopt.interp.noise import Noise, noises
from pyopt.interp.printing import NUMBER
from pyopt.interp.text import spell_value
from pyopt.interp.values import Array
from pyopt.support.source import Position

_BUDGETS_AFTER: Final = 2  # Tiling adds work, so the changed function gets more.
_BUDGETS_IN_ALL: Final = 4
_MOST_GROWTH: Final = 100
_STEPS_TO_START: Final = 10
CHEAP_RUN: Final = 20_000
_NOISES_IF_DEAR: Final = 3


class Shows(Enum):
    """What a case shows. If that is no agreement, the value says why a function is unchecked."""

    DIFFERENCE = "a difference"
    AGREEMENT = "agreement"
    NO_OUTPUT = "no trial made it return an element, write memory or call outside"
    NAN = "its results are always NaN"
    POISON = "no valid input found: its results are always undefined"
    NO_END = "on some input it took few steps, and now does not finish within the budget"
    DOUBT = "its results differ, but rounding or overflow may move them as far"


class Finding(NamedTuple):
    """`is_patchy` says that some output was mostly NaN or poison, so that little was compared."""

    shows: Shows
    run: Run
    detail: str = ""
    position: Position | None = None
    is_patchy: bool = False


class Judge:
    """Counts the steps of all its runs, which share a budget."""

    def __init__(self, before: Version, after: Version, budget: int) -> None:
        self._before, self._after, self._budget = before, after, budget
        self.spent = 0.0
        self.wraps_conversions = False

    def _run(self, version: Version, case: Case, budget: float, noise: Noise | None = None) -> Run:
        left = max(_BUDGETS_IN_ALL * self._budget - self.spent, 0)
        machine = version.machine(min(budget, left), noise)
        machine.wraps_conversions = self.wraps_conversions
        try:
            return Run(version, case, machine)
        finally:
            elements = sum(argument.data.size for argument in case.arguments)
            self.spent += machine.steps + _STEPS_TO_START + elements / ELEMENTS_PER_STEP

    def judge(self, case: Case, budget: float) -> Finding:
        """Raises `TrapError` if the original traps, and `BudgetError` if any run takes too long."""
        original = self._run(self._before, case, budget)
        try:
            changed = self._run(self._after, case, _BUDGETS_AFTER * budget)
        except TrapError as trap:
            if self._noisy_runs(original) is None:
                return Finding(Shows.DOUBT, original)
            position = trap.diagnostics[0].position
            return Finding(Shows.DIFFERENCE, original, f"it now traps: {trap.message}", position)
        except BudgetError:
            # Tiling makes work of tensors, but nothing explains so much more of it among scalars.
            values = [*case.arguments, *[output.value for output in original.outputs.values()]]
            is_cheap = _MOST_GROWTH * original.machine.steps < budget
            has_room = self.spent < _BUDGETS_IN_ALL * self._budget
            if not (is_cheap and has_room) or any(value.shape for value in values):
                raise
            is_sure = self._noisy_runs(original) is not None
            return Finding(Shows.NO_END if is_sure else Shows.DOUBT, original)
        names = sorted({*original.machine.globals, *changed.machine.globals})
        for name in names:
            original.observe_global(name)
            changed.observe_global(name)
            if not changed.global_named(name) and original.publishes(name):
                detail = f"it wrote the public global @{name}, which no longer exists"
                return Finding(Shows.DIFFERENCE, original, detail)
        if _first_difference(original, changed) is None:
            return _agreement(original)
        noisy = self._noisy_runs(original, names)
        if noisy is None:
            return Finding(Shows.DOUBT, original)
        if difference := _first_difference(original, changed, noisy):
            return Finding(Shows.DIFFERENCE, original, difference)
        is_doubtful = any(
            is_far(expected, changed.outputs[label].value, type_, _values(noisy, label))
            for label, (expected, type_, _) in original.outputs.items()
            if label in changed.outputs
        )
        return Finding(Shows.DOUBT, original) if is_doubtful else _agreement(original)

    def _noisy_runs(self, original: Run, globals_: Sequence[str] = ()) -> list[Run] | None:
        """None if the original runs as it did only by luck of rounding or wrapping."""
        case, steps = original.case, original.machine.steps
        pushes = noises(spares_exact=not case.trial.kind.is_wild)
        runs = []
        for noise in pushes if steps < CHEAP_RUN else pushes[:_NOISES_IF_DEAR]:
            try:
                run = self._run(self._before, case, CHEAP_RUN + 2 * steps, noise)
            except (TrapError, BudgetError):
                return None
            for name in globals_:
                run.observe_global(name)
            if _call_difference(original, run):
                return None
            runs.append(run)
        return runs


def _values(runs: Sequence[Run], label: str) -> list[Array]:
    return [run.outputs[label].value for run in runs]


def _agreement(run: Run) -> Finding:
    """Agreement on NaN or poison alone would hold for most wrong programs too."""
    outputs = [out for out in run.outputs.values() if out.is_written and out.value.data.size]
    if not outputs:
        return Finding(Shows.AGREEMENT if run.surroundings.layouts else Shows.NO_OUTPUT, run)
    shares = [known_share(output.value, output.type) for output in outputs]
    is_poison = all(output.value.mask.all() for output in outputs)
    shows = Shows.AGREEMENT if any(shares) else Shows.POISON if is_poison else Shows.NAN
    return Finding(shows, run, is_patchy=min(shares) < 0.5)


def _call_difference(before: Run, after: Run) -> str | None:
    old, new = ([f"@{name}" for name in run.callees] + ["nothing"] for run in (before, after))
    for number, (was, now) in enumerate(zip(old, new, strict=False), 1):
        if was != now:
            return f"call {number} of a function without a body was to {was}, and is now to {now}"
    return _text_difference(before, after)


def _text_difference(before: Run, after: Run) -> str | None:
    """The numbers are compared apart from the text around them."""
    old, new = ("".join(run.surroundings.layouts).splitlines(True) for run in (before, after))
    for number, lines in enumerate(zip_longest(old, new, fillvalue=""), 1):
        if lines[0] != lines[1]:
            was, now = (repr(line.replace(NUMBER, "#")) for line in lines)
            return f"line {number} of what it prints had the form {was}, and now has {now}"
    return None


def _first_difference(before: Run, after: Run, noisy: Sequence[Run] = ()) -> str | None:
    if difference := _call_difference(before, after):
        return difference
    for label, (expected, type_, _) in before.outputs.items():
        if label not in after.outputs:
            continue
        actual, others = after.outputs[label].value, _values(noisy, label)
        if after.outputs[label].type.scalar is not type_.scalar:
            return f"{label} had the type {type_}, and now has {after.outputs[label].type}"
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
