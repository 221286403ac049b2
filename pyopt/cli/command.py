"""What pyopt's commands share: LLVM's way of writing flags."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import click

from pyopt.cli import failures
from pyopt.cli.ending import guarded, run_and_exit
from pyopt.cli.terminal import Terminal
from pyopt.passes.base import parse_boolean
from pyopt.support.diagnostics import InvalidValueError, did_you_mean
from pyopt.support.plugins import load_plugin

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_PLUGINS = "load_plugin"

plugin_option = click.option(
    "--load-plugin",
    _PLUGINS,
    type=click.Path(readable=False),
    multiple=True,
    expose_value=False,
    help="Add the passes, patterns and dialects of a Python file or module.",
)


class Command(click.Command):
    """Takes a long flag with one dash or two, and `--flag=false`. Never shows a traceback.

    The callback returns the exit status, or raises `PyoptError` or `InvalidValueError`.
    """

    error_status = failures.REJECTED
    # Options whose value is optional, and so can only be given after `=`.
    bare_values: ClassVar[Mapping[str, str]] = {}

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.context_settings["help_option_names"] = ["--help", "-h"]
        self.params.append(
            click.Option(
                ["--traceback"],
                is_flag=True,
                expose_value=False,
                help="Show the traceback of an internal error.",
            )
        )

    def take_flag(self, context: click.Context, name: str, value: str) -> bool:
        """Handle a flag that is not a declared option. Returns whether it was known."""
        return False

    def other_flags(self) -> Iterable[str]:
        """The names that `take_flag` knows."""
        return ()

    def flag_advice(self, name: str, known: Iterable[str]) -> str | None:
        return did_you_mean(name, known, "--")

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        flags = [f"--{name}" for name in self.other_flags()] if incomplete.startswith("-") else []
        others = [CompletionItem(flag) for flag in flags if flag.startswith(incomplete)]
        return super().shell_complete(ctx, incomplete) + others

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing and any(param.name == _PLUGINS for param in self.params):
            _load_plugins(args)
        declared = (param for param in self.get_params(ctx) if isinstance(param, click.Option))
        options = {
            name.lstrip("-"): (name, option)
            for option in declared
            for name in (*option.opts, *option.secondary_opts)
        }
        standard: list[str] = []
        pending = iter(args)
        for argument in pending:
            name, equals, value = argument.lstrip("-").partition("=")
            if argument == "--":
                standard += [argument, *pending]
            elif not argument.startswith("-") or not name:
                standard.append(argument)
            elif name in options:
                spelling, option = options[name]
                if option.is_flag:
                    opposite = option.secondary_opts if spelling in option.opts else option.opts
                    standard += [spelling] if parse_boolean(value) else opposite
                elif equals or name in self.bare_values:
                    standard += [spelling, value if equals else self.bare_values[name]]
                else:
                    standard += [spelling, *_next_if_any(pending)]
            elif not self.take_flag(ctx, name, value) and not ctx.resilient_parsing:
                hint = self.flag_advice(name, [*options, *self.other_flags()])
                raise InvalidValueError(
                    f"unknown option '{argument}'" + (f"; {hint}" if hint else "")
                )
        return super().parse_args(ctx, standard)

    def __call__(self, arguments: Sequence[str] | None = None) -> None:
        run_and_exit(self.run, list(sys.argv[1:] if arguments is None else arguments))

    def run(self, arguments: list[str]) -> int:
        """Run the command, and return its exit status."""

        def work(terminal: Terminal) -> int:
            try:
                self._main_shell_completion({}, terminal.program)
                with self.make_context(terminal.program, arguments.copy(), obj=terminal) as context:
                    return int(self.invoke(context) or 0)
            except click.exceptions.Exit as finished:
                return finished.exit_code
            except click.ClickException as error:
                raise InvalidValueError(error.format_message()) from None

        return guarded(self.name or "pyopt", arguments, work, self.error_status)


class GateCommand(Command):
    """A command whose status 1 is an answer, so that an error is 2."""

    error_status = 2


def _load_plugins(arguments: Sequence[str]) -> None:
    """Before the other flags are read, since a plugin adds to them."""
    pending = iter(arguments)
    for argument in pending:
        name, equals, value = argument.lstrip("-").partition("=")
        if argument == "--":
            return
        if argument.startswith("-") and name == "load-plugin":
            for plugin in [value] if equals else _next_if_any(pending):
                load_plugin(plugin)


def _next_if_any(arguments: Iterable[str]) -> list[str]:
    return next(([argument] for argument in arguments), [])
