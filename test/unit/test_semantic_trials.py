"""The check finds faults that need particular inputs, and counts only trials that could fail."""

import math
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import pyopt
from pyopt.cli import opt
from pyopt.equivalence.comparison import Settings, compare_modules
from pyopt.interp.fma import fused_multiply_add
from pyopt.ir import Context
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source


def parse(text):
    text = text.replace(";", "\n")
    return parse_source(Source(text, "test.mlir"), Context(allow_unregistered=True))


def verdict(before, after, **settings):
    return compare_modules(parse(before), parse(after), Settings(proves=False, **settings))[0]


def edited(text, old, new, **settings):
    assert old in text
    return verdict(text, text.replace(old, new), **settings)


BELOW = """func.func @f(%n: i16, %x: i64, %y: f32) -> (i1, i1, i64) {
  %limit = arith.constant 7000 : i64; %edge = arith.constant 96.5 : f32
  %a = arith.cmpi ult, %x, %limit : i64; %b = arith.cmpf olt, %y, %edge : f32
  return %a, %b, %x : i1, i1, i64 }"""
CLEAR = """func.func @f(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index; %big = arith.constant 77 : i8
  %n = memref.dim %m, %c0 : memref<?xi8>
  affine.for %i = 0 to min affine_map<()[n] -> (n, n)>()[%n] {
    memref.store %big, %m[%i] : memref<?xi8> }
  return }"""
CORNER = """!m = memref<3x3xf32, strided<[?, ?], offset: ?>>
func.func @f(%m: !m) -> f32 {
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1, %c1] : !m
  return %r : f32 }"""
FLAT = """%base, %o, %s:2, %t:2 = memref.extract_strided_metadata %m
    : !m -> memref<f32>, index, index, index, index, index
  %v = memref.reinterpret_cast %base to offset: [%o], sizes: [3, 3], strides: [%t#0, STEP]
    : memref<f32> to !m
  %r = memref.load %v"""
TOTAL = """memref.global @total : memref<i64> = dense<0>
func.func @f(%x: i64) {
  %g = memref.get_global @total : memref<i64>; %old = memref.load %g[] : memref<i64>
  %new = arith.addi %old, %x : i64; memref.store %new, %g[] : memref<i64>
  return }"""
CALLS = """func.func @f(%x: f32, %y: f32, %m: memref<f32>) -> (f32, f32) {
  %a = call @g(%x) : (f32) -> f32; %b = call @g(%y) : (f32) -> f32
  %again = call @g(%x) : (f32) -> f32
  %early = memref.load %m[] : memref<f32>
  call @h(%m) : (memref<f32>) -> ()
  %late = memref.load %m[] : memref<f32>
  return %a, %late : f32, f32 }
func.func private @g(f32) -> f32; func.func private @h(memref<f32>)"""
DOT = """!v = tensor<2048xbf16>; !r = tensor<bf16>
func.func @f(%a: !v, %b: !v, %c: !r) -> !r {
  %r = linalg.dot ins(%a, %b : !v, !v) outs(%c : !r) -> !r
  %n = arith.negf %r : !r
  return %r : !r }"""
ROOT = """func.func @f(%t: tensor<40xf32>, %c: tensor<f32>) -> tensor<f32> {
  %s = math.sqrt %t : tensor<40xf32>
  %r = linalg.dot ins(%s, %t : tensor<40xf32>, tensor<40xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32> }"""
BUFFER = """func.func @f(%x: i8) -> memref<i8> {
  %whole = memref.alloc() : memref<4xi8>; %kept = memref.alloc() : memref<i8>
  %part = memref.subview %whole[0][2][1] : memref<4xi8> to memref<2xi8, strided<[1]>>
  memref.store %x, %kept[] : memref<i8>; memref.dealloc %whole : memref<4xi8>
  return %kept : memref<i8> }"""
THROUGH_DOUBLE = (
    "%d = arith.uitofp %x : i64 to f64; %z = arith.fptoui %d : f64 to i64; return %a, %b, %z"
)

