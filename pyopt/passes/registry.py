"""The built-in passes. Each module is imported when one of its passes is asked for."""

from __future__ import annotations

import importlib

from pyopt.passes.base import DECLARED_PASSES, Pass
from pyopt.support.plugins import load_installed_plugins

_PASSES_BY_MODULE = {
    "passes.canonicalize": ("canonicalize", "cse"),
    "passes.encoding": ("set-encoding", "iree-global-opt-set-encoding", "materialize-encoding"),
    "passes.linalg": (
        "convert-elementwise-to-linalg",
        "convert-linalg-to-loops",
        "linalg-fuse-elementwise-ops",
        "linalg-generalize-named-ops",
    ),
    "passes.loops": (
        "for-loop-canonicalization",
        "loop-invariant-code-motion",
        "lower-affine",
        "scf-for-loop-canonicalization",
        "scf-for-loop-peeling",
    ),
    "passes.symbols": ("inline", "strip-debuginfo", "symbol-dce"),
    "passes.tensor": (
        "fold-tensor-subset-ops",
        "resolve-ranked-shaped-type-result-dims",
        "resolve-shaped-type-result-dims",
    ),
    "passes.tiling": ("linalg-tile",),
    "legacy.passes": ("test-linalg-codegen-strategy", "test-linalg-transform-patterns"),
    "schedule.passes": ("transform-interpreter", "transform-preload-library"),
}
BUILT_IN_PASSES = {name: module for module, names in _PASSES_BY_MODULE.items() for name in names}


def pass_names() -> list[str]:
    load_installed_plugins()
    return sorted({*BUILT_IN_PASSES, *DECLARED_PASSES})


def is_pass(name: str) -> bool:
    return name in BUILT_IN_PASSES or name in DECLARED_PASSES or name in pass_names()


def find_pass(name: str) -> type[Pass] | None:
    if name not in DECLARED_PASSES and name in BUILT_IN_PASSES:
        importlib.import_module(f"pyopt.{BUILT_IN_PASSES[name]}")
    return DECLARED_PASSES.get(name) if is_pass(name) else None
