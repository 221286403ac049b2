"""TOSA's ops on small inputs, against values worked out from its specification."""

import shutil

import numpy as np
import pytest

import pyopt
from pyopt.interp.execution import call
from pyopt.interp.machine import Machine
from pyopt.interp.noise import Noise
from pyopt.interp.values import Array

NAN, INF = float("nan"), float("inf")
WINDOW = "stride = array<i64: 1, 1>, kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>"
RESCALE = "scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false"
SPREAD = "acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>"
ZERO = ("f32", [0.0])


def row(*pixels):
    return [[[[pixel] for pixel in pixels]]]


def rescale(mode):
    operands = [("i32", [5, -5, 900]), ("i32", [1 << 30]), ("i8", [32]), ("i32", [0]), ("i8", [3])]
    return f"rescale {{{RESCALE}, rounding_mode = {mode}}}", operands


CASES = [
    ("cast", [("f32", [2.5, -3.5, 1e9])], "i8", [2, -4, 127]),
    ("clz", [("i32", [0, 1, -1])], "i32", [32, 31, 0]),
    ("intdiv", [("i32", [-7]), ("i32", [2])], "i32", [-3]),
    ("mul", [("i32", [5, -5]), ("i32", [3]), ("i8", [1])], "i32", [8, -7]),
    ("negate", [("i8", [-128, 5]), ("i8", [0]), ("i8", [1])], "i8", [127, -4]),
    ("arithmetic_right_shift {round = true}", [("i8", [7, -7]), ("i8", [1])], "i8", [4, -3]),
    ("maximum {nan_mode = IGNORE}", [("f32", [NAN, 1.0]), ("f32", [0.5])], "f32", [0.5, 1]),
    ("reduce_max {axis = 0 : i32}", [("f32", [-INF, -INF])], "f32", [-INF]),
    ("argmax {axis = 1 : i32}", [("f32", [[1.0, NAN, NAN], [2.0, 2.0, 1.0]])], "i32", [1, 0]),
    (*rescale("SINGLE_ROUND"), "i8", [4, 2, 127]),
    (*rescale("DOUBLE_ROUND"), "i8", [5, 2, 127]),
    (
        f"avg_pool2d {{{WINDOW}, acc_type = i32}}",
        [("i8", row(4, 9)), ("i8", [1]), ("i8", [10])],
        "i8",
        row(13, 16),
    ),
    (f"max_pool2d {{{WINDOW}}}", [("f32", row(-INF, -2.0))], "f32", row(-INF, -2)),
    (
        f"transpose_conv2d {{{SPREAD}}}",
        [("f32", row(1.0, 10.0)), ("f32", row(1.0, 2.0, 3.0)), ("f32", [0.5]), ZERO, ZERO],
        "f32",
        row(1.5, 2.5, 13.5, 20.5, 30.5),
    ),
    (
        "cast_from_block_scaled {block_size = BLOCK_SIZE_32}",
        [("f8E4M3FN", [1.5] * 32), ("f8E8M0FNU", [4.0])],
        "f32",
        [6] * 32,
    ),
]


def type_of(element, values):
    return f"tensor<{'x'.join(map(str, np.shape(values)))}x{element}>"


@pytest.mark.parametrize(("op", "operands", "element", "wanted"), CASES)
def test_an_op_computes_what_the_specification_says(op, operands, element, wanted):
    name, _, attributes = op.partition(" ")
    types, result = [type_of(*operand) for operand in operands], type_of(element, wanted)
    names = [f"%{at}" for at in range(len(operands))]
    arguments = ", ".join(map(": ".join, zip(names, types, strict=True)))
    module = pyopt.parse(f"""func.func @f({arguments}) -> {result} {{
      %r = tosa.{name} {", ".join(names)} {attributes} : ({", ".join(types)}) -> {result}
      return %r : {result}
    }}""")
    (found,) = pyopt.execute(module, "f", [np.array(values) for _, values in operands])
    np.testing.assert_array_equal(found, wanted)


