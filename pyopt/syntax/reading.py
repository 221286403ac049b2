"""From text to verified IR."""

from __future__ import annotations

from pyopt.ir import Context, Operation, verify
from pyopt.support.source import Source
from pyopt.syntax.parser import Parser


def parse_source(
    source: Source,
    context: Context,
    span: tuple[int, int] | None = None,
    implicit_module: bool = True,
) -> Operation:
    """Parse and verify a source, or the part of it between two offsets."""
    start, end = span or (0, len(source.text))
    root = Parser(source, start, end, context).read_file(implicit_module)
    verify(root)
    return root
