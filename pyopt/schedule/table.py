"""How each transform op runs, and which patterns each pattern op stands for.

The functions for the ops of `dialects/transform/ops/NAME.py` are in `behaviours/NAME.py`, which
loads when a script first needs one. A plugin writes them beside its ops, with the same decorators.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from pyopt.dialects.transform.types import Payload
from pyopt.ir import Operation
from pyopt.opdef.models import Interface, implements
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.support.diagnostics import Diagnostic

if TYPE_CHECKING:
    from pyopt.rewrite import Pattern
    from pyopt.schedule.interpreter import Interpreter

OpT = TypeVar("OpT", bound=Operation)
T = TypeVar("T")

Behaviour = Callable[[OpT, "Interpreter"], Results | None]
"""Runs a transform op, and returns the payload of each of its results."""

OneBehaviour = Callable[[OpT, Any, "Interpreter"], Sequence[Payload | None] | Payload | None]
"""Runs a transform op on one target, and returns at most one entry for each of its results."""

PatternSource = Callable[[OpT], Iterable["Pattern"]]

_BEHAVIOURS: Interface[Behaviour[Any]] = Interface("behaviours")
_PATTERNS: Interface[PatternSource[Any]] = Interface("behaviours")


def behaviour(*kinds: type[OpT]) -> Callable[[Behaviour[OpT]], Behaviour[OpT]]:
    """Register the function that runs these transform ops."""
    return implements(_BEHAVIOURS, *kinds)


def patterns_of(kind: type[OpT]) -> Callable[[PatternSource[OpT]], PatternSource[OpT]]:
    """Register the function that gives the patterns of an op inside `apply_patterns`."""
    return implements(_PATTERNS, kind)


def for_each_target(
    kind: type[OpT], accepts: type[Operation] = Operation
) -> Callable[[OneBehaviour[OpT]], OneBehaviour[OpT]]:
    """Register a behaviour that runs on each op of the first operand, inserting before it.

    A silenceable failure on one target does not keep it from the others.
    """

    def register(function: OneBehaviour[OpT]) -> OneBehaviour[OpT]:
        _BEHAVIOURS.add(kind, partial(_apply_to_each, function, accepts))
        return function

    return register


def _apply_to_each(
    function: OneBehaviour[OpT], accepts: type[Operation], op: OpT, run: Interpreter
) -> Results:
    results: list[list[Payload]] = [[] for _ in op.results]
    problems: list[Diagnostic] = []
    for target in run.ops(op.operands[0]):
        try:
            if not isinstance(target, accepts):
                error = silenceable(op, "transform applied to the wrong op kind")
                raise error.note("when applied to this op", target.loc.position())
            if target.parent is not None:
                run.rewriter.before(target)
            answer = function(op, target, run) or [None] * len(results)
        except SilenceableError as error:
            problems += error.diagnostics
            continue
        entries = answer if isinstance(answer, Sequence) else [answer]
        if len(entries) != len(results):
            raise op.error(f"has {len(results)} results, but its function gave {len(entries)}")
        for result, entry in zip(results, entries, strict=True):
            if entry is not None:
                result.append(entry)
    if problems:
        failure = SilenceableError(*problems)
        failure.results = results
        raise failure
    return results


def _find(table: Interface[T], op: Operation) -> T:
    package, _, name = type(op).__module__.rpartition(".")
    if package == "pyopt.dialects.transform.ops":
        importlib.import_module(f"pyopt.schedule.behaviours.{name}")
    found = table.model_of(op)
    if found is None:
        raise op.error("is not something that pyopt's transform interpreter can run")
    return found


def find_behaviour(op: Operation) -> Behaviour[Operation]:
    return _find(_BEHAVIOURS, op)


def find_patterns(op: Operation) -> Iterable[Pattern]:
    return _find(_PATTERNS, op)(op)
