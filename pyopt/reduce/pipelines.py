"""Shorter pipelines, and how to write one on a command line."""

from __future__ import annotations

from collections.abc import Iterator

from pyopt.passes.pipeline import ANY_OP, Pipeline
from pyopt.passes.spelling import changed_options, spell_pipeline


def shorter(pipeline: Pipeline) -> Iterator[Pipeline]:
    """The pipeline without one of its steps, at any depth, the last first."""
    steps = pipeline.steps
    for at, step in reversed(list(enumerate(steps))):
        yield Pipeline(pipeline.anchor, steps[:at] + steps[at + 1 :])
        for inner in shorter(step) if isinstance(step, Pipeline) else ():
            yield Pipeline(pipeline.anchor, [*steps[:at], inner, *steps[at + 1 :]])


def as_flags(pipeline: Pipeline) -> list[str]:
    if pipeline.passes() != pipeline.steps:
        anchor = "builtin.module" if pipeline.anchor == ANY_OP else pipeline.anchor
        return [f"--pass-pipeline={spell_pipeline(pipeline, anchor)}"]
    return [
        f"--{step.name}={changed_options(step)}".removesuffix("=") for step in pipeline.passes()
    ]
