"""Reads an input file, and finds the chunks of one that is split."""

from __future__ import annotations

import re
from collections.abc import Callable

from pyopt.support.diagnostics import Diagnostic, error_at
from pyopt.support.expressions import expression
from pyopt.support.source import Position, Source

SPLIT_MARKER = "// -----"
STANDARD_STREAM = "-"

# How other formats begin once they are read as UTF-8.
_OTHER_FORMATS = {
    "\udcff\udcfe|\udcfe\udcff|.?\0": "the file is UTF-16; save it as UTF-8",
    "ML\udcefR": "the file is MLIR bytecode; pyopt reads only text, which mlir-opt can print",
}


def read_source(path: str) -> Source:
    """`-` is standard input."""
    is_stdin = path == STANDARD_STREAM
    try:
        with open(0 if is_stdin else path, encoding="utf-8-sig", errors="surrogateescape") as file:
            source = Source(file.read(), "<stdin>" if is_stdin else path)
    except OSError as error:
        raise error_at(None, f"cannot open input file '{path}': {error.strerror}") from None
    for opening, problem in _OTHER_FORMATS.items():
        if expression(opening).match(source.text):
            raise error_at(Position(source.name, 1, 1), problem)
    return source


def chunk_spans(
    source: Source, marker: str | None, warn: Callable[[Diagnostic], None]
) -> list[tuple[int, int]]:
    """The start and end of each chunk. As in mlir-opt, one starts right after the marker.

    The marker without its last two characters is a near miss. So is a whole one that ends the
    file, or that a `0` or another marker follows at once.
    """
    if not marker:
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
