#!/usr/bin/env python3
"""Run a model through --cpu-pipeline and mlir-runner-22, and compare with the interpreter.

Weights that the file leaves out, and the inputs, are seeded. Integer inputs are 0 or 1.
"""

from __future__ import annotations

import click
import numpy as np
from native import run_natively

import pyopt
from pyopt.interp.numbers import dtype_of
from pyopt.ir import DYNAMIC, DenseResourceAttr, FloatType, ShapedType


def seeded(random: np.random.Generator, type_: ShapedType, size: int, scale: float) -> np.ndarray:
    shape = [size if each == DYNAMIC else each for each in type_.shape]
    if isinstance(type_.scalar, FloatType):
        return (random.standard_normal(shape) * scale).astype(dtype_of(type_.scalar))
    return random.integers(0, 2, shape).astype(f"int{type_.scalar.width}")


@click.command(help=__doc__)
@click.argument("file")
@click.option("--size", default=7, help="For each dynamic dimension of an input.")
@click.option("--tolerance", default=1e-4, help="Relative to the largest output.")
def main(file: str, size: int, tolerance: float) -> None:
    module, random = pyopt.parse_file(file), np.random.default_rng(0)
    for op in module.walk():
        weights = op.attributes.get("value")
        if isinstance(weights, DenseResourceAttr) and weights.resource.data is None:
            weights.resource.data = seeded(random, weights.type, size, 0.1).tobytes()
            weights.resource.alignment = 64
    function = module.children()[0]
    inputs = [seeded(random, type_, size, 1) for type_ in function.signature.inputs]
    expected = pyopt.execute(module, function.sym_name, inputs)[0]
    result, seconds = run_natively(module, "--cpu-pipeline", inputs, expected)
    error = np.abs(result - expected).max() / np.abs(expected).max()
    click.echo(
        f"{expected.size} outputs in {seconds:.3f} s, at most {error:.1e} of the largest off"
    )
    if not error <= tolerance:
        raise SystemExit("the results differ")


if __name__ == "__main__":
    main()
