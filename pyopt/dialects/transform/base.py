"""What all transform ops share: which handles they consume, and what they do to the payload."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from pyopt.ir import I32, Effect, Value
from pyopt.opdef import Op, integer_enum

FAILURE_MODE: Final = integer_enum(
    {"propagate": 1, "suppress": 2}, I32, "Silenceable error propagation policy"
)


class TransformOp(Op):
    """A step of a script. Its behaviour is registered in `pyopt.schedule`."""

    consumes: ClassVar[Sequence[str]] = ()  # The operand fields that may not be used afterwards.
    allows_repeats: ClassVar[bool] = False  # Whether a consumed handle may hold an op twice.
    is_matcher: ClassVar[bool] = False  # Whether it may stand in the sequence of a matcher.

    def consumed_positions(self) -> Sequence[int]:
        spans = [self.layout.fields[name].span(self) for name in self.consumes]
        return [position for span in spans for position in range(*span)]


class QueryOp(TransformOp):
    """Changes nothing, so it is dead if it has results and none is used."""

    def own_effects(self) -> Sequence[Effect] | None:
        if not self.results:
            return None
        return [Effect("read"), *[Effect("allocate", result) for result in self.results]]


class MatcherOp(QueryOp):
    is_matcher = True


class PatternOp(Op):
    """Names a group of patterns inside `transform.apply_patterns`."""

    syntax = "{attrs}"
    futile_flags: tuple[str, ...] = ()
    """Those that MLIR accepts and ignores. Setting one gives a warning."""


def consuming_uses(handle: Value) -> list[tuple[TransformOp, int]]:
    """The ops that consume a handle, oldest first, each with the operand's position."""
    return [
        (user, position)
        for user, position in reversed(handle.uses())
        if isinstance(user, TransformOp) and position in user.consumed_positions()
    ]


def is_permutation(numbers: Sequence[int]) -> bool:
    return sorted(numbers) == list(range(len(numbers)))


def verify_positions(op: Op, listed: Sequence[int], is_inverted: bool, is_all: bool) -> None:
    """Check a choice of operands, results or loops, as `{positions(...)}` spells it."""
    if is_all and is_inverted:
        raise op.error("cannot request both 'all' and 'inverted' values in the list")
    if is_all and listed:
        raise op.error("cannot both request 'all' and specific values in the list")
    if not is_all and not listed:
        raise op.error("must request specific values in the list if 'all' is not specified")
    if len(set(listed)) != len(listed):
        raise op.error("expected the listed values to be unique")
