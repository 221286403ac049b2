"""`pyopt` as a click command."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

import click

from pyopt import __version__
from pyopt.cli.command import Command, plugin_option
from pyopt.cli.opt_flags import FLAGS, Flag
from pyopt.cli.opt_run import run_opt
from pyopt.cli.output import write_output
from pyopt.opdef.registry import DIALECTS
from pyopt.passes.registry import is_pass, pass_names
from pyopt.support.diagnostics import lacks
from pyopt.support.inputs import STANDARD_STREAM
from pyopt.support.plugins import load_installed_plugins
from pyopt.syntax.lexer import IS_COMPILED

_PASS_FLAGS = "pyopt.passes"
_ARGUMENTS = "pyopt.arguments"


class OptCommand(Command):
    """Also takes a flag for each pass, and keeps those in the order given."""

    bare_values: ClassVar = {flag.name: flag.bare for flag in FLAGS if flag.bare}

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_ARGUMENTS] = args.copy()
        return super().parse_args(ctx, args)

    def take_flag(self, context: click.Context, name: str, value: str) -> bool:
        if is_pass(name):
            context.meta.setdefault(_PASS_FLAGS, []).append((name, value))
        return is_pass(name)

    def other_flags(self) -> Iterable[str]:
        return pass_names()

    def flag_advice(self, name: str, known: Iterable[str]) -> str | None:
        return lacks("pass", name) or lacks("flag", name) or super().flag_advice(name, known)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section('Passes, run in the order given, as --pass or --pass="a=1 b=2,3"'):
            _list_passes(formatter)


def _list_passes(formatter: click.HelpFormatter) -> None:
    from pyopt.cli.catalog import pass_rows

    formatter.write_dl(pass_rows(), col_max=42)


def _option(flag: Flag) -> click.Option:
    names = [f"--{flag.name}", *(["-p"] if flag.name == "pass-pipeline" else [])]
    if flag.is_switch:
        names[0] += f"/--no-{flag.name}" if flag.default else ""
        return click.Option(names, is_flag=True, default=flag.default, help=flag.help)
    choice = click.Choice(flag.choices) if flag.choices else None
    return click.Option(
        names,
        type=choice if flag.least is None else click.IntRange(min=flag.least),
        metavar=flag.metavar,
        default=flag.default,
        multiple=flag.repeats,
        help=flag.help,
    )


@click.command(
    "pyopt",
    cls=OptCommand,
    params=list(map(_option, FLAGS)),
    context_settings={"max_content_width": 110},
)
@click.argument("file", type=click.Path(allow_dash=True, readable=False), default=STANDARD_STREAM)
@click.option(
    "-o",
    "output",
    type=click.Path(readable=False),
    default=STANDARD_STREAM,
    help="Write here, and only on success.",
)
@plugin_option
@click.option("--show-dialects", is_flag=True, help="List the dialects and exit.")
@click.option("--list-passes", is_flag=True, help="List the passes and exit.")
@click.option("--version", is_flag=True, help="Show the version and exit.")
@click.pass_context
def command(context: click.Context, /, **flags: Any) -> int:
    """Read MLIR from FILE or standard input, run passes on it, and print it.

    A flag may start with one dash or two.
    """
    if (answer := _information(context, flags)) is not None:
        write_output(STANDARD_STREAM, [answer])
        return 0
    return run_opt(context.obj, context.meta[_ARGUMENTS], flags, context.meta.get(_PASS_FLAGS, []))


def _information(context: click.Context, flags: dict[str, Any]) -> str | None:
    if flags["version"]:
        build = "with its core compiled" if IS_COMPILED else "in pure Python"
        return f"pyopt {__version__}, {build}, compatible with mlir-opt 22\n"
    if flags["show_dialects"]:
        load_installed_plugins()
        return f"Available Dialects: {','.join(sorted(DIALECTS))}\n"
    if flags["list_passes"]:
        formatter = context.make_formatter()
        with formatter.section("Passes"):
            _list_passes(formatter)
        return formatter.getvalue()
    return None
