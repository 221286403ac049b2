"""Finds the parse tables of each grammar. A wheel ships them; a checkout rebuilds stale ones."""

from __future__ import annotations

import marshal
import os

# os.path rather than pathlib, which would add to every run's start-up.
_HERE = os.path.dirname(__file__)
TABLE_FOLDER = os.path.join(_HERE, "built")
_CHECKOUT_GRAMMARS = os.path.join(os.path.dirname(os.path.dirname(_HERE)), "grammar")
_IS_CHECKOUT = not os.path.exists(os.path.join(TABLE_FOLDER, "common.lark"))
GRAMMAR_FOLDER = _CHECKOUT_GRAMMARS if _IS_CHECKOUT else TABLE_FOLDER

Tables = tuple[str, dict[str, bytes]]
"""The lexer's pattern, and a marshalled table for each start rule."""

LOADED: dict[str, Tables] = {}


def _is_stale(path: str, name: str) -> bool:
    sources = (
        os.path.join(GRAMMAR_FOLDER, f"{name}.lark"),
        os.path.join(GRAMMAR_FOLDER, "common.lark"),
        os.path.join(_HERE, "table_builder.py"),
        os.path.join(_HERE, "lexicon.py"),
    )
    return not os.path.exists(path) or max(map(os.path.getmtime, sources)) > os.path.getmtime(path)


def build(name: str, destination: str = TABLE_FOLDER) -> None:
    from pathlib import Path

    from pyopt.support.files import replace_file
    from pyopt.syntax.table_builder import build_tables

    folder = Path(GRAMMAR_FOLDER)
    data = build_tables((folder / f"{name}.lark").read_text(encoding="utf-8"), folder)
    os.makedirs(destination, exist_ok=True)
    replace_file(os.path.join(destination, f"{name}.tables"), [data])


def load_tables(name: str) -> Tables:
    if name not in LOADED:
        path = os.path.join(TABLE_FOLDER, f"{name}.tables")
        if _IS_CHECKOUT and _is_stale(path, name):
            build(name)
        with open(path, "rb") as file:
            LOADED[name] = marshal.loads(file.read())
    return LOADED[name]
