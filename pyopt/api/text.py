"""From text to IR and back."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TypeVar

from pyopt.ir import Attribute, Context, Operation, Type
from pyopt.legacy.eras import Spellings
from pyopt.support.inputs import read_source
from pyopt.support.limits import room_to_nest
from pyopt.support.source import Source
from pyopt.syntax import Parser, PrintOptions, print_op

T = TypeVar("T")


def parse(text: str, *, name: str = "<string>", allow_unregistered: bool = False) -> Operation:
    """Parse and verify a module. Diagnostics call the text `name`."""
    source = Source(text.removeprefix("\ufeff"), name)
    return Spellings().parse(source, Context(allow_unregistered=allow_unregistered))


def parse_file(path: str | os.PathLike[str], *, allow_unregistered: bool = False) -> Operation:
    """Parse and verify the module in a file."""
    source = read_source(os.fspath(path))
    return Spellings().parse(source, Context(allow_unregistered=allow_unregistered))


def _parse_phrase(text: str, read: Callable[[Parser], T]) -> T:
    exact = str.__str__(text)  # The compiled parser takes no subclass, such as NumPy's.
    parser = Parser(Source(exact), 0, len(text), Context())
    with room_to_nest():
        phrase = read(parser)
    if (rest := parser.peek()).text:
        raise parser.error(f"unexpected '{rest.text}'", rest)
    return phrase


def parse_type(text: str) -> Type:
    """The type that is spelled, for example, `tensor<4xf32>`."""
    return _parse_phrase(text, Parser.read_type)


def parse_attribute(text: str) -> Attribute:
    """The attribute that is spelled, for example, `1 : i32`."""
    attribute: Attribute = _parse_phrase(text, Parser.read_attribute)
    return attribute


def to_text(op: Operation, *, generic: bool = False, locations: bool = False) -> str:
    """An op in today's syntax, with all that is inside it."""
    options = PrintOptions(generic=generic, debug_info=locations, local_scope=op.parent is not None)
    return print_op(op, options)
