"""One run of `pyopt`: each chunk of the input is parsed, transformed and printed."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from io import StringIO
from typing import TYPE_CHECKING, TypeVar

from pyopt.cli import failures
from pyopt.cli.observers import Stopwatch
from pyopt.cli.output import write_output
from pyopt.cli.terminal import Terminal
from pyopt.ir import Block, Context, Operation, Value
from pyopt.legacy import AUTO, CURRENT
from pyopt.legacy.eras import Spellings, print_in_era
from pyopt.passes.manager import Observer, PassManager
from pyopt.passes.pipeline import Pipeline
from pyopt.support.diagnostics import Diagnostic, PyoptError
from pyopt.support.inputs import REPRODUCER
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op
from pyopt.syntax.reading import parse_source

if TYPE_CHECKING:
    from pyopt.cli.reproducers import CrashReproducer

T = TypeVar("T")


class Job:
    """Set the attributes, then call `transform`. A chunk that fails does not stop the rest."""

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
        self.dumps_pipeline = False
        self.runs_reproducer = False
        self.reproducer_path: str | None = None
        self.crash_reproducer: CrashReproducer | None = None
        self.status = 0
        self.printed: list[str] = []  # What each chunk's passes printed, if there are several.
        self._spellings = Spellings()

    def transform(self, source: Source, spans: list[tuple[int, int]]) -> list[Operation | None]:
        """The IR of each chunk, or None for one that failed."""
        if len(spans) == 1:
            return [self._transform_chunk(source, spans[0])]
        roots = []
        for span in spans:
            with redirect_stdout(StringIO()) as printed:
                roots.append(self._transform_chunk(source, span))
            self.printed.append(printed.getvalue())
        return roots

    def texts(self, roots: list[Operation | None]) -> list[str]:
        """Printing waits for the last chunk, since any of them can decide the era of the syntax."""
        with self.stopwatch.stage("Output", "printing"):
            is_modern = self.printing.generic or self.printing.is_annotated
            era = CURRENT if is_modern and self.print_syntax == AUTO else self.print_syntax
            era = self._spellings.choose_era(era, filter(None, roots))
            return [self._print_chunk(root, era) if root else "" for root in roots]

    def bytecode(self, root: Operation) -> list[bytes | memoryview]:
        from pyopt.bytecode.writing import write_bytecode

        with self.stopwatch.stage("Output", "writing bytecode"):
            return self._attempt(lambda: write_bytecode(root, self._report), self._report) or []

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
        if self.runs_reproducer:
            context.external_resources[REPRODUCER] = {}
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
        pipeline, crash = self._pipeline_for(root, context), self.crash_reproducer
        observers = [*self.observers, *filter(None, [crash]), self.stopwatch]
        with crash.watching(root, pipeline) if crash else nullcontext():
            PassManager(context, observers, self.verify_each).run(pipeline, root)
        if self.expected_dialects is not None:
            from pyopt.passes.leftovers import expect_dialects

            expect_dialects(root, self.expected_dialects.replace(",", " ").split())
        return root

    def _pipeline_for(self, root: Operation, context: Context) -> Pipeline:
        """The pipeline to run, once it has been shown or saved as the flags ask."""
        pipeline = self.pipeline
        if not (self.runs_reproducer or self.dumps_pipeline or self.reproducer_path):
            return pipeline
        from pyopt.cli.reproducers import reproducer, with_stored_pipeline
        from pyopt.passes.spelling import spell_pipeline

        if self.runs_reproducer:
            pipeline = with_stored_pipeline(root, context.external_resources[REPRODUCER], pipeline)
        if self.dumps_pipeline:
            text = spell_pipeline(pipeline, root.name, in_full=True, newline="\n")
            self.terminal.write(f"Pass Manager with {len(pipeline.steps)} passes:\n{text}\n\n")
            for step in pipeline.passes():
                self.terminal.write(step.appendix())
        if self.reproducer_path:
            text = reproducer(root, pipeline, self.printing, self.verify_each)
            write_output(self.reproducer_path, [text])
        return pipeline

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
