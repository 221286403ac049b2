"""What `pyopt` does once its flags are read."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Any

from pyopt.cli import failures
from pyopt.cli.job import Job
from pyopt.cli.observers import Everything, IRDumps, report_statistics
from pyopt.cli.output import write_output
from pyopt.cli.terminal import Terminal
from pyopt.passes.pipeline import Pipeline, create_pass, parse_pipeline, pass_named
from pyopt.support.diagnostics import Diagnostic, InvalidValueError
from pyopt.support.inputs import STANDARD_STREAM, chunk_spans, read_source
from pyopt.syntax import PrintOptions

if TYPE_CHECKING:
    from pyopt.cli.explain import Explainer
    from pyopt.cli.semantics import SemanticsCheck


def run_opt(
    terminal: Terminal, arguments: list[str], flags: dict[str, Any], passes: list[tuple[str, str]]
) -> int:
    """`passes` are the pass flags with their options. Returns the exit status."""
    job = _create_job(terminal, _pipeline(passes, flags["pass_pipeline"]), flags)
    check = _semantics_check(terminal, arguments, flags)
    job.observers[:0] = [check] if check else []
    explainer = _add_explanations(job, flags)
    if flags["mlir_print_op_on_diagnostic"]:
        message = "--mlir-print-op-on-diagnostic has no effect: the source line is shown instead"
        terminal.report(Diagnostic("warning", None, message))
    source = read_source(flags["file"])
    with terminal.progress():
        texts = job.run(source, chunk_spans(source, flags["split_input_file"], terminal.report))
    if explainer and not job.status:
        explainer.finish()
    if check and not check.report(is_complete=not job.status):
        return max(job.status, failures.REJECTED)
    output = flags["output"]
    if output == STANDARD_STREAM or not job.status:
        marker = flags["output_split_marker"] and flags["output_split_marker"] + "\n"
        parts = [part for text in texts for part in (marker, text, text and "\n")]
        write_output(output, parts[1:])
    if flags["mlir_pass_statistics"]:
        report_statistics(terminal, job.pipeline.passes())
    if flags["mlir_timing"]:
        job.stopwatch.report()
    return job.status


def _pipeline(named: list[tuple[str, str]], text: str | None) -> Pipeline:
    if text and named:
        raise InvalidValueError(
            "'--pass-pipeline' option can't be used with individual pass options"
        )
    return parse_pipeline(text) if text else Pipeline(steps=[create_pass(*flag) for flag in named])


def _semantics_check(
    terminal: Terminal, arguments: list[str], flags: dict[str, Any]
) -> SemanticsCheck | None:
    numbers = ("seed", "trials", "budget", "vscale")
    names = [name for name in numbers if flags[f"check_{name}"] is not None]
    names += ["aliasing"] * flags["check_aliasing"]
    if not flags["check_semantics"]:
        if names:
            raise InvalidValueError(f"--check-{names[0]} needs --check-semantics")
        return None
    from pyopt.cli.semantics import SemanticsCheck
    from pyopt.equivalence.comparison import Settings

    settings = Settings(**{name: flags[f"check_{name}"] for name in names})
    is_strict = flags["check_semantics"] == "strict"
    return SemanticsCheck(terminal, settings, is_strict, ["pyopt", *arguments])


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
    job.expected_dialects = flags["expect_dialects"]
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
