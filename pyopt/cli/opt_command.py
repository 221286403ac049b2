"""`pyopt` as a click command."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

import click

from pyopt import __version__
from pyopt.cli.catalog import write_pass_help, write_pass_list
from pyopt.cli.command import Command, plugin_option
from pyopt.cli.opt_flags import FLAGS, Flag
from pyopt.cli.opt_run import run_opt
from pyopt.cli.output import write_output
from pyopt.cli.response_files import expanded
from pyopt.opdef.registry import DIALECTS
from pyopt.passes.pipeline import pass_named
from pyopt.passes.registry import is_pass, pass_names
from pyopt.support.diagnostics import lacks
from pyopt.support.inputs import STANDARD_STREAM
from pyopt.support.plugins import load_installed_plugins
from pyopt.syntax.lexer import IS_COMPILED

_PASS_FLAGS = "pyopt.passes"
_ARGUMENTS = "pyopt.arguments"
_MAIN_FLAGS = """output pass_pipeline split_input_file allow_unregistered_dialect verify_diagnostics
expect_dialects check_semantics explain print_ir_diff emit_bytecode mlir_print_op_generic
mlir_print_ir_after_all load_plugin version""".split()
_TOPICS = [
    ("--list-passes", "The passes, by area."),
    ("--help PASS", "One pass, with its options."),
    ("--help-hidden", "All flags: printing, dumps, reproducers, timing."),
    ("--show-dialects", "The dialects."),
]


class OptCommand(Command):
    """Also takes a flag for each pass, and keeps those in the order given."""

    bare_values: ClassVar = {flag.name: flag.bare for flag in FLAGS if flag.bare}

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = list(expanded(args))
        ctx.meta[_ARGUMENTS] = args.copy()
        for at, argument in enumerate(() if ctx.resilient_parsing else args):
            flag, equals, topic = argument.lstrip("-").partition("=")
            topic = (topic if equals else "".join(args[at + 1 : at + 2])).lstrip("-")
            if argument.startswith("-") and flag in ("help", "h") and topic:
                args[at : at + 1 + (not equals)] = [f"--help-pass={topic}"]
                break
        return super().parse_args(ctx, args)

    def take_flag(self, context: click.Context, name: str, value: str) -> bool:
        if is_pass(name):
            context.meta.setdefault(_PASS_FLAGS, []).append((name, value))
        return is_pass(name)

    def other_flags(self) -> Iterable[str]:
        return pass_names()

    def flag_advice(self, name: str, known: Iterable[str]) -> str | None:
        return lacks("pass", name) or lacks("flag", name) or super().flag_advice(name, known)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The flags that most runs use, and just the names of the rest."""
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        with formatter.section("Main flags"):
            formatter.write_dl(
                _rows(ctx, [each for each in options if each.name in _MAIN_FLAGS]), 28
            )
        with formatter.section("More"):
            formatter.write_dl(_TOPICS)


def _rows(context: click.Context, options: Iterable[click.Parameter]) -> list[tuple[str, str]]:
    return [row for option in options if (row := option.get_help_record(context))]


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
@click.option("--help-hidden", is_flag=True, help="List all flags and exit.")
@click.option("--help-pass", hidden=True)
@click.option("--version", is_flag=True, help="Show the version and exit.")
@click.pass_context
def command(context: click.Context, /, **flags: Any) -> int:
    """Read MLIR from FILE or standard input, run passes on it, and print it.

    Passes run in the order given, as --pass or --pass="a=1 b=2,3". A flag may start with one dash
    or two, and @FILE stands for the arguments in that file.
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
    formatter, topic = context.make_formatter(), flags["help_pass"]
    options = context.command.get_params(context)
    if flags["list_passes"]:
        write_pass_list(formatter)
    elif flags["help_hidden"]:
        formatter.write_dl(_rows(context, options))
    elif named := [option for option in options if topic and f"--{topic}" in option.opts]:
        formatter.write_dl(_rows(context, named))
    elif topic:
        write_pass_help(formatter, pass_named(topic.partition("=")[0]))
    return formatter.getvalue() or None
