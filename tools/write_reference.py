#!/usr/bin/env python3
"""Write docs/ops.md and docs/passes.md from the definitions of the ops and passes."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pyopt.opdef.registry import DIALECTS
from pyopt.passes.registry import find_pass, pass_names

DOCS = Path(__file__).parent.parent / "docs"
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


def passes_page() -> Iterator[str]:
    yield from (NOTICE, "# Passes", "")
    yield 'Give a pass as `--name` or `--name="a=1 b=2,3"`, or in `--pass-pipeline` as `name{a=1}`.'
    kinds = {name: find_pass(name) for name in pass_names()}
    for name, kind in kinds.items():
        if kind is None or kind.name != name:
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
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a page is stale.")
def main(check: bool) -> None:
    for name, lines in (("ops.md", ops_page()), ("passes.md", passes_page())):
        text, path = "".join(f"{line}\n" for line in lines), DOCS / name
        if not check:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/{name} is stale; run tools/write_reference.py")


if __name__ == "__main__":
    main()
