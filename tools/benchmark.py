#!/usr/bin/env python3
"""Time pyopt beside mlir-opt-22 and xdsl-opt, as whole processes with verification on.

The tools take turns on the same input, and nothing is cached between runs. A tool that is not on
the PATH, or cannot read an input, is left out of that row. The result is a Markdown table.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
from growth import SHAPES

ROOT = Path(__file__).parent.parent
CLEAN_UP = ("--canonicalize", "--cse")
LARGE_PROGRAM_OPS = 100_000
WEIGHTS, WEIGHT_BYTES = 100, 5_000_000


class Work(NamedTuple):
    label: str
    path: Path
    passes: tuple[str, ...] = ()
    with_xdsl: bool = False
    with_mlir_opt: bool = True
    program: str = "pyopt"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: list[str]) -> Cost | None:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return None if status else Cost(time.perf_counter() - started, usage.ru_maxrss / 1000)


def commands(work: Work) -> dict[str, list[str]]:
    found = {"pyopt": [work.program, str(work.path), *work.passes]}
    if work.with_mlir_opt:
        found["mlir-opt-22"] = ["mlir-opt-22", str(work.path), *work.passes]
    if work.with_xdsl:
        passes = ",".join(flag.lstrip("-") for flag in work.passes)
        found["xdsl-opt"] = ["xdsl-opt", str(work.path), *(["-p", passes] if passes else [])]
    return {tool: command for tool, command in found.items() if shutil.which(tool)}


def measure(work: Work, runs: int) -> dict[str, Cost]:
    """Medians, after one run that warms the file cache and shows which tools take the input."""
    able = {tool: command for tool, command in commands(work).items() if run_once(command)}
    rounds = [{tool: run_once(command) for tool, command in able.items()} for _ in range(runs)]
    return {
        tool: Cost(*map(statistics.median, zip(*(costs[tool] for costs in rounds), strict=True)))
        for tool in able
    }


def count_ops(path: Path) -> int:
    generic = subprocess.run(
        ["pyopt", path, "--mlir-print-op-generic"], capture_output=True, text=True, check=True
    )
    return len(re.findall(r'"[\w.]+"\(', generic.stdout))


def repeat_function(model: Path, destination: Path) -> Path:
    """The model with its one function repeated, under new names, up to LARGE_PROGRAM_OPS."""
    head, opening, rest = model.read_text().partition("  func.func @")
    function = rest[: rest.rindex("}")]
    copies = -(-LARGE_PROGRAM_OPS // count_ops(model))
    destination.write_text(
        head + "".join(f"{opening}copy{n}_{function}" for n in range(copies)) + "}\n"
    )
    return destination


def write_weights(destination: Path) -> Path:
    """Bytecode that is nearly all resources. The text goes through a file, a weight at a time."""
    text, type_ = destination.with_suffix(".mlir"), f"tensor<{WEIGHT_BYTES}xi8>"
    with text.open("w") as file:
        for at in range(WEIGHTS):
            file.write(f"%w{at} = arith.constant dense_resource<w{at}> : {type_}\n")
        file.write("{-# dialect_resources: {builtin: {\n")
        for at in range(WEIGHTS):
            file.write(f'{"," * bool(at)}w{at}: "0x40000000{os.urandom(WEIGHT_BYTES).hex()}"\n')
        file.write("}} #-}\n")
    subprocess.run(["pyopt", text, "--emit-bytecode", "-o", destination], check=True)
    text.unlink()
    return destination


def workloads(reference: Path, scratch: Path, only: str) -> Iterator[Work]:
    yield Work("50 lines", ROOT / "examples" / "small.mlir", ("--canonicalize",), with_xdsl=True)
    models = sorted((reference / "models").glob("*.mlir"))
    for model in models:
        yield Work(model.stem, model, with_xdsl=True)
        yield Work(model.stem, model, CLEAN_UP, with_xdsl=True)
        lowering = (reference / "reference" / "lowering.txt").read_text().strip()
        yield Work(f"{model.stem} to LLVM", model, (f"--pass-pipeline={lowering}",))
    generator = reference / "stress" / "make_inputs.py"
    if generator.exists():
        subprocess.run([sys.executable, generator, scratch], check=True)
    for path in sorted(
        scratch.glob("scale_*.mlir"), key=lambda p: (p.stem.rpartition("_")[0], len(p.stem))
    ):
        yield Work(path.stem, path, CLEAN_UP)
    for name, shape in SHAPES.items():
        program, *flags = shape.command.split()
        for size in (shape.size, 10 * shape.size):
            path = scratch / f"{name}_{size}.mlir"
            path.write_text(shape.write(size))
            # mlir-opt lacks some of these flags, and does not finish the chain of affine maps.
            yield Work(path.stem, path, tuple(flags), with_mlir_opt=False, program=program)
    # Last, because building these grows this process, and a child's peak starts at its parent's.
    if re.search(only, label := "500 MB of bytecode"):
        flags = ("--emit-bytecode", "-o", str(scratch / "written.mlirbc"))
        yield Work(label, write_weights(scratch / "weights.mlirbc"), flags)
    if models:
        yield Work("100,000 ops", repeat_function(models[0], scratch / "large.mlir"), CLEAN_UP)


def row(work: Work, costs: dict[str, Cost]) -> str:
    ours, llvm, xdsl = (costs.get(tool) for tool in ("pyopt", "mlir-opt-22", "xdsl-opt"))
    if ours is None:
        sys.exit(f"pyopt failed on {work.path}")
    cells = [
        work.label,
        f"`{' '.join(work.passes)[:80]}`" if work.passes else "none",
        f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB",
        f"{llvm.seconds:.3f} s, {llvm.megabytes:.0f} MB" if llvm else "",
        f"{ours.seconds / llvm.seconds:.1f}" if llvm else "",
        f"{xdsl.seconds:.2f} s" if xdsl else "",
        f"{xdsl.seconds / ours.seconds:.1f}" if xdsl else "",
    ]
    return f"| {' | '.join(cells)} |"


@click.command(help=__doc__)
@click.option(
    "--reference",
    type=click.Path(path_type=Path),
    default=ROOT.parent / "shared",
    help="A folder with models/*.mlir, reference/lowering.txt and stress/make_inputs.py.",
)
@click.option("--runs", default=5, show_default=True, help="Timed runs of each tool on each input.")
@click.option("--only", default="", help="Run only the rows whose name matches this expression.")
def main(reference: Path, runs: int, only: str) -> None:
    print(
        "| Input | Passes | pyopt | mlir-opt-22 | pyopt / mlir-opt | xdsl-opt | xdsl-opt / pyopt |"
    )
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for work in workloads(reference, Path(scratch), only):
            if re.search(only, work.label):
                print(row(work, measure(work, runs)), flush=True)


if __name__ == "__main__":
    main()
