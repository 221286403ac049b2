"""Writes the differences between files as text, as JSON, or as GitHub's annotations."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pyopt.cli.terminal import Styled, Terminal, one_line, printable
from pyopt.diff import Difference, Line
from pyopt.diff.report import Section
from pyopt.support.diagnostics import Diagnostic
from pyopt.support.source import Position

if TYPE_CHECKING:
    from pyopt.equivalence.comparison import Verdict

_VERDICT_STYLES = {"equal": "green", "different": "bold red", "unchecked": "yellow"}
_VERDICT_WORDS = {"equal": "same results", "different": "other results", "unchecked": "not checked"}
_VERDICT_LEVELS = {"different": "error", "unchecked": "warning"}


class Comparison(NamedTuple):
    """Of two files. A path is None where only one folder has the file."""

    before: str | None
    after: str | None
    difference: Difference = Difference.total([])
    verdicts: Sequence[Verdict] = ()
    errors: Sequence[Diagnostic] = ()

    @property
    def status(self) -> str:
        if self.errors:
            return "error"
        if self.before is None or self.after is None:
            return "added" if self.before is None else "removed"
        behaves_differently = any(verdict.status == "different" for verdict in self.verdicts)
        return "different" if self.difference.sections or behaves_differently else "equal"


def _styled_line(line: Line) -> list[Styled]:
    indent = "  " * line.depth
    if line.kind == "gap":
        return [("  ...\n", "dim")]
    if line.kind == "same":
        return [(f"  {indent}{line.after}\n", "")]
    if line.kind == "moved":
        return [(f"~ {indent}{line.after}  // moved\n", "yellow")]
    sides = ("-", line.before, "red"), ("+", line.after, "green")
    return [(f"{sign} {indent}{text}\n", style) for sign, text, style in sides if text is not None]


def _styled_section(section: Section) -> list[Styled]:
    """Affine maps and sets go by aliases, to keep lines short. Their definitions come first."""
    aliases: dict[str, dict[str, str]] = {"map": {}, "set": {}}

    def alias(found: re.Match[str]) -> str:
        known = aliases[found[1]]
        return known.setdefault(found[0], f"#{found[1]}{len(known) or ''}")

    parts = [part for line in section.lines for part in _styled_line(line)]
    parts = [(re.sub(r"affine_(map|set)<\(.*?\)>", alias, text), style) for text, style in parts]
    named = [pair for known in aliases.values() for pair in known.items()]
    return [(f"  {name} = {text}\n", "dim") for text, name in named] + parts


def write_difference(terminal: Terminal, difference: Difference) -> None:
    for section in difference.sections:
        count = len(section.changes)
        heading = f"@@ {section.name}: {count} change{'s' * (count != 1)}\n"
        terminal.write_styled([(heading, "bold cyan"), *_styled_section(section)])


def _verdict_text(verdict: Verdict) -> str:
    detail = f": {one_line(verdict.detail)}" if verdict.detail else ""
    if verdict.status == "equal":
        detail += " (proved)" if verdict.is_proved else " (tested)"
    inputs = "".join(f"\n  input {at}: {text}" for at, text in enumerate(verdict.inputs))
    return f"@{one_line(verdict.function)}: {_VERDICT_WORDS[verdict.status]}{detail}{inputs}"


def write_text(terminal: Terminal, comparisons: Sequence[Comparison]) -> None:
    for found in comparisons:
        before, after = one_line(found.before or ""), one_line(found.after or "")
        if found.status in ("added", "removed"):
            terminal.write_styled([(f"{found.status}: {before or after}\n", "bold")])
        elif found.status == "different" or found.verdicts:
            terminal.write_styled([(f"--- {before}\n+++ {after}\n", "bold")])
        write_difference(terminal, found.difference)
        rows = [
            (str(old), str(new), f"{new - old:+}", name)
            for name, (old, new) in found.difference.op_counts.items()
        ]
        if rows:
            terminal.table("Op counts", ("Before", "After", "Change", "Op"), rows)
        for verdict in found.verdicts:
            terminal.write_styled(
                [(_verdict_text(verdict) + "\n", _VERDICT_STYLES[verdict.status])]
            )


def _as_record(found: Comparison) -> dict[str, object]:
    return {
        "before": found.before,
        "after": found.after,
        "status": found.status,
        "changes": [
            {
                "function": section.name,
                "kind": line.kind,
                "before": line.before,
                "after": line.after,
                "line": _line_in(found.after, line.position),
            }
            for section in found.difference.sections
            for line in section.changes
        ],
        "op_counts": {
            name: {"before": old, "after": new}
            for name, (old, new) in found.difference.op_counts.items()
        },
        "semantics": [
            {
                "function": v.function,
                "status": v.status,
                "detail": v.detail,
                "inputs": v.inputs,
                "proved": v.is_proved,
            }
            for v in found.verdicts
        ],
        "errors": list(map(str, found.errors)),
    }


def write_json(terminal: Terminal, comparisons: Sequence[Comparison]) -> None:
    is_equal = all(found.status == "equal" for found in comparisons)
    report = {"equal": is_equal, "files": list(map(_as_record, comparisons))}
    # The terminal's own escape for a CI runner's `##[` is not one of JSON's.
    terminal.write(json.dumps(report, indent=2).replace("##", "\\u0023" * 2) + "\n")


def _line_in(path: str | None, position: Position | None) -> int | None:
    """An op's `loc(...)` may point into another file."""
    return position.line if position and position.file == path and position.line else None


def _escaped(text: str, special: str = "") -> str:
    return printable(text).translate({ord(c): f"%{ord(c):02X}" for c in f"%\n{special}"})


def _annotation(level: str, path: str, at: Position | None, title: str, message: str) -> str:
    properties = {"file": path, "line": _line_in(path, at), "title": title}
    listed = ",".join(f"{key}={_escaped(str(v), ':,')}" for key, v in properties.items() if v)
    return f"::{level} {listed}::{_escaped(message)}\n"


def _annotations(found: Comparison) -> Iterator[str]:
    path = found.after or found.before or ""
    if found.status in ("added", "removed"):
        yield _annotation("error", path, None, "IR differs", f"the file was {found.status}")
    for error in found.errors:
        file = error.position.file if error.position else path
        yield _annotation("error", file, error.position, "Cannot compare", error.message)
    # One for each function, since GitHub shows only the first few annotations of a step.
    for section in found.difference.sections:
        text = "".join(text for text, _ in _styled_section(section))
        title = f"IR differs in {section.name}"
        yield _annotation("error", path, section.changes[0].position, title, text.rstrip())
    for verdict in found.verdicts:
        if level := _VERDICT_LEVELS.get(verdict.status):
            yield _annotation(level, path, verdict.position, "Semantics", _verdict_text(verdict))


def write_github(terminal: Terminal, comparisons: Sequence[Comparison]) -> None:
    terminal.stream.writelines(line for found in comparisons for line in _annotations(found))


FORMATS = {"text": write_text, "json": write_json, "github": write_github}
