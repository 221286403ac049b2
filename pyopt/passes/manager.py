"""Runs a pipeline, verifying after each pass."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Context, Operation, Trait, verify
from pyopt.opdef.models import names_of
from pyopt.passes.base import Pass
from pyopt.passes.pipeline import ANY_OP, Pipeline
from pyopt.support.diagnostics import PyoptError
from pyopt.support.limits import room_to_nest


class Observer:
    """Is told of each run of a pass on an op."""

    def before_pass(self, step: Pass, op: Operation) -> None:
        """Called before the pass runs."""

    def after_pass(self, step: Pass, op: Operation) -> None:
        """Called once the pass has run and its result is verified."""

    def after_failure(self, step: Pass, op: Operation) -> None:
        """Called instead of `after_pass`. The IR may be invalid."""


class PassManager:
    def __init__(
        self, context: Context, observers: Sequence[Observer] = (), verify_each: bool = True
    ) -> None:
        self.context = context
        self.observers = observers
        self.verify_each = verify_each

    def run(self, pipeline: Pipeline, root: Operation) -> None:
        if pipeline.anchor not in (ANY_OP, root.name):
            raise root.plain_error(
                f"can't run '{pipeline.anchor}' pass manager on '{root.name}' op"
            )
        with room_to_nest():
            self._run_steps(pipeline.steps, root)

    def _run_steps(self, steps: Sequence[Pass | Pipeline], op: Operation) -> None:
        for step in steps:
            if isinstance(step, Pipeline):
                self._run_nested(step, op)
            elif step.anchor is None or step.anchor in names_of(type(op)):
                self._run_pass(step, op)
            else:
                self._run_nested(Pipeline(step.anchor or ANY_OP, [step]), op)

    def _run_nested(self, pipeline: Pipeline, parent: Operation) -> None:
        """A failure on one op does not keep the pipeline from its siblings."""
        anchors = {step.anchor for step in pipeline.steps if isinstance(step, Pass)} - {None}
        failures = []
        for op in parent.children():
            is_isolated = op.traits & Trait.ISOLATED
            if pipeline.anchor in names_of(type(op)) or (
                pipeline.anchor == ANY_OP and is_isolated and anchors <= names_of(type(op))
            ):
                if not is_isolated:
                    raise op.error(
                        "trying to schedule a pass on an operation "
                        "not marked as 'IsolatedFromAbove'"
                    )
                try:
                    self._run_steps(pipeline.steps, op)
                except PyoptError as error:
                    failures.append(error)
        if failures:
            raise PyoptError(*[found for error in failures for found in error.diagnostics])

    def _run_pass(self, step: Pass, op: Operation) -> None:
        for observer in self.observers:
            observer.before_pass(step, op)
        try:
            step.run(op, self.context)
            if self.verify_each:
                verify(op)
        except PyoptError:
            for observer in reversed(self.observers):
                observer.after_failure(step, op)
            raise
        for observer in reversed(self.observers):
            observer.after_pass(step, op)
