"""Reads a list of passes that is given as one string."""

from __future__ import annotations

import shlex

from pyopt.passes.pipeline import Pipeline, create_pass, parse_pipeline, parse_steps
from pyopt.support.diagnostics import InvalidValueError


def parse_passes(text: str) -> Pipeline:
    """`--cse --inline`, `cse,inline` or `builtin.module(cse,inline)`."""
    if not text.lstrip().startswith("-"):
        is_anchored = text.lstrip().startswith("builtin.module(")
        return parse_pipeline(text) if is_anchored else Pipeline(steps=parse_steps(text))
    try:
        flags = [word.lstrip("-").partition("=") for word in shlex.split(text)]
    except ValueError as error:
        raise InvalidValueError(f"cannot read the passes '{text}': {error}") from None
    if len(flags) == 1 and flags[0][0] == "pass-pipeline":
        return parse_pipeline(flags[0][2])
    return Pipeline(steps=[create_pass(name, options) for name, _, options in flags])
