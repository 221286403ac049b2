"""Data-tiled contractions, compiled and run by LLVM, give NumPy's result. Skipped without LLVM."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

RUNNER = shutil.which("mlir-runner-22")
pytestmark = pytest.mark.skipif(not RUNNER, reason="needs mlir-opt-22 and mlir-runner-22")

LOWER_PACKS = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.pack">
    %p:3 = transform.structured.lower_pack %packs : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
          !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %u:4 = transform.structured.lower_unpack %unpacks
      {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
      -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
          !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
"""
TO_LLVM = """--one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops
    --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm
    --reconcile-unrealized-casts""".split()
DTYPES = {"f32": np.float32, "i32": np.int32, "i8": np.int8, "ui8": np.uint8}
WIDENINGS = {"i8": "arith.extsi", "ui8": "arith.extui"}


def tensor(shape, element):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element.lstrip('u')}>"


def program(op, arrays, elements, dynamic):
    wide = elements[2]
    shapes = [["?"] * array.ndim if dynamic else array.shape for array in arrays]
    given = [tensor(shape, element) for shape, element in zip(shapes, elements, strict=True)]
    used = [tensor(shape, wide) for shape in shapes]
    widen, make = "", ""
    for n, (array, element) in enumerate(zip(arrays, elements, strict=True)):
        widen += (
            f"%w{n} = {WIDENINGS.get(element, 'tensor.cast')} %a{n} : {given[n]} to {used[n]}\n"
        )
        static = tensor(array.shape, element)
        make += f"%s{n} = arith.constant dense<{array.tolist()}> : {static}\n"
        make += f"%a{n} = tensor.cast %s{n} : {static} to {given[n]}\n"
    return f"""
    func.func private @printMemref{wide.upper()}(tensor<*x{wide}>)
    func.func @kernel(%a0: {given[0]}, %a1: {given[1]}, %a2: {given[2]}) -> {used[2]} {{
      {widen}
      %r = linalg.{op} ins(%w0, %w1 : {used[0]}, {used[1]}) outs(%w2 : {used[2]}) -> {used[2]}
      return %r : {used[2]}
    }}
    func.func @main() {{
      {make}
      %r = call @kernel(%a0, %a1, %a2) : ({", ".join(given)}) -> {used[2]}
      %any = tensor.cast %r : {used[2]} to tensor<*x{wide}>
      call @printMemref{wide.upper()}(%any) : (tensor<*x{wide}>) -> ()
      return
    }}"""


@pytest.mark.parametrize("dialect", ["iree_linalg_ext", "iree_encoding"])
@pytest.mark.parametrize("dynamic", [False, True], ids=["static", "dynamic"])
@pytest.mark.parametrize(
    ("op", "shapes", "elements"),
    [
        ("matmul", [(11, 7), (7, 19), (11, 19)], ["f32", "f32", "f32"]),
        ("matmul", [(3, 13), (13, 9), (3, 9)], ["ui8", "i8", "i32"]),
        ("batch_matmul", [(2, 9, 5), (2, 5, 10), (2, 9, 10)], ["i8", "ui8", "i32"]),
        ("matvec", [(17, 6), (6,), (17,)], ["f32", "f32", "f32"]),
    ],
)
def test_data_tiling_keeps_the_result(
    run_command, tmp_path, op, shapes, elements, dynamic, dialect
):
    def step(*command, stdin):
        run = run_command(*command, stdin=stdin)
        assert run.returncode == 0, run.stderr
        return run.stdout

    random = np.random.default_rng(7)
    arrays = [
        random.integers(-128, 128, s).astype(DTYPES[e])
        for s, e in zip(shapes, elements, strict=True)
    ]
    passes = [f"--set-encoding=dialect={dialect}", "--materialize-encoding", "--canonicalize"]
    packed = step("pyopt", *passes, stdin=program(op, arrays, elements, dynamic))
    assert "linalg.pack" in packed
    assert f"linalg.{op} " not in packed

    library = tmp_path / "lower.mlir"
    library.write_text(LOWER_PACKS)
    preload = f"--transform-preload-library=transform-library-paths={library}"
    lowered = step("mlir-opt-22", preload, "--transform-interpreter", *TO_LLVM, stdin=packed)
    runtime = Path(RUNNER).resolve().parent.parent / "lib"
    libraries = [next(runtime.glob(f"libmlir_{name}_utils.so*")) for name in ("runner", "c_runner")]
    shared = "--shared-libs=" + ",".join(map(str, libraries))
    printed = step(RUNNER, "--entry-point-result=void", shared, stdin=lowered)

    result = json.loads(re.split(r"data =", printed)[1])
    lhs, rhs, init = (array.astype(np.int64) for array in arrays)
    np.testing.assert_array_equal(result, init + lhs @ rhs)