def test_variables_and_computed_shapes():
    module = pyopt.parse("""
      tosa.variable @v = dense<[1, 2, 3, 4]> : tensor<4xi32>
      func.func @f() -> tensor<?x?xi32> {
        %old = tosa.variable_read @v : tensor<4xi32>
        %twice = tosa.add %old, %old : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
        tosa.variable_write @v, %twice : tensor<4xi32>
        %new = tosa.variable_read @v : tensor<4xi32>
        %size = tosa.dim %new {axis = 0 : i32} : (tensor<4xi32>) -> !tosa.shape<1>
        %two = tosa.log2_floor_shape %size : (!tosa.shape<1>) -> !tosa.shape<1>
        %square = tosa.concat_shape %two, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
        %r = tosa.reshape %new, %square : (tensor<4xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
        return %r : tensor<?x?xi32>
      }""")
    np.testing.assert_array_equal(pyopt.execute(module, "f")[0], [[2, 4], [6, 8]])


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_quantized_types_are_read_from_the_bytecode_of_mlir(run_command, tmp_path):
    source = tmp_path / "types.mlir"
    source.write_text("""func.func private @f(
      !quant.any<u4>, !quant.any<i8:f32>, !quant.calibrated<f32<-1.0:1.5>>,
      !quant.uniform<u8<1:255>:f32, 0.25:3>, !quant.uniform<i8:f32:1, {2.0:-1, 0.5}>,
      !quant.uniform<i8:f32:{0:1, 1:2}, {{2.0:-1}, {3.0}}>)""")
    run_command("mlir-opt-22", source, "--emit-bytecode", "-o", tmp_path / "types.mlirbc")
    assert str(pyopt.parse_file(tmp_path / "types.mlirbc")) == str(pyopt.parse_file(source))


def test_poison_stays_with_its_element():
    module = pyopt.parse("""func.func @f(%a: tensor<2xi8>, %by: tensor<2xi8>) -> tensor<6xi8> {
      %0 = tosa.logical_left_shift %a, %by : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
      %1 = tosa.reverse %0 {axis = 0 : i32} : (tensor<2xi8>) -> tensor<2xi8>
      %2 = tosa.concat %0, %1, %a {axis = 0 : i32}
        : (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) -> tensor<6xi8>
      return %2 : tensor<6xi8>
    }""")
    (found,) = pyopt.execute(module, "f", [np.array([3, 4]), np.array([1, 8])])
    assert found.tolist() == [6, None, None, 6, 3, 4]


@pytest.mark.parametrize(("exponent", "is_open"), [(2.0001, True), (2.0, False), (2.5, False)])
@pytest.mark.parametrize(
    "power", ["tosa.pow %x, %y : (!t, !t) -> !t", "math.powf %x, %y : !t"], ids=["tosa", "math"]
)
def test_a_negative_number_to_a_nearly_whole_power_is_left_open(power, exponent, is_open):
    """Summed in another order, the exponent may be whole, and the power a number and no NaN."""
    module = pyopt.parse(
        f"!t = tensor<f32> func.func @f(%x: !t, %y: !t) -> !t {{ %0 = {power} return %0 : !t }}"
    )
    arguments = [Array(np.float32(number)) for number in (-3, exponent)]
    (result,), _ = call(Machine(noise=Noise(1)), module.children()[0], arguments)
    assert result.mask == is_open


def test_shapes_are_inferred_through_a_deep_nest_of_loops():
    """Each loop's first guess is wrong, so starting every loop afresh would take 2**40 trials."""
    body = "%r40 = tosa.abs %x39 : (!t) -> !t"
    for level in reversed(range(40)):
        body = f"""%r{level} = tosa.while_loop (%x{level} = %start) : (!t) -> !t {{
          tosa.yield %more : tensor<i1>
        }} do {{
        ^bb0(%x{level}: !t):
          {body}
          %longer = tosa.concat %x{level}, %r{level + 1} {{axis = 0 : i32}} : (!t, !t) -> !t
          tosa.yield %longer : !t
        }}"""
    module = pyopt.parse(f"""!t = tensor<*xi8>
      func.func @f(%a: tensor<1x2xi8>, %more: tensor<i1>) {{
        %start = tosa.abs %a : (tensor<1x2xi8>) -> !t
        {body}
        return
      }}""")
    pyopt.run_passes(module, "tosa-infer-shapes")
    loops = [op for op in module.walk() if op.name == "tosa.while_loop"]
    assert [str(loop.results[0].type) for loop in loops] == ["tensor<?x2xi8>"] * 40


@pytest.mark.parametrize(
    ("op", "cause"),
    [
        ("transpose %a {perms = array<i32: 1, 0>}", "cannot take the rank"),
        ("exp %a", "not defined"),
    ],
)
def test_what_only_a_run_can_refuse_is_named(op, cause):
    module = pyopt.parse(
        f"!t = tensor<*xi8> func.func @f(%a: !t) {{ tosa.{op} : (!t) -> !t return }}"
    )
    with pytest.raises(pyopt.PyoptError, match=cause):
        pyopt.execute(module, "f", [np.array([1, 2])])
