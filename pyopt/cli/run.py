"""The `pyopt-run` command."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from pyopt import __version__
from pyopt.cli.command import Command, plugin_option
from pyopt.cli.output import write_file, write_output
from pyopt.cli.terminal import Terminal
from pyopt.interfaces.execution import DEFAULT_VSCALE
from pyopt.ir import Attribute, Context, Type
from pyopt.ir.symbols import symbol_name
from pyopt.legacy.eras import Spellings
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.inputs import STANDARD_STREAM, read_source

if TYPE_CHECKING:
    from pyopt.interp.machine import Held
    from pyopt.interp.values import Array

_MOST_LEAKS = 10


@click.command("pyopt-run", cls=Command)
@click.argument("file", type=click.Path(allow_dash=True, readable=False), default=STANDARD_STREAM)
@click.option("-e", "--entry", metavar="NAME", default="main", help="The function to run: main.")
@click.option(
    "--input",
    "inputs",
    metavar="VALUE",
    multiple=True,
    help="The next argument: a number, a list such as '[[1, 2], [3, 4]]', or a .npy file.",
)
@click.option("--seed", type=click.IntRange(min=0), help="Make up valid arguments from this seed.")
@click.option(
    "--output",
    "outputs",
    metavar="FILE",
    multiple=True,
    help="Save the next result as a .npy file instead of printing it; a .npz file takes them all.",
)
@click.option(
    "--print-memrefs", is_flag=True, help="Also print what each memref argument holds at the end."
)
@click.option(
    "--budget", type=click.IntRange(min=1), metavar="N", help="Stop after N steps of work."
)
@click.option(
    "--vscale",
    type=click.IntRange(min=1),
    default=DEFAULT_VSCALE,
    metavar="N",
    help=f"What multiplies each scalable size: {DEFAULT_VSCALE}.",
)
@click.option("--allow-unregistered-dialect", is_flag=True, help="Read ops of unknown dialects.")
@plugin_option
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_obj
def main(
    terminal: Terminal,
    /,
    file: str,
    entry: str,
    inputs: Sequence[str],
    seed: int | None,
    outputs: Sequence[str],
    print_memrefs: bool,
    budget: int | None,
    vscale: int,
    allow_unregistered_dialect: bool,
) -> int:
    """Run a function of FILE or standard input, and print each result on a line."""
    from pyopt.equivalence.inputs import InputSearch
    from pyopt.interp.exchange import run_signature
    from pyopt.interp.execution import call, convert_arguments, find_function, leaks
    from pyopt.interp.machine import Machine
    from pyopt.interp.runtime import Runtime
    from pyopt.interp.text import spell_value
    from pyopt.interp.values import MemRef

    if inputs and seed is not None:
        raise InvalidValueError("give the arguments with --input or with --seed, not both")
    context = Context(allow_unregistered=allow_unregistered_dialect, handler=terminal.report)
    function = find_function(Spellings().parse(read_source(file), context), entry.removeprefix("@"))
    signature = run_signature(function, vscale)
    takes, gives = signature.inputs, signature.results
    if seed is None and len(inputs) != len(takes):
        raise function.plain_error(
            f"@{symbol_name(function)} takes {len(takes)} argument{'s' * (len(takes) != 1)}, "
            f"but got {len(inputs)}"
        ).hint("give one --input for each, or --seed N to make them up")
    is_archive = len(outputs) == 1 and outputs[0].endswith(".npz")
    if len(outputs) > len(gives) and not is_archive:
        raise function.plain_error(f"there are more --output files than results ({len(gives)})")

    constants: dict[Attribute, Array] = {}
    held_back: list[str] = []  # What a run on made-up arguments prints, until they prove valid.

    def write(text: str) -> None:
        write_output(STANDARD_STREAM, [text])

    def run(arguments: list[Array]) -> tuple[list[Array], list[Held]]:
        held_back.clear()
        machine = Machine(budget or math.inf, constants=constants, vscale=vscale)
        machine.outside = Runtime(write if seed is None else held_back.append)
        outcome = call(machine, function, arguments)
        for leak in leaks(machine)[:_MOST_LEAKS]:
            terminal.report(leak)
        return outcome

    if seed is None:
        given = list(map(_read_input, inputs, takes))
        results, finals = run(convert_arguments(function, given, vscale))
    else:
        results, finals = InputSearch(function, seed, trial=0, vscale=vscale).find(run)
        write("".join(held_back))
    typed = list(zip(results, gives, strict=True))
    groups = [typed] if is_archive else [[result] for result in typed]
    files = [(path, _encode(path, group)) for path, group in zip(outputs, groups, strict=False)]
    for path, data in files:
        write_file(path, [data])
    printed = [] if is_archive else typed[len(outputs) :]
    printed += [
        (held.read(), type_)
        for held, type_ in zip(finals, takes, strict=True)
        if print_memrefs and isinstance(held, MemRef) and not held.allocation.is_freed
    ]
    write_output(STANDARD_STREAM, [spell_value(*result) + "\n" for result in printed])
    return 0


def _read_input(text: str, type_: Type) -> object:
    import numpy as np

    from pyopt.interp.printing import POISON
    from pyopt.interp.text import read_literal

    try:
        if text == POISON:
            return np.ma.masked_array(read_literal("0", type_), True)
        if not text.endswith(".npy"):
            return read_literal(text, type_)
        with open(text.removeprefix("@"), "rb") as file:
            return np.lib.format.read_array(file, allow_pickle=False)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InvalidValueError(f"cannot read --input '{text}': {reason}") from None


def _encode(path: str, results: Sequence[tuple[Array, Type]]) -> bytes:
    import numpy as np

    from pyopt.interp.exchange import to_numpy

    arrays = [to_numpy(*result) for result in results]
    if any(value.poison is not None for value, _ in results):
        raise InvalidValueError(
            f"cannot write '{path}': the result has poison or uninitialized elements"
        )
    if any(value.data.dtype.hasobject for value, _ in results):
        raise InvalidValueError(f"cannot write '{path}': the integers are wider than 64 bits")
    # The format has no name for the small float types, and f32 holds them exactly.
    arrays = [x if x.dtype.isbuiltin == 1 else x.astype(np.float32) for x in arrays]
    data = io.BytesIO()
    (np.savez if path.endswith(".npz") else np.save)(data, *arrays)
    return data.getvalue()
