"""The `pyopt-reduce` command."""

from __future__ import annotations

import os
import shlex
import time
from typing import TYPE_CHECKING, Any

import click

from pyopt import __version__
from pyopt.cli import failures
from pyopt.cli.command import Command
from pyopt.cli.output import write_output
from pyopt.cli.terminal import Terminal, one_line
from pyopt.passes.flags import parse_passes
from pyopt.support.diagnostics import InvalidValueError, error_at
from pyopt.support.inputs import STANDARD_STREAM, read_source

if TYPE_CHECKING:
    from pyopt.reduce.search import Reduction


@click.command("pyopt-reduce", cls=Command)
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--passes", metavar="FLAGS", help="Keep the crash, error or changed result of these passes."
)
@click.option(
    "--test",
    metavar="'COMMAND {}'",
    help="Keep what makes this command exit with 0. {} is the file, and no shell is used.",
)
@click.option(
    "-o",
    "output",
    type=click.Path(readable=False),
    required=True,
    help="Where the smallest file so far is kept.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=1e6, min_open=True),
    metavar="SECONDS",
    help="Give up on a candidate after this long: five times the first run, and at least 10.",
)
@click.option("--check-seed", type=click.IntRange(min=0), metavar="N", help="As for pyopt.")
@click.option("--check-trials", type=click.IntRange(min=1), metavar="N", help="As for pyopt.")
@click.option("--check-budget", type=click.IntRange(min=1), metavar="N", help="As for pyopt.")
@click.option("--check-vscale", type=click.IntRange(min=1), metavar="N", help="As for pyopt.")
@click.option("--check-aliasing", is_flag=True, default=None, help="As for pyopt.")
@click.option("--allow-unregistered-dialect", is_flag=True, help="Read ops of unknown dialects.")
@click.option(
    "--load-plugin",
    type=click.Path(readable=False),
    multiple=True,
    help="Add the passes, patterns and dialects of a Python file or module.",
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_obj
def main(terminal: Terminal, /, file: str, output: str, **flags: Any) -> int:
    """Shrink FILE for as long as it fails in the same way. Ctrl-C leaves the best so far."""
    if output == STANDARD_STREAM or (os.path.exists(output) and _is_same(file, output)):
        raise InvalidValueError("-o must name a file other than the input")
    reduction = _start(file, flags)
    reduction.seconds_each, start = flags["timeout"], time.monotonic()

    def save(how: str) -> None:
        write_output(output, [reduction.text])
        figures = f"{_count(reduction.op_count, 'op')}, {len(reduction.text)} characters"
        terminal.write(f"[{time.monotonic() - start:5.1f} s] {figures}: {one_line(how)}\n")
        terminal.activity = f"reducing {figures}"

    terminal.activity, status = "looking for the failure", 0
    with terminal.progress():
        if (failure := reduction.find_failure()) is None:
            problem = "the passes do not fail" if flags["passes"] else "--test does not exit with 0"
            raise error_at(None, f"nothing to reduce: {problem} on '{file}', as pyopt prints it")
        try:
            reduction.on_progress = save
            save(f"keeping {failure}")
            reduction.run()
        except KeyboardInterrupt:
            write_output(output, [reduction.text])
            status = failures.INTERRUPTED
    summary = f"{_count(reduction.op_count, 'op')}, after {_count(reduction.tests_run, 'test')}"
    terminal.write(one_line(f"{'interrupted; ' * bool(status)}wrote {output}: {summary}") + "\n")
    if command := _reproducer(reduction, output, flags):
        terminal.write(f"reproduce with: {one_line(shlex.join(command))}\n")
    return status


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _is_same(file: str, output: str) -> bool:
    return os.path.exists(file) and os.path.samefile(file, output)


def _check_flags(flags: dict[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in flags.items() if value is not None}
    return {key.removeprefix("check_"): given[key] for key in given if key.startswith("check_")}


def _start(file: str, flags: dict[str, Any]) -> Reduction:
    from pyopt.equivalence.comparison import Settings
    from pyopt.reduce.failures import CommandTest, PipelineTest, Test
    from pyopt.reduce.search import Reduction

    settings, allow_unregistered = _check_flags(flags), flags["allow_unregistered_dialect"]
    if bool(flags["passes"]) == bool(flags["test"]):
        raise InvalidValueError("give either --passes or --test")
    if settings and flags["test"]:
        raise InvalidValueError(f"--check-{min(settings)} needs --passes")
    test: Test = (
        CommandTest(flags["test"])
        if flags["test"]
        else PipelineTest(parse_passes(flags["passes"]), Settings(**settings), allow_unregistered)
    )
    return Reduction(read_source(file), test, allow_unregistered)


def _reproducer(reduction: Reduction, output: str, flags: dict[str, Any]) -> list[str]:
    from pyopt.reduce.failures import CHANGED_RESULT, PipelineTest
    from pyopt.reduce.pipelines import as_flags

    if not isinstance(reduction.test, PipelineTest) or reduction.failure is None:
        return []
    words = ["pyopt", output, *[f"--load-plugin={plugin}" for plugin in flags["load_plugin"]]]
    words += ["--allow-unregistered-dialect"] * flags["allow_unregistered_dialect"]
    words += as_flags(reduction.test.pipeline)
    if reduction.failure.kind == CHANGED_RESULT:
        words += ["--check-semantics"]
        words += [f"--check-{name}={value}" for name, value in _check_flags(flags).items()]
    return words
