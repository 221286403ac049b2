"""What `pyopt` does once its flags are read."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Any

from pyopt.cli import failures
from pyopt.cli.job import Job
from pyopt.cli.observers import Everything, IRDumps, report_statistics
from pyopt.cli.output import is_terminal, write_binary, write_output
from pyopt.cli.terminal import Terminal
from pyopt.legacy import AUTO, CURRENT
from pyopt.passes.base import parse_boolean
from pyopt.passes.pipeline import Pipeline, create_pass, parse_pipeline, pass_named
from pyopt.support.diagnostics import Diagnostic, InvalidValueError
from pyopt.support.inputs import STANDARD_STREAM, chunk_spans, read_source
from pyopt.syntax import PrintOptions

if TYPE_CHECKING:
    from pyopt.cli.explain import Explainer
    from pyopt.cli.semantics import SemanticsCheck

_CRASH_FLAG = "mlir_pass_pipeline_crash_reproducer"


def run_opt(
    terminal: Terminal, arguments: list[str], flags: dict[str, Any], passes: list[tuple[str, str]]
) -> int:
    """`passes` are the pass flags with their options. Returns the exit status."""
    _set_up_terminal(terminal, flags)
    _check_combinations(flags)
    job = _create_job(terminal, _pipeline(passes, flags["pass_pipeline"]), flags)
    check = _semantics_check(terminal, arguments, flags)
    job.observers[:0] = [check] if check else []
    explainer = _add_explanations(job, flags)
    if flags["mlir_print_op_on_diagnostic"]:
        message = "--mlir-print-op-on-diagnostic has no effect: the source line is shown instead"
        terminal.report(Diagnostic("warning", None, message))
    source = read_source(flags["file"])
    with terminal.progress():
        spans = chunk_spans(source, flags["split_input_file"], terminal.report)
        roots = job.transform(source, spans)
        binary = job.bytecode(roots[0]) if flags["emit_bytecode"] and roots[0] else []
        texts = [] if flags["emit_bytecode"] else job.texts(roots)
    if explainer and not job.status:
        explainer.finish()
    if check and not check.report(is_complete=not job.status):
        return max(job.status, failures.REJECTED)
    output = flags["output"]
    printed = job.printed or [""] * len(texts)
    if output != STANDARD_STREAM:
        write_output(STANDARD_STREAM, printed)
        printed = [""] * len(texts)
    if binary and not job.status:
        write_binary(output, binary)
    elif output == STANDARD_STREAM or not job.status:
        marker = flags["output_split_marker"] and flags["output_split_marker"] + "\n"
        chunks = zip(printed, texts, strict=True)
        parts = [part for before, text in chunks for part in (marker, before, text, text and "\n")]
        write_output(output, parts[1:])
    if flags["mlir_pass_statistics"]:
        report_statistics(
            terminal, job.pipeline.passes(), flags["mlir_pass_statistics_display"] == "list"
        )
    if flags["mlir_timing"]:
        job.stopwatch.report(flags["mlir_timing_display"] == "list")
    return job.status


def _set_up_terminal(terminal: Terminal, flags: dict[str, Any]) -> None:
    if flags["color"] is not None:
        terminal.has_color = parse_boolean(flags["color"])
    milder = {"errors": ["warning", "remark"], "warnings": ["remark"], "remarks": []}
    notes = ["note"] * flags["mlir_disable_diagnostic_notes"]
    terminal.hidden = milder[flags["mlir_diagnostic_verbosity_level"]] + notes


def _check_combinations(flags: dict[str, Any]) -> None:
    if flags["emit_bytecode"] and flags["split_input_file"]:
        raise InvalidValueError("--emit-bytecode writes one module, so the file cannot be split")
    if flags["emit_bytecode"] and is_terminal(flags["output"]):
        raise InvalidValueError("bytecode is not written to a terminal; use -o FILE or a pipe")
    needs_current = ("emit_bytecode", "mlir_print_value_users", "mlir_pretty_debuginfo")
    for key in needs_current if flags["print_syntax"] not in (AUTO, CURRENT) else ():
        if flags[key]:
            raise InvalidValueError(f"--{key.replace('_', '-')} has only today's syntax")
    if flags["mlir_pass_pipeline_local_reproducer"] and not flags[_CRASH_FLAG]:
        raise InvalidValueError(f"a local reproducer needs --{_CRASH_FLAG.replace('_', '-')}")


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
        skip_regions=flags["mlir_print_skip_regions"],
        unique_names=flags["mlir_print_unique_ssa_ids"],
        names_from_locations=flags["mlir_use_nameloc_as_prefix"],
        value_users=flags["mlir_print_value_users"],
        pretty_locations=flags["mlir_pretty_debuginfo"],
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
    job.dumps_pipeline = flags["dump_pass_pipeline"]
    job.runs_reproducer = flags["run_reproducer"]
    job.reproducer_path = flags["mlir_generate_reproducer"]
    if path := flags[_CRASH_FLAG]:
        from pyopt.cli.reproducers import CrashReproducer

        is_local = flags["mlir_pass_pipeline_local_reproducer"]
        job.crash_reproducer = CrashReproducer(path, is_local, job.printing, job.verify_each)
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
            folder=flags["mlir_print_ir_tree_dir"],
            assumes_valid=flags["mlir_print_assume_verified"],
        )
    )
    return job
