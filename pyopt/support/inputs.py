"""Reads an input file, and finds the chunks of one that is split."""

from __future__ import annotations

import re
from collections.abc import Callable
from io import BufferedReader, TextIOWrapper

from pyopt.support.diagnostics import Diagnostic, error_at
from pyopt.support.expressions import expression
from pyopt.support.source import Position, Source

SPLIT_MARKER = "// -----"
STANDARD_STREAM = "-"
BYTECODE_MAGIC = b"ML\xefR"
REPRODUCER = "mlir_reproducer"  # The group of external resources that holds a pipeline.

_UTF_16 = "\udcff\udcfe|\udcfe\udcff|.?\0"  # How it begins once it is read as UTF-8.


def _bytes_of(file: BufferedReader) -> memoryview:
    """A file on disk is mapped, so that its weights are read only if something needs them."""
    import mmap

    is_whole = file.seekable() and not file.tell()
    return memoryview(
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if is_whole else file.read()
    )


def read_source(path: str) -> Source:
    """`-` is standard input."""
    is_stdin = path == STANDARD_STREAM
    name = "<stdin>" if is_stdin else path
    try:
        with open(0 if is_stdin else path, "rb") as file:
            if file.peek(len(BYTECODE_MAGIC)).startswith(BYTECODE_MAGIC):
                return Source("", name, _bytes_of(file))
            with TextIOWrapper(file, "utf-8-sig", "surrogateescape") as text:
                source = Source(text.read(), name)
    except OSError as error:
        raise error_at(None, f"cannot open input file '{path}': {error.strerror}") from None
    if expression(_UTF_16).match(source.text):
        raise error_at(Position(name, 1, 1), "the file is UTF-16; save it as UTF-8")
    return source


def chunk_spans(
    source: Source, marker: str | None, warn: Callable[[Diagnostic], None]
) -> list[tuple[int, int]]:
    """The start and end of each chunk. As in mlir-opt, one starts right after the marker.

    The marker without its last two characters is a near miss. So is a whole one that ends the
    file, or that a `0` or another marker follows at once.
    """
    if not marker or source.bytecode:
        return [(0, len(source.text))]
    stem, rest = map(re.escape, (marker[:-2], marker[-2:]))
    pattern = rf"{stem}({rest}(?!0|{stem}|\Z))?" if stem else f"({rest})"
    spans, start = [], 0
    for found in re.finditer(pattern, source.text):
        if found[1]:
            spans.append((start, found.start()))
            start = found.end()
        else:
            position = Position(source.name, *source.line_and_column(found.end()), source)
            warn(Diagnostic("warning", position, "near miss with file split marker"))
    return [*spans, (start, len(source.text))] if source.text else []
