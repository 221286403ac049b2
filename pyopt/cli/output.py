"""Writes a command's result."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator

from pyopt.cli.terminal import printable
from pyopt.support.diagnostics import error_at
from pyopt.support.files import replace_file
from pyopt.support.inputs import STANDARD_STREAM
from pyopt.support.strings import to_bytes

_SLICE = 1 << 20


def _encoded(texts: Iterable[str]) -> Iterator[bytes]:
    """In slices, so that a large constant is not in memory once more."""
    return (
        to_bytes(text[at : at + _SLICE]) for text in texts for at in range(0, len(text), _SLICE)
    )


def write_file(path: str, chunks: Iterable[bytes | memoryview]) -> None:
    try:
        replace_file(path, chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise error_at(None, f"cannot write output file '{path}': {error.strerror}") from None


def write_output(path: str, texts: Iterable[str]) -> None:
    """`-` is standard output."""
    sys.stdout.flush()  # What a pass printed comes first.
    if path != STANDARD_STREAM:
        write_file(path, _encoded(texts))
        return
    # The body of an unknown attribute is printed as it was read, and may hold anything.
    sys.stdout.buffer.writelines(_encoded(map(printable, texts) if sys.stdout.isatty() else texts))
    sys.stdout.buffer.flush()


def write_binary(path: str, chunks: Iterable[bytes | memoryview]) -> None:
    """`-` is standard output."""
    if path == STANDARD_STREAM:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    else:
        write_file(path, chunks)


def is_terminal(path: str) -> bool:
    if path == STANDARD_STREAM:
        return sys.stdout.isatty()
    if not os.path.exists(path) or not stat.S_ISCHR(os.stat(path).st_mode):
        return False
    with open(path, "ab") as device:
        return device.isatty()
