"""Reads an input file, and finds the chunks of one that is split."""

from __future__ import annotations

import re

from pyopt.support.diagnostics import error_at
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
        if re.match(opening, source.text, re.DOTALL):
            raise error_at(Position(source.name, 1, 1), problem)
    return source


def chunk_spans(source: Source, marker: str | None) -> list[tuple[int, int]]:
    """The start and end of each chunk. The rest of a marker's line belongs to none."""
    cuts = (
        [cut.span() for cut in re.finditer(re.escape(marker) + ".*", source.text)] if marker else []
    )
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(source.text)]
    return list(zip(starts, ends, strict=True))
