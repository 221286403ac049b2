"""Errors, warnings and remarks, and the exception that carries them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, Self

from pyopt.support.source import Position

Severity = Literal["error", "warning", "remark", "note"]


class Diagnostic:
    """One message about the input, with the notes attached to it."""

    __slots__ = ("hint", "message", "notes", "position", "severity")

    def __init__(self, severity: Severity, position: Position | None, message: str) -> None:
        self.severity: Severity = severity
        self.position = position
        self.message = message
        self.notes: list[Diagnostic] = []
        # Advice that mlir-opt does not give. `--verify-diagnostics` need not expect it.
        self.hint: str | None = None

    def note(self, message: str, position: Position | None = None) -> Self:
        self.notes.append(Diagnostic("note", position or self.position, message))
        return self

    def __str__(self) -> str:
        place = f"{self.position}: " if self.position else ""
        return f"{place}{self.severity}: {self.message}"

    def __repr__(self) -> str:
        return f"<Diagnostic {self}>"


class PyoptError(Exception):
    """The input was rejected, or a pass failed on it; `diagnostics` says where and why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def note(self, message: str, position: Position | None = None) -> Self:
        self.diagnostics[-1].note(message, position)
        return self

    def hint(self, advice: str | None) -> Self:
        self.diagnostics[-1].hint = advice
        return self

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InvalidValueError(ValueError):
    """A complaint from code that does not know the location, which the parser then adds."""


def error_at(position: Position | None, message: str) -> PyoptError:
    return PyoptError(Diagnostic("error", position, message))


def did_you_mean(word: str, choices: Iterable[str], prefix: str = "") -> str | None:
    import difflib

    close = difflib.get_close_matches(word, list(choices), n=1)
    return f"did you mean '{prefix}{close[0]}'?" if close else None


def lacks(kind: str, name: str) -> str | None:
    """What to say of an unknown name that is no misspelling, because mlir-opt has it."""
    from pyopt.support.mlir_names import is_in_mlir

    return f"MLIR has this {kind}, but pyopt does not" if is_in_mlir(kind, name) else None
