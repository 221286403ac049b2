#!/usr/bin/env python3
"""Print a program of a shape on which a command's cost could grow faster than its input."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import click

MATRIX = "tensor<?x?xf32>"
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"


def chain(size: int, type_: str, other: str, step: Callable[[str], str]) -> str:
    """A function whose ops each take the one before. `%k` is a second argument, of type `other`."""
    body = "".join(f"  %v{at + 1} = {step(f'%v{at}')}\n" for at in range(size))
    head = f"func.func @f(%v0: {type_}, %k: {other}) -> {type_}"
    return f"{head} {{\n{body}  return %v{size} : {type_}\n}}\n"


def affine_applies(size: int) -> str:
    """Each map uses its dimension twice, so composing them all doubles the text each time."""
    twice = "affine_map<(d0)[s0] -> (d0 floordiv 2 + d0 mod 3 + s0)>"
    return chain(size, "index", "index", lambda last: f"affine.apply {twice}({last})[%k]")


def matmuls(size: int) -> str:
    """Each writes into the one before, so every size comes from the first."""

    def multiply(last: str) -> str:
        inputs = f"ins({last}, %k : {MATRIX}, {MATRIX})"
        return f"linalg.matmul {inputs} outs({last} : {MATRIX}) -> {MATRIX}"

    return chain(size, MATRIX, MATRIX, multiply)


def fusions(size: int) -> str:
    """Elementwise ops that become one, whose body grows with each."""
    row, same = "tensor<8xf32>", ", ".join(["affine_map<(i) -> (i)>"] * 3)

    def scale(last: str) -> str:
        return f"""linalg.generic {{indexing_maps = [{same}], iterator_types = ["parallel"]}}
      ins({last}, %k : {row}, {row}) outs(%k : {row}) {{
  ^bb0(%a: f32, %b: f32, %out: f32):
    %product = arith.mulf %a, %b : f32
    linalg.yield %product : f32
  }} -> {row}"""

    return chain(size, row, row, scale)


def calls(size: int) -> str:
    """Each function calls the one before, so inlining from the leaves copies ever more."""
    text = "func.func private @f0(%n: i32) -> i32 {\n  return %n : i32\n}\n"
    for at in range(1, size + 1):
        text += f"""func.func {"private " * (at < size)}@f{at}(%n: i32) -> i32 {{
  %square = arith.muli %n, %n : i32
  %result = call @f{at - 1}(%square) : (i32) -> i32
  return %result : i32
}}
"""
    return text


def carried(size: int) -> str:
    """One loop with many carried values, of which every second never changes."""

    def listed(form: str, numbers: Iterable[int] = range(size)) -> str:
        return ", ".join(map(form.format, numbers))

    types = listed("i32")
    squares = "".join(f"    %new{n} = arith.muli %old{n}, %old{n} : i32\n" for n in range(size))
    yielded = ", ".join(f"%new{n}" if n % 2 else f"%old{n}" for n in range(size))
    return f"""func.func @f(%from: index, %to: index, %by: index, %first: i32) -> ({types}) {{
  %last:{size} = scf.for %i = %from to %to step %by
      iter_args({listed("%old{} = %first")}) -> ({types}) {{
{squares}    scf.yield {yielded} : {types}
  }}
  return {listed("%last#{}")} : {types}
}}
"""


def inserts(size: int) -> str:
    """Each element of a tensor is set in turn, and no earlier version is read again."""
    row = f"tensor<{size}xi32>"
    body = "".join(
        f"  %i{at} = arith.constant {at} : index\n"
        f"  %v{at + 1} = tensor.insert %k into %v{at}[%i{at}] : {row}\n"
        for at in range(size)
    )
    return f"func.func @f(%v0: {row}, %k: i32) -> {row} {{\n{body}  return %v{size} : {row}\n}}\n"


def updates(size: int) -> str:
    """Each op could work in the buffer of the one before, but every tenth version is read late."""
    row, lines = "tensor<8xf32>", []
    for at in range(size):
        operands = f"ins(%v{at}, %v{max(at - at % 10 - 10, 0)} : {row}, {row}) outs(%v{at} : {row})"
        lines.append(f"  %v{at + 1} = linalg.add {operands} -> {row}\n")
    return f"func.func @f(%v0: {row}) -> {row} {{\n{''.join(lines)}  return %v{size} : {row}\n}}\n"


class Shape(NamedTuple):
    write: Callable[[int], str]
    size: int  # The benchmark runs this, and ten times this.
    command: str


SHAPES = {
    shape.write.__name__: shape
    for shape in (
        Shape(affine_applies, 50, "pyopt --canonicalize"),
        Shape(matmuls, 50, "pyopt --set-encoding --materialize-encoding"),
        Shape(fusions, 200, "pyopt --linalg-fuse-elementwise-ops"),
        Shape(calls, 100, "pyopt --inline"),
        Shape(carried, 200, "pyopt --canonicalize --explain"),
        Shape(inserts, 800, "pyopt-run -e f --seed 0"),
        Shape(updates, 1000, f"pyopt {BUFFERIZE} --buffer-deallocation-pipeline"),
    )
}


@click.command(help=__doc__)
@click.argument("shape", type=click.Choice(list(SHAPES)))
@click.argument("size", type=click.IntRange(min=1))
def main(shape: str, size: int) -> None:
    print(SHAPES[shape].write(size), end="")


if __name__ == "__main__":
    main()
