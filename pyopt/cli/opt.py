"""The entry point of `pyopt`.

Importing click takes a fifth of a small run, so arguments that need no checking are read here.
Any others go to the click command, which is built from the same table of flags.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import Any

from pyopt.cli.ending import guarded, run_and_exit
from pyopt.cli.opt_flags import FLAGS
from pyopt.cli.opt_run import run_opt
from pyopt.passes.index import BUILT_IN_PASSES
from pyopt.support.inputs import STANDARD_STREAM


def plain_arguments(
    arguments: Sequence[str],
) -> tuple[dict[str, Any], list[tuple[str, str]]] | None:
    """The flags and passes, if there is only a file, `-o`, passes, and flags without a value."""
    flags = {"file": STANDARD_STREAM, "output": STANDARD_STREAM} | {f.key: f.default for f in FLAGS}
    valueless = {flag.name: flag for flag in FLAGS if flag.is_switch or flag.bare}
    files, passes, pending = [], [], iter(arguments)
    for argument in pending:
        name, equals, value = argument.lstrip("-").partition("=")
        if argument == STANDARD_STREAM or not argument.startswith(("-", "@")):
            files.append(argument)
        elif argument == "-o" and (output := next(pending, None)):
            flags["output"] = output
        elif name in BUILT_IN_PASSES:
            passes.append((name, value))
        elif name in valueless and not equals:
            flags[valueless[name].key] = valueless[name].bare or True
        else:
            return None
    flags.update(zip(["file"], files, strict=False))
    return (flags, passes) if len(files) <= 1 else None


def run(arguments: list[str]) -> int:
    """Run `pyopt`, and return its exit status."""
    plain = None if "_PYOPT_COMPLETE" in os.environ else plain_arguments(arguments)
    if plain is None:
        from pyopt.cli.opt_command import command

        return command.run(arguments)
    return guarded("pyopt", arguments, lambda terminal: run_opt(terminal, arguments, *plain))


def main() -> None:
    run_and_exit(run, sys.argv[1:])
