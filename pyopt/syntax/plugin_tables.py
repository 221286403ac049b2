"""Builds the parse tables of a plugin's dialect, and keeps them in the user's cache folder."""

from __future__ import annotations

import hashlib
import marshal
import os
import sys
from contextlib import suppress
from pathlib import Path

from pyopt import __version__
from pyopt.opdef.registry import Dialect
from pyopt.support.diagnostics import error_at
from pyopt.support.files import replace_file
from pyopt.syntax.grammar_writer import complete_grammar
from pyopt.syntax.tables import GRAMMAR_FOLDER, Tables


def _cache_path(grammar: str) -> Path:
    makers = (Path(GRAMMAR_FOLDER, "common.lark"), Path(__file__).with_name("table_builder.py"))
    digest = hashlib.sha256(f"{__version__} {sys.version} {grammar}".encode())
    for path in makers:
        digest.update(path.read_bytes())
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(folder, "pyopt", f"{digest.hexdigest()}.tables")


def _build(name: str, grammar: str) -> bytes:
    from lark.exceptions import LarkError

    from pyopt.syntax.table_builder import build_tables

    try:
        return build_tables(grammar, Path(GRAMMAR_FOLDER))
    except LarkError as error:
        raise error_at(None, f"the syntax of dialect '{name}' cannot be parsed: {error}") from error


def plugin_tables(dialect: Dialect) -> Tables:
    """A cache that is damaged or cannot be written costs only time."""
    grammar = complete_grammar(dialect, "")
    path = _cache_path(grammar)
    try:
        tables: Tables = marshal.loads(path.read_bytes())
    except (OSError, EOFError, ValueError, TypeError):
        data = _build(dialect.name, grammar)
        tables = marshal.loads(data)
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(str(path), [data])
    return tables
