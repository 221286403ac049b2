"""Runs generated programs with LLVM's mlir-runner, many to a process, and with the interpreter."""

from __future__ import annotations

import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fuzzing.areas import generate
from fuzzing.builder import commas
from fuzzing.checking import Outcome, run_flag
from fuzzing.programs import Program
from pyopt.dialects.func.function import FunctionOp
from pyopt.equivalence.inputs import InputSearch
from pyopt.equivalence.tolerance import unequal
from pyopt.interp.errors import ExecutionError
from pyopt.interp.execution import call, find_function
from pyopt.interp.machine import Machine
from pyopt.interp.noise import noises
from pyopt.interp.numbers import from_bits, to_bits, unsigned, width_of
from pyopt.interp.text import spell_value
from pyopt.interp.values import Array
from pyopt.ir import (
    INDEX,
    Context,
    FloatType,
    MemRefType,
    RankedTensorType,
    ShapedType,
    Trait,
    Type,
    VectorType,
)
from pyopt.support.diagnostics import PyoptError
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op
from pyopt.syntax.reading import parse_source

RUNNER = shutil.which("mlir-runner-22")
_MLIR_OPT, _PYOPT = "mlir-opt-22", str(Path(sys.executable).with_name("pyopt"))
_LOWERING = shlex.split("""
    --lower-vector-mask --one-shot-bufferize='bufferize-function-boundaries
        function-boundary-type-conversion=identity-layout-map'
    --convert-bufferization-to-memref --convert-linalg-to-loops
    --transform-interpreter --symbol-dce
    --convert-vector-to-scf --expand-strided-metadata --affine-expand-index-ops --lower-affine
    --convert-scf-to-cf --arith-expand --convert-vector-to-llvm=force-32bit-vector-indices=0
    --convert-complex-to-standard --math-expand-ops=ops=clampf --convert-math-to-llvm
    --convert-math-to-funcs --convert-math-to-libm --convert-to-llvm --reconcile-unrealized-casts
""")
_PRELUDE = """
func.func private @printI64(i64)
func.func private @printNewline()
module @script attributes {transform.with_named_sequence, sym_visibility = "private"} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.lower_multi_reduction
      transform.apply_patterns.vector.lower_gather
      transform.apply_patterns.vector.lower_scan
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}
"""


class _Case(NamedTuple):
    """`runs` holds the interpreter's results: first the exact ones, then those with noise."""

    seed: int
    text: str
    types: Sequence[Type]
    runs: list[list[Array]]


def _constant(name: str, value: Array, type_: Type) -> str:
    def spell(bits: object) -> str:
        if isinstance(bits, list):
            return f"[{commas(list(map(spell, bits)))}]"
        return f"0x{bits:X}" if isinstance(type_.scalar, FloatType) else str(bits)

    is_float = isinstance(type_.scalar, FloatType)
    numbers = unsigned(to_bits(value.data, type_), width_of(type_)) if is_float else value.data
    literal = spell(numbers.tolist()) if value.data.size else ""
    if not isinstance(type_, ShapedType):
        return f"{name} = arith.constant {literal} : {type_}\n"
    if isinstance(type_, VectorType):
        return f"{name} = arith.constant dense<{literal}> : {type_}\n"
    if isinstance(type_, MemRefType):
        tensor, plain = (kind(value.shape, type_.scalar) for kind in (RankedTensorType, MemRefType))
        return _constant(f"{name}_tensor", value, tensor) + (
            f"{name}_plain = bufferization.to_buffer {name}_tensor : {tensor} to {plain}\n"
            f"{name} = memref.cast {name}_plain : {plain} to {type_}\n"
        )
    static = type_.with_shape(value.shape)
    return (
        f"{name}_static = arith.constant dense<{literal}> : {static}\n"
        f"{name} = tensor.cast {name}_static : {static} to {type_}\n"
    )


def _print_bits(name: str, type_: Type) -> str:
    """Print a scalar as two lines: its low 64 bits, and the rest."""
    bits, text = f"i{width_of(type_)}", ""
    cast = "index_cast" if type_ is INDEX else "bitcast"
    text += f"{name}_bits = arith.{cast} {name} : {type_} to {bits}\n"
    text += f"{name}_0 = arith.extui {name}_bits : {bits} to i128\n"
    text += f"{name}_1 = arith.shrui {name}_0, %half : i128\n"
    for part in (f"{name}_0", f"{name}_1"):
        text += f"{part}_word = arith.trunci {part} : i128 to i64\n"
        text += f"func.call @printI64({part}_word) : (i64) -> ()\n"
        text += "func.call @printNewline() : () -> ()\n"
    return text


def _print_result(name: str, type_: Type, shape: Sequence[int]) -> str:
    if not isinstance(type_, ShapedType):
        return _print_bits(name, type_)
    if isinstance(type_, VectorType):
        parts = [f"{name}_e{at}" for at in range(type_.element_count)]
        printed = "".join(_print_bits(part, type_.scalar) for part in parts)
        return f"{commas(parts)} = vector.to_elements {name} : {type_}\n{printed}"
    indices = [f"{name}_i{dim}" for dim in range(len(shape))]
    loops = "".join(f"affine.for {i} = 0 to {n} {{\n" for i, n in zip(indices, shape, strict=True))
    read = "memref.load" if isinstance(type_, MemRefType) else "tensor.extract"
    element = f"{name}_at = {read} {name}[{commas(indices)}] : {type_}\n"
    return loops + element + _print_bits(f"{name}_at", type_.scalar) + "}\n" * len(shape)


