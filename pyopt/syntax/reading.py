"""From text to verified IR."""

from __future__ import annotations

from pyopt.ir import Context, Operation, verify
from pyopt.support.diagnostics import PyoptError
from pyopt.support.limits import room_to_nest
from pyopt.support.source import Source
from pyopt.syntax.kept_text import keep_invalid_ops
from pyopt.syntax.parser import Parser


def parse_source(
    source: Source,
    context: Context,
    span: tuple[int, int] | None = None,
    implicit_module: bool = True,
) -> Operation:
    """Parse and verify a source, or the part of it between two offsets."""
    start, end = span or (0, len(source.text))
    parser = Parser(source, start, end, context)
    root = parser.read_file(implicit_module)
    if parser.may_keep_as_text:
        try:
            verify(root)
            return root
        except PyoptError:
            with room_to_nest():
                root = keep_invalid_ops(root, parser.may_keep_as_text, parser.warn_of_kept_text)
    verify(root)
    return root
