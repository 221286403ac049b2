"""Finds the rewrite that changed a result, by running its pass again and stopping it early."""

from __future__ import annotations

import copy
import io
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Final, NamedTuple, TypeVar

from pyopt.ir import Context, Operation, verify
from pyopt.passes.base import Pass
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.patterns import REWRITTEN
from pyopt.rewrite.tracing import TRACER
from pyopt.support.diagnostics import Diagnostic
from pyopt.support.source import Position

T = TypeVar("T")

_MOST_SECONDS: Final = 120


class _Rewrite(NamedTuple):
    """`turn` counts every attempt before it. A transform leaves its caller to finish the change."""

    label: str
    op_name: str
    position: Position | None
    turn: int
    is_finished: bool


class _Stop(BaseException):
    """Not an `Exception`, which a pass might catch."""


class _Tracer:
    """Notes the outermost rewrites. It stops the pass before a turn, or right after one."""

    def __init__(self, stop_before: int = -1, stop_after: int = -1) -> None:
        self.rewrites: list[_Rewrite] = []
        self._stop_before, self._stop_after = stop_before, stop_after
        self._turn, self._is_busy = -1, False

    def _begin(self, label: str, op: Operation) -> _Rewrite:
        self._turn += 1
        if self._turn == self._stop_before:
            raise _Stop
        return _Rewrite(label, op.name, op.loc.position(), self._turn, is_finished=False)

    def attempt(self, label: str, op: Operation, rewriter: Rewriter, work: Callable[[], T]) -> T:
        if self._is_busy:
            return work()
        rewrite, self._is_busy = self._begin(label, op), True
        try:
            outcome = work()
        finally:
            self._is_busy = False
        if self._turn == self._stop_after:
            raise _Stop
        if outcome is not False and not isinstance(outcome, NoMatch):
            is_finished = outcome is True or outcome is REWRITTEN
            self.rewrites.append(rewrite._replace(is_finished=is_finished))
        return outcome

    def name_of(self, item: object) -> str:
        return "a value"

    def erases(self, op: Operation) -> None:
        if not self._is_busy:
            self.rewrites.append(self._begin("dead-code", op))


class Blame:
    """`step` turned `original` into `changed`."""

    def __init__(self, step: Pass, original: Operation, changed: Operation) -> None:
        self._step, self._original, self._changed = copy.copy(step), original, changed
        self._step.statistics = {}
        self._deadline = time.monotonic() + _MOST_SECONDS

    @contextmanager
    def _rerun(self, tracer: _Tracer) -> Iterator[Operation]:
        """A copy as far as the pass gets with it, where it can see the same symbols."""
        if time.monotonic() > self._deadline:
            raise TimeoutError
        op, token = self._original.clone(), TRACER.set(tracer)
        if self._changed.parent is not None:
            self._changed.parent.insert(op, self._changed)
        try:
            try:
                with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                    self._step.run(op, Context(allow_unregistered=True))
            except _Stop:
                pass
            finally:
                TRACER.reset(token)
            verify(op)
            yield op
        finally:
            op.erase()

    def note(self, differs: Callable[[Operation], bool]) -> Diagnostic | None:
        """Names a rewrite before which the results agree, and after which they do not."""

        def differs_at(tracer: _Tracer) -> bool:
            with self._rerun(tracer) as op:
                return differs(op)

        def differs_after(rewrite: _Rewrite) -> bool:
            turn = rewrite.turn
            return differs_at(
                _Tracer(stop_after=turn) if rewrite.is_finished else _Tracer(turn + 1)
            )

        try:
            with self._rerun(whole := _Tracer()):
                count = len(whole.rewrites)
            at = bisect_left(whole.rewrites, True, key=differs_after)
            # A pass may also change the IR between the rewrites that it reports.
            if at == count or differs_at(_Tracer(stop_before=whole.rewrites[at].turn)):
                return None
        except TimeoutError:
            message = f"the rewrite that caused it was not found in {_MOST_SECONDS} seconds"
            return Diagnostic("note", None, f"{message}; pyopt-reduce can shrink the file")
        except Exception:  # The IR is not valid halfway, or the pass cannot run twice or alone.
            return None
        label, op_name, position, *_ = whole.rewrites[at]
        message = f"first caused by '{label}' on '{op_name}', rewrite {at + 1} of {count}"
        return Diagnostic("note", position, message)
