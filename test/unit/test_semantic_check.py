"""Wrong rewrites are caught, and allowed ones are not."""

import pytest

from pyopt.cli import opt
from pyopt.equivalence.comparison import compare_modules
from pyopt.equivalence.elements import Kind
from pyopt.equivalence.inputs import InputSearch
from pyopt.equivalence.trials import Trial
from pyopt.interp.errors import TrapError
from pyopt.interp.execution import call, find_function
from pyopt.interp.machine import Machine
from pyopt.ir import Context
from pyopt.passes.pipeline import pass_named
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source


def parse(text):
    return parse_source(Source(text, "test.mlir"), Context())


def scalar(type_, body, gives=None):
    body = body.replace(";", "\n").replace("T", type_)
    gives = gives or type_
    return f"""func.func @f(%x: {type_}, %y: {type_}, %z: {type_}) -> {gives} {{
      {body}
      return %r : {gives} }}"""


def verdict(before, after):
    (only,) = compare_modules(parse(before), parse(after))
    return only


X = "%t = arith.constant true; %r = arith.select %t, %x, %x : T"
WRONG_SCALARS = {
    "x - x is not 0 for infinity": (
        "f32",
        "%r = arith.subf %x, %x : T",
        "%r = arith.constant 0.0 : T",
    ),
    "x * 0 is not 0 for NaN": (
        "f32",
        "%c = arith.constant 0.0 : T; %r = arith.mulf %x, %c : T",
        "%r = arith.constant 0.0 : T",
    ),
    "maxnumf drops NaN": ("f32", "%r = arith.maximumf %x, %y : T", "%r = arith.maxnumf %x, %y : T"),
    "a shift rounds down": (
        "i32",
        "%c = arith.constant 2 : T; %r = arith.divsi %x, %c : T",
        "%c = arith.constant 1 : T; %r = arith.shrsi %x, %c : T",
    ),
    "doubling wraps": (
        "i64",
        "%c = arith.constant 2 : T; %d = arith.muli %x, %c : T; %r = arith.divsi %d, %c : T",
        X,
    ),
    "signedness": ("i8", "%r = arith.maxsi %x, %y : T", "%r = arith.maxui %x, %y : T"),
    "new poison": ("i32", "%r = arith.addi %x, %x : T", "%r = arith.addi %x, %x overflow<nsw> : T"),
    "a new trap": ("i32", X, "%q = arith.divui %x, %y : T; " + X),
    "a lost rounding": ("f32", "%h = arith.truncf %x : T to f16; %r = arith.extf %h : f16 to T", X),
    "swapped operands": ("i128", "%r = arith.subi %x, %y : T", "%r = arith.subi %y, %x : T"),
    "floordiv for ceildiv": (
        "index",
        "%r = affine.apply affine_map<(d) -> (d ceildiv 4)>(%x)",
        "%r = affine.apply affine_map<(d) -> (d floordiv 4)>(%x)",
    ),
}


@pytest.mark.parametrize("name", WRONG_SCALARS)
def test_wrong_scalar_rewrite(name):
    type_, before, after = WRONG_SCALARS[name]
    assert verdict(scalar(type_, before), scalar(type_, after)).status == "different"
    assert verdict(scalar(type_, before), scalar(type_, before)).status == "equal"


MATMUL = """func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>)
    -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>)
      outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32> }"""
FILL = """func.func @f(%x: f32) -> tensor<3xf32> {
  %e = tensor.empty() : tensor<3xf32>
  %zero = arith.constant 0.0 : f32
  %r = linalg.fill ins(%zero : f32) outs(%e : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32> }"""
STORES = """memref.global "private" @last : memref<index> = dense<0>
func.func @f(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %last = memref.get_global @last : memref<index>
  %n = memref.dim %m, %c0 : memref<?xindex>
  affine.for %i = 0 to affine_map<()[n] -> (n)>()[%n] {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  memref.store %n, %last[] : memref<index>
  return }"""
WRONG_EDITS = {
    "commuted factors": (MATMUL, "ins(%a, %b", "ins(%b, %a", "it now traps"),
    "a dropped op": (MATMUL, "return %r", "return %c", "result 0 at [0, 0] was"),
    "empty is not zero": (FILL, "return %r", "return %e", "was 0, and is now poison"),
    "no remainder loop": (STORES, "-> (n)", "-> (n floordiv 4 * 4)", "argument 0 at"),
    "a dropped store": (STORES, "memref.store %n, %last[] : memref<index>", "", "global @last"),
}


