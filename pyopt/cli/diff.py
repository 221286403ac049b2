"""The `pyopt-diff` command."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pyopt import __version__
from pyopt.cli import git_diff
from pyopt.cli.command import GateCommand, plugin_option
from pyopt.cli.diff_formats import FORMATS, Comparison
from pyopt.cli.terminal import Terminal, one_line
from pyopt.diff import Difference, Line, Section, compare
from pyopt.diff.definitions import loose_definitions
from pyopt.ir import Block, Context, Operation, Value
from pyopt.legacy.eras import Spellings
from pyopt.passes.flags import parse_passes
from pyopt.passes.manager import PassManager
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.support.inputs import SPLIT_MARKER, STANDARD_STREAM, chunk_spans, read_source
from pyopt.support.source import Source

if TYPE_CHECKING:
    from pyopt.equivalence.comparison import Verdict

_GIT_CHANGE = "pyopt.git_change"


class _DiffCommand(GateCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags, ctx.meta[_GIT_CHANGE] = git_diff.split_off_change(args)
        return super().parse_args(ctx, flags)


@click.command("pyopt-diff", cls=_DiffCommand)
@click.argument(
    "files", nargs=-1, metavar="BEFORE AFTER", type=click.Path(allow_dash=True, readable=False)
)
@click.option("--passes", default="", metavar="TEXT", help="Run these on both first: 'cse,inline'.")
@click.option(
    "--semantics", is_flag=True, help="Also run each function of both on the same inputs."
)
@click.option(
    "--check-aliasing", is_flag=True, help="Let --semantics also overlap the memref arguments."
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
@click.pass_context
def main(command: click.Context, /, files: Sequence[str], **flags: Any) -> int:
    """Compare two MLIR files, or two folders of them, by structure.

    Names of values and aliases, locations, comments, the era of the syntax and the order of
    constants do not count. Exits 0 for equal, 1 for different and 2 for an error.
    It also takes the arguments that git gives to GIT_EXTERNAL_DIFF, and then exits 0.
    """
    if flags["check_aliasing"] and not flags["semantics"]:
        raise InvalidValueError("--check-aliasing needs --semantics")
    terminal: Terminal = command.obj
    comparer, output = _Comparer(terminal, flags), Terminal(terminal.program, sys.stdout)
    # git stops at the first file for which the status is not 0.
    if (change := command.meta[_GIT_CHANGE]) is not None:
        _report_to_git(comparer, output, change, flags["format"])
        return 0
    if git_diff.is_unmerged_path(files):
        output.write(f"unmerged: {one_line(files[0])}\n")
        return 0
    if len(files) != 2:
        raise InvalidValueError("give two files or two folders: BEFORE and AFTER")
    with terminal.progress():
        comparisons = [comparer.compare(*pair) for pair in _file_pairs(*files)]
    FORMATS[flags["format"]](output, comparisons)
    statuses = {found.status for found in comparisons}
    return GateCommand.error_status if "error" in statuses else int(statuses != {"equal"})


def _report_to_git(
    comparer: _Comparer, output: Terminal, change: git_diff.GitChange, format_name: str
) -> None:
    found = None
    if any(path and path.endswith(".mlir") for path in change.paths):
        found = comparer.compare(*change.paths, files=(change.old_file, change.new_file))
        FORMATS[format_name](output, [found])
    if format_name == "text":
        git_diff.write_notes(output, change)
        if found is None or found.errors:
            git_diff.write_line_diff(output, change)


def _files_under(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Unlike `rglob`, this follows links, and does not pass over a folder that it cannot read."""
    try:
        entries = [] if folder.resolve() in above else list(folder.iterdir())
        for entry in entries:
            if entry.is_dir():
                yield from _files_under(entry, above | {folder.resolve()})
            elif entry.name.lower().endswith(".mlir"):
                yield entry
    except OSError as error:
        raise InvalidValueError(f"cannot read folder '{folder}': {error.strerror}") from None


def _file_pairs(before: str, after: str) -> Iterator[tuple[str | None, str | None]]:
    folders = Path(before), Path(after)
    for path in before, after:
        if path != STANDARD_STREAM and not os.path.exists(path):
            raise InvalidValueError(f"'{path}' does not exist")
    if folders[0].is_dir() != folders[1].is_dir():
        raise InvalidValueError("give two files or two folders, not one of each")
    if before == after == STANDARD_STREAM:
        raise InvalidValueError("only one of the files can be standard input")
    if not folders[0].is_dir():
        yield before, after
        return
    old, new = ({path.relative_to(top): str(path) for path in _files_under(top)} for top in folders)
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

    def _read(self, path: str, file: str | None) -> list[Operation]:
        self.terminal.activity = f"comparing {path}"
        source, roots = read_source(file or path), []
        source.name = path if file else source.name
        marker = SPLIT_MARKER if self.flags["split_input_file"] else None
        for span in chunk_spans(source, marker, self.terminal.report) or [(0, 0)]:
            context = Context(
                allow_unregistered=self.flags["allow_unregistered_dialect"],
                handler=self.terminal.report,
            )
            context.given_names, context.definitions = self.names, {}
            roots.append(root := Spellings().parse(source, context, span))
            loose = loose_definitions(root, context.definitions)
            PassManager(context).run(self.pipeline, root)
            root.attributes.update(loose)
        return roots

    def compare(
        self, before: str | None, after: str | None, files: Sequence[str | None] = (None, None)
    ) -> Comparison:
        """`files` hold the contents, if the paths are only names."""
        if not any(files) and (before is None or after is None):
            return Comparison(before, after)
        self.names = {}
        try:
            sides = list(map(self._read, (before or os.devnull, after or os.devnull), files))
            parts = list(zip_longest(*sides, fillvalue=_nothing()))
        except PyoptError as error:
            for diagnostic in error.diagnostics:
                self.terminal.report(diagnostic)
            return Comparison(before, after, errors=error.diagnostics)
        found = [compare(old, new, self.names, self.flags["context"]) for old, new in parts]
        if len(sides[0]) != len(sides[1]):  # An empty part shows in no other way.
            line = Line("changed", 0, f"parts: {len(sides[0])}", f"parts: {len(sides[1])}")
            found.append(Difference([Section("the split file", [line])], Counter(), Counter()))
        verdicts: list[Verdict] = []
        if self.flags["semantics"]:
            from pyopt.equivalence.comparison import Settings, compare_modules

            settings = Settings(aliasing=self.flags["check_aliasing"])
            verdicts = [each for old, new in parts for each in compare_modules(old, new, settings)]
        return Comparison(before, after, Difference.total(found), verdicts)


def _nothing() -> Operation:
    return Spellings().parse(Source(""), Context())
