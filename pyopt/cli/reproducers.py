"""A reproducer is a file of IR that also holds the pipeline to run on it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Final

from pyopt.cli.output import write_output
from pyopt.ir import Operation
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.symbols import symbol_name
from pyopt.passes.base import Pass
from pyopt.passes.manager import Observer
from pyopt.passes.pipeline import Pipeline, parse_pipeline
from pyopt.passes.spelling import spell_pipeline
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.support.inputs import REPRODUCER
from pyopt.support.strings import quote
from pyopt.syntax import PrintOptions, print_op

_METADATA_END: Final = "\n#-}\n"


def with_stored_pipeline(root: Operation, stored: Mapping[str, str], given: Pipeline) -> Pipeline:
    """The file's pipeline, followed by the passes of the command line."""
    if "pipeline" not in stored:
        raise root.plain_error(f"--run-reproducer needs a pipeline under '{REPRODUCER}'")
    try:
        pipeline = parse_pipeline(stored["pipeline"])
    except InvalidValueError as error:
        raise root.plain_error(f"in the reproducer's pipeline: {error}") from None
    return Pipeline(pipeline.anchor, [*pipeline.steps, *given.steps])


def reproducer(root: Operation, pipeline: Pipeline, options: PrintOptions, verifies: bool) -> str:
    text = print_op(root, options.changed(skip_regions=False, pretty_locations=False))
    head = (
        f"{text.removesuffix(_METADATA_END)},\n"
        if text.endswith(_METADATA_END)
        else text + "\n{-#\n"
    )
    return (
        f"{head}  external_resources: {{\n    {REPRODUCER}: {{\n"
        f"      pipeline: {quote(spell_pipeline(pipeline, root.name, in_full=True))},\n"
        f"      disable_threading: false,\n      verify_each: {str(verifies).lower()}\n"
        f"    }}\n  }}{_METADATA_END}"
    )


class CrashReproducer(Observer):
    """Writes the IR as it was before the pipeline that fails or, if `is_local`, before the pass."""

    def __init__(self, path: str, is_local: bool, options: PrintOptions, verifies: bool) -> None:
        self.path = path
        self.is_local = is_local
        self.options = options
        self.verifies = verifies
        self._text = self._running = ""
        self._failed: tuple[str, str] | None = None  # Those two, at the first failure.

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._running = f"`{step.title}` on '{op.name}' operation"
        if name := symbol_name(op):
            self._running += f": {spell_symbol(name)}"
        if self.is_local:
            alone = Pipeline(op.name, [step])
            for root in op.ancestors():
                alone, op = Pipeline(root.name, [alone]), root
            self._text = reproducer(op, alone, self.options, self.verifies)

    def after_failure(self, step: Pass, op: Operation) -> None:
        self._failed = self._failed or (self._running, self._text)

    @contextmanager
    def watching(self, root: Operation, pipeline: Pipeline) -> Iterator[None]:
        self._text = reproducer(root, pipeline, self.options, self.verifies)
        self._failed = None
        try:
            yield
        except Exception as error:
            running, text = self._failed or (self._running, self._text)
            try:
                write_output(self.path, [text])
                place = f"reproducer generated at `{self.path}`"
            except PyoptError as unwritten:  # It must not hide the failure itself.
                place = unwritten.diagnostics[0].message
            if isinstance(error, PyoptError):
                summary = root.diagnostic(
                    "error", "Failures have been detected while processing an MLIR pass pipeline"
                )
                summary.note(f"Pipeline failed while executing [{running}]: {place}")
                error.diagnostics.append(summary)
            raise
