"""Reads the bundle: one file with the code of every module, and an index of each dialect.

Finding and opening two hundred files is a fifth of a small run. An installed copy has a bundle,
which bundling.py writes. A checkout has none, and imports as usual.
"""

from __future__ import annotations

import marshal
import mmap
import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType
from typing import Any

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
FILE_NAME = f"{sys.implementation.cache_tag}.bundle"


class Bundle:
    """The file is a marshalled table of contents, after its length, and then marshalled entries.

    The table gives each entry's start and length, and for a module its file. A compiled module has
    only the file.
    """

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self._data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self._first = 4 + int.from_bytes(self._data[:4], "little")
        self._contents: dict[str, tuple[int, int, str]] = marshal.loads(self._data[4:])

    def __contains__(self, name: str) -> bool:
        return name in self._contents

    def entry(self, name: str) -> Any:
        return marshal.loads(self._data[self._first + self._contents[name][0] :])

    # Python's protocols for a finder and a loader.

    def find_spec(self, name: str, *hints: object) -> ModuleSpec | None:
        if name not in self._contents:
            return None
        _, length, file = self._contents[name]
        path = _PACKAGE + os.sep + file
        loader: Any = self if length else ExtensionFileLoader(name, path)
        spec = ModuleSpec(name, loader, origin=path)
        if file.endswith("__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(path)]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        module.__file__ = spec.origin
        return module

    def exec_module(self, module: ModuleType) -> None:
        exec(self.entry(module.__name__), vars(module))


_PATH = os.path.join(_PACKAGE, FILE_NAME)
BUNDLE = Bundle(_PATH) if os.path.exists(_PATH) else None
