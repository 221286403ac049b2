"""Runs a function on tensors natively, under mlir-runner-22, with NumPy arrays in and out."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from fuzzing.reference import RUNNER, runtime_library

import pyopt
from pyopt.bytecode.writing import write_bytecode

_ELEMENTS = {"float32": "f32", "float64": "f64", "int8": "i8", "int32": "i32", "int64": "i64"}

# The function is called again and again. The last result is written, and then each call's time.
_MAIN = """
func.func private @rtclock() -> f64
func.func private @read(i32, index, index) -> index
func.func private @write(i32, index, index) -> index
{buffers}
func.func @timed_main() {{
  %stdin = arith.constant 0 : i32
  %stdout = arith.constant 1 : i32
  {inputs}
  %times = memref.get_global @times : memref<{repeats}xf64>
  %kept = memref.get_global @kept : {buffer}
  affine.for %i = 0 to {repeats} {{
    %start = func.call @rtclock() : () -> f64
    %results:{result_count} = func.call @{name}({arguments}) : {signature}
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    affine.store %time, %times[%i] : memref<{repeats}xf64>
    %result = tensor.cast %results#0 : {result} to {static}
    bufferization.materialize_in_destination %result in writable %kept : ({static}, {buffer}) -> ()
  }}
  {outputs}
  return
}}
"""


def _shape(array: np.ndarray) -> str:
    return "".join(f"{size}x" for size in array.shape) + _ELEMENTS[array.dtype.name]


def _global(name: str, array: np.ndarray) -> str:
    return (
        f"memref.global @{name[1:]} : memref<{_shape(array)}> = uninitialized {{alignment = 64}}\n"
    )


def _transfer(function: str, stream: str, buffer: str, array: np.ndarray) -> str:
    return f"""
  {buffer}_at = memref.extract_aligned_pointer_as_index {buffer} : memref<{_shape(array)}> -> index
  {buffer}_bytes = arith.constant {array.nbytes} : index
  func.call @{function}({stream}, {buffer}_at, {buffer}_bytes) : (i32, index, index) -> index"""


def _input(name: str, array: np.ndarray, type_: object) -> str:
    shape = _shape(array)
    return f"""
  {name}_data = memref.get_global @{name[1:]} : memref<{shape}>
  {_transfer("read", "%stdin", f"{name}_data", array)}
  {name}_static = bufferization.to_tensor {name}_data restrict : memref<{shape}> to tensor<{shape}>
  {name} = tensor.cast {name}_static : tensor<{shape}> to {type_}"""


def run_natively(
    module: pyopt.Operation,
    passes: str,
    inputs: Sequence[np.ndarray],
    like: np.ndarray,
    repeats: int = 1,
) -> tuple[np.ndarray, float]:
    """The first function's first result, which is shaped `like` this, and its best time."""
    module = module.clone()
    function, times = module.children()[0], np.zeros(repeats)
    function.no_inline = True  # Or LLVM would learn the dynamic sizes.
    signature, names = function.signature, [f"%in{at}" for at in range(len(inputs))]
    buffers = dict(zip([*names, "%kept", "%times"], [*inputs, like, times], strict=True))
    main = _MAIN.format(
        buffers="".join(map(_global, buffers, buffers.values())),
        name=function.sym_name,
        signature=signature,
        inputs="".join(map(_input, names, inputs, signature.inputs)),
        arguments=", ".join(names),
        repeats=repeats,
        result_count=len(signature.results),
        result=signature.results[0],
        static=f"tensor<{_shape(like)}>",
        buffer=f"memref<{_shape(like)}>",
        outputs=_transfer("write", "%stdout", "%kept", like)
        + _transfer("write", "%stdout", "%times", times),
    )
    declaration = f"func.func private @{function.sym_name}{signature}"
    for op in pyopt.parse(declaration + main).children()[1:]:
        module.regions[0].entry.append(op)
    pyopt.run_passes(module, passes)
    with tempfile.TemporaryDirectory() as folder:
        program, given, written = (Path(folder, name) for name in ("program", "in", "out"))
        with program.open("wb") as file:
            file.writelines(write_bytecode(module, print))
        given.write_bytes(b"".join(array.tobytes() for array in inputs))
        command = [RUNNER, program, "-O3", "-e", "timed_main", "--entry-point-result=void"]
        with given.open("rb") as stdin, written.open("wb") as stdout:
            command.append(f"--shared-libs={runtime_library()}")
            subprocess.run(command, stdin=stdin, stdout=stdout, check=True)
        data = written.read_bytes()
    result = np.frombuffer(data, like.dtype, like.size).reshape(like.shape)
    return result, float(np.frombuffer(data, times.dtype, repeats, like.nbytes).min())
