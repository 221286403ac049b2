"""MLIR's string literals and identifiers."""

import re

from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.expressions import expression

_NAMED_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _escape(found: re.Match[str]) -> str:
    if found[0] == "\\":
        return "\\\\"
    return "".join(f"\\{byte:02X}" for byte in to_bytes(found[0]))


def quote(text: str) -> str:
    return '"' + expression(r"[^ !#-\[\]-~]").sub(_escape, text) + '"'


def keyword_or_string(text: str) -> str:
    if text.isascii() and text.isidentifier():
        return text
    return text if expression(r"[a-zA-Z_][a-zA-Z0-9_$.]*").fullmatch(text) else quote(text)


def _unescape(found: re.Match[bytes]) -> bytes:
    if found[1] is None:
        raise InvalidValueError("unknown escape in string literal")
    return _NAMED_ESCAPES.get(found[1]) or bytes([int(found[1], 16)])


def unquote(literal: str) -> str:
    """The text of a quoted literal."""
    body = literal[1:-1]
    if "\\" not in body:
        return body
    data = re.sub(rb'\\([0-9a-fA-F]{2}|[nt"\\])?', _unescape, to_bytes(body))
    return data.decode("utf-8", "surrogateescape")
