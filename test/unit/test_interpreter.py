"""Results and traps of ops that generated programs do not cover."""

import numpy as np
import pytest

from pyopt.interp.execution import execute
from pyopt.interp.machine import Machine
from pyopt.interp.values import Array
from pyopt.ir import Context
from pyopt.support.diagnostics import PyoptError
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source


def run(takes, gives, body, *arguments):
    """The arguments are %a, %b and %c, and the result is %r."""
    named = ", ".join(f"%{name}: {type_}" for name, type_ in zip("abc", takes, strict=False))
    lines = body.replace(";", "\n")
    text = f"func.func @f({named}) -> {gives} {{\n{lines}\nreturn %r : {gives} }}"
    return execute(parse_source(Source(text, "test.mlir"), Context()), "f", arguments)[0]


@pytest.mark.parametrize(
    ("op", "type_", "lhs", "rhs", "expected"),
    [
        ("arith.addi", "i3", 3, 1, -4),
        ("arith.muli", "i200", 1 << 150, 1 << 49, -(1 << 199)),
        ("arith.divui", "i64", -1, 2, (1 << 63) - 1),
        ("arith.ceildivsi", "i8", -128, 3, -42),
        ("arith.remsi", "i100", -7, 2, -1),
        ("math.ipowi", "i8", -1, -3, -1),
        ("arith.addf", "f8E4M3FN", 16, 1, 16),
        ("arith.addf", "bf16", 256, 3, 260),
        ("complex.mul", "complex<f32>", 1 + 2j, 3j, -6 + 3j),
    ],
)
def test_arithmetic(op, type_, lhs, rhs, expected):
    assert run([type_] * 2, type_, f"%r = {op} %a, %b : {type_}", lhs, rhs) == expected


@pytest.mark.parametrize(
    ("mode", "expected"), [("toward_zero", -2048), ("downward", -2050), ("to_nearest_away", -2050)]
)
def test_rounding_mode(mode, expected):
    assert run(["f32"], "f16", f"%r = arith.truncf %a {mode} : f32 to f16", -2049) == expected


@pytest.mark.parametrize("type_", ["f32", "bf16"])
def test_a_reduction_is_held_to_its_fastmath_flags(type_):
    body = f"%r = vector.reduction <maxnumf>, %a fastmath<FLAG> : vector<2x{type_}> into {type_}"
    kept, broken = (
        run([f"vector<2x{type_}>"], type_, body.replace("FLAG", flag), [1, np.nan])
        for flag in ("ninf", "nnan")
    )
    assert kept == 1
    assert np.ma.is_masked(broken)


def test_poison_is_masked():
    assert run(["i8"] * 2, "i8", "%r = arith.shli %a, %b : i8", 1, 8) is np.ma.masked


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%x = tensor.extract %a[%b] : tensor<?xi8>", "out of bounds: index 3"),
        ("%x = tensor.cast %a : tensor<?xi8> to tensor<4xi8>", "mismatched sizes"),
        (
            "%x = tensor.extract_slice %a[1] [%b] [1] : tensor<?xi8> to tensor<?xi8>",
            "out of bounds",
        ),
        ("%x = tensor.collapse_shape %a [] : tensor<?xi8> into tensor<i8>", "mismatched sizes"),
        (
            "%x = ub.poison : vector<[2]xi8>; %y = ub.poison : vector<2xi8>; %z = ub.poison : i8;"
            "%s = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>,"
            'affine_map<(k) -> ()>], iterator_types = ["reduction"]} %x, %y, %z'
            ": vector<[2]xi8>, vector<2xi8> into i8",
            "mismatched sizes",
        ),
        ("%x = memref.alloca() : memref<memref<i8>>", "cannot be run"),
        (
            "%n = index.sub %b, %b; scf.parallel (%i, %j) = (%n, %b) to (%b, %b) step (%n, %b) {}",
            "has the step 0",
        ),
        ("%x = ub.poison : i1; scf.if %x {}", "poison"),
        ("%x = affine.apply affine_map<()[s] -> (1 floordiv (s - 3))>()[%b]", "division by zero"),
        ('%x = arith.constant false; cf.assert %x, "oops"', "failed: oops"),
        (
            "%m = memref.alloc() : memref<i8>; memref.dealloc %m : memref<i8>;"
            "%x = memref.load %m[] : memref<i8>",
            "freed",
        ),
    ],
)
def test_trap_is_located(body, message):
    with pytest.raises(PyoptError, match=rf"test.mlir:\d+:\d+: error: .*{message}"):
        run(["tensor<?xi8>", "index"], "index", body + "; %r = index.constant 0", [1, 2, 3], 3)


@pytest.mark.parametrize("dtype", [np.float32, np.int64])
def test_large_matmul(dtype):
    type_ = f"tensor<128x128x{'f32' if dtype is np.float32 else 'i64'}>"
    a, b, c = np.random.default_rng(0).integers(-9, 9, (3, 128, 128)).astype(dtype)
    a = a if dtype is np.float32 else a << 58
    body = f"%r = linalg.matmul ins(%a, %b : {type_}, {type_}) outs(%c : {type_}) -> {type_}"
    np.testing.assert_array_equal(run([type_] * 3, type_, body, a, b, c), c + a @ b)


