"""Replaces each `@FILE` among a command's arguments by the words in that file."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence

from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.inputs import read_source


def expanded(arguments: Sequence[str], open_files: Sequence[str] = ()) -> Iterator[str]:
    """As in LLVM, an argument that names no file stays as it is."""
    for argument in arguments:
        if not (argument.startswith("@") and os.path.exists(path := argument[1:])):
            yield argument
            continue
        if os.path.realpath(path) in open_files:
            raise InvalidValueError(f"the arguments in '{path}' include that file again")
        try:
            words = shlex.split(read_source(path).text.replace("\\\n", " "))
        except ValueError as error:
            raise InvalidValueError(f"cannot read the arguments in '{path}': {error}") from None
        yield from expanded(words, [*open_files, os.path.realpath(path)])