FAULTS = {
    "at an integer constant": (BELOW, "ult", "ule", "result 0"),
    "at a float constant": (BELOW, "olt", "ole", "result 1"),
    "past a double's digits": (BELOW, "return %a, %b, %x", THROUGH_DOUBLE, "result 2"),
    "a size past a constant": (CLEAR, "(n, n)", "(n, 200)", "argument 0 at [200]"),
    "a whole tile": (CLEAR, "(n, n)", "(n, n - 1 + (n mod 24 + 23) floordiv 24 * 2)", "argument 0"),
    "a stride": (CORNER, "%r = memref.load %m", FLAT.replace("STEP", "%c1"), "has the strides"),
    "a global's start": (TOTAL, "store %new", "store %x", "where @total starts as"),
    "a call's argument": (CALLS, "@g(%y)", "@g(%a)", "argument 0 of call 2, to @g,"),
    "a call's result": (CALLS, "return %a", "return %b", "result 0"),
    "a dropped call": (CALLS, "call @h(%m) : (memref<f32>) -> ()", "", "was to @h"),
    "a load before a call": (CALLS, "%a, %late", "%a, %early", "result 1"),
    "a long narrow sum": (DOT, "return %r", "return %n", "result 0"),
    "behind NaN": (ROOT, "ins(%s, %t", "ins(%s, %s", "result 0"),
    "a returned alloca": (BUFFER, "%kept = memref.alloc", "%kept = memref.alloca", "own stack"),
    "a freed alloca": (BUFFER, "%whole = memref.alloc", "%whole = memref.alloca", "frees stack"),
    "a freed view": (
        BUFFER,
        "dealloc %whole : memref<4xi8>",
        "dealloc %part : memref<2xi8, strided<[1]>>",
        "frees a view",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_fault(name):
    text, old, new, detail = FAULTS[name]
    found = edited(text, old, new)
    assert found.status == "different"
    assert detail in found.detail


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (CORNER, "%r = memref.load %m", FLAT.replace("STEP", "%t#1")),
        (CALLS, "return %a", "return %again"),
        (ROOT, "ins(%s, %t", "ins(%t, %s"),
        (TOTAL, "%old, %x", "%x, %old"),
    ],
)
def test_harmless_edit(text, old, new):
    assert edited(text, old, new).status == "equal"


def test_a_difference_has_its_arguments_as_arrays():
    assert edited(BELOW, "ult", "ule").arrays[1] == np.int64(7000)


def test_only_a_public_global_must_stay():
    nothing = "func.func @f(%x: i64) { return }"
    assert "public global @total" in verdict(TOTAL, nothing).detail
    assert verdict(TOTAL.replace("global @", 'global "private" @', 1), nothing).status == "equal"


def test_a_private_global_that_is_only_read_keeps_its_value():
    text = """memref.global "private" @k : memref<i8> = dense<3>
    func.func @f() -> i8 {
      %g = memref.get_global @k : memref<i8>; %r = memref.load %g[] : memref<i8>
      return %r : i8 }"""
    fold = "memref.load %g[] : memref<i8>", "arith.constant 3 : i8"
    assert edited(text, *fold).status == "equal"
    assert edited(text.replace('"private"', ""), *fold).status == "different"


@pytest.mark.parametrize("read", [0, 1])
def test_memrefs_overlap_only_on_request(read):
    load = f"%r = affine.load %b[{read}] : memref<2xf32>;"
    store = "affine.store %x, %a[0] : memref<2xf32>;"
    text = f"""func.func @f(%a: memref<2xf32>, %b: memref<2xf32>, %x: f32) -> f32 {{
      {load}{store} return %r : f32 }}"""
    assert edited(text, load + store, store + load).status == "equal"
    assert edited(text, load + store, store + load, aliasing=True).status == "different"


def test_a_wide_allowance_is_no_agreement():
    text = """func.func @f(%n: i8) -> f32 {
      %x = arith.sitofp %n : i8 to f32
      %big = arith.constant 1.0e20 : f32; %s = arith.addf %x, %big : f32
      %r = arith.subf %s, %big : f32; %other = arith.constant 12345.0 : f32
      return %r : f32 }"""
    found = edited(text, "return %r", "return %other")
    assert (found.status, "rounding" in found.detail) == ("unchecked", True)


def test_a_result_that_may_be_anything_is_no_agreement():
    text = """func.func @f() -> index {
      %huge = arith.constant 4000000000000 : index
      %r = affine.apply affine_map<(d) -> (d + 1)>(%huge)
      return %r : index }"""
    assert edited(text, "d + 1", "d + 2").status == "unchecked"


def test_a_dropped_clamp_shows_past_its_bound():
    text = """func.func @f(%x: f32) -> f32 {
      %top = arith.constant 500.0 : f32; %r = arith.minimumf %x, %top : f32
      return %r : f32 }"""
    found = edited(text, "return %r", "return %x", trials=1)
    assert found.detail == "result 0 was 500, and is now 750"


def test_agreement_on_nan_does_not_count():
    text = """func.func @f(%x: f32) -> f32 {
      %nan = arith.constant 0x7FC00000 : f32; %r = arith.addf %x, %nan : f32
      return %r : f32 }"""
    assert verdict(text, text).detail == "its results are always NaN"


def test_an_unknown_kind_of_function_is_unchecked():
    text = '"other.func"() ({ "other.return"() : () -> () }) {sym_name = "f", function_type = () -> ()} : () -> ()'  # noqa: E501
    assert verdict(text, text).detail == "'other.func' is an unknown op"


KERNEL_PLUGIN = """
from pyopt.dialects.func.function import FunctionOp
from pyopt.ir import Trait
from pyopt.opdef import Op, variadic_operand
from pyopt.opdef.type_constraints import ANY

class KernelOp(FunctionOp, name="toy.kernel"):
    pass

class DoneOp(Op, name="toy.done", traits=Trait.TERMINATOR):
    values = variadic_operand(ANY)
"""
KERNEL = """"toy.kernel"() ({ ^bb0(%x: i8, %y: i8):
  %r = arith.subi %x, %y : i8
  "toy.done"(%r) : (i8) -> () }) {sym_name = "k", function_type = (i8, i8) -> i8} : () -> ()"""


