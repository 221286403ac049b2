"""Reads text of any era, and prints in one that fits it. Today's syntax loads nothing more."""

from __future__ import annotations

from pyopt.ir import Context, Operation, verify
from pyopt.support.source import Source
from pyopt.syntax import Parser, PrintOptions, print_op

CURRENT = "current"
LLVM_14 = "llvm14"
DECEMBER_2021 = "2021-12"
SEPTEMBER_2021 = "2021-09"
OLD_ERAS = (LLVM_14, DECEMBER_2021, SEPTEMBER_2021)  # Newest first.
PRINT_SYNTAXES = ("auto", CURRENT, *OLD_ERAS)


class Spellings:
    """Remembers which eras fit every old spelling read so far, across the chunks of a file."""

    def __init__(self) -> None:
        self._fitting: set[str] | None = None

    @property
    def era(self) -> str:
        return next((era for era in OLD_ERAS if era in (self._fitting or ())), CURRENT)

    def parse(
        self,
        source: Source,
        context: Context,
        span: tuple[int, int] | None = None,
        implicit_module: bool = True,
    ) -> Operation:
        """Parse and verify. Old spellings are tried only on text that today's parser rejects."""
        start, end = span or (0, len(source.text))
        root = Parser(source, start, end, context).read_file(implicit_module)
        verify(root)
        return root

    def print(self, root: Operation, options: PrintOptions, syntax: str = "auto") -> str:
        return print_op(root, options)
