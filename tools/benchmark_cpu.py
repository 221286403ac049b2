#!/usr/bin/env python3
"""Time matmuls from --cpu-pipeline under mlir-runner-22, beside NumPy, plain loops and IREE.

All run on one thread. Each time is the best of several calls, and includes packing and allocation.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

# NumPy reads these as it loads. The first two can hold it to a slow kernel.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from native import run_natively

import pyopt

EXAMPLES = Path(__file__).parent.parent / "examples"
SECONDS_OF_CALLS = 1.0
PLAIN_LOOPS = """
    --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline
    --convert-bufferization-to-memref --convert-linalg-to-loops --expand-strided-metadata
    --lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"""
IREE_FLAGS = """--iree-hal-target-device=local --iree-hal-local-target-device-backends=llvm-cpu
    --iree-llvmcpu-target-cpu=host --iree-opt-data-tiling --iree-opt-level=O3""".split()


class Work(NamedTuple):
    name: str
    text: str
    inputs: list[np.ndarray]
    compute: Callable[..., np.ndarray]
    times_numpy: bool = True  # It has no fast integer matmul.


def matmul(size: int, is_static: bool, narrow: str = "f32", wide: str = "f32") -> str:
    side = size if is_static else "?"
    given, made = f"tensor<{side}x{side}x{narrow}>", f"tensor<{side}x{side}x{wide}>"
    return f"""func.func @f(%a: {given}, %b: {given}) -> {made} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %m = tensor.dim %a, %c0 : {given}
      %n = tensor.dim %b, %c1 : {given}
      %empty = tensor.empty({"" if is_static else "%m, %n"}) : {made}
      %zero = arith.constant {"0.0" if wide == "f32" else "0"} : {wide}
      %sums = linalg.fill ins(%zero : {wide}) outs(%empty : {made}) -> {made}
      %c = linalg.matmul ins(%a, %b : {given}, {given}) outs(%sums : {made}) -> {made}
      return %c : {made}
    }}"""


def attention(q: np.ndarray, k: np.ndarray, v: np.ndarray) -> np.ndarray:
    scores = q @ k.transpose(0, 2, 1) * np.float32(0.125)
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True) @ v


def works() -> Iterator[Work]:
    random = np.random.default_rng(0)
    for size in (250, 1000, 1500):
        inputs = list(random.standard_normal((2, size, size), np.float32))
        for kind in ("static", "dynamic"):
            yield Work(f"f32 {size}, {kind}", matmul(size, kind == "static"), inputs, np.matmul)
    yield Work(
        "i8 to i32 1000",
        matmul(1000, True, "i8", "i32"),
        list(random.integers(-128, 128, (2, 1000, 1000), np.int8)),
        lambda a, b: (a.astype(float) @ b.astype(float)).astype(np.int32),
        times_numpy=False,
    )
    heads = list(random.standard_normal((3, 12, 256, 64), np.float32))
    yield Work("attention 12x256x64", (EXAMPLES / "attention.mlir").read_text(), heads, attention)


def time_numpy(work: Work) -> float:
    times = []
    while sum(times) < SECONDS_OF_CALLS:
        start = time.perf_counter()
        work.compute(*work.inputs)
        times.append(time.perf_counter() - start)
    return min(times)


def run_iree(work: Work, folder: Path) -> tuple[np.ndarray, float]:
    with tempfile.TemporaryDirectory() as scratch:

        def call(tool: str, *flags: str) -> str:
            command = [folder.absolute() / tool, *flags]
            settings = {"cwd": scratch, "capture_output": True, "text": True, "check": True}
            return subprocess.run(command, input=work.text, **settings).stdout

        call("iree-compile", "-", *IREE_FLAGS, "-o", "module")
        flags = ["--module=module", "--device=local-sync"]
        flags += ["--function=" + re.findall(r"func\.func @(\w+)", work.text)[0]]
        for at, array in enumerate(work.inputs):
            np.save(f"{scratch}/{at}.npy", array)
            flags.append(f"--input=@{at}.npy")
        call("iree-run-module", *flags, "--output=@result.npy")
        flags += ["--benchmark_format=json", "--benchmark_repetitions=5"]
        runs = json.loads(call("iree-benchmark-module", *flags))["benchmarks"]
        best = min(run["real_time"] for run in runs if run["run_type"] == "iteration")
        return np.load(f"{scratch}/result.npy"), best / 1000


def measure(work: Work, target: str, iree: Path | None) -> list[float | None]:
    module, expected = pyopt.parse(work.text), work.compute(*work.inputs)
    numpy_time = time_numpy(work)
    repeats = min(max(int(SECONDS_OF_CALLS / numpy_time), 10), 1000)
    runs = [
        run_natively(module, f"--cpu-pipeline=target={target}", work.inputs, expected, repeats),
        run_natively(module, PLAIN_LOOPS, work.inputs, expected, 2),
        *([run_iree(work, iree)] if iree else []),
    ]
    for result, _ in runs:
        tolerance = 1e-4 * np.abs(expected).max() if expected.dtype.kind == "f" else 0
        np.testing.assert_allclose(result, expected, rtol=0, atol=tolerance, err_msg=work.name)
    ours, loops, *others = (seconds for _, seconds in runs)
    return [ours, numpy_time if work.times_numpy else None, loops, *(others or [None])]


@click.command(help=__doc__)
@click.option("--target", default="avx2", help="The target of --cpu-pipeline.")
@click.option("--only", default="", help="Run just the rows whose names match this expression.")
@click.option("--iree", type=Path, metavar="FOLDER", help="Also time the IREE tools in here.")
def main(target: str, only: str, iree: Path | None) -> None:
    click.echo("| Work | pyopt, ms | NumPy | Plain loops | IREE | pyopt / NumPy | Loops / pyopt |")
    click.echo("|---" * 7 + "|")
    for work in works():
        if re.search(only, work.name):
            ours, numpy_time, loops, _ = times = measure(work, target, iree)
            cells = [f"{1000 * seconds:.2f}" if seconds else "" for seconds in times]
            ratios = [f"{ours / numpy_time:.2f}" if numpy_time else "", f"{loops / ours:.0f}"]
            click.echo(f"| {' | '.join([work.name, *cells, *ratios])} |")


if __name__ == "__main__":
    main()
