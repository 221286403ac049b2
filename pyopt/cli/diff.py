"""The `pyopt-diff` command."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pyopt import __version__
from pyopt.cli.command import GateCommand, plugin_option
from pyopt.cli.diff_formats import FORMATS, Comparison
from pyopt.cli.terminal import Terminal
from pyopt.diff import Difference, compare
from pyopt.ir import Block, Context, Operation, Value
from pyopt.legacy.eras import Spellings
from pyopt.passes.flags import parse_passes
from pyopt.passes.manager import PassManager
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.support.inputs import SPLIT_MARKER, STANDARD_STREAM, chunk_spans, read_source
from pyopt.support.source import Source

if TYPE_CHECKING:
    from pyopt.equivalence.comparison import Verdict

_PATH = click.Path(exists=True, allow_dash=True, readable=False)


@click.command("pyopt-diff", cls=GateCommand)
@click.argument("before", type=_PATH)
@click.argument("after", type=_PATH)
@click.option("--passes", default="", metavar="TEXT", help="Run these on both first: 'cse,inline'.")
@click.option(
    "--semantics", is_flag=True, help="Also run each function of both on the same inputs."
)
@click.option("--format", type=click.Choice(list(FORMATS)), default="text", help="How to report.")
@click.option(
    "--context",
    type=click.IntRange(0, 1000),
    default=2,
    metavar="N",
    help="Show N unchanged ops around a change.",
)
@click.option(
    "--split-input-file", is_flag=True, help="Compare the parts between '// -----' lines."
)
@click.option("--allow-unregistered-dialect", is_flag=True, help="Read ops of unknown dialects.")
@plugin_option
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_obj
def main(terminal: Terminal, /, before: str, after: str, **flags: Any) -> int:
    """Compare two MLIR files, or two folders of them, by structure.

    Names of values and aliases, locations, comments, the era of the syntax and the order of
    constants do not count. Exits 0 for equal, 1 for different and 2 for an error.
    """
    comparer = _Comparer(terminal, flags)
    with terminal.progress():
        comparisons = [comparer.compare(*pair) for pair in _file_pairs(before, after)]
    FORMATS[flags["format"]](Terminal(terminal.program, sys.stdout), comparisons)
    sys.stdout.flush()
    statuses = {found.status for found in comparisons}
    return GateCommand.error_status if "error" in statuses else int(statuses != {"equal"})


def _file_pairs(before: str, after: str) -> Iterator[tuple[str | None, str | None]]:
    folders = Path(before), Path(after)
    if folders[0].is_dir() != folders[1].is_dir():
        raise InvalidValueError("give two files or two folders, not one of each")
    if before == after == STANDARD_STREAM:
        raise InvalidValueError("only one of the files can be standard input")
    if not folders[0].is_dir():
        yield before, after
        return
    old, new = (
        {path.relative_to(top): str(path) for path in top.rglob("*.mlir") if not path.is_dir()}
        for top in folders
    )
    if not old and not new:
        raise InvalidValueError("neither folder has a .mlir file")
    for name in sorted(old | new):
        yield old.get(name), new.get(name)


class _Comparer:
    def __init__(self, terminal: Terminal, flags: dict[str, Any]) -> None:
        self.terminal = terminal
        self.flags = flags
        self.pipeline = parse_passes(flags["passes"])
        self.names: dict[Value | Block, str] = {}

    def _read(self, path: str) -> list[Operation]:
        self.terminal.activity = f"comparing {path}"
        source, roots = read_source(path), []
        for span in chunk_spans(
            source, SPLIT_MARKER if self.flags["split_input_file"] else None, self.terminal.report
        ):
            context = Context(
                allow_unregistered=self.flags["allow_unregistered_dialect"],
                handler=self.terminal.report,
            )
            context.given_names = self.names
            roots.append(Spellings().parse(source, context, span))
            PassManager(context).run(self.pipeline, roots[-1])
        return roots

    def compare(self, before: str | None, after: str | None) -> Comparison:
        if before is None or after is None:
            return Comparison(before, after)
        self.names = {}
        try:
            parts = list(zip_longest(self._read(before), self._read(after), fillvalue=_nothing()))
        except PyoptError as error:
            for diagnostic in error.diagnostics:
                self.terminal.report(diagnostic)
            return Comparison(before, after, errors=error.diagnostics)
        found = [compare(old, new, self.names, self.flags["context"]) for old, new in parts]
        verdicts: list[Verdict] = []
        if self.flags["semantics"]:
            from pyopt.equivalence.comparison import compare_modules

            verdicts = [verdict for old, new in parts for verdict in compare_modules(old, new)]
        return Comparison(before, after, Difference.total(found), verdicts)


def _nothing() -> Operation:
    return Spellings().parse(Source(""), Context())
