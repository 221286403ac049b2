"""Input text, and the way from an offset in it to a line and column."""

from __future__ import annotations

import re
from bisect import bisect_right


class Source:
    """A named text. Bytes that are not UTF-8 are held as lone surrogates.

    A file of `bytecode` has no text.
    """

    __slots__ = ("_line_starts", "bytecode", "name", "text")

    def __init__(
        self, text: str, name: str = "<string>", bytecode: memoryview | None = None
    ) -> None:
        self.text = text
        self.bytecode = bytecode
        self.name = name
        self._line_starts: list[int] = []

    def _starts(self) -> list[int]:
        if not self._line_starts:
            self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.text))]
        return self._line_starts

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1. As in LLVM, a column counts bytes."""
        starts = self._starts()
        line = bisect_right(starts, offset)
        width = offset - starts[line - 1]
        if not self.text.isascii():
            width = len(self.text[offset - width : offset].encode("utf-8", "surrogateescape"))
        return line, width + 1

    def line_text(self, line: int) -> str | None:
        starts = self._starts()
        if not 1 <= line <= len(starts):
            return None
        end = starts[line] - 1 if line < len(starts) else len(self.text)
        return self.text[starts[line - 1] : end]


class Position:
    """A place in a file. `source` is known when that file is the one that was parsed."""

    __slots__ = ("column", "file", "line", "source")

    def __init__(self, file: str, line: int, column: int, source: Source | None = None) -> None:
        self.file = file
        self.line = line
        self.column = column
        self.source = source

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"
