"""The `pyopt` command."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import TYPE_CHECKING, Any

import click

from pyopt import __version__
from pyopt.cli import failures
from pyopt.cli.command import Command, plugin_option
from pyopt.cli.job import Job
from pyopt.cli.observers import Everything, IRDumps, report_statistics
from pyopt.cli.output import write_output
from pyopt.cli.terminal import Terminal
from pyopt.legacy import PRINT_SYNTAXES
from pyopt.opdef.registry import DIALECTS
from pyopt.passes.pipeline import Pipeline, create_pass, parse_pipeline, pass_named
from pyopt.passes.registry import is_pass, pass_names
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.inputs import SPLIT_MARKER, STANDARD_STREAM, chunk_spans, read_source
from pyopt.support.plugins import load_installed_plugins
from pyopt.syntax import PrintOptions

if TYPE_CHECKING:
    from pyopt.cli.explain import Explainer
    from pyopt.cli.semantics import SemanticsCheck

_Decorator = Callable[[Callable[..., int]], Callable[..., int]]
_PASS_FLAGS = "pyopt.passes"
_ARGUMENTS = "pyopt.arguments"


class OptCommand(Command):
    """Also takes a flag for each pass, and keeps those in the order given."""

    bare_values = {  # noqa: RUF012
        "split-input-file": SPLIT_MARKER,
        "verify-diagnostics": "all",
        "check-semantics": "on",
        "explain": "*",
    }

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_ARGUMENTS] = args.copy()
        return super().parse_args(ctx, args)

    def take_flag(self, context: click.Context, name: str, value: str) -> bool:
        if is_pass(name):
            context.meta.setdefault(_PASS_FLAGS, []).append((name, value))
        return is_pass(name)

    def other_flags(self) -> Iterable[str]:
        return pass_names()

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section('Passes, run in the order given, as --pass or --pass="a=1 b=2,3"'):
            _list_passes(formatter)


def _list_passes(formatter: click.HelpFormatter) -> None:
    from pyopt.cli.catalog import pass_rows

    formatter.write_dl(pass_rows(), col_max=42)


def _flag(name: str, help: str) -> _Decorator:
    return click.option(name, is_flag=True, help=help)


def _limit(name: str, help: str, default: int | None = None) -> _Decorator:
    return click.option(name, type=int, metavar="N", default=default, help=help)


def _check_setting(name: str, help: str, least: int = 1) -> _Decorator:
    return click.option(name, type=click.IntRange(min=least), metavar="N", help=help)


@click.command("pyopt", cls=OptCommand, context_settings={"max_content_width": 110})
@click.argument("file", type=click.Path(allow_dash=True, readable=False), default=STANDARD_STREAM)
@click.option(
    "-o",
    "output",
    type=click.Path(readable=False),
    default=STANDARD_STREAM,
    help="Write here, and only on success.",
)
@click.option(
    "--pass-pipeline",
    "-p",
    metavar="TEXT",
    help="Run a pipeline: 'builtin.module(func.func(cse))'.",
)
@_flag("--allow-unregistered-dialect", "Keep the ops, types and attributes of unknown dialects.")
@click.option(
    "--split-input-file",
    metavar="[=MARKER]",
    help="Treat each part between '// -----' lines alone.",
)
@click.option(
    "--output-split-marker",
    metavar="MARKER",
    default=SPLIT_MARKER,
    help="What to print between parts.",
)
@_flag("--no-implicit-module", "Do not wrap the top-level op in a module.")
@click.option(
    "--verify-diagnostics",
    type=click.Choice(["all", "only-expected"]),
    metavar="[=only-expected]",
    help="Check diagnostics against the expected-* comments.",
)
@click.option(
    "--verify-each/--no-verify-each", default=True, help="Verify after each pass (the default)."
)
@click.option(
    "--check-semantics",
    type=click.Choice(["on", "strict"]),
    metavar="[=strict]",
    help="Fail if a pass changes what a function computes; strict, also if one cannot be checked.",
)
@_check_setting("--check-seed", "Seed the inputs of --check-semantics.", least=0)
@_check_setting("--check-trials", "Try this many inputs on each function.")
@_check_setting("--check-budget", "Allow this many steps of work for each run of a function.")
@click.option(
    "--explain",
    metavar="[=NAME,...]",
    help="Report each rewrite, and why others did not apply; or only for these patterns and ops.",
)
@_flag("--print-ir-diff", "Show what each pass changed.")
@_flag("--preserve-names", "Keep the input's names of values and blocks.")
@plugin_option
@_flag("--verify-roundtrip", "Check that the input survives printing and parsing.")
@click.option(
    "--print-syntax",
    type=click.Choice(PRINT_SYNTAXES),
    default="auto",
    help="The era to spell ops in.",
)
@_flag("--mlir-print-op-generic", "Print every op in the generic form.")
@_flag("--mlir-print-local-scope", "Print without aliases.")
@_flag("--mlir-print-debuginfo", "Print locations.")
@_limit("--mlir-elide-elementsattrs-if-larger", "Leave out constants of more than N elements.")
@_limit("--mlir-elide-resource-strings-if-larger", "Leave out resources of more than N characters.")
@_limit(
    "--mlir-print-elementsattrs-with-hex-if-larger",
    "Print larger constants in hex; -1 for never.",
    100,
)
@click.option(
    "--mlir-print-ir-before",
    metavar="PASS,...",
    multiple=True,
    help="Dump the IR before these passes.",
)
@click.option(
    "--mlir-print-ir-after",
    metavar="PASS,...",
    multiple=True,
    help="Dump the IR after these passes.",
)
@_flag("--mlir-print-ir-before-all", "Dump the IR before each pass.")
@_flag("--mlir-print-ir-after-all", "Dump the IR after each pass.")
@_flag("--mlir-print-ir-after-change", "Dump after a pass only if it changed the IR.")
@_flag("--mlir-print-ir-after-failure", "Dump after a pass only if it failed.")
@_flag("--mlir-print-ir-module-scope", "Dump the whole module, not just the op that a pass ran on.")
@_flag("--mlir-timing", "Report the time that each stage took.")
@_flag("--mlir-pass-statistics", "Report what each pass counted.")
@_flag("--mlir-disable-threading", "Accepted; pyopt uses one thread.")
@_flag("--mlir-print-op-on-diagnostic", "Accepted; a diagnostic shows the source line instead.")
@_flag("--show-dialects", "List the dialects and exit.")
@_flag("--list-passes", "List the passes and exit.")
@_flag("--version", "Show the version and exit.")
@click.pass_context
def main(context: click.Context, /, file: str, output: str, **flags: Any) -> int:
    """Read MLIR from FILE or standard input, run passes on it, and print it.

    A flag may start with one dash or two.
    """
    if (answer := _information(context, flags)) is not None:
        write_output(STANDARD_STREAM, [answer])
        return 0
    terminal: Terminal = context.obj
    job = _create_job(terminal, _pipeline(context, flags["pass_pipeline"]), flags)
    check = _semantics_check(context, flags)
    job.observers[:0] = [check] if check else []
    explainer = _add_explanations(job, flags)
    source = read_source(file)
    with terminal.progress():
        first, *rest = job.run(source, chunk_spans(source, flags["split_input_file"]))
    if explainer and not job.status:
        explainer.finish()
    if check and not check.report(is_complete=not job.status):
        return max(job.status, failures.REJECTED)
    if output == STANDARD_STREAM or not job.status:
        marker = flags["output_split_marker"] and flags["output_split_marker"] + "\n"
        write_output(output, [first, *(part for text in rest for part in (marker, text))])
    if flags["mlir_pass_statistics"]:
        report_statistics(terminal, job.pipeline.passes())
    if flags["mlir_timing"]:
        job.stopwatch.report()
    return job.status


def _information(context: click.Context, flags: dict[str, Any]) -> str | None:
    if flags["version"]:
        return f"pyopt {__version__}, compatible with mlir-opt 22\n"
    if flags["show_dialects"]:
        load_installed_plugins()
        return f"Available Dialects: {','.join(sorted(DIALECTS))}\n"
    if flags["list_passes"]:
        formatter = context.make_formatter()
        with formatter.section("Passes"):
            _list_passes(formatter)
        return formatter.getvalue()
    return None


def _pipeline(context: click.Context, text: str | None) -> Pipeline:
    named = context.meta.get(_PASS_FLAGS, [])
    if text and named:
        raise InvalidValueError(
            "'--pass-pipeline' option can't be used with individual pass options"
        )
    return parse_pipeline(text) if text else Pipeline(steps=[create_pass(*flag) for flag in named])


def _semantics_check(context: click.Context, flags: dict[str, Any]) -> SemanticsCheck | None:
    names = [name for name in ("seed", "trials", "budget") if flags[f"check_{name}"] is not None]
    if not flags["check_semantics"]:
        if names:
            raise InvalidValueError(f"--check-{names[0]} needs --check-semantics")
        return None
    from pyopt.cli.semantics import SemanticsCheck
    from pyopt.interp import Settings

    settings = Settings(**{name: flags[f"check_{name}"] for name in names})
    is_strict = flags["check_semantics"] == "strict"
    return SemanticsCheck(context.obj, settings, is_strict, ["pyopt", *context.meta[_ARGUMENTS]])


def _add_explanations(job: Job, flags: dict[str, Any]) -> Explainer | None:
    if not (flags["explain"] or flags["print_ir_diff"]):
        return None
    from pyopt.cli.explain import Explainer, IRDiffs

    names = job.given_names = {} if job.given_names is None else job.given_names
    if flags["print_ir_diff"]:
        job.observers.append(IRDiffs(job.terminal, names))
    if not flags["explain"]:
        return None
    job.observers.append(explainer := Explainer(job.terminal, flags["explain"].split(","), names))
    return explainer


def _print_options(flags: dict[str, Any]) -> PrintOptions:
    hex_limit = flags["mlir_print_elementsattrs_with_hex_if_larger"]
    return PrintOptions(
        generic=flags["mlir_print_op_generic"],
        local_scope=flags["mlir_print_local_scope"],
        debug_info=flags["mlir_print_debuginfo"],
        elide_elements_above=flags["mlir_elide_elementsattrs_if_larger"],
        elide_resources_above=flags["mlir_elide_resource_strings_if_larger"],
        hex_elements_above=hex_limit if hex_limit >= 0 else None,
    )


def _dumped_passes(flags: dict[str, Any], when: str) -> Container[str]:
    if flags[f"mlir_print_ir_{when}_all"]:
        return Everything()
    return {
        pass_named(name).name
        for names in flags[f"mlir_print_ir_{when}"]
        for name in names.split(",")
    }


def _create_job(terminal: Terminal, pipeline: Pipeline, flags: dict[str, Any]) -> Job:
    job = Job(terminal, pipeline, _print_options(flags))
    job.allow_unregistered = flags["allow_unregistered_dialect"]
    if flags["preserve_names"]:
        job.given_names = job.printing.given_names = {}
    job.implicit_module = not flags["no_implicit_module"]
    job.verify_each = flags["verify_each"]
    job.verify_roundtrip = flags["verify_roundtrip"]
    job.verify_diagnostics = flags["verify_diagnostics"]
    job.print_syntax = flags["print_syntax"]
    only_changes, after = flags["mlir_print_ir_after_change"], _dumped_passes(flags, "after")
    job.observers.append(
        IRDumps(
            terminal,
            job.printing,
            _dumped_passes(flags, "before"),
            Everything() if only_changes and not after else after,
            only_changes=only_changes,
            only_failures=flags["mlir_print_ir_after_failure"],
            module_scope=flags["mlir_print_ir_module_scope"],
        )
    )
    return job
