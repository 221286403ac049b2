"""Long chains give the right result where their cost is bounded. The benchmark times them."""

import re
import sys
from pathlib import Path

import pytest

GROWTH = Path(__file__).parents[2] / "tools" / "growth.py"


@pytest.fixture
def optimized(run_command, tmp_path):
    def optimize(shape, size, *flags):
        path = tmp_path / "chain.mlir"
        path.write_text(run_command(sys.executable, GROWTH, shape, size).stdout)
        run = run_command("pyopt", path, *flags)
        assert run.returncode == 0, run.stderr
        return run.stdout

    return optimize


def test_affine_maps_stay_apart_and_keep_their_value(optimized, run_command, tmp_path):
    text = optimized("affine_applies", 30, "--canonicalize")
    assert 1 < text.count("affine.apply") < 30 and len(text) < 5_000
    value = 10**12
    for _ in range(30):
        value = value // 2 + value % 3 + 7
    path = tmp_path / "composed.mlir"
    path.write_text(text)
    run = run_command("pyopt-run", path, "-e", "f", "--input", 10**12, "--input", 7)
    assert re.findall(r"\d+", run.stdout) == [str(value)], run.stderr


def test_sizes_come_from_the_start_of_a_chain_of_matmuls(optimized):
    text = optimized("matmuls", 12, "--set-encoding")
    assert set(re.findall(r"tensor\.dim (%\w+)", text)) == {"%arg0", "%arg1"}


def test_a_long_chain_is_fused_whole_and_in_order(optimized):
    text = optimized("fusions", 150, "--linalg-fuse-elementwise-ops")
    steps = re.findall(r"(%\w+) = arith\.mulf (%\w+), %in_0", text)
    assert text.count("linalg.generic") == 1 and len(steps) == 150
    assert [source for _, source in steps] == ["%in", *(result for result, _ in steps[:-1])]


def test_a_long_chain_of_updates_gets_a_buffer_for_each_version_that_is_read_late(optimized):
    text = optimized("updates", 300, "--one-shot-bufferize=bufferize-function-boundaries")
    assert "tensor" not in text and text.count("memref.alloc") == 29
