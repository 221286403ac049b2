"""What the command reports about passes: IR dumps, times, statistics and progress."""

from __future__ import annotations

import time
from collections.abc import Container, Iterator
from contextlib import contextmanager

from pyopt.cli.terminal import Terminal
from pyopt.ir import Operation, symbol_name
from pyopt.ir.attributes import spell_symbol
from pyopt.passes.base import Pass
from pyopt.passes.manager import Observer
from pyopt.syntax import PrintOptions, print_op

_EXACT = PrintOptions(generic=True, debug_info=True)


class Everything:
    """Stands for the names of all passes."""

    def __contains__(self, _: object) -> bool:
        return True


class IRDumps(Observer):
    """The `--mlir-print-ir-*` flags. `before` and `after` hold the names of passes."""

    def __init__(
        self,
        terminal: Terminal,
        options: PrintOptions,
        before: Container[str],
        after: Container[str],
        *,
        only_changes: bool,
        only_failures: bool,
        module_scope: bool,
    ) -> None:
        self.terminal = terminal
        self.options = options
        self.before = before
        self.after = after
        self.only_changes = only_changes
        self.only_failures = only_failures
        self.module_scope = module_scope
        self._text_before = ""

    def _dump(self, heading: str, op: Operation, options: PrintOptions) -> None:
        if self.module_scope:
            name = symbol_name(op)
            heading += (
                f" ('{op.name}' operation{'' if name is None else ': ' + spell_symbol(name)})"
            )
            *_, op = op, *op.ancestors()
        elif op.parent is not None:
            options = options.changed(local_scope=True)
        self.terminal.write(f"// -----// IR Dump {heading} //----- //\n{print_op(op, options)}\n\n")

    def before_pass(self, step: Pass, op: Operation) -> None:
        if self.only_changes:
            self._text_before = print_op(op, _EXACT.changed(local_scope=True))
        if step.name in self.before:
            self._dump(f"Before {step.title} ({step.name})", op, self.options)

    def after_pass(self, step: Pass, op: Operation) -> None:
        if step.name not in self.after or self.only_failures:
            return
        if not self.only_changes or self._text_before != print_op(
            op, _EXACT.changed(local_scope=True)
        ):
            self._dump(f"After {step.title} ({step.name})", op, self.options)

    def after_failure(self, step: Pass, op: Operation) -> None:
        if step.name in self.after or self.only_failures:
            # The custom form of an op that does not verify may not be printable.
            self._dump(
                f"After {step.title} Failed ({step.name})", op, self.options.changed(generic=True)
            )


class Stopwatch(Observer):
    """Times each stage for `--mlir-timing`, and names the current one for the progress display."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self._seconds: dict[str, float] = {}
        self._started = self._stage_started = time.perf_counter()

    def _start(self, activity: str) -> None:
        self.terminal.activity = activity
        self._stage_started = time.perf_counter()

    def _stop(self, name: str) -> None:
        self._seconds[name] = self._seconds.get(name, 0) + time.perf_counter() - self._stage_started

    @contextmanager
    def stage(self, name: str, activity: str) -> Iterator[None]:
        self._start(activity)
        try:
            yield
        finally:
            self._stop(name)

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._start(f"running {step.name}")

    def after_pass(self, step: Pass, op: Operation) -> None:
        self._stop(step.title)

    after_failure = after_pass

    def report(self) -> None:
        total = time.perf_counter() - self._started
        stages = {**self._seconds, "Rest": total - sum(self._seconds.values()), "Total": total}
        rows = [
            (f"{seconds:.4f}", f"{seconds / total:.1%}", name) for name, seconds in stages.items()
        ]
        self.terminal.table("Execution time report", ("Seconds", "Share", "Name"), rows)


def report_statistics(terminal: Terminal, passes: list[Pass]) -> None:
    rows = [
        (str(count), f"{step.title}: {statistic}")
        for step in passes
        for statistic, count in sorted(step.statistics.items())
    ]
    terminal.table("Pass statistics report", ("Count", "Statistic"), rows)
