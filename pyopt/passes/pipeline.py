"""Pipelines of passes, and their text: `builtin.module(func.func(cse), inline)`."""

from __future__ import annotations

import re
from typing import Any

from pyopt.passes.base import NamedPipeline, Pass
from pyopt.passes.registry import find_pass, pass_names
from pyopt.support.diagnostics import InvalidValueError, did_you_mean, lacks

ANY_OP = "any"
_CLOSERS = {"(": ")", "{": "}", "[": "]", '"': '"', "'": "'"}


class Pipeline:
    """Steps to run on each op named `anchor`. A nested pipeline runs on the ops directly inside."""

    def __init__(self, anchor: str = ANY_OP, steps: list[Pass | Pipeline] | None = None) -> None:
        self.anchor = anchor
        self.steps: list[Pass | Pipeline] = []
        for step in steps or ():
            if isinstance(step, NamedPipeline):
                self.steps += Pipeline(anchor, parse_steps(step.steps())).steps
            else:
                self.steps.append(step)

    def passes(self) -> list[Pass]:
        groups = ([step] if isinstance(step, Pass) else step.passes() for step in self.steps)
        return [found for group in groups for found in group]


def _split(text: str, separators: str) -> list[str]:
    """Split at separators that are outside brackets and quotes."""
    parts = [""]
    awaited: list[str] = []
    for character in text:
        if awaited and character == awaited[-1]:
            awaited.pop()
        elif character in _CLOSERS and not (awaited and awaited[-1] in "\"'"):
            awaited.append(_CLOSERS[character])
        elif character in separators and not awaited:
            parts.append("")
            continue
        parts[-1] += character
    if awaited:
        raise InvalidValueError(f"missing '{awaited[-1]}' in '{text}'")
    return [part.strip() for part in parts if part.strip()]


def _unwrapped(text: str) -> str:
    is_wrapped = len(text) > 1 and text[0] in "{\"'" and text[-1] == _CLOSERS[text[0]]
    return text[1:-1] if is_wrapped else text


def _with_hint(message: str, hint: str | None) -> InvalidValueError:
    return InvalidValueError(f"{message}; {hint}" if hint else message)


def pass_named(name: str) -> type[Pass]:
    kind = find_pass(name)
    if kind is None:
        message = f"'{name}' does not refer to a registered pass or pass pipeline"
        raise _with_hint(message, lacks("pass", name) or did_you_mean(name, pass_names()))
    return kind


def create_pass(name: str, options: str = "") -> Pass:
    """`options` are as in `a=1 b=2,3 flag`."""
    kind = pass_named(name)
    fields = {key.replace("_", "-"): key for key in kind.options}
    values: dict[str, Any] = {}
    for setting in _split(options, " \t\n"):
        spelled, _, text = setting.partition("=")
        if spelled not in fields:
            hint = lacks("option", f"{name}={spelled}") or did_you_mean(spelled, fields)
            raise _with_hint(f"pass '{name}' has no option '{spelled}'", hint)
        key, text = fields[spelled], _unwrapped(text)
        field = kind.options[key]
        try:
            if field.is_list:
                items = [field.parse_item(_unwrapped(item)) for item in _split(text, ",")]
                values[key] = (*values.get(key, ()), *items)
            else:
                values[key] = field.parse_item(text)
        except InvalidValueError as error:
            raise InvalidValueError(f"option '{spelled}' of pass '{name}': {error}") from None
    return kind(**values)


def parse_steps(text: str) -> list[Pass | Pipeline]:
    """A comma-separated list of passes and nested pipelines."""
    steps: list[Pass | Pipeline] = []
    for part in _split(text, ","):
        found = re.fullmatch(r"([^\s(){}]+)\s*(?:\{(.*)\}|\((.*)\))?", part, re.DOTALL)
        if found is None:
            raise InvalidValueError(f"expected a pass or a nested pipeline, but got '{part}'")
        name, options, nested = found.groups()
        steps.append(
            create_pass(name, options or "")
            if nested is None
            else Pipeline(name, parse_steps(nested))
        )
    return steps


def parse_pipeline(text: str) -> Pipeline:
    steps = parse_steps(text)
    if len(steps) != 1 or not isinstance(steps[0], Pipeline):
        raise InvalidValueError(
            "expected pass pipeline to be wrapped with the anchor operation type, "
            "e.g. 'builtin.module(...)'"
        )
    return steps[0]
