"""`--check-semantics`: runs each function before and after every pass."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from pyopt.analysis.callers import Callers
from pyopt.cli.blame import Blame
from pyopt.cli.replay import Replays
from pyopt.cli.terminal import Terminal
from pyopt.equivalence.comparison import Settings, Verdict, compare_modules
from pyopt.interp.execution import functions_in
from pyopt.ir import Operation
from pyopt.passes.base import Pass
from pyopt.passes.manager import Observer
from pyopt.support.diagnostics import Diagnostic, PyoptError, Severity

_MOST_NAMES = 20


class SemanticsCheck(Observer):
    """A difference fails the pass. `command` is the one that is running, to be shown with it."""

    def __init__(
        self, terminal: Terminal, settings: Settings, is_strict: bool, command: Sequence[str]
    ) -> None:
        self.terminal = terminal
        self.settings = settings
        self.is_strict = is_strict
        self.command = command
        self._original: Operation | None = None
        # For each function, its first verdict other than "equal", and the pass that got it.
        self._verdicts: dict[Operation | str, tuple[Verdict, str]] = {}
        self._through_callers: dict[str, Verdict] = {}

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._original = op.clone()

    def after_pass(self, step: Pass, op: Operation) -> None:
        assert self._original is not None
        verdicts = compare_modules(self._original, op, self.settings, {op: self._original})
        original, self._original, functions = self._original, None, functions_in(op)
        if step.relies_on_callers:
            verdicts = self._without_fitted(verdicts, original)
        for verdict in verdicts:
            key = functions.get(verdict.function, verdict.function)
            earlier = self._verdicts.get(key)
            if earlier and earlier[0].status == "equal" and not earlier[0].is_proved:
                verdict = verdict._replace(is_proved=False)
            if earlier is None or earlier[0].status == "equal" or verdict.status == "different":
                self._verdicts[key] = verdict, step.name
        if different := [verdict for verdict in verdicts if verdict.status == "different"]:
            blame, replays = Blame(step, original, op), Replays(original, op, self.command)
            raise PyoptError(*[self._difference(one, step, blame, replays) for one in different])

    def _without_fitted(self, verdicts: list[Verdict], original: Operation) -> list[Verdict]:
        """A pass may fit a function to its calls if it sees them all. Then only they check it."""
        callers, functions, kept = Callers(original), functions_in(original), []
        for verdict in verdicts:
            function = functions.get(verdict.function)
            if verdict.status == "equal" or function is None or callers.why_exposed(function):
                kept.append(verdict)
            elif callers.calls[function]:
                self._through_callers[verdict.function] = verdict
            else:
                detail = "it is private and has no calls, so the pass may change it freely"
                kept.append(Verdict(verdict.function, "unchecked", detail, (), verdict.position))
        return kept

    def _difference(
        self, verdict: Verdict, step: Pass, blame: Blame, replays: Replays
    ) -> Diagnostic:
        def differs(op: Operation) -> bool:
            function = functions_in(op).get(verdict.function)
            return bool(function and verdict.shows_in and verdict.shows_in(function))

        message = f"pass '{step.name}' changed what @{verdict.function} computes: {verdict.detail}"
        diagnostic = Diagnostic("error", verdict.position, message)
        for position, text in enumerate(verdict.inputs):
            diagnostic.note(f"input {position}: {text}")
        diagnostic.notes += filter(None, [blame.note(differs)])
        diagnostic.notes += [Diagnostic("note", None, text) for text in replays.notes(verdict)]
        diagnostic.hint = f"reproduce with: {shlex.join(self.command)}"
        return diagnostic

    def _list(self, verdicts: Sequence[Verdict], lead: str, later_lead: str) -> None:
        for start in range(0, len(verdicts), _MOST_NAMES):
            names = ", ".join(f"@{one.function}" for one in verdicts[start : start + _MOST_NAMES])
            message = f"{later_lead if start else lead}: {names}"
            self.terminal.report(Diagnostic("remark", None, message))

    def report(self, is_complete: bool) -> bool:
        """Say what was checked. Returns whether that is enough to pass.

        If some pass failed, the passes after it never ran, so no function counts as checked.
        """
        verdicts = list(self._verdicts.values())
        unchecked = [pair for pair in verdicts if pair[0].status == "unchecked"]
        severity: Severity = "error" if self.is_strict else "warning"
        for verdict, pass_name in unchecked:
            message = f"could not check @{verdict.function} across '{pass_name}': {verdict.detail}"
            self.terminal.report(Diagnostic(severity, verdict.position, message))
        equal = [verdict for verdict, _ in verdicts if verdict.status == "equal"]
        if equal and is_complete:
            count = f"{len(equal)} function{'s' * (len(equal) > 1)}"
            self._list(equal, f"checked {count}, with no difference", "also checked")
            proved = [verdict for verdict in equal if verdict.is_proved]
            self._list(proved, "proved for all inputs", "also proved")
            if tested := len(equal) - len(proved):
                which = f"the other {tested}" if proved else "each function"
                self.terminal.report(Diagnostic("remark", None, f"tested {which} on some inputs"))
        elif not verdicts and is_complete:
            message = "--check-semantics checked nothing: no pass ran on a function"
            self.terminal.report(Diagnostic(severity, None, message))
        if is_complete:
            lead = "checked only through their callers"
            self._list(list(self._through_callers.values()), lead, lead)
        return not self.is_strict or bool(verdicts and not unchecked)
