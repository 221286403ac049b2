"""Describes the passes and their options, for `--help` and `--list-passes`."""

from __future__ import annotations

import click

from pyopt.passes.base import Pass
from pyopt.passes.registry import passes_by_area

_FLAG_COLUMN = 44


def write_pass_list(formatter: click.HelpFormatter) -> None:
    for area, kinds in passes_by_area().items():
        with formatter.section(area):
            formatter.write_dl([(f"--{kind.name}", kind.summary()) for kind in kinds], _FLAG_COLUMN)
    formatter.write_paragraph()
    formatter.write_text("pyopt --help PASS shows the options of one.")


def write_pass_help(formatter: click.HelpFormatter, kind: type[Pass]) -> None:
    formatter.write_usage("pyopt", f"--{kind.name}" + '[="OPTION=VALUE ..."]' * bool(kind.options))
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(kind.description())
    rows = [
        (
            f"{key.replace('_', '-')}=<{option.placeholder}>",
            option.help + f" [default: {option.default_text}]" * bool(option.default_text),
        )
        for key, option in kind.options.items()
    ]
    if rows:
        with formatter.section("Options"):
            formatter.write_dl(rows, _FLAG_COLUMN)
