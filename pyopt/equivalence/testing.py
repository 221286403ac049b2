"""Tries inputs on two versions of a function until they differ, or enough trials have counted."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Final

import numpy as np

from pyopt.equivalence.elements import Kind
from pyopt.equivalence.hints import hints_of, needed_symbols
from pyopt.equivalence.inputs import Choice, InputSearch
from pyopt.equivalence.judging import CHEAP_RUN, Finding, Judge, Shows
from pyopt.equivalence.retrial import Retrial
from pyopt.equivalence.runs import Version, describe
from pyopt.equivalence.trials import Trial, further_trials, overlapping_trials, standard_trial
from pyopt.equivalence.verdict import Settings, Verdict
from pyopt.interp.errors import BudgetError, ExecutionError, TrapError
from pyopt.interp.exchange import plain_numbers, run_signature
from pyopt.interp.values import Array
from pyopt.ir import (
    FunctionLike,
    Operation,
    ShapedType,
    all_effects,
    ops_equivalent,
)

_LEAST_BUDGET: Final = 20_000
_AMPLE_BUDGET: Final = 200_000
_BUDGET_OVER_FIRST_RUN: Final = 200
# The shares of the budget after which no more trials start, once one has counted.
_STANDARD_SHARE: Final = 1 / 4
_FURTHER_SHARE: Final = 1 / 100
_LEAST_FURTHER: Final = 2_500

_NEXT_ORDINARY: Final = 2

_TELLING: Final = (Kind.ORDINARY, Kind.WHOLE)
"""The kinds of input on which a trial has to count. On the others, much is undefined anyway."""

_OPEN: Final = (Shows.DOUBT, Shows.NO_END)
"""What no agreement on other inputs makes up for."""

_BETTER_KINDS: Final = {
    Shows.DOUBT: (Kind.WHOLE, Kind.SPARSE, Kind.SCALED, Kind.POSITIVE),
    **dict.fromkeys((Shows.NAN, Shows.POISON, Shows.AGREEMENT), (Kind.POSITIVE, Kind.SCALED)),
}


def _may_show_output(function: FunctionLike, needed: list[Operation]) -> bool:
    """Whether some input could make it return an element, write memory or call outside."""
    signature = run_signature(function)
    if any(0 not in getattr(type_, "shape", ()) for type_ in signature.results):
        return True
    effects = [all_effects(op) for symbol in needed for op in symbol.children()]
    return any(each is None or any(e.kind in ("write", "free") for e in each) for each in effects)


class Test:
    """The trials of one function."""

    def __init__(self, name: str, before: Version, after: Version, settings: Settings) -> None:
        self._name, self._function, self._settings = name, before.function, settings
        self._takes = run_signature(before.function).inputs
        self._versions = before, after
        self._judge = Judge(before, after, settings.budget)
        old, new = (needed_symbols(side.machine(0), side.function) for side in (before, after))
        self._hints = hints_of(old, new)
        self._is_unchanged = len(old) == len(new) and all(map(ops_equivalent, old, new))
        self._may_show_output = _may_show_output(before.function, old + new)
        self._budget = float(settings.budget)
        self._first: Finding | None = None
        self._agreeing: tuple[int, ...] | None = None
        self._shown: set[Shows] = set()
        self._failures: list[ExecutionError] = []

    def verdict(self) -> Verdict:
        """Raises `ExecutionError` if the function cannot be run."""
        difference = self._run_trials()
        if not difference and Shows.POISON in self._shown and not self._has_counted:
            # Quantized models convert floats that are out of range, and count on them to wrap.
            undefined, self._shown = self._conclusion(), set()
            self._judge.wraps_conversions = True
            difference = self._run_trials()
            if difference and not any(isinstance(type_, ShapedType) for type_ in self._takes):
                return undefined  # Among scalars, a compiler may well fold the poison away.
        return self._different(difference) if difference else self._conclusion()

    def _run_trials(self) -> Finding | None:
        """The first difference."""
        for trial in self._trials():
            try:
                finding = self._best_finding(trial)
            except (TrapError, BudgetError) as failure:
                if isinstance(failure, BudgetError) and not self._first:
                    raise
                self._failures.append(failure)
                continue
            if finding.shows is Shows.DIFFERENCE:
                return finding
            is_telling = trial.kind in _TELLING
            if is_telling or (finding.shows is not Shows.DOUBT and trial.kind is not Kind.ZERO):
                self._shown.add(finding.shows)
            if self._is_unchanged and finding.shows is Shows.AGREEMENT and self._has_counted:
                break
            if not self._has_counted and self._is_dear_poison(finding):
                break
        return None

    @staticmethod
    def _is_dear_poison(finding: Finding) -> bool:
        """Other numbers seldom cure the poison of a large model."""
        return finding.shows is Shows.POISON and finding.run.machine.steps > CHEAP_RUN

    def difference_on(self, scalars: list[Array]) -> Verdict | None:
        """Try these arguments too, with a budget of their own."""
        search = InputSearch(self._function, self._settings.seed, Trial(0, Kind.EXTREME))
        judge = Judge(*self._versions, self._settings.budget)
        try:
            finding = judge.judge(search.case_of(scalars), self._settings.budget)
        except ExecutionError:
            return None
        return self._different(finding) if finding.shows is Shows.DIFFERENCE else None

    def _trials(self) -> Iterator[Trial]:
        settings, judge = self._settings, self._judge
        yield standard_trial(0)
        if settings.aliasing:
            yield from overlapping_trials(self._takes)
        run = self._first.run if self._first else None
        if run and not (self._takes or run.machine.globals or run.callees):
            return
        for number in range(1, settings.trials):
            if judge.spent > settings.budget * (_STANDARD_SHARE if self._has_counted else 2):
                return
            yield standard_trial(number)
        limit = judge.spent + max(settings.budget * _FURTHER_SHARE, _LEAST_FURTHER)
        for trial in further_trials(self._takes, self._hints, settings.trials):
            if judge.spent > limit:
                return
            yield trial

    @property
    def _has_counted(self) -> bool:
        return bool(self._shown & {Shows.AGREEMENT, *_OPEN})

    def _find(self, trial: Trial, start: Choice | None = None) -> Finding:
        settings = self._settings
        search = InputSearch(self._function, settings.seed, trial, self._hints, settings.vscale)
        # Sizes may have agreed by chance, so the next ordinary trial searches afresh.
        agreeing = None if trial.number == _NEXT_ORDINARY else self._agreeing
        finding = search.find_case(partial(self._judge.judge, budget=self._budget), start, agreeing)
        if not self._first:  # An extreme loop bound must not use up the whole budget.
            self._first, self._agreeing = finding, finding.run.case.choice.sizes
            ample = min(_LEAST_BUDGET + _BUDGET_OVER_FIRST_RUN * self._judge.spent, _AMPLE_BUDGET)
            self._budget = min(self._budget, max(ample, 2 * self._judge.spent))
        return finding

    def _best_finding(self, trial: Trial) -> Finding:
        """If the trial could not have failed, try other numbers in the same shapes."""
        best = self._find(trial)
        if trial.kind not in _TELLING or self._is_dear_poison(best):
            return best
        is_doubt = best.shows is Shows.DOUBT
        if not is_doubt and not (best.is_patchy and trial.number == 0):
            return best
        for kind in _BETTER_KINDS[best.shows]:
            if kind is trial.kind:
                continue
            try:
                other = self._find(trial._replace(kind=kind), best.run.case.choice)
            except (TrapError, BudgetError):
                continue
            is_clear = other.shows is Shows.AGREEMENT and not other.is_patchy
            if is_clear or other.shows is Shows.DIFFERENCE:
                return other
            if other.shows is Shows.AGREEMENT or (other.shows is Shows.DOUBT and best.is_patchy):
                best = other
        return best

    def _different(self, finding: Finding) -> Verdict:
        arguments, conditions = finding.run.case.arguments, finding.run.conditions()
        return Verdict(
            self._name,
            "different",
            finding.detail + (f" (where {'; '.join(conditions)})" if conditions else ""),
            tuple(map(describe, arguments, self._takes)),
            finding.position or self._function.loc.position(),
            tuple(map(np.array, map(plain_numbers, arguments, self._takes))),
            conditions,
            shows_in=Retrial(self._judge, finding.run).differs,
        )

    def _conclusion(self) -> Verdict:
        position, shown = self._function.loc.position(), self._shown
        if shown == {Shows.NO_OUTPUT} and self._may_show_output and not self._is_unchanged:
            return Verdict(self._name, "unchecked", Shows.NO_OUTPUT.value, (), position)
        if shown == {Shows.NO_OUTPUT} or (Shows.AGREEMENT in shown and shown.isdisjoint(_OPEN)):
            return Verdict(self._name, "equal", position=position)
        for shows in (*_OPEN, Shows.NAN, Shows.POISON):
            if shows in shown:
                return Verdict(self._name, "unchecked", shows.value, (), position)
        if not self._failures:
            return Verdict(self._name, "unchecked", Shows.DOUBT.value, (), position)
        first = self._failures[0]
        reason = "no valid input found: " * isinstance(first, TrapError) + first.message
        return Verdict(self._name, "unchecked", reason, (), first.diagnostics[0].position)
