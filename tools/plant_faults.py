#!/usr/bin/env python3
"""Plant one fault at a time in generated programs, or in MODEL, and count those that are caught.

docs/execution.md says more.
"""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path

import click
from fuzzing.faults import plant
from fuzzing.programs import generate
from fuzzing.witness import Witness

from pyopt.equivalence.comparison import Settings, compare_modules
from pyopt.interp.execution import functions_in
from pyopt.ir import Context, FunctionLike, Operation
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source

_MATTERS = 0.001
_LARGE_MOVE = 0.1
_LEAST_CAUGHT = 0.98


def _parse(text: str) -> Operation:
    return parse_source(Source(text, "input"), Context())


def _function(module: Operation) -> FunctionLike:
    return next(iter(functions_in(module).values()))


@click.command(help=__doc__)
@click.argument("model", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--start", default=0, help="The first seed.")
@click.option("--count", default=1_000, help="How many faults to plant.")
@click.option("--verbose", is_flag=True, help="Also list the faults that were caught.")
def main(model: Path | None, start: int, count: int, verbose: bool) -> None:
    if model:
        text = model.read_text()
        # A resource without data is seeded by its name, so the witness has other weights.
        has_data = "dialect_resources" in text
        other = text if has_data else text.replace("dense_resource<", "dense_resource<other_")
        module, twin = _parse(text), _parse(other)
        witness = Witness(_function(twin), is_model=True)
    totals: Counter[str] = Counter()
    large_and_equal = 0
    for seed in range(start, start + count):
        if not model:
            module = twin = _parse(generate(seed).function)
            witness = Witness(_function(twin), is_model=False)
        fault, same_fault = plant(module, seed), plant(twin, seed)
        moves = witness.moves(_function(same_fault.module)) if same_fault else ()
        move = next((move for move in moves if move > _MATTERS), None)
        if fault is None or move is None:
            continue
        verdict = compare_modules(module, fault.module, Settings(seed=seed, proves=False))[0]
        totals[verdict.status] += 1
        large_and_equal += bool(model) and move >= _LARGE_MOVE and verdict.status == "equal"
        if verbose or verdict.status != "different":
            where = f"{fault.kind} at {fault.place}, which moves {move:.2g}"
            click.echo(f"seed {seed}: {where}: {verdict.status} {verdict.detail}".rstrip())
    caught, matter = totals["different"], totals.total()
    click.echo(
        f"{count} planted, {matter} matter: {caught} caught ({caught / max(matter, 1):.1%}), "
        f"{totals['unchecked']} unchecked, {totals['equal']} called equal"
    )
    sys.exit(caught < _LEAST_CAUGHT * matter or large_and_equal > 0)


if __name__ == "__main__":
    main()
