"""What --cpu-pipeline makes of contractions computes, natively, what the interpreter does."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import pyopt

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))
from native import run_natively

TRANSPOSED = """linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>,
  affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (n, m)>]"""
UNSIGNED = "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}"

# The op; the sizes of its operands, with `?` before one that the type leaves open; their elements.
CASES = {
    "odd": ("linalg.matmul", "7x5 5x19 7x19", "f32"),
    "dynamic": ("linalg.matmul", "?13x?9 ?9x?70 ?13x?70", "f32"),
    "half a tile": ("linalg.matmul", "2x3 3x9 2x9", "f32"),  # LLVM 22 crashes on such a mask.
    "narrow": ("linalg.matmul", "1x8 8x3 1x3", "f32"),
    "empty": ("linalg.matmul", "?3x?0 ?0x4 ?3x4", "f32"),
    "batch": ("linalg.batch_matmul", "?2x7x?3 ?2x?3x17 ?2x7x17", "f32"),
    "transposed": (TRANSPOSED, "?5x?20 ?9x?5 ?9x?20", "f32"),
    "matvec": ("linalg.matvec", "?9x5 5 ?9", "f32"),
    "vecmat": ("linalg.vecmat", "?5 ?5x18 18", "f32"),
    "dot": ("linalg.dot", "?5 ?5 ", "f32"),
    "widened": ("linalg.matmul", "?7x5 5x17 ?7x17", "i8"),
    "unsigned": (UNSIGNED, "?7x5 5x17 ?7x17", "i8"),
}


def program(op, sizes, element):
    random, types, inputs = np.random.default_rng(0), [], []
    for shape, scalar in zip(
        sizes.split(" "), [element] * 2 + [element.replace("8", "32")], strict=True
    ):
        dims = shape.split("x") if shape else []
        stated = ["?" if dim[0] == "?" else dim for dim in dims]
        types.append(f"tensor<{'x'.join([*stated, scalar])}>")
        dtype = {"f32": np.float32, "i8": np.int8, "i32": np.int32}[scalar]
        inputs.append(random.integers(-9, 9, [int(d.lstrip("?")) for d in dims]).astype(dtype))
    a, b, c = types
    module = pyopt.parse(f"""func.func @f(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
      %r = {op} ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return %r : {c} }}""")
    return module, inputs


needs_runner = pytest.mark.skipif(not shutil.which("mlir-runner-22"), reason="needs mlir-runner-22")


@needs_runner
@pytest.mark.parametrize(
    ("case", "target"),
    [*[(case, "avx2") for case in CASES], ("dynamic", "avx512"), ("batch", "neon")],
)
def test_the_result_is_the_interpreters(case, target):
    module, inputs = program(*CASES[case])
    (expected,) = pyopt.execute(module, "f", inputs)
    result, _ = run_natively(
        module, f"--cpu-pipeline=target={target}", inputs, np.asarray(expected)
    )
    np.testing.assert_array_equal(result, expected)


@pytest.mark.parametrize(("target", "lanes"), [("avx2", 16), ("avx512", 32), ("neon", 12)])
def test_the_kernel_and_the_packs_are_vectors(target, lanes):
    module, _ = program(*CASES["dynamic"])
    pyopt.run_passes(module, f"--cpu-pipeline=target={target}")
    lines = str(module).splitlines()
    for name in ("llvm.intr.fmuladd", "llvm.intr.vector.reduce.and"):
        assert any(name in line and f"vector<{lanes}x" in line for line in lines), name
    assert {op.dialect for op in module.walk()} == {"builtin", "llvm"}


@needs_runner
def test_elements_that_llvm_packs_in_a_vector():
    module = pyopt.parse("""func.func @f(%a: tensor<7x7xi32>) -> tensor<7x7xi32> {
      %n = arith.trunci %a : tensor<7x7xi32> to tensor<7x7xi4>
      %zero = arith.constant dense<0> : tensor<7x7xi32>
      %r = linalg.matmul ins(%n, %n : tensor<7x7xi4>, tensor<7x7xi4>)
        outs(%zero : tensor<7x7xi32>) -> tensor<7x7xi32>
      return %r : tensor<7x7xi32> }""")
    a = np.random.default_rng(0).integers(-8, 8, (7, 7), np.int32)
    assert (run_natively(module, "--cpu-pipeline", [a], a)[0] == a @ a).all()


def test_a_math_op_that_neither_llvm_nor_c_has():
    module = pyopt.parse("""func.func @f(%x: f32, %low: f32, %high: f32) -> f32 {
      %r = math.clampf %x to [%low, %high] : f32
      return %r : f32 }""")
    pyopt.run_passes(module, "--cpu-pipeline")
    assert {op.dialect for op in module.walk()[1:]} == {"llvm"}