def test_pack_pads_and_permutes():
    packed = "tensor<3x2x2xi32>"
    body = f"""%e = tensor.empty() : {packed}
      %r = linalg.pack %a padding_value(%b : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0]
          inner_tiles = [2] into %e : tensor<3x3xi32> -> {packed}"""
    result = run(["tensor<3x3xi32>", "i32"], packed, body, np.arange(9).reshape(3, 3), -1)
    assert result.tolist() == [[[0, 3], [6, -1]], [[1, 4], [7, -1]], [[2, 5], [8, -1]]]


def test_softmax():
    row = "tensor<2xf32>"
    body = f"%r = linalg.softmax dimension(0) ins(%a : {row}) outs(%a : {row}) -> {row}"
    np.testing.assert_allclose(run([row], row, body, [0, np.log(3)]), [0.25, 0.75], rtol=1e-6)


def test_gather_then_scatter():
    body = """%g = tensor.gather %a[%b] gather_dims([0])
          : (tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
      %r = tensor.scatter %g into %a[%c] scatter_dims([0]) unique
          : (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<3x2xi8>"""
    takes, rows = ["tensor<3x2xi8>", *["tensor<2x1xindex>"] * 2], [[1, 2], [3, 4], [5, 6]]
    result = run(takes, takes[0], body, rows, [[2], [0]], [[0], [1]])
    assert result.tolist() == [[5, 6], [1, 2], [5, 6]]


def test_view_writes_through_to_the_argument():
    body = """%v = memref.view %a[%b][] : memref<4xi8> to memref<i16>
      %r = memref.atomic_rmw addi %c, %v[] : (i16, memref<i16>) -> i16"""
    data = np.array([9, 9, -1, 0], np.int8)
    assert run(["memref<4xi8>", "index", "i16"], "i16", body, data, 2, 1) == 255
    assert data.tolist() == [9, 9, 0, 1]


def test_overlapping_buffers_run_in_order():
    head, tail = "memref<3xi8, strided<[1]>>", "memref<3xi8, strided<[1], offset: 1>>"
    body = f"""%h = memref.subview %a[0] [3] [1] : memref<4xi8> to {head}
      %t = memref.subview %a[1] [3] [1] : memref<4xi8> to {tail}
      linalg.copy ins(%h : {head}) outs(%t : {tail})
      %r = bufferization.to_tensor %a : memref<4xi8> to tensor<4xi8>"""
    assert run(["memref<4xi8>"], "tensor<4xi8>", body, [1, 2, 3, 4]).tolist() == [1, 1, 1, 1]


def test_parallel_reduces():
    body = """%one = index.constant 1
      %r = scf.parallel (%i) = (%one) to (%a) step (%one) init (%one) -> index {
        scf.reduce(%i : index) {
        ^bb0(%x: index, %y: index):
          %p = arith.muli %x, %y : index
          scf.reduce.return %p : index
        } }"""
    assert run(["index"], "index", body, 6) == 120


def test_deep_nesting():
    opening = "".join(f"%r{level or ''} = scf.execute_region -> i8 {{;" for level in range(500))
    closing = "".join(f"}}; scf.yield %r{level} : i8;" for level in range(499, 0, -1))
    assert run(["i8"], "i8", f"{opening} scf.yield %a : i8; {closing} }}", 5) == 5


ROW = "tensor<3xi32>"
FIRST_INSERT = (
    "%c0 = arith.constant 0 : index; %c1 = arith.constant 1 : index;"
    f"%c3 = arith.constant 3 : index; %one = tensor.insert %b into %a[%c0] : {ROW};"
)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (
            f"%two = tensor.insert %b into %one[%c1] : {ROW}; %r = arith.addi %two, %a : {ROW}",
            [8, 9, 6],
        ),
        (
            f"%two = tensor.insert %b into %one[%c1] : {ROW}; %r = arith.addi %two, %one : {ROW}",
            [14, 9, 6],
        ),
        (
            f"%r = scf.for %i = %c1 to %c3 step %c1 iter_args(%last = %a) -> {ROW} {{"
            f"%two = tensor.insert %b into %one[%i] : {ROW}; scf.yield %two : {ROW} }}",
            [7, 2, 7],
        ),
        (f"cf.br ^next; ^next: %r = tensor.insert %b into %one[%c1] : {ROW}", [7, 7, 3]),
    ],
)
def test_an_insertion_changes_no_tensor_that_is_still_needed(rest, expected):
    assert run([ROW, "i32"], ROW, FIRST_INSERT + rest, [1, 2, 3], 7).tolist() == expected


def test_an_array_is_let_go_after_its_last_use():
    chain = "".join(f"%t{n + 1} = arith.addi %t{n}, %t{n} : {ROW}\n" for n in range(9))
    text = f"func.func @f(%t0: {ROW}) -> {ROW} {{ {chain} return %t9 : {ROW} }}"
    (function,) = parse_source(Source(text), Context()).children()
    machine = Machine()
    machine.run_region(function.regions[0], [Array(np.ones(3, np.int32))])
    assert [held.data[0] for held in machine.values.values()] == [1, 512]


def test_the_small_floats_load_only_for_a_program_that_has_them(run_command, monkeypatch):
    def loads_them(type_):
        text = f"func.func @main(%x: {type_}) -> {type_} {{ return %x : {type_} }}"
        done = run_command("pyopt-run", "--seed=0", stdin=text)
        assert done.returncode == 0
        return "ml_dtypes" in done.stderr

    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert (loads_them("f32"), loads_them("bf16")) == (False, True)
