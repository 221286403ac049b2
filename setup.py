"""Adds the parse tables to the wheel. Everything else is in pyproject.toml."""

import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent.resolve()


class BuildWithTables(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return  # A checkout builds its tables when it first needs them.
        sys.path.insert(0, str(ROOT))
        from pyopt.syntax import tables

        destination = Path(self.build_lib, "pyopt", "syntax", "built")
        for grammar in sorted((ROOT / "grammar").glob("*.lark")):
            tables.build(grammar.stem, str(destination))
            # The grammars ship too: a plugin's rules import common.lark.
            shutil.copy(grammar, destination)


setup(cmdclass={"build_py": BuildWithTables})
