"""Reads the commands of a test as lit does: RUN, DEFINE, REDEFINE and END. anywhere in a line."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from pyopt.support.diagnostics import error_at
from pyopt.support.source import Position

# `REDEFINE:` ends in another of these. Of a line's keywords, lit heeds the first.
LIT_WORDS = ("RUN", "DEFINE", "XFAIL", "REQUIRES", "UNSUPPORTED", "ALLOW_RETRIES")
_DIRECTIVE = re.compile(rf"(?:(?P<word>REDEFINE|{'|'.join(LIT_WORDS)}):|END\.)(?P<rest>.*)")
_DEFINITION = re.compile(r"\s*(%\{[_a-zA-Z][-\w:]*\})\s*=(.*)")
_TOKEN = re.compile(
    r"""(\d*[<>]+(?:&\d*)?|[|&;]+|`|\$\()|((?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s<>|&;`])+)"""
)
_LONGEST_COMMAND = 1_000_000


class Command(NamedTuple):
    """`redirections` maps an operator such as `>` to its file. Any other operator is there too."""

    words: list[str]
    redirections: dict[str, str]


class Pipe(NamedTuple):
    position: Position
    commands: list[Command]


def _directives(path: str, text: str) -> Iterator[tuple[Position, str, str]]:
    """The place, keyword and text of each, with its continued lines."""
    start, keyword, joined = None, "", ""
    for number, line in enumerate(text.split("\n"), 1):
        found = _DIRECTIVE.search(line)
        if found and not found["word"] and not found["rest"].strip():
            break
        if not found or found["word"] not in ("RUN", "DEFINE", "REDEFINE"):
            continue
        if start and found["word"] != keyword:
            break
        start, keyword = start or Position(path, number, 1), found["word"]
        rest = found["rest"].rstrip()
        joined = joined + rest if keyword == "RUN" else f"{joined.rstrip()} {rest.lstrip()}"
        if joined.endswith("\\"):
            joined = joined[:-1]
        else:
            yield start, keyword, joined
            start, joined = None, ""
    if start:
        raise error_at(start, f"this {keyword} line ends in '\\', but no other continues it")


def _define(known: dict[str, str], position: Position, keyword: str, text: str) -> dict[str, str]:
    """lit expands the newest name first and each name once, so a value can use older names."""
    found = _DEFINITION.fullmatch(text)
    if found is None:
        raise error_at(position, f"expected '%{{name}} = value' after '{keyword}:'")
    name, value = found[1], found[2].strip()
    if keyword == "REDEFINE":
        return known | {name: value}  # A new name is one from lit's configuration, and comes last.
    if name in known:
        raise error_at(position, f"'{name}' is already defined; use 'REDEFINE:'")
    return {name: value} | known


def _expanded(position: Position, text: str, known: dict[str, str]) -> str:
    text = text.replace("%%", "\0")
    for name, value in known.items():
        if len(text) + text.count(name) * len(value) > _LONGEST_COMMAND:
            raise error_at(
                position, f"this RUN line exceeds the limit of {_LONGEST_COMMAND:,} characters"
            )
        text = text.replace(name, value)
    return text.replace("\0", "%%")


def _pipes(position: Position, text: str) -> list[Pipe]:
    pipes, pending = [Pipe(position, [Command([], {})])], ""
    for operator, word in _TOKEN.findall(text):
        command = pipes[-1].commands[-1]
        if operator in ("&&", ";"):
            pipes.append(Pipe(position, [Command([], {})]))
        elif operator == "|":
            pipes[-1].commands.append(Command([], {}))
        elif operator:
            command.redirections[operator] = ""
        else:
            try:
                words = shlex.split(word)
            except ValueError as error:
                raise error_at(position, f"cannot read this RUN line: {error}") from None
            if pending.endswith(("<", ">")):
                command.redirections[pending] = "".join(words)
            else:
                command.words.extend(words)
        pending = operator
    return pipes


def read_script(path: str, text: str) -> list[Pipe]:
    """In the order that they run. The substitutions that lit itself defines are still in them."""
    pipes: list[Pipe] = []
    known: dict[str, str] = {}
    for position, keyword, rest in _directives(path, text):
        if keyword == "RUN":
            pipes += _pipes(position, _expanded(position, rest, known))
        else:
            known = _define(known, position, keyword, rest)
    return pipes
