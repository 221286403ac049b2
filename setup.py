"""Builds the parse tables at install time. Everything else is in pyproject.toml."""

import compileall
import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent.resolve()


class BuildWithTables(build_py):
    def run(self) -> None:
        super().run()
        sys.path.insert(0, str(ROOT))
        from pyopt.syntax import tables

        package = ROOT / "pyopt" if self.editable_mode else Path(self.build_lib, "pyopt")
        destination = package / "syntax" / "built"
        for grammar in sorted((ROOT / "grammar").glob("*.lark")):
            tables.build(grammar.stem, str(destination))
            if not self.editable_mode:
                shutil.copy(grammar, destination)  # A plugin's rules import common.lark.
        if self.editable_mode:
            compileall.compile_dir(package, quiet=1)  # pip compiles only the files that it copies.


setup(cmdclass={"build_py": BuildWithTables})