def test_a_plugins_function_is_checked(tmp_path, run_command):
    (tmp_path / "toy.py").write_text(KERNEL_PLUGIN)
    (tmp_path / "a.mlir").write_text(KERNEL)
    (tmp_path / "b.mlir").write_text(KERNEL.replace("subi %x, %y", "subi %y, %x"))
    flags = "--semantics", "--load-plugin=toy.py"
    run = run_command("pyopt-diff", "a.mlir", "b.mlir", *flags, cwd=tmp_path)
    assert "@k: other results" in run.stdout, run.stderr


def test_a_declared_op_that_cannot_run_is_not_called_unknown(tmp_path, run_command):
    (tmp_path / "toy.py").write_text(KERNEL_PLUGIN + '\nclass IdleOp(Op, name="toy.idle"): pass')
    (tmp_path / "a.mlir").write_text('func.func @f() { "toy.idle"() : () -> ()\n return }')
    flags = "--load-plugin=toy.py", "--cse", "--check-semantics"
    run = run_command("pyopt", "a.mlir", *flags, cwd=tmp_path)
    assert "'toy.idle' cannot be run: it has no 'Execution' model" in run.stderr


def test_a_hopeless_loop_stops_long_before_the_budget_is_spent():
    text = """func.func @f(%m: memref<index>) {
      affine.for %i = 0 to 3000 { affine.for %j = 0 to 3000 {
        memref.store %j, %m[] : memref<index> } }
      return }"""
    found = verdict(text, text)
    assert "work budget" in found.detail
    assert found.position.column == text.splitlines()[1].index("affine.for") + 1  # The outer loop.


def test_a_loop_that_no_longer_ends_is_no_agreement():
    text = """func.func @f(%n: i32) -> i32 {
      %c0 = arith.constant 0 : i32; %c1 = arith.constant 1 : i32; %c7 = arith.constant 7 : i32
      %last = arith.minsi %n, %c7 : i32
      scf.for %i = %c0 to %last step %c1 : i32 { }
      return %n : i32 }"""
    assert "does not finish" in edited(text, "to %last", "to %n").detail


def test_a_quantized_function_is_compared_as_if_conversions_wrapped():
    text = """!f = tensor<4xf32>; !i = tensor<4xi8>
    func.func @f(%x: !f, %y: !i) -> !i {
      %far = arith.constant dense<200.0> : !f; %q = arith.fptosi %far : !f to !i
      %r = arith.subi %q, %y : !i
      return %r : !i }"""
    assert edited(text, "subi %q, %y", "subi %y, %q").conditions == (
        "conversions to integers wrap",
    )


def test_strict_fails_if_nothing_was_checked(tmp_path, capsys):
    path = tmp_path / "declared.mlir"
    path.write_text("func.func private @f()")
    assert opt.run([str(path), "--cse", "--check-semantics"]) == 0
    assert opt.run([str(path), "--cse", "--check-semantics=strict"]) == 1
    assert "error: --check-semantics checked nothing" in capsys.readouterr().err


def test_fma_rounds_once():
    text = """func.func @f(%a: T, %b: T, %c: T) -> T { %r = math.fma %a, %b, %c : T
      return %r : T }"""
    near_one = 1 + 2.0**-45
    doubles = pyopt.parse(text.replace("T", "f64"))
    assert pyopt.execute(doubles, "f", [near_one, near_one, -(1 + 2.0**-44)]) == [2.0**-90]
    # The product is halfway between two floats, and only the tiny addend breaks the tie.
    singles, a = pyopt.parse(text.replace("T", "f32")), 1 + 2.0**-12
    assert Fraction(a) ** 2 == 1 + Fraction(1, 2**11) + Fraction(1, 2**24)
    assert pyopt.execute(singles, "f", [a, a, 2.0**-100]) == [1 + 2.0**-11 + 2.0**-23]
    huge = np.float64(sys.float_info.max)
    with np.errstate(all="ignore"):
        assert fused_multiply_add(huge, huge, np.float64(-math.inf), huge.dtype) == -math.inf


def test_planted_faults_are_caught(run_command):
    tool = Path(__file__).parents[2] / "tools" / "plant_faults.py"
    run = run_command(sys.executable, tool, "--count", 30)
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(run.stdout.split("planted, ")[1].split()[0]) >= 10


def test_a_store_that_no_trial_reaches_leaves_the_function_unchecked():
    text = """func.func @f(%x: i32, %m: memref<i32>) {
      %secret = arith.constant 271828 : i32; %square = arith.muli %x, %x : i32
      %rare = arith.cmpi eq, %square, %secret : i32
      scf.if %rare { memref.store %x, %m[] : memref<i32> }
      return }"""
    assert edited(text, "store %x", "store %square").status == "unchecked"
    assert verdict(text, text).status == "equal"


def test_a_function_that_only_reads_needs_no_output():
    text = "func.func @f(%m: memref<i32>) { %unused = memref.load %m[] : memref<i32>; return }"
    assert edited(text, "%unused = memref.load %m[] : memref<i32>", "").status == "equal"
