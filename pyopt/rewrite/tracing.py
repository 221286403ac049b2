"""Lets `--explain` watch rewrites. Drivers ask for the tracer once, so it is free when off."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from pyopt.ir import Operation, Value
from pyopt.rewrite.patterns import Outcome, Pattern, PatternSet
from pyopt.rewrite.rewriter import Rewriter

T = TypeVar("T")
Subject = TypeVar("Subject")
P = ParamSpec("P")


class Tracer(Protocol):
    def attempt(self, label: str, op: Operation, rewriter: Rewriter, work: Callable[[], T]) -> T:
        """Run `work`, which returns a `NoMatch`, False if it has nothing to say, or its result."""

    def name_of(self, item: Value) -> str:
        """What the trace calls a value."""

    def erases(self, op: Operation) -> None:
        """Called before an op is erased for being unused."""


TRACER: ContextVar[Tracer | None] = ContextVar("tracer", default=None)


class TracedPatterns(PatternSet):
    def __init__(self, inner: PatternSet, tracer: Tracer) -> None:
        super().__init__()
        self._inner = inner
        self._tracer = tracer

    def prepare(self, kinds: Iterable[type[Operation]]) -> None:
        self._inner.prepare(kinds)

    def _traced(self, pattern: Pattern) -> Pattern:
        def function(op: Operation, rewriter: Rewriter) -> Outcome:
            return self._tracer.attempt(pattern.label, op, rewriter, lambda: pattern(op, rewriter))

        return Pattern(function, pattern.roots, pattern.label, pattern.benefit)

    def for_kind(self, kind: type[Operation]) -> list[Pattern]:
        return [self._traced(pattern) for pattern in self._inner.for_kind(kind)]


def explained(
    transform: Callable[Concatenate[Rewriter, Subject, P], T],
) -> Callable[Concatenate[Rewriter, Subject, P], T]:
    """Trace a transform under its own name. Its subject is an op, or has one as `op`."""

    @wraps(transform)
    def traced(rewriter: Rewriter, subject: Any, /, *rest: P.args, **named: P.kwargs) -> T:
        def work() -> T:
            return transform(rewriter, subject, *rest, **named)

        tracer = TRACER.get()
        op = subject if isinstance(subject, Operation) else subject.op
        return work() if tracer is None else tracer.attempt(transform.__name__, op, rewriter, work)

    return traced
