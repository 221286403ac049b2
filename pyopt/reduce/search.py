"""Tries edits, and keeps each that leaves a smaller file with the same failure."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Final

from pyopt.ir import Context, Operation, verify
from pyopt.legacy import AUTO
from pyopt.legacy.eras import Spellings, print_in_era
from pyopt.reduce import numbers, structure
from pyopt.reduce.edits import Edit, Strategy
from pyopt.reduce.failures import CHANGED_RESULT, Failure, PipelineTest, Test
from pyopt.reduce.functions import update_signatures
from pyopt.reduce.pipelines import shorter
from pyopt.support.limits import room_to_nest
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions

_STRATEGIES: Final = (
    Strategy("removing symbols", structure.unused_symbols, structure.remove),
    Strategy("removing ops", structure.outer_ops, structure.remove),
    Strategy("removing results", structure.function_results),
    Strategy("removing ops", structure.outer_ops, structure.remove_with_producers),
    Strategy("removing arguments", structure.unused_arguments),
    Strategy("removing regions", structure.regions, in_bulk=False),
    Strategy("removing branches", structure.branches, in_bulk=False),
    Strategy("removing nested ops", structure.inner_ops, structure.remove),
    Strategy("bypassing ops", structure.bypasses, in_bulk=False),
    Strategy("shrinking shapes", numbers.shapes, in_bulk=False),
    Strategy("removing operands", structure.operands, in_bulk=False),
    Strategy("removing attributes", structure.attributes),
    Strategy("shrinking constants", numbers.constants, in_bulk=False),
)
_LARGE: Final = 300  # Ops.
_SLICE_DEPTHS: Final = (1, 3)
_LEAST_SECONDS: Final = 10.0
_TIMES_FIRST_RUN: Final = 5


class _TooSlow(BaseException):
    """Not an `Exception`, which a test would take for a crash."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _TooSlow

    if not hasattr(signal, "setitimer"):
        yield
        return
    handler = signal.signal(signal.SIGALRM, stop)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


class Reduction:
    """`text` is the smallest file so far. `on_progress` hears of each smaller one, and how."""

    def __init__(self, source: Source, test: Test, allow_unregistered: bool = False) -> None:
        self.test = test
        self.on_progress: Callable[[str], None] = lambda _: None
        self.seconds_each: float | None = None
        self.failure: Failure | None = None
        self.tests_run = 0
        self._first_run = 0.0
        self._allow_unregistered = allow_unregistered
        spellings = Spellings()
        given = spellings.parse(source, Context(allow_unregistered=allow_unregistered))
        self._era = spellings.choose_era(AUTO, [given])
        self.text = self._print(given)
        self._module = self._parse(self.text)
        self._tried = {hash(self.text)}

    @property
    def op_count(self) -> int:
        return len(self._module.walk()) - 1

    def find_failure(self) -> Failure | None:
        """Call this first. If it finds none, there is nothing to reduce."""
        start = time.monotonic()
        self.failure = self.test(self.text, self._parse(self.text), None)
        if self.failure is None and isinstance(self.test, PipelineTest):
            self.failure = Failure(CHANGED_RESULT)
            if self.op_count < _LARGE or not self._isolate_suspect(self.test):
                self.failure = self.test(self.text, self._parse(self.text), self.failure)
        self._first_run = time.monotonic() - start
        return self.failure

    def run(self) -> None:
        with room_to_nest():
            before = None
            while self.text != before:
                before = self.text
                for strategy in _STRATEGIES:
                    self._sweep(strategy)
        # Passes go last, so that the file also fails under the pipeline as it was given.
        while self._drop_pass():
            pass

    def _print(self, module: Operation) -> str:
        return print_in_era(module, PrintOptions(), self._era).rstrip("\n") + "\n"

    def _parse(self, text: str) -> Operation:
        context = Context(allow_unregistered=self._allow_unregistered)
        return Spellings().parse(Source(text, "<candidate>"), context)

    def _still_fails(self, test: Test, text: str) -> bool:
        assert self.failure is not None
        self.tests_run += 1
        ample = max(_LEAST_SECONDS, _TIMES_FIRST_RUN * self._first_run)
        try:
            with _time_limit(self.seconds_each or ample):
                failure = test(text, self._parse(text), self.failure)
        except _TooSlow:
            return False
        if failure is None or not failure.fits(self.failure):
            return False
        self.failure = failure
        return True

    def _attempt(self, name: str, module: Operation, edit: Edit) -> bool:
        """`edit` changes `module`, a copy of the best one."""
        try:
            edit()
            update_signatures(module)
            verify(module)
            text = self._print(module)
            if hash(text) in self._tried:
                return False
            module = self._parse(text)
        except Exception:  # Edits are blind, and what they break may also break a verifier.
            return False
        self._tried.add(hash(text))
        # No order of texts descends for ever, so the search ends.
        if (len(module.walk()) - 1, len(text), text) >= (self.op_count, len(self.text), self.text):
            return False
        if not self._still_fails(self.test, text):
            return False
        self.text, self._module = text, module
        self.on_progress(name)
        return True

    def _isolate_suspect(self, test: PipelineTest) -> bool:
        """A model takes minutes to run and can hide a fault that a small piece of it shows."""
        suspects = test.suspects(self._parse(self.text))
        for depth, suspect in product(_SLICE_DEPTHS, suspects):
            module = self._module.clone()
            edit = partial(structure.keep_around, module.walk()[suspect], depth)
            if self._attempt("isolating an op", module, edit):
                return True
        return False

    def _sweep(self, strategy: Strategy) -> None:
        """Try runs of the strategy's edits: all of them, then halves, and so on."""
        count = len(list(strategy.find(self._module)))
        length = count if strategy.in_bulk else min(count, 1)
        while length:
            start = 0
            while start < count:
                module = self._module.clone()
                run = list(strategy.find(module))[start : start + length]
                if self._attempt(strategy.name, module, partial(strategy.apply, run)):
                    earlier, count = count, len(list(strategy.find(self._module)))
                    # Edits before this run may have gone with it.
                    start = max(0, start - max(0, earlier - count - length))
                else:
                    start += length
            length = 0 if length == 1 else min((length + 1) // 2, count)

    def _drop_pass(self) -> bool:
        if isinstance(test := self.test, PipelineTest):
            for pipeline in shorter(test.pipeline):
                if self._still_fails(fewer := replace(test, pipeline=pipeline), self.text):
                    self.test = fewer
                    self.on_progress("dropping a pass")
                    return True
        return False
