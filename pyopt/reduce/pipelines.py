"""Shorter pipelines, and how to write one on a command line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pyopt.passes.base import Pass
from pyopt.passes.pipeline import ANY_OP, Pipeline


def shorter(pipeline: Pipeline) -> Iterator[Pipeline]:
    """The pipeline without one of its steps, at any depth, the last first."""
    steps = pipeline.steps
    for at, step in reversed(list(enumerate(steps))):
        yield Pipeline(pipeline.anchor, steps[:at] + steps[at + 1 :])
        for inner in shorter(step) if isinstance(step, Pipeline) else ():
            yield Pipeline(pipeline.anchor, [*steps[:at], inner, *steps[at + 1 :]])


def _spell_value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_spell_value, value))
    if isinstance(value, str):
        return value if re.fullmatch(r"[\w./-]+", value) else f"{{{value}}}"
    return str(value).lower()


def _spell_options(step: Pass) -> str:
    return " ".join(
        f"{key.replace('_', '-')}={_spell_value(getattr(step, key))}"
        for key, option in step.options.items()
        if getattr(step, key) != option.default
    )


def _spell(step: Pass | Pipeline) -> str:
    if isinstance(step, Pipeline):
        return f"{step.anchor}({','.join(map(_spell, step.steps))})"
    return f"{step.name}{{{_spell_options(step)}}}".removesuffix("{}")


def as_flags(pipeline: Pipeline) -> list[str]:
    if pipeline.passes() != pipeline.steps:
        anchor = "builtin.module" if pipeline.anchor == ANY_OP else pipeline.anchor
        return [f"--pass-pipeline={_spell(Pipeline(anchor, pipeline.steps))}"]
    return [f"--{step.name}={_spell_options(step)}".removesuffix("=") for step in pipeline.passes()]
