"""Finds what each FileCheck of a test is given, and runs pyopt to get that, without a shell."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pyopt.checks.script import LIT_WORDS, Command, Pipe
from pyopt.support.diagnostics import PyoptError, error_at
from pyopt.support.source import Position

_PYOPT = re.compile(r"%?(?:pyopt|mlir-opt|iree-opt)(?:-\d+)?")
_FILECHECK = re.compile(r"(?:%|\S*/)?(?:FileCheck|filecheck)(?:-\d+)?")
_SUBSTITUTION = re.compile(r"%%|%\{[^}]*\}|%\(line[^)]*\)|%[/:]?[A-Za-z_]+")
_TEMPORARY = re.compile(r"%t(?![A-Za-z_])[\w.-]*")
_PREFIX_OPTIONS = ("check-prefix", "check-prefixes")
_READ_OPTIONS = (*_PREFIX_OPTIONS, "comment-prefixes", "input-file")
# The options of FileCheck that do not change how a CHECK line must be written.
_OPTIONS_WITH_VALUES = (
    "dump-input",
    "dump-input-context",
    "dump-input-filter",
    "implicit-check-not",
)
_PLAIN_OPTIONS = ("allow-empty", "allow-unused-prefixes", "enable-var-scope", "color", "v", "vv")
_READERS = ("cat", "cmp", "diff", "grep", "rm")  # They put nothing into a file that they name.
_SHELL_STATE = frozenset({"cd", "pushd", "popd", "export"})
# -P keeps a file of the current folder from standing in for a module.
_COMMAND = (sys.executable, "-P", "-c", "from pyopt.cli.opt import main; main()")


class RunLine(NamedTuple):
    """A use of FileCheck. The last of `pipes` prints its input; the others write files for that."""

    position: Position
    pipes: list[Pipe]
    prefixes: list[str]
    comment_prefixes: list[str]
    checker_problem: str | None


def _refusal(position: Position, problem: str) -> PyoptError:
    return error_at(position, f"cannot run this RUN line: {problem}").hint(
        "--check-prefix updates only the RUN lines that use a prefix"
    )


def _options(words: Sequence[str], valued: Collection[str]) -> Iterator[tuple[str, str]]:
    """The name and value of each flag. Any other word comes with an empty name."""
    pending = iter(words)
    for word in pending:
        name, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-") or word == "-":
            yield "", word
        else:
            yield name, next(pending, "") if name in valued and not equals else value


def _texts(pipe: Pipe) -> set[str]:
    """Its words and files, and each name of a temporary file that is part of one."""
    texts = {text for words, files in pipe.commands for text in (*words, *files.values())}
    return texts.union(*map(_TEMPORARY.findall, texts))


def _written(command: Command) -> set[str]:
    """The files that it may write. An unknown program may write any temporary one that it names."""
    words, redirections = command
    files = {file for operator, file in redirections.items() if ">" in operator}
    files.update(value for name, value in _options(words, ["o"]) if name == "o")
    if not any(map(_FILECHECK.fullmatch, words)) and set(words[:2]).isdisjoint(_READERS):
        files.update(_TEMPORARY.findall(" ".join(words)))
    return files - {"", "-", "/dev/null"}


def _with_writers(last: Pipe, earlier: Sequence[Pipe]) -> list[Pipe]:
    """`last`, after each pipe that its output may depend on."""
    pipes, needed = [last], _texts(last)
    for pipe in reversed(earlier):
        changes_shell = not _SHELL_STATE.isdisjoint(pipe.commands[0].words[:1])
        if changes_shell or any(needed & _written(command) for command in pipe.commands):
            pipes.append(pipe)
            needed |= _texts(pipe)
    return pipes[::-1]


def _read_checker(pipe: Pipe, at: int, earlier: Sequence[Pipe]) -> RunLine:
    words, redirections = pipe.commands[at]
    start = next(n for n, word in enumerate(words) if _FILECHECK.fullmatch(word))
    given: dict[str, list[str]] = {}
    for name, value in _options(words[start + 1 :], (*_READ_OPTIONS, *_OPTIONS_WITH_VALUES)):
        given.setdefault(name.replace("prefixes", "prefix"), []).extend(value.split(","))
    prefixes = list(dict.fromkeys(given.pop("check-prefix", ["CHECK"])))
    comments = given.pop("comment-prefix", ["COM", "RUN"])
    file = given.pop("input-file", [redirections.get("<", "-")])[-1]
    commands = pipe.commands[:at] if file == "-" else [Command(["cat", file], {})]
    problems = [
        *(f"'{p}' is not a valid check prefix" for p in prefixes if not _is_prefix(p, comments)),
        *(
            f"FileCheck is given '{word}'; only %s is supported"
            for word in given.pop("", ())
            if word != "%s"
        ),
        *(
            f"FileCheck's option '--{name}' is not supported"
            for name in given
            if name not in (*_OPTIONS_WITH_VALUES, *_PLAIN_OPTIONS)
        ),
        *(f"'{operator}' needs a shell" for operator in redirections if operator != "<"),
    ]
    if start or not commands or at < len(pipe.commands) - 1:
        problems.append("FileCheck must be the last command of a pipe, and read what pyopt printed")
    pipes = _with_writers(Pipe(pipe.position, commands), earlier)
    return RunLine(pipe.position, pipes, prefixes, comments, next(iter(problems), None))


def _is_prefix(word: str, comments: Collection[str]) -> bool:
    """lit would take the check `DRYRUN:` for a command."""
    is_taken = word in comments or word.endswith(LIT_WORDS)
    return not is_taken and re.fullmatch(r"[\w-]+", word, re.ASCII) is not None


def find_run_lines(script: Sequence[Pipe]) -> list[RunLine]:
    """A pipe without FileCheck has no checks to write, and is left out."""
    return [
        _read_checker(pipe, at, script[:number])
        for number, pipe in enumerate(script)
        for at, command in enumerate(pipe.commands)
        if any(map(_FILECHECK.fullmatch, command.words))
    ]


def refuse_hidden_checker(script: Sequence[Pipe]) -> None:
    """A command that lit's configuration defines may stand for FileCheck, with any prefix."""
    for pipe in script:
        for word in (word for command in pipe.commands for word in command.words[:1]):
            if word.startswith("%") and not (_PYOPT.fullmatch(word) or _FILECHECK.fullmatch(word)):
                raise _refusal(pipe.position, f"the test does not define '{word}'")


