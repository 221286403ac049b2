"""The built-in passes. Each module is imported when one of its passes is asked for."""

from __future__ import annotations

import importlib
import sys

from pyopt.passes.base import DECLARED_PASSES, Pass
from pyopt.passes.index import BUILT_IN_PASSES
from pyopt.support.plugins import load_installed_plugins


def pass_names() -> list[str]:
    load_installed_plugins()
    return sorted({*BUILT_IN_PASSES, *DECLARED_PASSES})


def is_pass(name: str) -> bool:
    return name in BUILT_IN_PASSES or name in DECLARED_PASSES or name in pass_names()


def find_pass(name: str) -> type[Pass] | None:
    if name not in DECLARED_PASSES and name in BUILT_IN_PASSES:
        importlib.import_module(f"pyopt.{BUILT_IN_PASSES[name]}")
    return DECLARED_PASSES.get(name) if is_pass(name) else None


def passes_by_area() -> dict[str, list[type[Pass]]]:
    """Each module of passes names its `AREA`. This imports them all."""
    areas: dict[str, list[type[Pass]]] = {}
    for name in pass_names():
        if (kind := find_pass(name)) and kind.name == name:
            area = getattr(sys.modules.get(kind.__module__), "AREA", "Plugins")
            areas.setdefault(area, []).append(kind)
    return dict(sorted(areas.items()))
