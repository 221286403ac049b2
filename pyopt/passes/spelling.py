"""From a pipeline to its text."""

from __future__ import annotations

import re

from pyopt.passes.base import Pass
from pyopt.passes.pipeline import ANY_OP, Pipeline


def _spell_value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_spell_value, value))
    if isinstance(value, str):
        return value if re.fullmatch(r"[\w./-]*", value) else f"{{{value}}}"
    return str(value).lower()


def changed_options(step: Pass) -> str:
    return " ".join(
        f"{key.replace('_', '-')}={_spell_value(getattr(step, key))}"
        for key, option in step.options.items()
        if getattr(step, key) != option.default
    )


def _all_options(step: Pass) -> str:
    """As MLIR shows them: sorted, with lists in braces, and just a gap for an empty list."""
    values = {key.replace("_", "-"): getattr(step, key) for key in step.options}
    texts = {key: _spell_value(value) for key, value in values.items()}
    return " ".join(
        (texts[key] and f"{key}={{{texts[key]}}}")
        if isinstance(values[key], tuple)
        else f"{key}={texts[key]}"
        for key in sorted(values)
    )


def _nested(pipeline: Pipeline, anchor: str) -> list[Pass | Pipeline]:
    """The steps, with each pass that runs on another op in a pipeline for that op."""
    return [
        Pipeline(step.anchor, [step])
        if isinstance(step, Pass) and step.anchor and anchor not in (step.anchor, ANY_OP)
        else step
        for step in pipeline.steps
    ]


def spell_pipeline(
    pipeline: Pipeline, anchor: str, *, in_full: bool = False, newline: str = ""
) -> str:
    """`in_full` shows every option. With a `newline`, each step has a line of its own."""
    inner = newline and newline + "  "
    texts = []
    for step in _nested(pipeline, anchor):
        if isinstance(step, Pipeline):
            texts.append(spell_pipeline(step, step.anchor, in_full=in_full, newline=inner))
        else:
            options = _all_options(step) if in_full else changed_options(step)
            texts.append(step.name + (f"{{{options}}}" if options else ""))
    return f"{anchor}({','.join([inner + text for text in texts])}{newline})"
