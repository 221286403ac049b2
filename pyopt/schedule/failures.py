"""How a transform op fails.

A plain `PyoptError` is a definite failure: the payload may be broken, and the script stops.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from pyopt.dialects.transform.types import Payload
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch
from pyopt.support.diagnostics import PyoptError

T = TypeVar("T")

Results = Sequence[Sequence[Payload]]
"""What each result of a transform op is bound to."""


class SilenceableError(PyoptError):
    """A failure that left the payload valid, so that an enclosing op may suppress it.

    `results` are what the op's results hold if it does; by default nothing.
    """

    results: Results | None = None


def silenceable(op: Operation, message: str) -> SilenceableError:
    return SilenceableError(op.diagnostic("error", message))


def refused(op: Operation, message: str, target: Operation, reason: str = "") -> SilenceableError:
    """A failure on one target, with the reason in a note on that."""
    error = silenceable(op, message)
    return error.note(f"target op: {reason}" if reason else "target op", target.loc.position())


def failed_to_apply(op: Operation, target: Operation, reason: str) -> SilenceableError:
    error = silenceable(op, f"{op.name} failed to apply")
    return error.note(f"when applied to this op: {reason}", target.loc.position())


def gave_up(op: Operation, target: Operation, reason: str) -> SilenceableError:
    """Like `failed_to_apply`, in the words that MLIR has for other ops."""
    error = silenceable(op, "failed to apply")
    return error.note(f"attempted to apply to this op: {reason}", target.loc.position())


def applied(op: Operation, target: Operation, outcome: T | NoMatch) -> T:
    """What a transform made of a target, unless it refused."""
    if isinstance(outcome, NoMatch):
        raise failed_to_apply(op, target, outcome.reason)
    return outcome
