#!/usr/bin/env python3
"""Write the rules that come from op templates into grammar/DIALECT.lark."""

import sys
from pathlib import Path

import click

from pyopt.opdef.registry import DIALECTS
from pyopt.syntax.grammar_writer import complete_grammar

GRAMMARS = Path(__file__).parent.parent / "grammar"


@click.command(help=__doc__)
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a grammar is stale.")
@click.argument("dialects", nargs=-1)
def main(check: bool, dialects: tuple[str, ...]) -> None:
    stale = []
    for name in dialects or DIALECTS:
        path = GRAMMARS / f"{name}.lark"
        current = path.read_text(encoding="utf-8") if path.exists() else ""
        fresh = complete_grammar(DIALECTS[name].load(), current)
        if fresh != current:
            stale.append(path.name)
            if not check:
                path.write_text(fresh, encoding="utf-8")
    if check and stale:
        sys.exit(f"stale: {', '.join(stale)}; run tools/write_grammars.py")


if __name__ == "__main__":
    main()
