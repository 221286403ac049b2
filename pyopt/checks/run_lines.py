"""Reads the RUN lines of a test, and runs the pyopt commands in them without a shell."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pyopt.support.diagnostics import PyoptError, error_at
from pyopt.support.source import Position

_RUN = re.compile(r"\s*//+\s*RUN:(.*)")
_PYOPT = re.compile(r"%?(?:pyopt|mlir-opt|iree-opt)(?:-\d+)?")
_FILECHECK = re.compile(r"%?(?:FileCheck|filecheck)(?:-\d+)?")
_TOKEN = re.compile(r"""(\d*[<>|&;]+\d*|`|\$\()|((?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s<>|&;`])+)""")
_PREFIX_OPTIONS = ("check-prefix", "check-prefixes")
# The options of FileCheck that do not change how a CHECK line must be written.
_OPTIONS_WITH_VALUES = ("dump-input", "dump-input-context", "implicit-check-not")
_PLAIN_OPTIONS = ("allow-empty", "allow-unused-prefixes", "enable-var-scope", "v", "vv")
# -P keeps a file of the current folder from standing in for a module.
_COMMAND = (sys.executable, "-P", "-c", "from pyopt.cli.opt import main; main()")


class RunLine(NamedTuple):
    """A command that ends in FileCheck. `stages` has the words of each part before that."""

    position: Position
    stages: list[list[str]]
    prefixes: list[str]
    checker_problem: str | None

    def refusal(self, problem: str) -> PyoptError:
        return error_at(self.position, f"cannot run this RUN line: {problem}").hint(
            "--check-prefix updates only the RUN lines that use a prefix"
        )


def _commands(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each command with its continued lines, and the number of its first line."""
    start, command = 0, ""
    for number, line in enumerate(lines, 1):
        if found := _RUN.match(line):
            start, command = start or number, command + found[1].rstrip()
            if command.endswith("\\"):
                command = command[:-1]
            else:
                yield start, command
                start, command = 0, ""
    if start:
        yield start, command


def _options(words: Sequence[str], valued: Collection[str]) -> Iterator[tuple[str, str]]:
    """The name and value of each flag. Any other word comes with an empty name."""
    pending = iter(words)
    for word in pending:
        name, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            yield "", word
        else:
            yield name, next(pending, "") if name in valued and not equals else value


def _read_checker(words: Sequence[str]) -> tuple[list[str], str | None]:
    prefixes, problem = [], None
    for name, value in _options(words, (*_PREFIX_OPTIONS, *_OPTIONS_WITH_VALUES)):
        if name in _PREFIX_OPTIONS:
            prefixes += value.split(",")
        elif not name and value != "%s":
            problem = problem or f"FileCheck is given '{value}'; only %s is supported"
        elif name not in ("", *_OPTIONS_WITH_VALUES, *_PLAIN_OPTIONS):
            problem = problem or f"FileCheck's option '--{name}' is not supported"
    for prefix in prefixes:
        if not re.fullmatch(r"[A-Za-z][\w-]*", prefix) or prefix in ("RUN", "COM"):
            problem = f"'{prefix}' is not a valid check prefix"
    return list(dict.fromkeys(prefixes)) or ["CHECK"], problem


def read_run_lines(path: str, lines: Sequence[str]) -> list[RunLine]:
    """A RUN line without FileCheck has no checks to write, and is left out."""
    runs = []
    for number, command in _commands(lines):
        position = Position(path, number, 1)
        stages: list[list[str]] = [[]]
        for operator, word in _TOKEN.findall(command):
            if operator == "|":
                stages.append([])
                continue
            try:
                stages[-1] += [operator] if operator else shlex.split(word)
            except ValueError as error:
                raise error_at(position, f"cannot read this RUN line: {error}") from None
        for at, stage in enumerate(stages):
            if checker := [n for n, word in enumerate(stage) if _FILECHECK.fullmatch(word)]:
                prefixes, problem = _read_checker(stage[checker[0] + 1 :])
                if checker[0] or not 0 < at == len(stages) - 1:
                    problem = "FileCheck must be the last command of a pipe from pyopt"
                runs.append(RunLine(position, stages[:at], prefixes, problem))
                break
    return runs


def _substituted(run: RunLine, word: str) -> str:
    path = os.path.abspath(run.position.file)
    known = {"%s": path, "%S": os.path.dirname(path), "%p": os.path.dirname(path), "%%": "%"}

    def value(found: re.Match[str]) -> str:
        if found[0] not in known:
            raise run.refusal(f"'{found[0]}' is not supported; only %s, %S and %p are")
        return known[found[0]]

    return re.sub(r"%%|%\{[^}]*\}|%[A-Za-z]+", value, word)


def _arguments(run: RunLine, stage: list[str], plugins: Collection[str]) -> list[str]:
    if not stage or not _PYOPT.fullmatch(stage[0]):
        raise run.refusal(f"'{stage[0] if stage else '|'}' is not pyopt")
    # `< %s` gives the same output as `%s`, but for the file's name in locations.
    words = [word for at, word in enumerate(stage) if stage[at : at + 2] != ["<", "%s"]][1:]
    for word in words:
        if (token := _TOKEN.match(word)) and token[1]:
            raise run.refusal(f"'{token[1]}' needs a shell")
    words = [_substituted(run, word) for word in words]
    for at, word in enumerate(words):
        name, value = next(_options(words[at : at + 2], ("o", "load-plugin")))
        if name == "o" and value != "-":
            raise run.refusal(f"'{word}' would write a file")
        if name == "load-plugin" and os.path.realpath(value) not in map(os.path.realpath, plugins):
            raise run.refusal(f"it would run the code in '{value}'").hint(
                "to allow that, give the same --load-plugin to pyopt-update-checks"
            )
    return words


def commands_of(run: RunLine, plugins: Collection[str]) -> list[list[str]]:
    """The arguments of each pyopt in the pipe. Only these `plugins` may be loaded."""
    commands = [_arguments(run, stage, plugins) for stage in run.stages]
    if run.checker_problem:
        raise run.refusal(run.checker_problem)
    return commands


def output_of(run: RunLine, commands: Sequence[Sequence[str]]) -> str:
    data = b""
    for arguments in commands:
        done = subprocess.run([*_COMMAND, *arguments], input=data, capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode("utf-8", "surrogateescape").rstrip()
            raise error_at(run.position, f"this RUN line fails:\n{said}")
        data = done.stdout
    return data.decode("utf-8", "surrogateescape")
