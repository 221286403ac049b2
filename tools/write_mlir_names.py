#!/usr/bin/env python3
"""List the names that MLIR has, so that pyopt can tell what it lacks from a misspelling.

Asks mlir-opt-22 for its flags, passes and dialects. HEADERS is MLIR's include folder, whose
generated headers name the ops, types and attributes.
"""

import re
import subprocess
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from pyopt.support.mlir_names import NAMES_FILE

Name = tuple[str, str, str]
"""A kind, a prefix, and the rest."""

# Most of mlir-opt's flags come from the LLVM libraries that it links, and do nothing in it.
_OWN_FLAG = re.compile("mlir|bytecode|irdl|^remark|-plugin$|actions-to|reproducer$|^dump-pass")
_DECLARATION = re.compile(
    r"class \w+ : public ::mlir::(?P<base>Type|Attribute)::"
    r"|(?:StringLiteral name = |getOperationName\(\) \{\s*return ::llvm::StringLiteral(?P<op>\())"
    r'"(?P<prefix>\w+\.)(?P<rest>[\w.]+)"'
)


def _ask(flag: str) -> str:
    return subprocess.run(["mlir-opt-22", flag], capture_output=True, text=True, check=True).stdout


def _command_names() -> Iterator[Name]:
    for name in _ask("--show-dialects").partition(":")[2].split(","):
        yield "dialect", "", name.strip()
    for indent, name in re.findall(r"(?m)^( +)--([\w-]+)", _ask("--help-hidden")):
        if len(indent) == 6:
            yield "pass", "", (owner := name)
        elif len(indent) > 6:
            yield "option", f"{owner}=", name
        elif _OWN_FLAG.search(name):
            yield "flag", "", name


def _dialect_names(headers: Path) -> Iterator[Name]:
    for header in headers.rglob("*.h.inc"):
        base = ""
        for found in _DECLARATION.finditer(header.read_text()):
            if found["base"]:
                base = found["base"].lower()
            elif found["op"] or base:
                yield "op" if found["op"] else base, found["prefix"], found["rest"]


@click.command(help=__doc__)
@click.argument("headers", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(headers: Path) -> None:
    names = sorted({*_command_names(), *_dialect_names(headers)})
    lines = ["# Written by tools/write_mlir_names.py from MLIR 22."]
    for (kind, prefix), group in groupby(names, lambda name: name[:2]):
        ends = " ".join(name[2] for name in group)
        rows = textwrap.wrap(ends, 200, break_long_words=False, break_on_hyphens=False)
        lines += [f"{kind}:{prefix}: {row}" for row in rows]
    Path(NAMES_FILE).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
