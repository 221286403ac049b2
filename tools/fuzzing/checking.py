"""Puts one generated program through its pipeline, and checks what each pass made of it."""

from __future__ import annotations

import traceback
from typing import NamedTuple

from fuzzing.programs import Program
from pyopt.equivalence.comparison import Settings, compare_modules
from pyopt.equivalence.inputs import InputSearch
from pyopt.interp.execution import call, find_function, leaks
from pyopt.interp.machine import Machine
from pyopt.interp.values import Array, MemRef
from pyopt.ir import Context, Operation
from pyopt.passes.manager import PassManager
from pyopt.passes.pipeline import Pipeline, create_pass
from pyopt.support.diagnostics import Diagnostic, PyoptError
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op
from pyopt.syntax.reading import parse_source

FAILURES = ("different", "crashed")


class Outcome(NamedTuple):
    """`status` is a verdict's, or "crashed", or "warned", or "refused" if a pass did not apply."""

    status: str
    detail: str = ""


def check(program: Program, seed: int, proves: bool = False) -> Outcome:
    try:
        return _check(program, seed, proves)
    except PyoptError as error:
        return Outcome("crashed", str(error))
    except Exception:
        return Outcome("crashed", traceback.format_exc(limit=-3))


def run_flag(flag: str, root: Operation, context: Context) -> None:
    name, _, options = flag.partition("=")
    PassManager(context).run(Pipeline(steps=[create_pass(name, options)]), root)


def _check(program: Program, seed: int, proves: bool) -> Outcome:
    warnings: list[Diagnostic] = []
    context = Context(handler=warnings.append)
    root = parse_source(Source(program.function + program.script, f"seed-{seed}"), context)
    outcome = None
    for flag in program.passes:
        before, text = root.clone(), print_op(root, PrintOptions())
        try:
            run_flag(flag, root, context)
        except PyoptError as error:
            if _is_refusal(error, flag.partition("=")[0], program.function):
                return Outcome("refused", str(error))
            raise
        if outcome and print_op(root, PrintOptions()) == text:
            continue
        verdict, *_ = compare_modules(
            before, root, Settings(seed, program.trials, 50_000, proves=proves)
        )
        if verdict.status == "different" and any(_admits_change(w) for w in warnings):
            return Outcome("warned", verdict.detail)
        outcome = Outcome(verdict.status, f"--{flag}: {verdict.detail} {'; '.join(verdict.inputs)}")
        if verdict.status != "equal":
            break
    assert outcome is not None
    if program.frees_all and outcome.status == "equal" and (leak := _leak(root, seed)):
        return Outcome("different", leak)
    return outcome


def _leak(root: Operation, seed: int) -> str | None:
    """What goes wrong with memory in a few runs: a leak, or an argument that is freed."""
    function = find_function(root, "f")

    def run(arguments: list[Array]) -> str | None:
        _, finals = call(machine := Machine(), function, arguments)
        if any(isinstance(held, MemRef) and held.allocation.is_freed for held in finals):
            return "it frees an argument"
        return next(map(str, leaks(machine)), None)

    return next(
        filter(None, (InputSearch(function, seed + n, 0).find(run) for n in range(4))), None
    )


def _is_refusal(error: PyoptError, pass_name: str, function: str) -> bool:
    """As opposed to the verifier's complaint about an op that the pass made."""
    first = error.diagnostics[0]
    if pass_name != "transform-interpreter":
        return "cannot be tiled" in first.message or "to peel" in first.message
    is_in_script = first.position is not None and first.position.line > function.count("\n")
    return is_in_script or not first.message.startswith("'")


def _admits_change(warning: Diagnostic) -> bool:
    """Partial padding, and a reduction split among threads, are done on request with a warning."""
    return "mismatch" in warning.message or "not thread safe" in warning.message
