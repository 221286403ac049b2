"""Where the behaviour of each transform op, and the patterns of each pattern op, are registered.

The functions are in the modules of `behaviours`, which load when a script first needs them.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeVar

from pyopt.dialects.transform.types import Payload
from pyopt.ir import Operation
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.support.diagnostics import Diagnostic

if TYPE_CHECKING:
    from pyopt.rewrite import Pattern
    from pyopt.schedule.interpreter import Interpreter

# In the order in which they are searched, so the light ones come first.
_MODULES: Final = (
    "control",
    "navigation",
    "debug",
    "cleanup",
    "matching",
    "packing",
    "loops",
    "structured",
    "tiling",
    "padding",
    "pattern_groups",
)

Behaviour = Callable[[Any, "Interpreter"], Results | None]
"""Runs a transform op, and returns the payload of each of its results."""

OneBehaviour = Callable[[Any, Any, "Interpreter"], Sequence[Payload | None] | None]
"""Runs a transform op on one target, and returns at most one entry for each of its results."""

PatternSource = Callable[[Any], Iterable["Pattern"]]

_BEHAVIOURS: dict[type[Operation], Behaviour] = {}
_PATTERNS: dict[type[Operation], PatternSource] = {}

T = TypeVar("T")


def _registrar(table: dict[type[Operation], T], kind: type[Operation]) -> Callable[[T], T]:
    def register(function: T) -> T:
        table[kind] = function
        return function

    return register


def behaviour(kind: type[Operation]) -> Callable[[Behaviour], Behaviour]:
    return _registrar(_BEHAVIOURS, kind)


def patterns_of(kind: type[Operation]) -> Callable[[PatternSource], PatternSource]:
    """Register the function that gives the patterns of an op inside `apply_patterns`."""
    return _registrar(_PATTERNS, kind)


def for_each_target(
    kind: type[Operation], accepts: type[Operation] = Operation
) -> Callable[[OneBehaviour], OneBehaviour]:
    """Register a behaviour that runs on each op of the first operand, inserting before it.

    A silenceable failure on one target does not keep it from the others.
    """

    def register(function: OneBehaviour) -> OneBehaviour:
        _BEHAVIOURS[kind] = lambda op, run: _apply_to_each(function, accepts, op, run)
        return function

    return register


def _apply_to_each(
    function: OneBehaviour, accepts: type[Operation], op: Operation, run: Interpreter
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
            entries = function(op, target, run) or [None] * len(results)
        except SilenceableError as error:
            problems += error.diagnostics
            continue
        for result, entry in zip(results, entries, strict=True):
            if entry is not None:
                result.append(entry)
    if problems:
        failure = SilenceableError(*problems)
        failure.results = results
        raise failure
    return results


def _find(table: dict[type[Operation], T], op: Operation) -> T:
    for module in _MODULES:
        if type(op) in table:
            break
        importlib.import_module(f"pyopt.schedule.behaviours.{module}")
    if type(op) not in table:
        raise op.error("is not something that pyopt's transform interpreter can run")
    return table[type(op)]


def find_behaviour(op: Operation) -> Behaviour:
    return _find(_BEHAVIOURS, op)


def find_patterns(op: Operation) -> Iterable[Pattern]:
    return _find(_PATTERNS, op)(op)
