"""`pyopt-diff` as the program that git runs for each changed file."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from pyopt.cli.terminal import Terminal, one_line
from pyopt.support.diagnostics import PyoptError
from pyopt.support.inputs import read_source

_HASH_AND_MODE = re.compile(r"[0-9a-f]{40,} [0-7]{6}|\. \.")
_ABSENT = "."


class GitChange(NamedTuple):
    """git's arguments. A renamed file has the last two as well."""

    path: str
    old_file: str
    old_hash: str
    old_mode: str
    new_file: str
    new_hash: str
    new_mode: str
    new_path: str | None = None
    headers: str = ""

    @property
    def paths(self) -> tuple[str | None, str | None]:
        """In the repository. None stands for the side on which the file does not exist."""
        sides = (self.path, self.old_mode), (self.new_path or self.path, self.new_mode)
        old, new = (None if mode == _ABSENT else path for path, mode in sides)
        return old, new


def split_off_change(arguments: Sequence[str]) -> tuple[list[str], GitChange | None]:
    """git puts its arguments after the user's flags. Any of its paths may start with a dash."""
    for count in 9, 7:
        given = arguments[-count:]
        if len(given) == count and all(
            _HASH_AND_MODE.fullmatch(" ".join(given[at : at + 2])) for at in (2, 5)
        ):
            return list(arguments[:-count]), GitChange(*given)
    return list(arguments), None


def is_unmerged_path(files: Sequence[str]) -> bool:
    return len(files) == 1 and "GIT_DIFF_PATH_TOTAL" in os.environ


def write_notes(terminal: Terminal, change: GitChange) -> None:
    """The changes that are not in the content."""
    old, new = change.paths
    if old and new and old != new:
        terminal.write(f"renamed or copied: {one_line(old)} -> {one_line(new)}\n")
    if old and new and change.old_mode != change.new_mode:
        terminal.write(f"mode of {one_line(new)}: {change.old_mode} -> {change.new_mode}\n")


def write_line_diff(terminal: Terminal, change: GitChange) -> None:
    """For a file that is not MLIR, or does not parse."""
    old, new = (one_line(path or os.devnull) for path in change.paths)
    terminal.write_styled([(f"--- {old}\n+++ {new}\n", "bold")])
    try:
        texts = [read_source(file).text.split("\n") for file in (change.old_file, change.new_file)]
    except PyoptError:
        texts = [[], []]
    lines = list(difflib.unified_diff(texts[0], texts[1], lineterm=""))[2:]
    if not lines or any("\0" in line for line in lines):
        lines = ["(no difference that can be shown as lines of text)"]
    styles = {"-": "red", "+": "green", "@": "bold cyan"}
    terminal.write_styled([(f"{line}\n", styles.get(line[0], "")) for line in lines])
