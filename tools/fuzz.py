#!/usr/bin/env python3
"""Check pyopt's passes, or its interpreter, on seeded programs. docs/execution.md says more."""

from __future__ import annotations

import shlex
import sys
from collections import Counter

import click
from fuzzing.areas import AREAS, generate
from fuzzing.checking import FAILURES, check
from fuzzing.reference import RUNNER, compare_with_runner


@click.command(help=__doc__)
@click.option("--area", type=click.Choice(AREAS), default="core", help="Which passes to try.")
@click.option("--start", default=0, help="The first seed.")
@click.option("--count", default=10_000, help="How many programs to try.")
@click.option("--runner", is_flag=True, help="Compare the interpreter with mlir-runner-22 instead.")
@click.option("--after-passes", is_flag=True, help="Give --runner what the passes make of each.")
@click.option("--lower", is_flag=True, help="Lower for --runner with pyopt, not mlir-opt-22.")
@click.option("--prove", is_flag=True, help="Also give functions of scalars to Z3, which is slow.")
@click.option("--show", type=int, metavar="SEED", help="Print one program as a lit test.")
@click.option("--verbose", is_flag=True, help="Also list the programs that were not checked.")
def main(
    area: str,
    start: int,
    count: int,
    runner: bool,
    after_passes: bool,
    lower: bool,
    prove: bool,
    show: int | None,
    verbose: bool,
) -> None:
    if show is not None:
        program = generate(area, show)
        flags = shlex.join(f"--{flag}" for flag in program.passes)
        click.echo(f"// RUN: pyopt %s {flags} --check-semantics --check-seed={show}")
        click.echo(program.function + program.script)
        return
    if runner and not RUNNER:
        raise click.UsageError("--runner needs mlir-opt-22 and mlir-runner-22")
    if (lower or after_passes) and not runner:
        raise click.UsageError("--lower and --after-passes need --runner")
    seeds = range(start, start + count)
    totals: Counter[str] = Counter()
    checked = ((seed, check(generate(area, seed), seed, prove)) for seed in seeds)
    compared = compare_with_runner(area, seeds, after_passes=after_passes, lower=lower)
    for seed, outcome in compared if runner else checked:
        totals[outcome.status] += 1
        if (
            outcome.status in FAILURES
            or (runner and outcome.status == "refused")
            or (verbose and outcome.status != "equal")
        ):
            click.echo(f"seed {seed}: {outcome.status}: {outcome.detail}")
    click.echo(", ".join(f"{total} {status}" for status, total in totals.most_common()))
    sys.exit(any(totals[status] for status in FAILURES))


if __name__ == "__main__":
    main()
