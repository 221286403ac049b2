#!/usr/bin/env python3
"""Write the reference pages of the ops and passes, and the index of passes."""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pyopt.opdef.registry import DIALECTS
from pyopt.passes.base import DECLARED_PASSES
from pyopt.passes.registry import passes_by_area

ROOT = Path(__file__).parent.parent
NOTICE = "<!-- Written by tools/write_reference.py. -->"


def cell(text: str) -> str:
    return " ".join(text.strip().split("\n\n")[0].split()).replace("|", "\\|")


def ops_page(name: str) -> Iterator[str]:
    dialect = DIALECTS[name]
    ops = dialect.load().all_ops()
    yield from (NOTICE, f"# The `{name}` dialect")
    named = [f"`#{name}.{key}`" for key in sorted(dialect.attributes)]
    named += [f"`!{name}.{key}`" for key in sorted(dialect.types)]
    if named:
        yield from ("", f"Attributes and types: {', '.join(named)}.")
    if dialect.keeps_unknown_attributes:
        yield from ("", "Its attributes are kept as text.")
    if ops:
        yield from ("", "| Op | What it does |", "|---|---|")
        yield from (f"| `{op.name}` | {cell(op.__doc__ or '')} |" for op in ops)


def ops_contents() -> Iterator[str]:
    yield from (NOTICE, "# Dialects and ops", "")
    yield "Each op is read and printed in its custom and generic form, and verified."
    yield from ("", "| Dialect | Ops |", "|---|---|")
    for name, dialect in sorted(DIALECTS.items()):
        yield f"| [{name}](ops/{name}.md) | {len(dialect.load().all_ops())} |"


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


def passes_path(area: str) -> str:
    return f"passes/{area.lower().replace(' ', '-')}.md"


def passes_contents(areas: dict[str, list[type]]) -> Iterator[str]:
    yield from (NOTICE, "# Passes", "")
    yield 'Give a pass as `--name` or `--name="a=1 b=2,3"`, or in `--pass-pipeline` as `name{a=1}`.'
    yield from ("", "| Area | Passes |", "|---|---|")
    for area, kinds in areas.items():
        yield f"| [{area}]({passes_path(area)}) | {', '.join(f'`{k.name}`' for k in kinds)} |"


def passes_page(area: str, kinds: list[type]) -> Iterator[str]:
    yield from (NOTICE, f"# Passes: {area.lower()}")
    for kind in kinds:
        yield from ("", f"## `--{kind.name}`", "", kind.description())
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
    all_passes()
    areas = passes_by_area()
    files = {
        "docs/ops.md": ops_contents(),
        **{f"docs/ops/{name}.md": ops_page(name) for name in DIALECTS},
        "docs/passes.md": passes_contents(areas),
        **{f"docs/{passes_path(area)}": passes_page(area, areas[area]) for area in areas},
        "pyopt/passes/index.py": pass_index(),
    }
    for name, lines in files.items():
        text, path = "".join(f"{line}\n" for line in lines), ROOT / name
        if not check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is stale; run tools/write_reference.py")


if __name__ == "__main__":
    main()
