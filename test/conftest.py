"""Makes pytest run each lit file too, and provides what the unit tests share."""

import os
import subprocess
import sysconfig
import tempfile
import unittest

import pytest
from hypothesis import settings
from lit.LitTestCase import load_test_suite

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each short run would compile pyopt again.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


def pytest_configure(config):
    """Each difference that a test provokes leaves a folder under TMPDIR."""
    folder = tempfile.TemporaryDirectory(prefix="pyopt-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["TMPDIR"] = tempfile.tempdir = folder.name


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".mlir" and "Inputs" not in file_path.parts:
        return LitFile.from_parent(parent, path=file_path)
    return None


class LitFile(pytest.File):
    def collect(self):
        yield LitItem.from_parent(self, name="lit")


class LitItem(pytest.Item):
    """Runs in this process: starting lit takes longer than most files do."""

    def runtest(self):
        outcome = unittest.TestResult()
        load_test_suite([str(self.path)]).run(outcome)
        for _, report in outcome.failures + outcome.errors:
            pytest.fail(report, pytrace=False)
        for _, reason in outcome.skipped:
            pytest.skip(reason)
        assert outcome.testsRun == 1


@pytest.fixture
def run_command():
    """Run one of the installed commands, with `stdin` as text or bytes."""

    def run(*command, stdin="", **settings):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(
            list(map(str, command)), input=data, capture_output=True, check=False, **settings
        )
        done.stdout, done.stderr = (s.decode(errors="replace") for s in (done.stdout, done.stderr))
        return done

    return run
