"""Standard error: plain in a pipe, coloured by rich on a terminal. Input stays text in both."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from pyopt.support.diagnostics import Diagnostic
from pyopt.support.source import Position

if TYPE_CHECKING:
    from rich.console import Console

Styled = tuple[str, str]
"""Text, and the rich style to show it in."""

_SEVERITY_STYLES = {
    "error": "bold red",
    "warning": "bold magenta",
    "remark": "bold blue",
    "note": "bold cyan",
}
# Control characters, the marks that reorder text, and bytes that are not UTF-8.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# CI runners obey `::name` at the start of a line, and `##[`, `##vso[` and the like anywhere.
_RUNNER_COMMAND = r"(?m)(^[^\S\n]*(?=::)|#(?=#\w*\[))(.)"
_SHOWN_AROUND_CARET = 120
_LONGEST_MESSAGE = 4_000
_SECONDS_BEFORE_PROGRESS = 2.0


def printable(text: str) -> str:
    """The text with whatever a terminal would act on written as an escape."""
    return re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1].replace("udc", "x"), text)


def one_line(text: str) -> str:
    """For a message or a name, which may quote a newline of the input."""
    return text.replace("\n", "\\n")


def _inert(text: str) -> str:
    return re.sub(_RUNNER_COMMAND, lambda at: f"{at[1]}\\x{ord(at[2]):x}", printable(text))


def _excerpt(position: Position) -> list[Styled]:
    """The source line with a caret under it. A long line is cut down to the part around that."""
    line = position.source.line_text(position.line) if position.source else None
    if line is None:
        return []
    data = line.encode("utf-8", "surrogateescape")
    split = len(data[: position.column - 1].decode("utf-8", "surrogateescape"))
    before, after = line[:split], line[split:]
    if len(before) > _SHOWN_AROUND_CARET:
        before = "..." + before[-_SHOWN_AROUND_CARET:]
    if len(after) > _SHOWN_AROUND_CARET:
        after = after[:_SHOWN_AROUND_CARET] + "..."
    padding = " " * len(_inert(before).expandtabs())
    return [(printable(before + after).expandtabs() + "\n", ""), (f"{padding}^\n", "bold green")]


def _render(diagnostic: Diagnostic, program: str, has_notes: bool, shown: str = "") -> list[Styled]:
    position, message = diagnostic.position, diagnostic.message
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "..."
    parts = [
        (one_line(f"{position or program}: "), "bold"),
        (f"{diagnostic.severity}: ", _SEVERITY_STYLES[diagnostic.severity]),
        (one_line(message) + "\n", "bold"),
    ]
    if position is not None and str(position) != shown:
        parts += _excerpt(position)
    for note in diagnostic.notes if has_notes else ():
        parts += _render(note, program, has_notes, str(position))
    if diagnostic.hint:
        parts += [("hint: ", _SEVERITY_STYLES["note"]), (one_line(diagnostic.hint) + "\n", "")]
    return parts


class Terminal:
    """`program` stands where a diagnostic has no place in a file."""

    def __init__(self, program: str = "pyopt", stream: TextIO | None = None) -> None:
        self.program = program
        self.stream = stream or sys.stderr
        self.is_interactive = self.stream.isatty()
        self.has_color = self.is_interactive
        self.hidden: Container[str] = ()  # Severities.
        self.activity = "working"
        self.shows_tracebacks = False
        self._console: Console | None = None

    @property
    def console(self) -> Console:
        if self._console is None:
            from rich.console import Console

            self._console = Console(
                file=self.stream,
                force_terminal=True,
                no_color=not self.has_color or None,
                markup=False,
                highlight=False,
                emoji=False,
            )
        return self._console

    def write_styled(self, parts: Sequence[Styled]) -> None:
        try:
            if self.has_color:
                from rich.text import Text

                safe = [(_inert(text), style) for text, style in parts]
                self.console.print(Text.assemble(*safe), end="", soft_wrap=True)
            else:
                self.stream.write(_inert("".join([text for text, _ in parts])))
        except OSError as error:
            # With nowhere to report to, the work and the exit status still stand.
            if self.stream is not sys.stderr or isinstance(error, BrokenPipeError):
                raise

    def write(self, text: str) -> None:
        self.write_styled([(text, "")])

    def report(self, diagnostic: Diagnostic) -> None:
        if diagnostic.severity not in self.hidden:
            self.write_styled(_render(diagnostic, self.program, "note" not in self.hidden))

    def table(self, title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """The last column is text; those before it are figures."""
        rows = [list(map(one_line, row)) for row in rows]
        if not self.has_color:
            widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
            lines = [
                "  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in (header, *rows)
            ]
            self.write("".join(f"{line}\n" for line in (f"=== {title} ===", *lines)))
            return
        from rich.table import Column, Table

        columns = [Column(name, justify="right") for name in header[:-1]]
        table = Table(*columns, header[-1], title=title, title_justify="left", box=None)
        for row in rows:
            table.add_row(*map(printable, row))
        self.console.print(table)

    @contextmanager
    def progress(self) -> Iterator[None]:
        """On a terminal, show `activity` with a spinner once the work has taken a while."""
        if not self.is_interactive:
            yield
            return
        import threading

        finished = threading.Event()
        watcher = threading.Thread(target=self._show_progress, args=(finished.wait,), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def _show_progress(self, finishes_within: Callable[[float], bool]) -> None:
        if finishes_within(_SECONDS_BEFORE_PROGRESS):
            return
        from rich.text import Text

        with self.console.status(Text(printable(self.activity))) as status:
            while not finishes_within(0.2):
                status.update(Text(printable(self.activity)))
