#!/usr/bin/env python3
"""Pass each chunk of the files between pyopt and mlir-opt-22 as bytecode, in both directions.

What the reader prints must be what it prints for the text, or else what mlir-opt-22 makes of its
own bytecode, which simplifies a few affine maps again. Chunks that either tool rejects as text are
left out, and so are repeats.
"""

import multiprocessing
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import click

import pyopt
from pyopt.bytecode.writing import write_bytecode

COMMENT = re.compile(r"^\s*//.*\n", re.MULTILINE)
SAME, LEFT_OUT = "same", "left out"


def mlir_opt(given: bytes, *flags: str) -> bytes:
    command = ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-disable-threading", *flags]
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def outcome(text: str) -> str:
    try:
        module = pyopt.parse(text, allow_unregistered=True)
        their_text = mlir_opt(text.encode())
    except (pyopt.PyoptError, subprocess.CalledProcessError):
        return LEFT_OUT
    try:
        theirs = mlir_opt(text.encode(), "--emit-bytecode")
        with tempfile.NamedTemporaryFile(buffering=0) as file:
            file.write(theirs)
            read = str(pyopt.parse_file(file.name, allow_unregistered=True))
        if read != str(module) and read.strip() != mlir_opt(theirs).decode().strip():
            return "pyopt reads other IR"
        their_read = mlir_opt(b"".join(write_bytecode(module, click.echo)))
        if their_read != their_text and their_read != mlir_opt(theirs):
            return "mlir-opt-22 reads other IR"
    except pyopt.PyoptError:
        return "pyopt refuses"
    except subprocess.CalledProcessError:
        return "mlir-opt-22 refuses"
    return SAME


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=Path)
def main(files: tuple[Path, ...]) -> None:
    places = {
        COMMENT.sub("", chunk): f"{file}, chunk {number}"
        for file in files
        for number, chunk in enumerate(file.read_text().split("// -----\n"), 1)
    }
    counts: Counter[str] = Counter()
    with multiprocessing.Pool() as pool:
        for place, found in zip(places.values(), pool.imap(outcome, places), strict=True):
            counts[found] += 1
            if found not in (SAME, LEFT_OUT):
                click.echo(f"{place}: {found}")
    click.echo(", ".join(f"{count} {found}" for found, count in counts.most_common()))
    raise SystemExit(bool(counts.keys() - {SAME, LEFT_OUT}))


if __name__ == "__main__":
    main()
