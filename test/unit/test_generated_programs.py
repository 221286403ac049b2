"""A quick sample of what tools/fuzz.py runs at length."""

import shutil
import sys
from pathlib import Path

import pytest

FUZZ = Path(__file__).parents[2] / "tools" / "fuzz.py"
AREAS = sorted({path.stem for path in FUZZ.parent.glob("fuzzing/areas/[a-z]*.py")} - {"core"})


def equal_count(run):
    assert run.returncode == 0, run.stdout + run.stderr
    return int(run.stdout.split(" equal")[0])


@pytest.mark.parametrize("start", [0, 100, 200])
def test_passes_keep_what_programs_compute(run_command, start):
    assert equal_count(run_command(sys.executable, FUZZ, "--start", start, "--count", 100)) >= 85


@pytest.mark.parametrize("area", AREAS)
def test_each_other_family_of_passes_does(run_command, area):
    assert equal_count(run_command(sys.executable, FUZZ, "--area", area, "--count", 60)) >= 45


@pytest.mark.skipif(not shutil.which("mlir-runner-22"), reason="needs mlir-runner-22")
def test_interpreter_agrees_with_llvm(run_command):
    assert equal_count(run_command(sys.executable, FUZZ, "--runner", "--count", 50)) >= 45


@pytest.mark.skipif(not shutil.which("mlir-runner-22"), reason="needs mlir-runner-22")
def test_programs_that_pyopt_lowers_compute_the_same(run_command):
    done = run_command(sys.executable, FUZZ, "--runner", "--lower", "--count", 25)
    assert equal_count(done) >= 22
