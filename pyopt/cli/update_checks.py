"""The `pyopt-update-checks` command."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from pyopt import __version__
from pyopt.checks import NothingToWriteError, updated_text
from pyopt.cli.command import GateCommand
from pyopt.cli.output import write_output
from pyopt.cli.terminal import Terminal, one_line
from pyopt.support.diagnostics import Diagnostic, PyoptError, error_at

_STALE = 1


@click.command("pyopt-update-checks", cls=GateCommand)
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if any checks are stale.")
@click.option(
    "--check-prefix", "prefixes", metavar="PREFIX", multiple=True, help="Update only this prefix."
)
@click.option(
    "--load-plugin",
    "plugins",
    type=click.Path(readable=False),
    multiple=True,
    help="Allow RUN lines to load this plugin.",
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_obj
def main(
    terminal: Terminal,
    /,
    files: Sequence[Path],
    check: bool,
    prefixes: Sequence[str],
    plugins: Sequence[str],
) -> int:
    """Write the CHECK lines of lit tests from what their RUN lines print.

    It runs only pyopt, and no shell. Exits 2 if a file could not be updated or judged.
    """
    status = 0
    for path in files:
        try:
            old = _read(path)
            new = updated_text(str(path), old, prefixes, plugins)
            if new != old and check:
                terminal.report(Diagnostic("error", None, f"the checks of '{path}' are stale"))
                status = max(status, _STALE)
            elif new != old:
                write_output(str(path.absolute()), [new])
                terminal.write(f"updated {one_line(str(path))}\n")
        except NothingToWriteError as nothing:
            if check and not nothing.is_whole:
                message = f"cannot judge '{path}': it has no RUN line to write checks for"
                terminal.report(Diagnostic("error", None, message))
                status = GateCommand.error_status
            else:
                message = f"'{path}' has no RUN line to write checks for"
                terminal.report(Diagnostic("warning", None, message))
        except PyoptError as error:
            for diagnostic in error.diagnostics:
                terminal.report(diagnostic)
            status = GateCommand.error_status
    return status


def _read(path: Path) -> str:
    """With its line endings and byte-order mark, which are to stay."""
    try:
        return path.read_bytes().decode("utf-8", "surrogateescape")
    except OSError as error:
        raise error_at(None, f"cannot open input file '{path}': {error.strerror}") from None
