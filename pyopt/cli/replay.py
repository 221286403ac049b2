"""Saves what it takes to see a difference again with `pyopt-run`."""

from __future__ import annotations

import json
import os
import shlex
import tempfile
from collections.abc import Sequence

import numpy as np

from pyopt.cli.output import write_output
from pyopt.equivalence.comparison import Verdict
from pyopt.interp.printing import POISON
from pyopt.ir import Operation
from pyopt.support.diagnostics import PyoptError
from pyopt.syntax import PrintOptions, print_op


def _text_with(replacement: Operation, op: Operation) -> str:
    """The whole module around `op`, with `replacement` in its place."""
    if op.parent is None:
        return print_op(replacement, PrintOptions())
    *_, module = op.ancestors()
    stand_in = op.parent.insert(replacement.clone(), op)
    op.detach()
    try:
        return print_op(module, PrintOptions())
    finally:
        stand_in.block.insert(op, stand_in)
        stand_in.erase()


def _reading_flags(command: Sequence[str]) -> list[str]:
    """Those of a `pyopt` command that `pyopt-run` needs to read and run the same IR."""
    flags = []
    for word, following in zip(command, [*command[1:], ""], strict=True):
        name, equals, given = word.lstrip("-").partition("=")
        if word.startswith("-") and name in ("load-plugin", "allow-unregistered-dialect"):
            flags += [word, following] if name == "load-plugin" and not equals else [word]
        elif word.startswith("-") and name == "check-vscale":
            flags.append(f"--vscale={given if equals else following}")
    return flags


class Replays:
    """A new temporary folder, for the IR around one run of a pass and the inputs that tell."""

    def __init__(self, original: Operation, changed: Operation, command: Sequence[str]) -> None:
        self._versions = {"before": original, "after": changed}
        self._flags = _reading_flags(command)
        self._folder = ""
        self._saved = 0

    def notes(self, verdict: Verdict) -> list[str]:
        try:
            arguments = self._save(verdict)
        except (OSError, PyoptError) as error:
            return [f"the inputs could not be saved: {error}"]
        if verdict.detail.startswith("argument"):
            arguments.append("--print-memrefs")
        commands = {
            when: shlex.join(["pyopt-run", self._path(f"{when}.mlir"), *self._flags, *arguments])
            for when in self._versions
        }
        notes = [f"replay it {when} the pass: {command}" for when, command in commands.items()]
        if verdict.conditions:
            notes.append(f"the replay does not arrange that {'; '.join(verdict.conditions)}")
        return notes

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, name)

    def _save(self, verdict: Verdict) -> list[str]:
        changed = self._versions["after"]
        if not self._folder:
            self._folder = tempfile.mkdtemp(prefix="pyopt-difference-")
            for when, op in self._versions.items():
                write_output(self._path(f"{when}.mlir"), [_text_with(op, changed), "\n"])
        inputs = map(self._save_input, verdict.arrays, verdict.inputs)
        return [f"--entry={verdict.function}", *[f"--input={given}" for given in inputs]]

    def _save_input(self, array: np.ndarray, described: str) -> str:
        if described.startswith(POISON):
            return POISON
        if array.dtype.hasobject:  # The format has no integers wider than 64 bits.
            return json.dumps(array.tolist())
        path, self._saved = self._path(f"input-{self._saved}.npy"), self._saved + 1
        # Nor has it a name for the small float types, which f32 holds exactly.
        np.save(path, array if array.dtype.isbuiltin == 1 else array.astype(np.float32))
        return path
