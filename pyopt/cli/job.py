"""One run of `pyopt`: each chunk of the input is parsed, transformed and printed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pyopt.cli import failures
from pyopt.cli.observers import Stopwatch
from pyopt.cli.terminal import Terminal
from pyopt.ir import Block, Context, Operation, Value
from pyopt.legacy import AUTO, CURRENT
from pyopt.legacy.eras import Spellings, print_in_era
from pyopt.passes.manager import Observer, PassManager
from pyopt.passes.pipeline import Pipeline
from pyopt.support.diagnostics import Diagnostic, PyoptError
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op
from pyopt.syntax.reading import parse_source

T = TypeVar("T")


class Job:
    """Set the attributes, then call `run`. A chunk that fails does not stop the later ones."""

    def __init__(self, terminal: Terminal, pipeline: Pipeline, printing: PrintOptions) -> None:
        self.terminal = terminal
        self.pipeline = pipeline
        self.printing = printing
        self.stopwatch = Stopwatch(terminal)
        self.observers: list[Observer] = []
        self.allow_unregistered = False
        self.implicit_module = True
        self.verify_each = True
        self.verify_roundtrip = False
        self.verify_diagnostics: str | None = None
        self.expected_dialects: str | None = None
        self.print_syntax = AUTO
        self.given_names: dict[Value | Block, str] | None = None
        self.status = 0
        self._spellings = Spellings()

    def run(self, source: Source, spans: list[tuple[int, int]]) -> list[str]:
        """The text of each chunk, which is empty for one that failed."""
        # Printing waits for the last chunk, since any of them can decide the era of the syntax.
        roots = [self._transform_chunk(source, span) for span in spans]
        with self.stopwatch.stage("Output", "printing"):
            is_generic = self.printing.generic and self.print_syntax == AUTO
            era = self._spellings.choose_era(
                CURRENT if is_generic else self.print_syntax, filter(None, roots)
            )
            return [self._print_chunk(root, era) if root else "" for root in roots]

    def _report(self, diagnostic: Diagnostic) -> None:
        self.terminal.report(diagnostic)
        if diagnostic.severity == "error":
            self.status = max(self.status, failures.REJECTED)

    def _attempt(self, work: Callable[[], T], emit: Callable[[Diagnostic], None]) -> T | None:
        try:
            return work()
        except PyoptError as error:
            for diagnostic in error.diagnostics:
                emit(diagnostic)
        except BrokenPipeError:
            raise
        except Exception as error:
            self.status = max(self.status, failures.report_crash(error, self.terminal))
        return None

    def _transform_chunk(self, source: Source, span: tuple[int, int]) -> Operation | None:
        if self.verify_diagnostics is None:
            return self._attempt(lambda: self._transform(source, span, self._report), self._report)
        from pyopt.cli.expectations import ExpectedDiagnostics

        expected = ExpectedDiagnostics(source, span, self.verify_diagnostics == "only-expected")
        root = self._attempt(lambda: self._transform(source, span, expected.check), expected.check)
        for mismatch in expected.mismatches():
            self._report(mismatch)
        return root

    def _transform(
        self, source: Source, span: tuple[int, int], emit: Callable[[Diagnostic], None]
    ) -> Operation:
        context = Context(allow_unregistered=self.allow_unregistered, handler=emit)
        context.given_names = self.given_names
        with self.stopwatch.stage("Parser", f"reading {source.name}"):
            try:
                root = self._spellings.parse(source, context, span, self.implicit_module)
            except PyoptError as error:
                at = error.diagnostics[-1].position
                if span[0] and at and at.line == source.line_and_column(span[0])[0]:
                    error.hint("what follows the split marker on its line is read as MLIR")
                raise
        if self.verify_roundtrip:
            self._check_roundtrip(root)
        PassManager(context, [*self.observers, self.stopwatch], self.verify_each).run(
            self.pipeline, root
        )
        if self.expected_dialects is not None:
            from pyopt.passes.leftovers import expect_dialects

            expect_dialects(root, self.expected_dialects.replace(",", " ").split())
        return root

    def _check_roundtrip(self, root: Operation) -> None:
        # The custom form leaves out implicit terminators, and so cannot keep every location.
        for generic in (True, False):
            exact = PrintOptions(generic=True, debug_info=generic)
            reference = print_op(root, exact)
            text = reference if generic else print_op(root, PrintOptions(debug_info=True))
            context = Context(allow_unregistered=self.allow_unregistered)
            again = parse_source(Source(text, "<roundtrip>"), context, None, self.implicit_module)
            if print_op(again, exact) != reference:
                raise root.plain_error(
                    "roundtrip testing failed: the IR differs after printing and parsing"
                )

    def _print_chunk(self, root: Operation, era: str) -> str:
        def work() -> str:
            return print_in_era(root, self.printing, era)

        return self._attempt(work, self._report) or ""