def _interpret(function: FunctionOp, inputs: list[Array]) -> tuple[list[Array], list[list[Array]]]:
    machines = [Machine(50_000, noise) for noise in (None, *noises())]
    return inputs, [call(machine, function, inputs)[0] for machine in machines]


def _payload(program: Program, passes: Sequence[str]) -> str | None:
    """The functions and globals after these passes; None if one of them refuses."""
    context = Context()
    root = parse_source(Source(program.function + program.script, "program"), context)
    try:
        for flag in passes:
            run_flag(flag, root, context)
    except PyoptError:
        return None
    symbols = [op for op in root.children() if not op.traits & Trait.SYMBOL_TABLE]
    return "".join(print_op(op, PrintOptions(local_scope=True)) + "\n" for op in symbols)


def _prepare(program: Program, seed: int, after_passes: bool) -> _Case | None:
    text = _payload(program, program.passes if after_passes else ())
    if text is None:
        return None
    function = find_function(parse_source(Source(text, f"seed-{seed}"), Context()), "f")
    try:
        inputs, runs = InputSearch(function, seed, seed % 2).find(partial(_interpret, function))
    except ExecutionError:
        return None
    if all(result.mask.all() for result in runs[0]):
        return None
    signature = function.signature
    arguments = [f"%a{at}" for at in range(len(inputs))]
    results = [f"%r{at}" for at in range(len(signature.results))]
    text = re.sub(r"@\w+", rf"\g<0>.{seed}", text)
    text += f"func.func @run{seed}() {{\n%half = arith.constant 64 : i128\n"
    text += "".join(map(_constant, arguments, inputs, signature.inputs))
    text += f"{commas(results)} = call @f.{seed}({commas(arguments)}) : {signature}\n"
    text += "".join(map(_print_result, results, signature.results, [r.shape for r in runs[0]]))
    return _Case(seed, text + "return\n}\n", signature.results, runs)


def runtime_library() -> Path:
    """Without the development package, it exists only under its versioned name."""
    folder = Path(str(RUNNER)).resolve().parent.parent / "lib"
    for library in folder.glob("libmlir_c_runner_utils.*"):
        return library
    raise FileNotFoundError(f"{folder} has no libmlir_c_runner_utils")


def _run_with_llvm(cases: Sequence[_Case], lowerer: str) -> list[int]:
    calls = "".join(f"call @run{case.seed}() : () -> ()\n" for case in cases)
    text = (
        _PRELUDE + "".join(case.text for case in cases) + f"func.func @main() {{\n{calls}return\n}}"
    )
    run = [str(RUNNER), "--entry-point-result=void", f"--shared-libs={runtime_library()}"]
    for command in ([lowerer, *_LOWERING], run):
        done = subprocess.run(
            command, input=text, capture_output=True, text=True, check=True, timeout=120
        )
        text = done.stdout
    words = [int(word) % (1 << 64) for word in text.split()]
    return [low | high << 64 for low, high in zip(words[::2], words[1::2], strict=True)]


def _judge(case: _Case, printed: Iterator[int]) -> Outcome:
    outcome = Outcome("equal")
    for at, (type_, expected, *noisy) in enumerate(zip(case.types, *case.runs, strict=True)):
        bits = np.array([next(printed) for _ in range(expected.data.size)], object)
        actual = Array(from_bits(bits, type_).reshape(expected.shape))
        with np.errstate(all="ignore"):
            if unequal(expected, actual, type_, noisy).any():
                ours, theirs = spell_value(expected, type_), spell_value(actual, type_)
                outcome = Outcome("different", f"result {at} is {ours}, and {theirs} for LLVM")
    return outcome


def _refusal(case: _Case, lowerer: str, error: subprocess.SubprocessError) -> Outcome:
    """pyopt's lowering is at fault only if that of mlir-opt runs."""
    detail = f"{getattr(error, 'stderr', '')}"[:300]
    if lowerer == _PYOPT and next(_compare([case], _MLIR_OPT))[1].status != "refused":
        return Outcome("different", f"it runs only as mlir-opt lowers it: {detail}")
    return Outcome("refused", f"LLVM failed: {detail}")


def _compare(cases: Sequence[_Case], lowerer: str) -> Iterator[tuple[int, Outcome]]:
    try:
        printed = iter(_run_with_llvm(cases, lowerer))
    except subprocess.SubprocessError as error:
        if len(cases) == 1:
            yield cases[0].seed, _refusal(cases[0], lowerer, error)
        else:
            yield from _compare(cases[: len(cases) // 2], lowerer)
            yield from _compare(cases[len(cases) // 2 :], lowerer)
        return
    for case in cases:
        yield case.seed, _judge(case, printed)


def compare_with_runner(
    area: str,
    seeds: Sequence[int],
    batch: int = 25,
    after_passes: bool = False,
    lower: bool = False,
) -> Iterator[tuple[int, Outcome]]:
    lowerer = _PYOPT if lower else _MLIR_OPT
    try:  # If LLVM cannot run an empty program, it is not the programs that it refuses.
        _run_with_llvm([], lowerer)
    except subprocess.CalledProcessError as error:
        raise SystemExit(f"{error.cmd[0]} does not work: {error.stderr}") from None
    for start in range(0, len(seeds), batch):
        cases = {
            seed: _prepare(generate(area, seed), seed, after_passes)
            for seed in seeds[start : start + batch]
        }
        yield from ((seed, Outcome("unchecked")) for seed, case in cases.items() if not case)
        yield from _compare([case for case in cases.values() if case], lowerer)
