"""Bytecode keeps all of the IR, agrees with mlir-opt's, and is refused clearly when damaged."""

import os
import pty
import random
import shutil
import subprocess
import sys

import pytest

import pyopt
from pyopt.bytecode import wire
from pyopt.bytecode.reading import read_bytecode
from pyopt.bytecode.writing import write_bytecode
from pyopt.ir import UNIT, ArrayAttr, Context
from pyopt.support.diagnostics import PyoptError

SAMPLE = """
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file,
  producer = "cc", isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32,
  encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, dwarfAddressSpace = 3>
#routine = #llvm.di_subprogram<compileUnit = #unit, name = "f", file = #file, line = 2,
  subprogramFlags = "Definition|Optimized",
  type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #int, #pointer>>
module attributes {
  a.debug = [#routine, #llvm.di_expression<[DW_OP_plus_uconst(4), DW_OP_deref]>],
  a.loop = #llvm.loop_annotation<unroll = <count = 2 : i32>, mustProgress = true>,
  a.numbers = [-1 : i8, -2, 3 : ui16, -4 : i129, 1.5 : f16, -0.0, 2.0 : f128, 1.0 : f8E5M2, true],
  a.arrays = [array<i1: true, false>, array<i32: -1, 1>, array<f32: 2.0, 2.0>, array<i64>],
  a.elements = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : vector<9xi1>,
    dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<["a", "b"]> : tensor<2x!a.text>,
    dense<[1, 0]> : tensor<2xui1>, dense<[0, -1]> : tensor<2xsi1>,
    sparse<[[1]], [7]> : tensor<3xi4>, dense<> : tensor<0xi1>,
    dense_resource<weights> : tensor<2xi32>, dense_resource<absent> : tensor<2xi32>],
  a.others = [@a::@b, "\\FF\\00" : i8, {unit}, affine_set<(d0) : (d0 >= 0)>, #a.own<"x">],
  a.types = [memref<?x2xf32, strided<[?, 1]>, 3>, memref<*xi8, "space">, tensor<*xindex>,
    vector<2x[4]xsi8>, tuple<none, tf32>, tensor<2xf32, "encoding">, (i1) -> ()]
} {
  func.func @f(%i: index loc("name"("f.c":1:2 to 3:4)), %m: memref<8xf32>) -> index {
    %0 = affine.linearize_index disjoint [%i, %i] by (2, 4) : index loc(unknown)
    %1 = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    cf.br ^second loc(callsite("a" at fused<"why">["b", "f.c":1:2 to :9]))
  ^first:
    return %late : index
  ^second:
    %late = scf.for %j = %i to %0 step %i iter_args(%sum = %i) -> index {
      %next = "a.op"(%sum, %0, %i) <{own = 1}> {other} : (index, index, index) -> index
      scf.yield %next : index
    }
    cf.br ^first
  }
  llvm.mlir.global internal @g(1 : i32) : i32
  llvm.func @h(%x: i32, %p: !llvm.ptr) {
    %0 = llvm.add %x, %x overflow<nuw> : i32
    %1 = llvm.getelementptr inbounds %p[%0] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.call @h(%0, %1) : (i32, !llvm.ptr) -> ()
    llvm.return
  }
}
{-# dialect_resources: {builtin: {weights: "0x100000000100000002000000"}} #-}
"""
needs_mlir = pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")


def mlir_opt(data, *flags):
    command = ["mlir-opt-22", "--allow-unregistered-dialect", *flags]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def sample():
    return pyopt.parse(SAMPLE, name="<stdin>", allow_unregistered=True)


def written(module):
    return b"".join(write_bytecode(module, lambda warning: pytest.fail(str(warning))))


def read(data):
    return read_bytecode(memoryview(data), "file", Context(allow_unregistered=True))


def in_full(module):
    return pyopt.to_text(module, generic=True, locations=True)


def test_nothing_is_lost():
    assert in_full(read(written(sample()))) == in_full(sample())


@pytest.mark.parametrize("value", [0, 127, 128, 2**14, 2**56 - 1, 2**56, 2**64 - 1])
def test_numbers_of_each_length(value):
    data = wire.number(value)
    cursor = wire.Cursor(memoryview(data), 0, len(data))
    assert (cursor.number(), cursor.left) == (value, 0)


@needs_mlir
def test_mlir_opt_reads_it():
    flags = "--mlir-print-debuginfo", "--mlir-print-op-generic"
    assert mlir_opt(written(sample()), *flags) == mlir_opt(SAMPLE.encode(), *flags)


@needs_mlir
@pytest.mark.parametrize("version", range(wire.VERSION + 1))
def test_each_version_that_mlir_opt_writes(version):
    data = mlir_opt(SAMPLE.encode(), "--emit-bytecode", f"--emit-bytecode-version={version}")
    assert pyopt.to_text(read(data)).strip() == mlir_opt(data).decode().strip()


def test_weights_are_neither_copied_nor_moved_off_their_alignment():
    data = written(sample())
    (blob,) = [a.resource for a in read(data).attributes["a.elements"].elements[-2:-1]]
    assert blob.data.obj is data
    assert data.index(bytes(blob.data)) % 16 == 0


def test_ids_that_mlir_opt_would_separate_get_a_warning():
    module = pyopt.parse("""module attributes {
      a.one = #llvm.alias_scope<id = distinct[1]<>, domain = <id = distinct[0]<>>>,
      a.two = #llvm.alias_scope<id = distinct[2]<>, domain = <id = distinct[0]<>>>} {}""")
    warnings = []
    data = b"".join(write_bytecode(module, warnings.append))
    assert ["distinct" in warning.message for warning in warnings] == [True]
    assert str(read(data)) == str(module)


