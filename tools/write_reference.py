#!/usr/bin/env python3
"""Write docs/ops.md, docs/passes.md and the index of passes, from the ops and passes."""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pyopt.opdef.registry import DIALECTS
from pyopt.passes.base import DECLARED_PASSES

ROOT = Path(__file__).parent.parent
NOTICE = "<!-- Written by tools/write_reference.py. -->"


def cell(text: str) -> str:
    return " ".join(text.strip().split("\n\n")[0].split()).replace("|", "\\|")


def ops_page() -> Iterator[str]:
    yield from (NOTICE, "# Dialects and ops", "")
    yield "Each op is read and printed in its custom and generic form, and verified."
    for name, dialect in sorted(DIALECTS.items()):
        yield from ("", f"## {name}")
        ops = dialect.load().all_ops()
        named = [f"`#{name}.{key}`" for key in sorted(dialect.attributes)]
        named += [f"`!{name}.{key}`" for key in sorted(dialect.types)]
        if named:
            yield from ("", f"Attributes and types: {', '.join(named)}.")
        if dialect.keeps_unknown_attributes:
            yield from ("", "Its attributes are kept as text.")
        if ops:
            yield from ("", "| Op | What it does |", "|---|---|")
            yield from (f"| `{op.name}` | {cell(op.__doc__ or '')} |" for op in ops)


def all_passes() -> dict[str, type]:
    """Each pass in `pyopt/passes`, or in another package's `passes.py`, by its names."""
    for path in sorted({*ROOT.glob("pyopt/passes/**/[a-z]*.py"), *ROOT.glob("pyopt/*/passes.py")}):
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    return dict(sorted(DECLARED_PASSES.items()))


def pass_index() -> Iterator[str]:
    yield '"""The module of each built-in pass. Written by tools/write_reference.py."""'
    yield from ("", "BUILT_IN_PASSES = {")
    for name, kind in all_passes().items():
        yield f'    "{name}": "{kind.__module__.removeprefix("pyopt.")}",'
    yield "}"


def passes_page() -> Iterator[str]:
    yield from (NOTICE, "# Passes", "")
    yield 'Give a pass as `--name` or `--name="a=1 b=2,3"`, or in `--pass-pipeline` as `name{a=1}`.'
    kinds = all_passes()
    for name, kind in kinds.items():
        if kind.name != name:
            continue
        aliases = [
            f" Also `--{other}`." for other in kinds if other != name and kinds[other] is kind
        ]
        anchor = f" It runs on each `{kind.anchor}`." if kind.anchor else ""
        yield from ("", f"## `--{name}`", "", kind.summary() + anchor + "".join(aliases))
        if kind.options:
            yield from ("", "| Option | Value | Default | Meaning |", "|---|---|---|---|")
        for key, option in kind.options.items():
            cells = (
                f"`{key.replace('_', '-')}`",
                option.placeholder,
                option.default_text,
                option.help,
            )
            yield f"| {' | '.join(map(cell, cells))} |"


@click.command(help=__doc__)
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file is stale.")
def main(check: bool) -> None:
    files = {
        "docs/ops.md": ops_page(),
        "docs/passes.md": passes_page(),
        "pyopt/passes/index.py": pass_index(),
    }
    for name, lines in files.items():
        text, path = "".join(f"{line}\n" for line in lines), ROOT / name
        if not check:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is stale; run tools/write_reference.py")


if __name__ == "__main__":
    main()
