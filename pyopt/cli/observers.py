"""What the command reports about passes: IR dumps, times, statistics and progress."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager

from pyopt.cli.output import write_output
from pyopt.cli.terminal import Terminal
from pyopt.ir import Operation, symbol_name
from pyopt.ir.attributes import spell_symbol
from pyopt.passes.base import Pass
from pyopt.passes.manager import Observer
from pyopt.support.diagnostics import error_at
from pyopt.support.strings import to_bytes
from pyopt.syntax import PrintOptions, print_op

_EXACT = PrintOptions(generic=True, debug_info=True)
_LONGEST_NAME = 200


class Everything:
    """Stands for the names of all passes."""

    def __contains__(self, _: object) -> bool:
        return True


class DumpTree:
    """A folder for each op that a pass runs on, with a numbered file for each dump."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._last: dict[Operation, int] = {}

    def next_path(self, op: Operation, pass_name: str) -> str:
        self._last[op] = self._last.get(op, -1) + 1
        chain = [op, *op.ancestors()][::-1]
        names = [
            f"{link.name.replace('.', '_')}_{symbol_name(link) or 'no-symbol-name'}"
            for link in chain
        ]
        folder = os.path.join(self.folder, *map(_file_name, names))
        try:
            os.makedirs(folder, exist_ok=True)
        except OSError as error:
            raise error_at(None, f"cannot create the folder '{folder}': {error.strerror}") from None
        numbers = [str(max(self._last.get(link, 0), 0)) for link in chain]
        return os.path.join(folder, _file_name("_".join([*numbers, pass_name])) + ".mlir")


def _file_name(name: str) -> str:
    """One harmless part of a path, which differs for different names."""
    safe = re.sub(
        r"[^\w$.-]|\.$", lambda found: f"%{to_bytes(found[0]).hex()}", name, flags=re.ASCII
    )
    if len(safe) <= _LONGEST_NAME:
        return safe
    from pyopt.syntax.line_printer import digest

    return f"{safe[:_LONGEST_NAME]}-{digest(to_bytes(name))[:16]}"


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
        folder: str | None,
        assumes_valid: bool,
    ) -> None:
        self.terminal = terminal
        self.options = options
        self.before = before
        self.after = after
        self.only_changes = only_changes
        self.only_failures = only_failures
        self.module_scope = module_scope
        self.tree = None if folder is None else DumpTree(folder)
        self.assumes_valid = assumes_valid
        self._text_before = ""

    def _dump(self, when: str, step: Pass, op: Operation, options: PrintOptions) -> None:
        heading, subject = when.format(step.title) + f" ({step.name})", op
        if self.module_scope:
            name = symbol_name(op)
            heading += (
                f" ('{op.name}' operation{'' if name is None else ': ' + spell_symbol(name)})"
            )
            *_, op = op, *op.ancestors()
        elif op.parent is not None:
            options = options.changed(local_scope=True)
        text = f"// -----// IR Dump {heading} //----- //\n{print_op(op, options)}\n"
        if self.tree is None:
            self.terminal.write(f"{text}\n")
        else:
            write_output(self.tree.next_path(subject, step.name), [text])

    def before_pass(self, step: Pass, op: Operation) -> None:
        if self.only_changes:
            self._text_before = print_op(op, _EXACT.changed(local_scope=True))
        if step.name in self.before:
            self._dump("Before {}", step, op, self.options)

    def after_pass(self, step: Pass, op: Operation) -> None:
        if step.name not in self.after or self.only_failures:
            return
        if not self.only_changes or self._text_before != print_op(
            op, _EXACT.changed(local_scope=True)
        ):
            self._dump("After {}", step, op, self.options)

    def after_failure(self, step: Pass, op: Operation) -> None:
        if step.name in self.after or self.only_failures:
            # The custom form of an op that does not verify may not be printable.
            options = self.options if self.assumes_valid else self.options.changed(generic=True)
            self._dump("After {} Failed", step, op, options)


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
        self._stop(step.title if op.parent is None else f"{op.name}: {step.title}")

    after_failure = after_pass

    def report(self, as_list: bool) -> None:
        """In the order of the pipeline; or as a list, with the slowest first."""
        total = time.perf_counter() - self._started
        stages: dict[str, float] = {}
        for name, seconds in self._seconds.items():
            name = name.rpartition(": ")[2] if as_list else name
            stages[name] = stages.get(name, 0) + seconds
        if as_list:
            stages = dict(sorted(stages.items(), key=lambda stage: -stage[1]))
        stages |= {"Rest": total - sum(self._seconds.values()), "Total": total}
        rows = [
            (f"{seconds:.4f}", f"{seconds / total:.1%}", name) for name, seconds in stages.items()
        ]
        self.terminal.table("Execution time report", ("Seconds", "Share", "Name"), rows)


def report_statistics(terminal: Terminal, passes: list[Pass], as_list: bool) -> None:
    """For each pass in its turn; or as a sorted list, in which the runs of a pass add up."""
    counts: dict[tuple[int, str], int] = {}
    for turn, step in enumerate(passes):
        for statistic, count in step.statistics.items():
            key = 0 if as_list else turn, f"{step.title}: {statistic}"
            counts[key] = counts.get(key, 0) + count
    rows = [(str(count), name) for (_, name), count in sorted(counts.items())]
    terminal.table("Pass statistics report", ("Count", "Statistic"), rows)