def _substituted(position: Position, word: str, scratch: str) -> str:
    path = os.path.abspath(position.file)
    folder, temporary = os.path.dirname(path), os.path.join(scratch, "t")
    known = {"%s": path, "%S": folder, "%p": folder, "%t": temporary, "%%": "%"}

    def value(found: re.Match[str]) -> str:
        if found[0] not in known:
            raise _refusal(position, f"'{found[0]}' is not supported; only %s, %S, %p and %t are")
        return known[found[0]]

    return _SUBSTITUTION.sub(value, word)


def _vet(position: Position, command: Command, plugins: Collection[str]) -> None:
    words, redirections = command
    is_cat = len(words) == 2 and words[0] == "cat"
    if not is_cat and not (words and _PYOPT.fullmatch(words[0])):
        raise _refusal(position, f"'{words[0] if words else '|'}' is not pyopt")
    written = [(operator, file) for operator, file in redirections.items() if operator != "<"]
    for operator, _ in written:
        if operator not in (">", ">>", "2>"):
            raise _refusal(position, f"'{operator}' needs a shell")
    for word in (*words[1:], *redirections.values()):
        _substituted(position, word, "")
    for at in range(1, len(words)):
        name, value = next(_options(words[at : at + 2], ("o", "load-plugin")))
        if name == "o" and value != "-":
            written.append((words[at], value))
        if name == "load-plugin":
            plugin = _substituted(position, value, os.devnull)
            if os.path.realpath(plugin) not in map(os.path.realpath, plugins):
                raise _refusal(position, f"it would run the code in '{plugin}'").hint(
                    "to allow that, give the same --load-plugin to pyopt-update-checks"
                )
    for how, file in written:
        if how == "2>" and file != "/dev/null":  # Writing checks moves the lines that errors name.
            raise _refusal(position, "the checks of standard error are not written")
        if file != "/dev/null" and not _TEMPORARY.fullmatch(file):
            raise _refusal(position, f"'{how}' would write a file other than %t")


def refuse_unsupported(run: RunLine, plugins: Collection[str]) -> None:
    """Before anything runs. Only these `plugins` may be loaded."""
    for pipe in run.pipes:
        for command in pipe.commands:
            _vet(pipe.position, command, plugins)
    if run.checker_problem:
        raise _refusal(run.position, run.checker_problem)


def _run_pipe(pipe: Pipe, scratch: str) -> bytes:
    data = b""
    for words, redirections in pipe.commands:
        arguments = [_substituted(pipe.position, word, scratch) for word in words[1:]]
        files = {how: _substituted(pipe.position, to, scratch) for how, to in redirections.items()}
        if "<" in files:
            data = Path(files["<"]).read_bytes()
        if words[0] == "cat":
            data = Path(arguments[0]).read_bytes()
        else:
            done = subprocess.run(
                [*_COMMAND, *arguments], input=data, capture_output=True, check=False
            )
            if done.returncode:
                error = error_at(pipe.position, "this RUN line fails")
                said = done.stderr.decode("utf-8", "surrogateescape").split("\n")
                raise error.note(next((line for line in said if "error: " in line), said[0]))
            data = done.stdout
        for how in files.keys() & {">", ">>"}:
            with open(files[how], "wb" if how == ">" else "ab") as file:
                file.write(data)
            data = b""
    return data


def output_of(run: RunLine) -> str:
    """What FileCheck would read, with `%t` for that path, which differs in each run."""
    with tempfile.TemporaryDirectory(prefix="pyopt-") as scratch:
        try:
            *_, data = [_run_pipe(pipe, scratch) for pipe in run.pipes]
        except OSError as error:
            name = str(error.filename).replace(os.path.join(scratch, "t"), "%t")
            raise error_at(run.position, f"cannot open '{name}': {error.strerror}") from None
    return data.decode("utf-8", "surrogateescape").replace(os.path.join(scratch, "t"), "%t")
