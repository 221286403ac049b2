#!/usr/bin/env python3
"""Encode IREE's dumps of a model, hand them back to IREE, and compare what they compute.

Each result is compared with that of the model as IREE compiles it alone. Inputs are seeded.
"""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path

import click
import numpy as np
from check_natively import seeded

import pyopt

PHASES = ("input", "abi", "preprocessing", "global-optimization")
TARGET = """--iree-hal-target-device=local --iree-hal-local-target-device-backends=llvm-cpu
    --iree-llvmcpu-target-cpu=host""".split()


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.option("--iree", type=Path, metavar="FOLDER", required=True, help="Where its tools are.")
@click.option("--function", required=True, help="The function to run.")
@click.option("--size", default=7, help="For each dynamic dimension of an input.")
def main(file: Path, iree: Path, function: str, size: int) -> None:
    model, random = file.read_text(), np.random.default_rng(0)
    (entry,) = (op for op in pyopt.parse(model).children() if op.sym_name == function)
    with tempfile.TemporaryDirectory() as scratch:

        def call(tool: str, *flags: str, given: str = "") -> str:
            settings = {"cwd": scratch, "stdout": subprocess.PIPE, "text": True, "check": True}
            return subprocess.run([iree.absolute() / tool, *flags], input=given, **settings).stdout

        def result_of(text: str, *flags: str) -> np.ndarray:
            call("iree-compile", "-", *TARGET, *flags, "-o", "module", given=text)
            run = ["--module=module", "--device=local-sync", f"--function={function}", *inputs]
            call("iree-run-module", *run, "--output=@result.npy")
            return np.load(f"{scratch}/result.npy")

        inputs = []
        for at, type_ in enumerate(entry.signature.inputs):
            np.save(f"{scratch}/{at}.npy", seeded(random, type_, size, 1))
            inputs.append(f"--input=@{at}.npy")
        expected = result_of(model)
        for phase in PHASES:
            dump = call("iree-compile", "-", *TARGET, f"--compile-to={phase}", given=model)
            module = pyopt.parse(dump)
            pyopt.run_passes(module, "set-encoding{dialect=iree_encoding}")
            count = sum(op.name == "iree_encoding.unset_encoding" for op in module.walk())
            result = result_of(str(module), f"--compile-from={phase}")
            error = np.abs(result - expected).max() / np.abs(expected).max()
            click.echo(f"{phase}: {count} encoded, at most {error:.1e} of the largest output off")
            if not error <= 1e-4:
                raise SystemExit("the results differ")


if __name__ == "__main__":
    main()
