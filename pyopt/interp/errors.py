"""The ways in which a run stops early."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Operation
from pyopt.support.diagnostics import Diagnostic, PyoptError

Repair = tuple[int, int]
"""A size or index that was met, and one that would have avoided a trap."""


class ExecutionError(PyoptError):
    """Raised without a place; the machine adds that of the op which it was running."""

    def __init__(self, message: str) -> None:
        super().__init__(Diagnostic("error", None, message))
        self.op: Operation | None = None

    def locate(self, op: Operation) -> None:
        if self.op is None:
            self.op = op
            self.diagnostics[0] = op.diagnostic("error", f"'{op.name}' op {self.message}")

    @property
    def message(self) -> str:
        return self.diagnostics[0].message


class TrapError(ExecutionError):
    """The program's behaviour is undefined, or one of its assertions failed."""

    def __init__(self, message: str, repairs: Sequence[Repair] = ()) -> None:
        super().__init__(message)
        self.repairs = repairs


class BadIndexError(TrapError):
    """An element that is out of bounds was read or written."""


class UnsupportedError(ExecutionError):
    """The interpreter does not know what an op or a type means."""


class BudgetError(ExecutionError):
    """The run needs more work or memory than it may take."""


def either_way(first: int, second: int) -> list[Repair]:
    """The repairs for two numbers that should be equal, the one that shrinks first."""
    low, high = sorted((first, second))
    return [(high, low), (low, high)]


def spell_shape(shape: Sequence[int]) -> str:
    return "x".join(str(size) if size >= 0 else "?" for size in shape) or "a scalar"


def require_shape(actual: Sequence[int], wanted: Sequence[int], problem: str = "") -> None:
    """A negative size in `wanted` is dynamic, and matches any."""
    if actual == wanted:
        return
    unequal = [(a, b) for a, b in zip(actual, wanted, strict=False) if a != b and b >= 0]
    if unequal or len(actual) != len(wanted):
        raise TrapError(
            problem
            or f"has mismatched sizes: {spell_shape(actual)} where {spell_shape(wanted)} is needed",
            either_way(*unequal[0]) if unequal else (),
        )
