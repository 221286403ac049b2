"""Imports plugins, which declare their passes, patterns and dialects as they are imported."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType

from pyopt.support.diagnostics import error_at
from pyopt.support.source import Position, Source

ENTRY_POINT_GROUP = "pyopt.plugins"
_FILES: set[str] = set()  # Those of the plugins that are loaded.


def _run_plugin(name: str, load: Callable[[], object]) -> None:
    try:
        _FILES.add(getattr(load(), "__file__", None) or "")
    except Exception as error:
        problem = error.msg if isinstance(error, SyntaxError) else error
        message = f"cannot load plugin '{name}': {type(error).__name__}: {problem}"
        raise error_at(_place_in(name, error), message) from error


def plugin_line(error: Exception) -> str | None:
    """The last `file:line` of a plugin that an exception passed through."""
    import traceback

    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((f"{at.filename}:{at.lineno}" for at in frames if at.filename in _FILES), None)


def _place_in(path: str, error: Exception) -> Position | None:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, (frame.colno or 0) + 1) for frame in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, error.offset or 1))
    for file, line, column in reversed(places):
        if line and os.path.realpath(file) == os.path.realpath(path):
            with open(path, encoding="utf-8", errors="surrogateescape") as text:
                return Position(path, line, column, Source(text.read(), path))
    return None


def load_plugin(name: str | os.PathLike[str]) -> None:
    """Import a Python file, or else a module by its name. A second call does nothing."""
    name = os.fspath(name)
    if name.endswith(".py") or os.path.isfile(name):
        _run_plugin(name, lambda: _import_file(os.path.realpath(name)))
    else:
        _run_plugin(name, lambda: import_module(name))


@cache
def _import_file(path: str) -> ModuleType:
    from importlib.machinery import SourceFileLoader
    from importlib.util import module_from_spec, spec_from_loader

    # The path makes the name unique, so a plugin called math.py hides no module.
    loader = SourceFileLoader(f"pyopt_plugin:{path.replace('.', '_')}", path)
    spec = spec_from_loader(loader.name, loader)
    assert spec is not None
    sys.modules[loader.name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _any_installed() -> bool:
    """Importing importlib.metadata would double the time of a small run, so look first."""
    for folder in sys.path:
        for name in (
            os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else ()
        ):
            if name.endswith((".dist-info", ".egg-info")):
                path = os.path.join(folder, name, "entry_points.txt")
                with suppress(OSError), open(path, "rb") as file:
                    if ENTRY_POINT_GROUP.encode() in file.read():
                        return True
    return False


_searched = False


def load_installed_plugins() -> None:
    """Call this when a name is not found. Only the first call searches."""
    global _searched
    was_searched, _searched = _searched, True
    if not was_searched and _any_installed():
        from importlib.metadata import entry_points

        for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
            _run_plugin(entry.value, entry.load)
