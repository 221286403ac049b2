"""Runs test/**/*.mlir. `-Dfilecheck=FileCheck-22` picks another checker than PyPI's."""

import atexit
import os
import shutil
import sysconfig
import tempfile

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

config.name = "pyopt"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.maxIndividualTestTime = 150  # Seconds.
config.excludes = ["Inputs", "examples", "build", ".venv"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = tempfile.mkdtemp(prefix="pyopt-lit-")
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)
config.environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
config.substitutions.append((r"\bFileCheck\b", lit_config.params.get("filecheck", "filecheck")))