def test_a_newer_version_is_named():
    with pytest.raises(PyoptError, match="version 7, from 'MLIR99', is newer"):
        read(b"ML\xefR" + wire.number(7) + b"MLIR99\0")


def test_a_private_encoding_is_named():
    data = written(pyopt.parse("func.func private @f()")).replace(b"func\0", b"quux\0")
    with pytest.raises(PyoptError, match="private encoding of the dialect 'quux'"):
        read(data)


def test_every_truncation_is_refused():
    data = written(sample())
    for size in range(4, len(data), 7):
        with pytest.raises(PyoptError, match="cut short"):
            read(data[:size])


def test_a_damaged_file_is_refused_or_can_be_printed():
    data, chance, refused = written(sample()), random.Random(0), 0
    for _ in range(600):
        damaged, at = bytearray(data), chance.randrange(4, len(data))
        damaged[at : at + 1] = chance.choice(
            [[chance.randrange(256)], [data[at] ^ 1 << chance.randrange(8)], [0, *[255] * 8], []]
        )
        try:
            in_full(module := read(bytes(damaged)))
            str(module)
        except PyoptError:
            refused += 1
    assert refused > 300


def test_every_command_reads_it(run_command, tmp_path):
    text, binary = tmp_path / "f.mlir", tmp_path / "f.mlirbc"
    text.write_text("func.func @f(%x: i8) -> i8 { %0 = arith.addi %x, %x : i8 return %0 : i8 }")
    assert run_command("pyopt", text, "--emit-bytecode", "-o", binary).returncode == 0
    assert str(pyopt.parse_file(binary)) == str(pyopt.parse_file(text))
    assert run_command("pyopt-run", binary, "-e", "f", "--input", "4").stdout == "8\n"
    assert run_command("pyopt-diff", text, binary).returncode == 0
    assert "addi" in run_command("bash", "-c", 'cat "$0" | pyopt --split-input-file', binary).stdout
    reduce = "pyopt-reduce", binary, "--test", "grep -q addi {}", "-o", tmp_path / "less.mlir"
    assert run_command(*reduce).returncode == 0
    assert run_command("pyopt", binary, "--emit-bytecode", "-o", binary).returncode == 0
    assert str(pyopt.parse_file(binary)) == str(pyopt.parse_file(text))


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_a_terminal_never_gets_it(output):
    outer, inner = pty.openpty()
    command = ["pyopt", "--emit-bytecode", "-o", output]
    run = subprocess.run(command, input=b"module {}", stdout=inner, stderr=subprocess.PIPE)
    os.close(inner), os.close(outer)
    assert (run.returncode, b"not written to a terminal" in run.stderr) == (1, True)


def test_the_properties_of_gpu_ops_are_those_of_mlir():
    text = """"gpu.module"() <{sym_name = "m", targets = [#nvvm.target]}> ({
      gpu.func @f() kernel attributes {known_cluster_size = array<i32: 1, 2, 3>} { gpu.return }
    }) : () -> ()"""
    module = pyopt.parse(text, allow_unregistered=True)
    assert "<{function_type = () -> (), known_cluster_size" in in_full(read(written(module)))
    if shutil.which("mlir-opt-22"):
        assert mlir_opt(written(module)) == mlir_opt(text.encode())
        assert str(read(mlir_opt(text.encode(), "--emit-bytecode"))) == str(module)


@pytest.mark.parametrize(
    ("copies", "levels", "cause"), [(2, 60, "expand to more than"), (1, 3100, "deeper than")]
)
def test_attributes_have_the_limits_of_text(copies, levels, cause):
    """Each level is also an attribute of the module, and so is decoded before the next."""
    module, attribute = pyopt.parse("module {}"), UNIT
    for level in range(levels):
        attribute = module.attributes[f"a.{level:04}"] = ArrayAttr([attribute] * copies)
    with pytest.raises(PyoptError, match=cause):
        read(written(module))


def test_numbers_of_no_bits():
    text = "[array<i0>, array<i0: 0, 0>, dense<(0,0)> : tensor<2xcomplex<i0>>]"
    assert text in str(read(written(pyopt.parse(f"module attributes {{a.b = {text}}} {{}}"))))
    too_long = pyopt.parse(f"module attributes {{a.b = array<i0: {'0, ' * 256}0>}} {{}}")
    with pytest.raises(PyoptError, match="past the limit of 256"):
        read(written(too_long))


def test_nested_regions_cannot_announce_the_same_bytes():
    data = written(
        pyopt.parse(
            '"a.b"() ({' * 50 + '"a.c"() : () -> ()' + "}) : () -> ()" * 50, allow_unregistered=True
        )
    )
    one_block, with_values = wire.numbers([2, 1, 0, 2]), wire.numbers([2, 1, 20, 2])
    with pytest.raises(PyoptError, match="announced than can fit"):
        read(data.replace(one_block, with_values))


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_an_intrinsic_that_is_first_met_in_a_later_file(run_command, tmp_path):
    text = """llvm.func @f(%c: i1, %p: !llvm.ptr) {
      llvm.intr.assume %c ["nonnull"(%p : !llvm.ptr)] : i1
      llvm.return
    }"""
    for name, source in (("first", "llvm.func @g()"), ("second", text)):
        run_command("mlir-opt-22", "--emit-bytecode", "-o", tmp_path / name, stdin=source)
    script = "import pyopt; pyopt.parse_file('first'); print(pyopt.parse_file('second'))"
    assert '["nonnull"(%arg1' in run_command(sys.executable, "-c", script, cwd=tmp_path).stdout
