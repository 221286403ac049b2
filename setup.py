"""Builds the parse tables and compiles the core. Everything else is in pyproject.toml."""

import compileall
import logging
import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent.resolve()
sys.path.insert(0, str(ROOT))
DIRECTIVES = {
    "language_level": 3,
    "nonecheck": True,  # A field of None raises, as in Python, rather than crashing.
    "binding": False,
    "auto_pickle": False,
}


def core_modules() -> list[Extension]:
    """A module is compiled if it has a .pxd file, which gives its classes their C layout."""
    if os.environ.get("PYOPT_PURE", "0") != "0":
        return []
    paths = [path.relative_to(ROOT) for path in sorted(ROOT.glob("pyopt/**/*.pxd"))]
    return [
        Extension(".".join(path.with_suffix("").parts), [path.with_suffix(".py").as_posix()])
        for path in paths
    ]


class BuildWithTables(build_py):
    def run(self) -> None:
        package = ROOT / "pyopt" if self.editable_mode else Path(self.build_lib, "pyopt")
        if not self.editable_mode:
            shutil.rmtree(package, ignore_errors=True)  # An earlier build may have other files.
        super().run()
        from bundling import write_bundle
        from pyopt.syntax import tables

        destination = package / "syntax" / "built"
        for grammar in sorted((ROOT / "grammar").glob("*.lark")):
            tables.build(grammar.stem, str(destination))
            if not self.editable_mode:
                shutil.copy(grammar, destination)  # A plugin's rules import common.lark.
        if self.editable_mode:
            compileall.compile_dir(package, quiet=1)  # pip compiles only the files that it copies.
        else:
            write_bundle(package)


class CompileCore(build_ext):
    """The compiled modules share C layouts, so it is all of them or none."""

    def run(self) -> None:
        if self.editable_mode:
            self.extensions = []
            return
        from bundling import write_bundle

        try:
            super().run()
        except Exception as error:
            logging.warning("pyopt stays pure Python, since compiling failed: %s", error)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
        write_bundle(Path(self.build_lib, "pyopt"))

    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        self.parallel = os.cpu_count()
        translated = cythonize(
            self.extensions,
            build_dir=self.build_temp,
            nthreads=self.parallel,
            compiler_directives=DIRECTIVES,
        )
        for extension, in_c in zip(self.extensions, translated, strict=True):
            extension.sources = in_c.sources
            if self.compiler.compiler_type == "unix":
                extension.extra_compile_args = ["-O1", "-g0"]  # -O2 takes twice as long to build.
        super().build_extensions()


if __name__ == "__main__":
    setup(
        ext_modules=core_modules(), cmdclass={"build_py": BuildWithTables, "build_ext": CompileCore}
    )