@pytest.mark.parametrize("name", WRONG_EDITS)
def test_wrong_edit(name):
    text, old, new, detail = WRONG_EDITS[name]
    found = verdict(text, text.replace(old, new))
    assert found.status == "different"
    assert detail in found.detail


ALLOWED = {
    "a reordered sum": (
        "f32",
        "%s = arith.addf %x, %y : T; %r = arith.addf %s, %z : T",
        "%s = arith.addf %y, %z : T; %r = arith.addf %x, %s : T",
    ),
    "less poison": (
        "i32",
        "%r = arith.addi %x, %y overflow<nsw> : T",
        "%r = arith.addi %x, %y : T",
    ),
    "a removed trap": ("i32", "%q = arith.divui %x, %y : T; " + X, X),
    "a promise of no NaN": (
        "f32",
        "%r = arith.maximumf %x, %y fastmath<nnan> : T",
        "%r = arith.maxnumf %x, %y : T",
    ),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_allowed_rewrite(name):
    type_, before, after = ALLOWED[name]
    assert verdict(scalar(type_, before), scalar(type_, after)).status == "equal"


def test_changed_signature_is_unchecked():
    assert verdict(scalar("i32", X), scalar("i64", X)).status == "unchecked"


def test_normalized_argument_is_unchecked():
    def load(type_, index):
        body = f"%v = affine.load %m[{index}] : {type_} return %v : i32"
        return f"func.func @f(%m: {type_}) -> i32 {{ {body} }}"

    spaced, plain = load("memref<4xi32, strided<[2]>>", 3), load("memref<7xi32>", 6)
    assert verdict(spaced, plain).status == "unchecked"


def test_wrong_pass_fails_the_command(tmp_path, capsys, monkeypatch):
    def swap_operands(self, root, context):
        for op in root.walk():
            op.set_operands(op.operands[::-1])

    monkeypatch.setattr(pass_named("canonicalize"), "run", swap_operands)
    path, output = tmp_path / "my input.mlir", tmp_path / "out.mlir"
    path.write_text(scalar("i32", "%r = arith.subi %x, %y : T"))
    assert opt.run([str(path), "--canonicalize", "--check-semantics", "-o", str(output)]) == 1
    errors = capsys.readouterr().err
    assert "pass 'canonicalize' changed what @f computes" in errors
    assert f"reproduce with: pyopt '{path}' --canonicalize --check-semantics" in errors
    assert not output.exists()


def test_sizes_stay_large_while_tokens_become_valid():
    text = """func.func @f(%tokens: tensor<?x?xi64>, %like: tensor<?x?xf32>) -> tensor<?x?xf32> {
      %table = arith.constant dense_resource<table> : tensor<2xf32>
      %r = linalg.map ins(%tokens : tensor<?x?xi64>) outs(%like : tensor<?x?xf32>)
        (%token: i64, %unused: f32) {
          %at = arith.index_cast %token : i64 to index
          %found = tensor.extract %table[%at] : tensor<2xf32>
          linalg.yield %found : f32
        }
      return %r : tensor<?x?xf32> }"""
    function = find_function(parse(text), "f")
    for seed in range(10):
        (result,), _ = InputSearch(function, seed, 0).find(lambda x: call(Machine(), function, x))
        assert min(result.shape) >= 3
        assert len(set(result.data.flat)) == 2


def test_search_gives_up_on_sizes_that_grow_without_end():
    function = find_function(parse("func.func @f(%t: tensor<?x?x?xi8>) { return }"), "f")
    elements = []

    def wants_more(arguments):
        (tensor,) = arguments
        elements.append(tensor.data.size)
        raise TrapError("is out of bounds", [(size, size + 20) for size in tensor.shape])

    with pytest.raises(TrapError):
        InputSearch(function, 0, Trial(0, Kind.ZERO, size=4)).find(wants_more)
    assert len(elements) > 10
    assert sum(elements) < 1 << 26


def test_conversion_out_of_range_is_checked_as_wrapping():
    text = """func.func @f() -> i8 {
      %x = arith.constant 141.0 : f32
      %r = arith.fptosi %x : f32 to i8
      return %r : i8 }"""
    assert verdict(text, text).status == "equal"
    assert verdict(text, text.replace("141", "142")).status == "unchecked"
